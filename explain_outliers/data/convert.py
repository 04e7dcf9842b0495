"""Python's containers as data."""

from typing import Any

from explain_outliers.data.numbers import as_fraction
from explain_outliers.data.points import Data, DistanceTable, Label, Points, Row


def as_data(data: Any, *, distances: bool = False, columns: Any = None, label: Any = None) -> Data:
    if isinstance(data, Points | DistanceTable):
        return data
    if not isinstance(data, dict):
        data = {f"x{i}": row for i, row in enumerate(data, 1)}
    rows = tuple(
        tuple(map(as_fraction, row if hasattr(row, "__len__") else [row])) for row in data.values()
    )
    if distances:
        return DistanceTable(tuple(data), rows)
    return Points(tuple(data), rows, tuple("xyzw"[: len(rows[0])]))


def as_queries(query: Any) -> dict[Label, Row]:
    return {name: tuple(map(as_fraction, row)) for name, row in query.items()}
