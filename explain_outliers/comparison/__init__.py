"""The traced values beside numpy's, and on request beside scikit-learn's."""

from typing import Any

from explain_outliers.comparison.result import Comparison
from explain_outliers.problem import pose

__all__ = ["Comparison", "compare"]


def compare(
    method: str,
    data: Any = None,
    *,
    with_sklearn: bool = False,
    decimals: int | None = None,
    **options: Any,
) -> Comparison:
    """Work a method both ways, and set every value of one beside the other's.

    >>> compare("lof", [0, 2, 4, 5], k=1).agrees
    True
    """
    return Comparison(pose(method, data, **options), with_sklearn, decimals)
