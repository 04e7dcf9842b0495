"""Where each entry of a distance table belongs: in a full table, or in either triangle."""

from dataclasses import dataclass

from explain_outliers.data.numbers import quoted
from explain_outliers.data.points import Label
from explain_outliers.data.reading.grid import Line, Table
from explain_outliers.data.reading.labels import checked_labels, default_labels
from explain_outliers.data.reading.words import DASHES

GAPS = DASHES | {"", "x", "X", "×", "*"}


@dataclass(frozen=True)
class Arrangement:
    """`entries[i, j]` is the line and the text of the distance between labels i and j."""

    labels: tuple[Label, ...]
    entries: dict[tuple[int, int], tuple[int, str]]
    is_full: bool
    remarks: tuple[str, ...]


def arranged(table: Table) -> Arrangement:
    rows = [[cell for cell in line.cells if cell not in GAPS] for line in table.body]
    size, first_row, spans = spans_of(table, rows)
    entries = {
        (i, j): (line.number, cell)
        for i, (line, cells, span) in enumerate(
            zip(table.body, rows, spans, strict=True), first_row
        )
        for j, cell in zip(span, cells, strict=True)
    }
    is_full = (0, 1) in entries and (1, 0) in entries
    labels = labels_of(table, size, first_row)
    remarks: tuple[str, ...] = ()
    if size > len(rows) and not (table.header or table.labels):
        remarks = (f"The triangle has no diagonal, so its {len(rows)} rows are {size} points.",)
    return Arrangement(labels, entries, is_full, remarks)


def spans_of(table: Table, rows: list[list[str]]) -> tuple[int, int, list[list[int]]]:
    """The number of points, the point that the first row is for, and the columns of each row."""
    m = len(rows)
    # A form: its points, its first row, and which columns j the row for point i has.
    full = (m, 0, lambda i, j: True)
    full_without_diagonal = (m, 0, lambda i, j: j != i)
    lower, upper = (m, 0, lambda i, j: j <= i), (m, 0, lambda i, j: j >= i)
    forms = [full, (m, 0, lambda i, j: j < i), (m, 0, lambda i, j: j > i)]
    forms += [lower if has_diagonal(rows, -1) else (m + 1, 1, lambda i, j: j < i)]
    forms += [upper if has_diagonal(rows, 0) else (m + 1, 0, lambda i, j: j > i)]
    if all(has_gap_at(i, line) for i, line in enumerate(table.body)) or names_agree(table):
        forms.append(full_without_diagonal)

    fits = []
    for size, first_row, has_column in forms:
        spans = [[j for j in range(size) if has_column(first_row + i, j)] for i in range(m)]
        misfits = [i for i in range(m) if len(spans[i]) != len(rows[i])]
        if not misfits and size > 1:
            return size, first_row, spans
        fits.append((len(misfits), misfits[:1], spans))
    _, misfits, spans = min(fits, key=lambda fit: fit[0])
    if not misfits:
        raise table.origin.error("a distance table needs at least two points.")
    row = misfits[0]
    raise table.origin.error(
        f"this row has {len(rows[row])} distances, where {len(spans[row])} would fit a table of "
        f"{m} rows. Make the table square or a triangle. If it holds points, drop --distances.",
        table.body[row].number,
    )


def has_diagonal(rows: list[list[str]], end: int) -> bool:
    """Whether most rows end in 0. If one does not, that is a mistake to report."""
    zeros = sum(not cells[end].strip("0.,") for cells in rows if cells)
    return 2 * zeros > len(rows)


def has_gap_at(column: int, line: Line) -> bool:
    return column < len(line.cells) and line.cells[column] in GAPS


def names_agree(table: Table) -> bool:
    """Whether the columns are headed by the labels of the rows."""
    headings, labels = folded(table.header), folded(table.labels)
    return bool(labels) and headings[-len(labels) :] == labels


def folded(names: list[str] | None) -> list[str]:
    return [name.casefold() for name in names or ()]


def labels_of(table: Table, size: int, first_row: int) -> tuple[Label, ...]:
    header = table.header or []
    if not table.labels:
        if not header:
            return default_labels(size)
        if len(header) not in (size, size + 1) or len(set(header)) < len(header):
            raise table.origin.error(
                f"the header {quoted(' '.join(header))} should name each of the {size} points "
                "once. Correct it, or put # before it if it is a title."
            )
        return tuple(header[-size:])

    labels = list(checked_labels(table.labels, table))
    if size > len(labels):  # As in R's dist, one point is named only in the header.
        known = set(folded(table.labels))
        extra = [name for name in header if name.casefold() not in known]
        if not extra or len(extra) == len(header) > 1:
            raise table.origin.error(
                f"a triangle of {len(labels)} rows without a diagonal has {size} points, but only "
                f"{len(labels)} are named. Add a header, or a 0 for each point's own distance."
            )
        labels.insert(0 if first_row else size, extra[-1])
    check_order(table, labels)
    return tuple(labels)


def check_order(table: Table, labels: list[Label]) -> None:
    """A header that uses the rows' labels must list them as the rows do."""
    headings, expected = folded(table.header), folded(labels)
    if set(headings).isdisjoint(expected):
        return
    # A triangle may leave out its empty first or last column.
    for part in (expected, expected[:-1], expected[1:]):
        corner = headings[: -len(part)]
        if headings[-len(part) :] == part and len(corner) < 2 + (part == expected):
            return
    raise table.origin.error(
        f"the columns are headed {quoted(' '.join(table.header or ()))}, but the rows are "
        f"{quoted(' '.join(labels))}. Give both the same labels in the same order."
    )
