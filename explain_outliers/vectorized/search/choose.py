"""The space that suits the data and the metric."""

from explain_outliers.errors import InputError
from explain_outliers.vectorized.arithmetic.matrix import Matrix
from explain_outliers.vectorized.search.points import PointSpace
from explain_outliers.vectorized.search.space import Metric, Space
from explain_outliers.vectorized.search.table import FunctionSpace, TableSpace


def space_for(data: Matrix, metric: Metric) -> Space:
    if not data.is_table:
        return PointSpace(data, metric) if isinstance(metric, str) else FunctionSpace(data, metric)
    if metric != "euclidean":
        raise InputError("--metric needs coordinates, and this is a table of distances.")
    return TableSpace(data)
