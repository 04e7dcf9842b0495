"""Terms: stand-ins for numbers that remember how they were computed.

A cell's body runs on plain numbers to get its value. To get its working, the same body runs
again on terms, and what it returns is then the formula as a tree.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

# The value of whatever depends on a letter, such as lrd(p).
UNKNOWN: Any = object()

# Where a replay collects the comparisons that its branches tested.
BRANCHES: ContextVar[list[Term]] = ContextVar("branches")


class Letter(str):
    """The p or o of a general formula. In a sum it ranges over `domain`."""

    domain: Term | None = None


def recorded(sign: str, compute: Callable[..., Any], swapped: bool = False) -> Any:
    def method(self: Term, *other: Any) -> Term:
        return as_term(applied(sign, compute, *((*other, self) if swapped else (self, *other))))

    return method


class Term:
    """An operator with its `parts`, or a leaf: a "number", a "given" or a "cell".

    `about` is a cell's reference or a given's symbol. `compute` redoes the operator.
    """

    __slots__ = ("about", "compute", "operator", "parts", "value")

    def __init__(
        self,
        operator: str,
        value: Any,
        parts: tuple[Term, ...] = (),
        about: Any = None,
        compute: Callable[..., Any] | None = None,
    ) -> None:
        self.operator, self.value, self.parts = operator, value, parts
        self.about, self.compute = about, compute

    __add__, __radd__ = recorded("+", operator.add), recorded("+", operator.add, swapped=True)
    __sub__, __rsub__ = recorded("−", operator.sub), recorded("−", operator.sub, swapped=True)
    __mul__, __rmul__ = recorded("·", operator.mul), recorded("·", operator.mul, swapped=True)
    __truediv__ = recorded("/", operator.truediv)
    __rtruediv__ = recorded("/", operator.truediv, swapped=True)
    __pow__ = recorded("^", operator.pow)
    __neg__, __abs__ = recorded("negative", operator.neg), recorded("abs", abs)
    __lt__, __le__ = recorded("<", operator.lt), recorded("≤", operator.le)
    __gt__, __ge__ = recorded(">", operator.gt), recorded("≥", operator.ge)
    __eq__ = recorded("=", operator.eq)

    def __bool__(self) -> bool:
        """In a general formula no edge case holds, so the body runs on to its last line."""
        BRANCHES.get().append(self)
        return self.value is not UNKNOWN and bool(self.value)

    def __iter__(self) -> Iterator[Any]:
        """The members of a set. An unknown set has one, a letter that stands for them all."""
        return iter([self.letter()] if self.value is UNKNOWN else self.value)

    def letter(self) -> Letter:
        member = Letter(self.about.member)
        member.domain = self
        return member

    def walk(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.walk()


def as_term(operand: Any) -> Term:
    return operand if isinstance(operand, Term) else Term("number", operand)


def value_of(operand: Any) -> Any:
    return operand.value if isinstance(operand, Term) else operand


def applied(name: str, compute: Callable[..., Any], *operands: Any) -> Any:
    """`compute(*operands)`, as a term if any operand is one."""
    if Term not in map(type, operands):
        return compute(*operands)
    parts = tuple(map(as_term, operands))
    values = [part.value for part in parts]
    known = all(value is not UNKNOWN for value in values)
    return Term(name, compute(*values) if known else UNKNOWN, parts, compute=compute)
