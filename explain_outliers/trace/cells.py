"""Cells: the definitions of a sheet, each a plain method whose values are remembered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import cleandoc
from typing import Any, Literal, NamedTuple, TypeVar, cast

Body = Callable[..., Any]
Method = TypeVar("Method", bound=Body)


class Ref(NamedTuple):
    """One cell at its arguments, such as reach(A,B)."""

    cell: str
    args: tuple[Any, ...] = ()

    def __str__(self) -> str:
        arguments = ",".join(filter(None, map(str, self.args)))
        return f"{self.cell}({arguments})" if arguments else self.cell

    @property
    def member(self) -> str:
        return "o"


class Symbol(NamedTuple):
    """How a general formula writes a given, and the letter for its members if it is a set."""

    pattern: str
    args: tuple[Any, ...] = ()
    member: str = "o"

    def __str__(self) -> str:
        return self.pattern.format(*self.args).replace(",)", ")")


@dataclass(frozen=True)
class Cell:
    body: Body
    kind: Literal["cell", "given", "lookup"]
    step: str = ""
    source: str = ""
    symbol: str = ""
    member: str = "o"
    symmetric: bool = False
    remembered: bool = True
    has_formula: bool = True
    only_if: Callable[[Any], object] | None = None

    @property
    def name(self) -> str:
        return self.body.__name__

    @property
    def letters(self) -> tuple[str, ...]:
        """The names of the arguments, which are also their letters in the general formula."""
        return self.body.__code__.co_varnames[1 : self.body.__code__.co_argcount]

    @property
    def explanation(self) -> str:
        """The docstring's first paragraph, which the printout quotes."""
        return " ".join(cleandoc(self.body.__doc__ or "").split("\n\n")[0].split())


def cell(
    step: str,
    source: str = "",
    *,
    symmetric: bool = False,
    has_formula: bool = True,
    only_if: Callable[[Any], object] | None = None,
) -> Callable[[Method], Method]:
    """A named value of the solution, shown with its working under the heading `step`.

    `has_formula=False` is for a body that cannot run on letters. `only_if` tells whether the
    sheet's options call for this cell at all.
    """
    traits = {"symmetric": symmetric, "has_formula": has_formula, "only_if": only_if}
    return declared("cell", step=step, source=source, **traits)


def given(
    symbol: str, *, member: str = "o", remembered: bool = False
) -> Callable[[Method], Method]:
    """An input. A general formula shows its symbol, and the working shows its value."""
    return declared("given", symbol=symbol, member=member, remembered=remembered)


def lookup(symbol: str = "") -> Callable[[Method], Method]:
    """Remembered bookkeeping that is never shown. In a general formula it gives a letter."""
    return declared("lookup", symbol=symbol)


def declared(kind: Any, **traits: Any) -> Callable[[Method], Method]:
    def decorate(body: Method) -> Method:
        name = body.__name__

        @wraps(body)
        def read(sheet: Any, *args: Any) -> Any:
            return sheet.read(name, args)

        read.__dict__["cell"] = Cell(body, kind, **traits)
        return cast(Method, read)

    return decorate
