"""One line of working: formula = substitution = result."""

from collections.abc import Callable
from typing import Any

from explain_outliers.report import formula as f
from explain_outliers.report.formula import Formula
from explain_outliers.report.notation import Notation, name_of
from explain_outliers.report.numerals import Style, Written
from explain_outliers.trace.numbers import is_finite, rounded
from explain_outliers.trace.replay import LONGEST_SUM, Working, cells_in
from explain_outliers.trace.terms import UNKNOWN, Letter, Term
from explain_outliers.trace.verbs import letters_in

LONGEST_IN_NAMES = 6
EXTRA_PLACES = (0, 1, 2, 3, 4, 6, 9, 13, 18, 25, 35)
OPPOSITES = {"<": "≥", "≤": ">", ">": "≤", "≥": "<", "=": "≠"}


def definition(general: Working) -> Formula:
    """A cell in letters: lrd(p) = |N(p)| / Σ reach(p,o) for o in N(p)."""

    def leaf(term: Term) -> Written | None:
        return None if term.parts else in_letters(term)

    notation = Notation(leaf, LONGEST_SUM)
    line = name_of(general.ref) + f.relation() + notation.write(general.formula).formula
    sets = [part.about for part in general.formula.walk() if part.operator == "those"]
    ranges = [
        f.symbol(letter) + f.word(" in ") + in_letters(letter.domain).formula
        for letter in dict.fromkeys([*sets, *letters_in(general.formula)])
        if letter.domain is not None
    ]
    return line + f.sign("  ") + f.word("for ") + f.joined(", ", ranges) if ranges else line


def in_letters(term: Term) -> Written:
    if term.operator == "cell":
        return Written(name_of(term.about))
    if term.operator == "given":
        text = str(term.about)
        return Written(f.symbol(text) if len(text) == 1 else f.word(text))
    return Style().typed(term.value)


def worked_line(working: Working, style: Style) -> Formula:
    term, name = working.formula, str(working.ref)
    result = style.typed(term.value) if term.operator == "given" else style.brief(term.value)
    stages = [] if term.operator in ("number", "given") else stages_of(term, style)
    # A stage that says nothing new is left out, as is 1 / 52 before 1/52.
    news = {squeezed(stage): stage for stage in stages if squeezed(stage) != squeezed(result)}
    stages = [*news.values(), result._replace(formula=f.link(name, result.formula))]
    if style.gains_by_decimal(term.value) and term.operator != "given":
        decimal = style.decimal(term.value)
        stages.append(decimal._replace(formula=f.link(name, decimal.formula)))
    line, was_exact = name_of(working.ref), True
    for stage in stages:
        is_equal = (was_exact and stage.is_exact) or not is_finite(term.value)
        line, was_exact = line + f.relation(is_equal) + stage.formula, stage.is_exact
    return line + reason(working, style)


def squeezed(written: Written) -> str:
    return f.plain(written.formula).replace(" ", "")


def stages_of(term: Term, style: Style) -> list[Written]:
    """With names, with values, and for a deep formula with its last operands worked out."""
    if term.operator == "by_means_of":
        return []
    stages = [in_names(term, style)] if next(cells_in(term, shown_only=True), None) else []
    stages.append(substituted(term, style, lambda part: not part.parts))
    if (
        depth(term) > 2
        and term.compute
        and len(operands := last_operands(term)) <= LONGEST_IN_NAMES
    ):
        stages.append(substituted(term, style, lambda part: any(part is x for x in operands)))
    return stages


def last_operands(term: Term) -> tuple[Term, ...]:
    inner = term.parts[0]
    return inner.parts if term.operator == "negative" and inner.parts else term.parts


def depth(term: Term) -> int:
    if term.operator == "size" or not term.parts:
        return 0
    return 1 + max(map(depth, term.parts[:LONGEST_IN_NAMES]))


def in_names(term: Term, style: Style) -> Written:
    def leaf(part: Term) -> Written | None:
        if part.operator == "cell":
            return Written(name_of(part.about))
        is_count = part.operator == "size" and part is not term
        return in_values(part, style, 0) if is_count or not part.parts else None

    return written_with(leaf, term, LONGEST_IN_NAMES)


def substituted(term: Term, style: Style, is_whole: Callable[[Term], bool]) -> Written:
    """Values in place of names, with enough places that a calculator gives the stated result."""

    def stops_at(part: Term) -> bool:
        return is_whole(part) or (part.operator == "size" and part is not term)

    def with_places(extra: int) -> Written:
        return written_with(lambda x: in_values(x, style, extra) if stops_at(x) else None, term)

    def as_read(part: Term, extra: int) -> Any:
        if stops_at(part) or part.compute is None:
            is_typed = part.operator == "given" and not isinstance(part.value, float)
            return part.value if is_typed else style.as_read(part.value, extra)
        return part.compute(*(as_read(inner, extra) for inner in part.parts))

    written = with_places(0)
    if written.is_exact or not is_finite(term.value):
        return written
    if any(len(part.parts) > LONGEST_SUM for part in term.walk()):
        return written
    places = style.places_for(term.value)
    for extra in EXTRA_PLACES:
        try:
            if rounded(as_read(term, extra), places) == rounded(term.value, places):
                return with_places(extra) if extra else written
        except (ArithmeticError, ValueError):  # a divisor was rounded to 0
            continue
    return with_places(1)


def written_with(
    leaf: Callable[[Term], Written | None], term: Term, longest: int = LONGEST_SUM
) -> Written:
    notation = Notation(leaf, longest)
    return notation.write(term)._replace(is_exact=notation.is_exact)


def in_values(term: Term, style: Style, extra_places: int) -> Written:
    if term.value is UNKNOWN or isinstance(term.value, Letter):
        return in_letters(term)
    if term.operator == "given":
        return style.typed(term.value, extra_places)
    written = style.brief(term.value, extra_places)
    if term.operator != "cell":
        return written
    return written._replace(formula=f.link(str(term.about), written.formula))


def reason(working: Working, style: Style) -> Formula:
    """Why a value that no formula gave is what it is: lrd(A) = ∞, since …"""
    if working.formula.operator == "by_means_of":
        return f.sign(", ") + f.word(f"by {working.formula.about}")
    if not working.is_constant or not 0 < len(working.branches) <= LONGEST_IN_NAMES:
        return ()
    facts = (in_names(as_fact(branch), style).formula for branch in working.branches)
    return f.sign(", ") + f.word("since ") + f.joined(", ", facts)


def as_fact(comparison: Term) -> Term:
    """A tested comparison, turned around if it failed."""
    if comparison.value:
        return comparison
    return Term(OPPOSITES[comparison.operator], True, comparison.parts)
