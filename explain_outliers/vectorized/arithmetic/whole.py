"""Exact numbers as whole numbers over one denominator, and the way back to floats."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from explain_outliers.vectorized.arrays import BigInts, Floats, Ints

POWERS_OF_TEN = np.array([float(10**places) for places in range(23)])  # all that are exact
MOST_DIGITS = 15  # no two decimals this short share a float


class Whole(NamedTuple):
    """The numbers `numerators / denominator`."""

    numerators: BigInts
    denominator: int


def from_ratios(ratios: Iterable[tuple[int, int]]) -> Whole:
    pairs = list(ratios)
    common = math.lcm(*{below for _, below in pairs})
    return Whole(np.array([above * (common // below) for above, below in pairs], object), common)


def from_fractions(rows: Iterable[Iterable[Fraction]], columns: int) -> Whole:
    flat, denominator = from_ratios(value.as_integer_ratio() for row in rows for value in row)
    return Whole(flat.reshape(-1, columns), denominator)


def from_floats(floats: Floats) -> Whole:
    """Each float as the shortest decimal that prints as it."""
    distinct, where = np.unique(floats, return_inverse=True)
    flat, denominator = from_ratios(Decimal(repr(x)).as_integer_ratio() for x in distinct.tolist())
    return Whole(flat[where].reshape(floats.shape), denominator)


def from_short_decimals(floats: Floats) -> tuple[Ints, int] | None:
    """`from_floats` at numpy's speed, or None if the data has too many digits for that.

    >>> from_short_decimals(np.array([0.1, 2.25]))
    (array([ 10, 225]), 100)
    """
    scales = POWERS_OF_TEN[np.abs(floats).max() * POWERS_OF_TEN < 10**MOST_DIGITS]
    sample = floats.flat[:32][:, None]  # rules out most scales at little cost
    for scale in scales[(np.rint(sample * scales) / scales == sample).all(axis=0)]:
        numerators = np.rint(floats * scale)
        if (numerators / scale == floats).all():
            return numerators.astype(np.int64), int(scale)
    return None


def quotient(above: int, below: int) -> float:
    """The nearest float, which is ±∞ beyond their range."""
    try:
        return above / below
    except OverflowError:
        return math.inf if (above > 0) == (below > 0) else -math.inf


def root(above: int, below: int) -> float:
    """√(above / below), even where the quotient itself is beyond the range of floats."""
    shift = max(0, 64 + (below.bit_length() - above.bit_length()) // 2)
    return quotient(math.isqrt((above << 2 * shift) // below), 1 << shift)


def logarithm(above: int, below: int) -> float:
    """ln(above / below), as precise near 1 as elsewhere. ln 0 is −∞."""
    if 2 * abs(above - below) < below:
        return math.log1p((above - below) / below)
    return math.log(above) - math.log(below) if above else -math.inf


def quotients(above: BigInts, below: int) -> Floats:
    try:
        return np.asarray(above / np.array(below, object), float)
    except OverflowError:
        return np.reshape([quotient(x, below) for x in above.flat], above.shape)


def roots(above: BigInts, below: int) -> Floats:
    squares = quotients(above, below)
    out_of_range = (squares < 1e-300) | np.isinf(squares)
    results = np.sqrt(squares)
    results[out_of_range] = [root(x, below) for x in above[out_of_range]]
    return results
