"""The words that definitions use in place of sum, max, len and math's functions.

On plain numbers each does what its name says. On terms it also leaves its mark in the working.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from explain_outliers.trace.numbers import INFINITY, ZERO, Number, ascending
from explain_outliers.trace.roots import RootSum, square_root
from explain_outliers.trace.terms import UNKNOWN, Letter, Term, applied, as_term, value_of

Operands = ParamSpec("Operands")
Result = TypeVar("Result")
Member = TypeVar("Member")

# In the working, this stands for the values that a long list leaves out.
MORE = Term("more", None)


def verb(compute: Callable[Operands, Result]) -> Callable[Operands, Result]:
    """Make a function appear in the working under its own name."""

    @wraps(compute)
    def apply(*operands: Any) -> Any:
        return applied(compute.__name__, compute, *operands)

    return cast(Callable[Operands, Result], apply)


def verb_of_many(compute: Callable[[list[Any]], Result]) -> Callable[[Iterable[Any]], Result]:
    """The same for a function of any number of values, such as a sum."""

    @wraps(compute)
    def apply(values: Iterable[Any]) -> Any:
        if isinstance(values, Term):  # a given list of numbers
            values = [values] if values.value is UNKNOWN else map(as_term, values)
        listed = list(values)
        if Term not in map(type, listed):
            return compute(listed)
        return applied(compute.__name__, lambda *operands: compute(list(operands)), *listed)

    return cast(Callable[[Iterable[Any]], Result], apply)


@verb_of_many
def total(values: list[Any]) -> Number:
    if float in map(type, values):
        return math.fsum(values)
    return cast(Number, sum(values[1:], values[0]) if values else ZERO)


@verb_of_many
def largest(values: list[Any]) -> Number:
    return cast(Number, max(values))


@verb_of_many
def smallest(values: list[Any]) -> Number:
    return cast(Number, min(values))


@verb_of_many
def ln_sum_exp(exponents: list[Any]) -> Number:
    """ln Σ exp(x), with the largest term taken out first so that nothing underflows."""
    peak = max(exponents)
    return float(peak) + math.log(math.fsum([math.exp(x - peak) for x in exponents]))


@verb
def size(members: tuple[Any, ...]) -> Fraction:
    return Fraction(len(members))


@verb
def first(count: int, members: tuple[Member, ...]) -> tuple[Member, ...]:
    return members[:count]


def absolute(number: Number) -> Number:
    """The built-in abs, for which a type checker would not know the result."""
    return number.__abs__()


@verb
def sqrt(number: Number) -> Number:
    if isinstance(number, float | RootSum):
        return math.sqrt(number)
    return square_root(Fraction(number))


@verb
def ln(number: Number) -> Number:
    if number == 0:
        return -INFINITY
    if isinstance(number, Fraction) and not 1e-300 < number < 1e300:
        return math.log(number.numerator) - math.log(number.denominator)
    return ZERO if number == 1 else math.log(number)


@verb
def exp(number: Number) -> Number:
    try:
        return math.exp(number)
    except OverflowError:
        return INFINITY


def kth_smallest(k: int, values: Iterable[Number]) -> Number:
    """Repeats count: the 2nd smallest of 1, 1, 3 is 1."""
    listed: list[Any] = list(values)
    if any(value_of(value) is UNKNOWN for value in listed):
        return cast(Number, Term("kth_smallest", UNKNOWN, (as_term(k), *listed)))
    in_order, rank = ascending(listed, value_of), value_of(k)
    kth = in_order[rank - 1]
    if not isinstance(kth, Term):
        return cast(Number, kth)

    def compute(_: int, *shown: Any) -> Any:
        return sorted(shown[: rank + 1])[rank - 1]

    parts = [*in_order[: rank + 1], MORE] if len(in_order) > rank + 1 else in_order
    return cast(Number, Term("kth_smallest", kth.value, (as_term(k), *parts), compute=compute))


def those(members: Iterable[Member], test: Callable[[Member], bool]) -> tuple[Member, ...]:
    """The set {o in members : test(o)}, in the members' order."""
    if not isinstance(members, Term):
        return tuple(filter(test, members))
    rule = as_term(test(cast(Member, letter := members.letter())))
    if members.value is UNKNOWN:
        return cast(tuple[Member, ...], Term("those", UNKNOWN, (rule,), about=letter))
    passed = {member: tested for member in members if value_of(tested := test(member))}
    parts = (rule, *map(as_term, passed.values()))
    return cast(tuple[Member, ...], Term("those", tuple(passed), parts, about=letter))


def by_means_of(method: str, value: Result, used: Iterable[Any]) -> Result:
    """A value from a procedure that is named, not shown, such as Gauss–Jordan elimination."""
    parts = tuple(part for part in used if isinstance(part, Term))
    return (
        cast(Result, Term("by_means_of", value_of(value), parts, about=method)) if parts else value
    )


def letters_in(term: Term) -> list[Letter]:
    """The letters over which the sums of a general formula run."""
    arguments = (x for part in term.walk() for x in getattr(part.about, "args", ()))
    return list(
        {x: x for x in arguments if isinstance(x, Letter) and x.domain is not None}.values()
    )
