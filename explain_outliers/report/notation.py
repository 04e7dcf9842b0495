"""Terms as formulas. The bindings in one table decide every bracket."""

from collections.abc import Callable

from explain_outliers.report import formula as f
from explain_outliers.report.formula import Formula
from explain_outliers.report.numerals import ATOM, NEGATIVE, POWER, PRODUCT, RELATION, SUM, Written
from explain_outliers.trace.cells import Ref
from explain_outliers.trace.terms import UNKNOWN, Letter, Term
from explain_outliers.trace.verbs import MORE, letters_in

# Each operator's own binding, and the least that its left and right operands need to go bare.
INFIX = {
    "+": (SUM, SUM, SUM),
    "−": (SUM, SUM, PRODUCT),
    "·": (PRODUCT, PRODUCT, PRODUCT),
    **dict.fromkeys("<≤>≥=≠", (RELATION, SUM, SUM)),
}
FUNCTION_NAMES = {"largest": "max", "smallest": "min"}

# Gives the written form of a term that is shown whole, or None to go on into its parts.
Leaf = Callable[[Term], Written | None]


class Notation:
    """Writes a term with `leaf` at its leaves. A list longer than `longest` shows its ends."""

    def __init__(self, leaf: Leaf, longest: int) -> None:
        self.leaf, self.longest = leaf, longest
        self.is_exact = True

    def write(self, term: Term) -> Written:
        if term is MORE:
            return Written(f.sign("…"))
        if (whole := self.leaf(term)) is not None:
            self.is_exact &= whole.is_exact
            return whole
        if term.operator in INFIX:
            return self.infix(term.operator, *term.parts)
        special = {"/": self.quotient, "^": self.power}.get(term.operator)
        rule = special or getattr(self, f"write_{term.operator}", self.call)
        return rule(term)

    def operand(self, term: Term, least: int, is_first: bool = True) -> Formula:
        """After an operator, a leading minus always takes brackets: 1 + (−2)."""
        written = self.write(term)
        clashes = not is_first and f.plain(written.formula).startswith("−")
        return f.bracketed(written.formula, written.binding < least or clashes)

    def grouped(self, term: Term, least: int) -> Formula:
        written = self.write(term)
        return f.group(written.formula, written.binding < least)

    def listed(self, parts: tuple[Term, ...]) -> tuple[Term, ...]:
        return parts if len(parts) <= self.longest else (*parts[:3], MORE, parts[-1])

    def arguments(self, parts: tuple[Term, ...]) -> Formula:
        return f.bracketed(f.joined(", ", (self.write(x).formula for x in self.listed(parts))))

    def infix(self, operator: str, left: Term, right: Term) -> Written:
        if operator == "−" and right.operator == "number" and right.value == 0:
            return self.write(left)  # n − 0
        if operator == "·" and not left.parts and left.about and left.about == right.about:
            return self.power(Term("^", None, (left, Term("number", 2))))
        binding, left_needs, right_needs = INFIX[operator]
        sides = (
            self.operand(left, left_needs),
            self.operand(right, right_needs, binding == RELATION),
        )
        return Written(f.joined(f" {operator} ", sides), binding)

    def quotient(self, term: Term) -> Written:
        top, bottom = term.parts
        bare_top = PRODUCT if is_big_sum(top) else POWER
        sides = (
            self.grouped(top, bare_top),
            self.grouped(bottom, PRODUCT if is_big_sum(bottom) else POWER),
        )
        return Written(f.ratio(*sides, " / "), PRODUCT)

    def power(self, term: Term) -> Written:
        base, exponent = term.parts
        return Written(f.power(self.operand(base, ATOM), self.grouped(exponent, ATOM)), POWER)

    def call(self, term: Term) -> Written:
        name = f.word(FUNCTION_NAMES.get(term.operator, term.operator))
        return Written(name + self.arguments(term.parts))

    def write_negative(self, term: Term) -> Written:
        (inner,) = term.parts
        leads_with_power = inner.operator == "/" and inner.parts[0].operator == "^"  # not −3²
        operand = self.operand(inner, POWER if leads_with_power else PRODUCT, is_first=False)
        return Written(f.sign("−") + operand, NEGATIVE)

    def write_abs(self, term: Term) -> Written:
        return Written(f.fence("|", self.write(term.parts[0]).formula, "|"))

    write_size = write_abs

    def write_sqrt(self, term: Term) -> Written:
        return Written(f.root(self.grouped(term.parts[0], ATOM)), POWER)

    def write_total(self, term: Term) -> Written:
        if is_big_sum(term):
            letters = f.joined(",", map(f.symbol, letters_in(term)))
            return Written(f.big_sum(letters) + self.operand(term.parts[0], PRODUCT), PRODUCT)
        if len(term.parts) == 1:
            return self.write(term.parts[0])
        addends = (self.operand(x, SUM, at == 0) for at, x in enumerate(self.listed(term.parts)))
        return Written(f.joined(" + ", addends), SUM)

    def write_ln_sum_exp(self, term: Term) -> Written:
        powers = tuple(Term("exp", part.value, (part,)) for part in term.parts)
        return self.call(Term("ln", term.value, (Term("total", term.value, powers),)))

    def write_kth_smallest(self, term: Term) -> Written:
        k, *values = term.parts
        rank = f.symbol("k") + f.word("-th") if term.value is UNKNOWN else f.word(ordinal(k.value))
        return Written(rank + f.word(" smallest of ") + self.arguments(tuple(values)))

    def write_first(self, term: Term) -> Written:
        count, members = (self.write(part).formula for part in term.parts)
        return Written(f.word("first ") + count + f.word(" of ") + members)

    def write_those(self, term: Term) -> Written:
        rule = f.symbol(term.about) + f.sign(" : ") + self.write(term.parts[0]).formula
        return Written(f.fence("{", rule, "}"))


def is_big_sum(term: Term) -> bool:
    return term.operator == "total" and term.value is UNKNOWN and len(term.parts) == 1


def ordinal(rank: int) -> str:
    ending = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending}"


def name_of(ref: Ref) -> Formula:
    """A cell's name, with the letters of a general formula in italics."""
    if Letter not in map(type, ref.args):
        return f.link(str(ref), f.word(str(ref)))
    arguments = (
        f.symbol(x) if isinstance(x, Letter) else f.word(str(x)) for x in ref.args if str(x)
    )
    return f.word(ref.cell) + f.bracketed(f.joined(",", arguments))
