"""The user's data as a Matrix, and the checks of its shape that several methods share."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explain_outliers.data.convert import as_data
from explain_outliers.data.points import DistanceTable, Label, Row
from explain_outliers.errors import InputError
from explain_outliers.vectorized.arithmetic import whole
from explain_outliers.vectorized.arithmetic.matrix import Matrix


def as_matrix(
    data: Any,
    queries: dict[Label, Row],
    distances: bool = False,
    columns: Any = None,
    label: Any = None,
) -> Matrix:
    array = _plain_numbers(data) if columns is None and label is None else None
    if array is not None and distances and not queries and _is_distance_table(array):
        return Matrix(array, 1, len(array), None)
    if array is not None and not distances and _are_floats(queries):
        names = as_data(array[:2]).columns  # type: ignore[union-attr]
        extra = np.array(_query_rows(queries, len(names)), float).reshape(-1, len(names))
        return Matrix(np.vstack([array, extra]), 1, len(array), names)

    # Everything else, faulty arrays included, is read or refused as the trace would do it.
    data = as_data(data, distances=distances, columns=columns, label=label)
    if isinstance(data, DistanceTable):
        if queries:
            raise InputError("--query needs coordinates, and this is a table of distances.")
        return Matrix(*whole.from_fractions(data.rows, len(data.rows)), len(data.rows), None)
    rows = [*data.rows, *_query_rows(queries, len(data.columns))]
    return Matrix(*whole.from_fractions(rows, len(data.columns)), len(data.rows), data.columns)


def _plain_numbers(data: Any) -> NDArray[np.float64] | None:
    """An array of finite numbers that float64 can stand for, as rows. Otherwise None."""
    if type(data) not in (np.ndarray, np.memmap) or data.ndim not in (1, 2) or data.size < 2:
        return None
    if data.dtype in (np.float16, np.float32):
        data = data.astype(str).astype(float)  # 0.1 must stay 0.1
    is_small_integer = data.dtype.kind in "iub" and np.abs(data.astype(float)).max() < 2**53
    if len(data) > 1 and (is_small_integer or (data.dtype == float and np.isfinite(data).all())):
        return np.asarray(data, float).reshape(len(data), -1)
    return None


def _is_distance_table(array: NDArray[np.float64]) -> bool:
    return np.array_equal(array, array.T) and array.min() >= 0 and not array.diagonal().any()


def _are_floats(queries: dict[Label, Row]) -> bool:
    values = (value for row in queries.values() for value in row)
    return all(abs(x) < 1e300 and Fraction(repr(float(x))) == x for x in values)


def _query_rows(queries: dict[Label, Row], width: int) -> list[Row]:
    for name, row in queries.items():
        if len(row) != width:
            raise InputError(
                f"The query point {name} has {len(row)} coordinates, and the data has {width}."
            )
    return list(queries.values())


def require_coordinates(data: Matrix, method: str, least: int) -> None:
    if data.is_table:
        raise InputError(f"{method} needs coordinates, and this is a table of distances.")
    if data.n < least:
        raise InputError(f"{method} needs at least {least} points here, and there are {data.n}.")


def require_one_column(data: Matrix, method: str, least: int) -> None:
    require_coordinates(data, method, least)
    if data.width > 1:
        raise InputError(
            f"{method} works on one column, and the data has {data.width}: "
            f"{', '.join(data.names)}. Choose one with --columns."
        )
