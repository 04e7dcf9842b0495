"""Working by replay: run a cell's body on terms, and see what it reads and does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explain_outliers.trace.cells import Ref, Symbol
from explain_outliers.trace.numbers import is_number
from explain_outliers.trace.sheet import Sheet
from explain_outliers.trace.terms import BRANCHES, UNKNOWN, Letter, Term, as_term

# The working of a longer sum shows only its ends.
LONGEST_SUM = 60


@dataclass(frozen=True)
class Working:
    ref: Ref
    formula: Term
    # The comparisons that the body's branches tested, true or not.
    branches: tuple[Term, ...]
    # A set that a sum runs over leaves no other mark in the formula.
    sets_read: tuple[Term, ...]

    @property
    def is_constant(self) -> bool:
        """Whether the branches alone decided the value, as in lrd(p) = ∞."""
        return self.formula.operator == "number"

    @cached_property
    def data_only_value(self) -> float | None:
        """The value of a formula that uses no other cell, and so cannot be changed by one."""
        is_fixed = is_number(self.formula.value) and not self.uses()
        return float(self.formula.value) if is_fixed else None

    def uses(self, shown_only: bool = False) -> list[Ref]:
        """The cells that the value was computed from."""
        roots = [*self.sets_read, *(self.branches if self.is_constant else [self.formula])]
        return list(dict.fromkeys(ref for root in roots for ref in cells_in(root, shown_only)))


def cells_in(term: Term, shown_only: bool) -> Iterator[Ref]:
    if term.operator == "cell" and term.value is not UNKNOWN:
        yield term.about
    too_long = shown_only and len(term.parts) > LONGEST_SUM
    for part in (*term.parts[:3], term.parts[-1]) if too_long else term.parts:
        yield from cells_in(part, shown_only)


def replay(sheet: Sheet, ref: Ref, general: bool = False) -> Working:
    """The working of one cell. A `general` replay knows no values, only names."""
    sets_read: list[Term] = []
    letters_taken = set(sheet.cells[ref.cell].letters)

    def read(name: str, args: tuple[Any, ...]) -> Any:
        cell = sheet.cells[name]
        unknown = general or Letter in map(type, args)
        if cell.kind == "lookup":
            return Letter(cell.symbol) if unknown else sheet.read(name, args)
        # A double sum over the same set takes the next of its letters: i, and then j.
        member = next((x for x in cell.member if x not in letters_taken), cell.member[0])
        letters_taken.add(member)
        about = Ref(name, args) if cell.kind == "cell" else Symbol(cell.symbol, args, member)
        term = Term(cell.kind, UNKNOWN if unknown else sheet.read(name, args), about=about)
        if cell.kind == "cell" and isinstance(term.value, tuple):
            sets_read.append(term)
        return term

    parameters = {
        name: Term("given", getattr(sheet, name), about=Symbol(symbol))
        for name, symbol in sheet.symbols.items()
        if getattr(sheet, name, None) is not None
    }
    token = BRANCHES.set([])
    try:
        formula = as_term(sheet.run(ref, read, **parameters))
        return Working(ref, formula, tuple(BRANCHES.get()), tuple(sets_read))
    finally:
        BRANCHES.reset(token)


def general_formula(sheet: Sheet, name: str) -> Working:
    """The cell's definition in letters, such as lrd(p) = |N(p)| / Σ reach(p,o)."""
    args = (sheet.unwritten.get(letter, Letter(letter)) for letter in sheet.cells[name].letters)
    return replay(sheet, Ref(name, tuple(args)), general=True)


def derivation(working: Callable[[Ref], Working], goals: Iterable[Ref]) -> dict[Ref, int]:
    """The goals and every cell beneath them, depth first, each with its depth."""
    depths: dict[Ref, int] = {}
    waiting = [(goal, 0) for goal in reversed(list(goals))]
    while waiting:
        ref, depth = waiting.pop()
        if ref not in depths:
            depths[ref] = depth
            waiting += [(used, depth + 1) for used in reversed(working(ref).uses(shown_only=True))]
    return depths
