"""The two kinds of data: labelled points, and a table of distances between labels."""

from dataclasses import dataclass
from fractions import Fraction

Label = str
Row = tuple[Fraction, ...]


@dataclass(frozen=True)
class Points:
    """One row of exact coordinates for each label."""

    labels: tuple[Label, ...]
    rows: tuple[Row, ...]
    columns: tuple[str, ...]
    # Sentences on how the data was read (a column left out, a title skipped), for the printout.
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class DistanceTable:
    """A full symmetric table: `rows[i][j]` is the distance between labels i and j."""

    labels: tuple[Label, ...]
    rows: tuple[Row, ...]
    remarks: tuple[str, ...] = ()


Data = Points | DistanceTable
