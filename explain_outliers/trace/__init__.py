"""The engine: exact numbers, cells, and working by replay. It knows nothing of outliers."""

from explain_outliers.trace.cells import Ref, cell, given, lookup
from explain_outliers.trace.numbers import INFINITY, ONE, ZERO, Number, ascending
from explain_outliers.trace.sheet import Sheet
from explain_outliers.trace.verbs import (
    absolute,
    by_means_of,
    exp,
    first,
    kth_smallest,
    largest,
    ln,
    ln_sum_exp,
    size,
    smallest,
    sqrt,
    those,
    total,
    verb,
)

__all__ = [
    "INFINITY",
    "ONE",
    "ZERO",
    "Number",
    "Ref",
    "Sheet",
    "absolute",
    "ascending",
    "by_means_of",
    "cell",
    "exp",
    "first",
    "given",
    "kth_smallest",
    "largest",
    "ln",
    "ln_sum_exp",
    "lookup",
    "size",
    "smallest",
    "sqrt",
    "those",
    "total",
    "verb",
]
