"""Tables whose points run across the page: a line of values, or rows named x and y."""

from dataclasses import replace

from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import Line, Table

COORDINATE_NAMES = (["x", "y"], ["x", "y", "z"])


def upright(table: Table) -> Table:
    """The table with one point in each row."""
    if not 0 < len(table.body) <= 3:
        return table
    rows = [line.cells[: line.filled_width] for line in table.body]
    header, names = table.header, table.labels
    if names is None and all(words.is_word(cells[0]) for cells in rows if cells):
        names, rows = [cells[0] for cells in rows if cells], [cells[1:] for cells in rows]
        header = header and header[1:]
    count = len(rows[0])
    if count <= len(rows) or any(len(cells) != count for cells in rows):
        return table
    if not runs_across(header, names, len(rows)) or (header and len(header) < count):
        return table

    first = table.body[0].number
    body = [Line(first, list(cells)) for cells in zip(*rows, strict=True)]
    remarks = ("Each column of the table is read as a point.",) if len(rows) > 1 else ()
    labels = header[:count] if header else None
    if names and len(names[0].split()) > 2:  # "The values are" names no column.
        names = None
    return replace(table, header=names, body=body, labels=labels, remarks=table.remarks + remarks)


def runs_across(header: list[str] | None, names: list[str] | None, rows: int) -> bool:
    if rows > 1:
        return [name.lower() for name in names or ()] in COORDINATE_NAMES
    # One row under x, y is one point. Any other single row is more use as a line of values.
    return not header or header[0].lower() != "x"
