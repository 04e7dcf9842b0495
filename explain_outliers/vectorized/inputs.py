"""The user's data as a Matrix, and the checks of its shape that several methods share.

Arrays and DataFrames of plain numbers are taken as they are, without a fraction for each value.
"""

from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explain_outliers.data.convert import as_data
from explain_outliers.data.numbers import LARGEST, SMALLEST
from explain_outliers.data.points import DistanceTable, Label, Points, Row
from explain_outliers.errors import InputError
from explain_outliers.vectorized.arithmetic import whole
from explain_outliers.vectorized.arithmetic.matrix import Matrix

ROWS_TO_READ = 200

Columns = tuple[NDArray[np.float64], tuple[str, ...]]


def as_matrix(
    data: Any,
    queries: dict[Label, Row],
    distances: bool = False,
    columns: Any = None,
    label: Any = None,
) -> Matrix:
    if distances:
        array = _plain_numbers(data) if columns is None and label is None and not queries else None
        if array is not None and _is_distance_table(array):
            return Matrix(array, 1, len(array), None)
    elif _are_floats(queries):
        chosen = (_of_frame if hasattr(data, "iloc") else _of_array)(data, columns, label)
        if chosen:
            array, names = chosen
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


def _of_array(data: Any, columns: Any, label: Any) -> Columns | None:
    if (array := _plain_numbers(data)) is None:
        return None
    if columns is None and label is None:
        return array, _usual_names(array.shape[1])
    # A stand-in whose first row holds the column numbers shows which ones the reader takes.
    stand_in = as_data(np.arange(2 * array.shape[1]).reshape(2, -1), columns=columns, label=label)
    assert isinstance(stand_in, Points)
    return array[:, [int(column) for column in stand_in.rows[0]]], stand_in.columns


@cache
def _usual_names(width: int) -> tuple[str, ...]:
    stand_in = as_data(np.eye(2, width))
    assert isinstance(stand_in, Points)
    return stand_in.columns


def _of_frame(data: Any, columns: Any, label: Any) -> Columns | None:
    """The reader picks the columns from the first rows, unless a later row could sway it."""
    if len(data) <= ROWS_TO_READ:
        return None
    try:
        head = as_data(data.iloc[:ROWS_TO_READ], columns=columns, label=label)
    except InputError:
        return None
    assert isinstance(head, Points)
    every = [(head.columns[0], data)] if data.ndim == 1 else list(data.items())
    arrays = {str(name): _plain_numbers(column.to_numpy()) for name, column in every}
    numeric = {name: array for name, array in arrays.items() if array is not None}
    kept = set(head.columns)
    if len(arrays) < len(every) or not (kept <= set(numeric) if columns else kept == set(numeric)):
        return None
    return np.hstack([numeric[name] for name in head.columns]), head.columns


def _plain_numbers(data: Any) -> NDArray[np.float64] | None:
    """The rows of an array that the reader would accept and float64 can hold. Otherwise None."""
    if type(data) not in (np.ndarray, np.memmap) or data.ndim not in (1, 2) or data.size < 2:
        return None
    if data.dtype in (np.float16, np.float32):
        data = data.astype(str).astype(float)  # 0.1 must stay 0.1
    if len(data) < 2 or not (data.dtype == float or data.dtype.kind in "iu"):
        return None
    array = np.asarray(data, float).reshape(len(data), -1)
    sizes, largest = np.abs(array), float(LARGEST) if data.dtype == float else 2**53 - 1
    is_in_range = sizes.max() <= largest and not sizes[sizes < float(SMALLEST)].any()
    return array if is_in_range else None


def _is_distance_table(array: NDArray[np.float64]) -> bool:
    return bool(np.array_equal(array, array.T) and array.min() >= 0 and not array.diagonal().any())


def _are_floats(queries: dict[Label, Row]) -> bool:
    values = (value for row in queries.values() for value in row)
    return all(Fraction(repr(float(x))) == x for x in values)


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
