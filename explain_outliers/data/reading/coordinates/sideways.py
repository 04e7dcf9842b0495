"""Tables whose points run across the page: a line of values, or rows named x and y."""

from dataclasses import replace

from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import Line, Table


def upright(table: Table) -> Table:
    """The table with one point in each row."""
    if not 0 < len(table.body) <= 4:
        return table
    rows = [line.cells[: line.filled_width] for line in table.body]
    header, names = table.header, table.labels
    if names is None and all(words.is_word(cells[0]) for cells in rows if cells):
        names, rows = [cells[0] for cells in rows if cells], [cells[1:] for cells in rows]
        header = header and header[1:]
    if not header and names and are_coordinate_names(names[1:]) and words.is_counting(rows[0]):
        header, names, rows = rows[0], names[1:], rows[1:]  # The first row is like "i 1 2 3".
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
        return are_coordinate_names(names or [])
    # One row under x, y is one point. Any other single row is more use as a line of values.
    return not header or header[0].lower() != "x"


def are_coordinate_names(names: list[str]) -> bool:
    return [name.lower() for name in names] in (["x", "y"], ["x", "y", "z"])
