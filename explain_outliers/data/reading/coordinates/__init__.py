"""A table as points: its labels checked, and its coordinates exact.

`layout` decides what each row is, and `sideways` turns a table whose points run across the page.
`roles` decides what each column is. `remarks` says what was decided, and what may be a mistake.
"""

import re
from collections.abc import Iterator
from itertools import chain

from explain_outliers.data.numbers import quoted
from explain_outliers.data.points import Label, Points
from explain_outliers.data.reading.coordinates.remarks import remarks_on
from explain_outliers.data.reading.coordinates.roles import (
    Column,
    ColumnChoice,
    LabelChoice,
    Roles,
    roles_of,
)
from explain_outliers.data.reading.grid import SPACES, Line, Table
from explain_outliers.data.reading.labels import checked_labels, default_labels, refuse_totals
from explain_outliers.data.reading.notation import Notation, is_number
from explain_outliers.errors import InputError

ENDS_IN_A_NUMBER = re.compile(r"(.*\S)\s[-+−]?[\d.]+")


def as_points(table: Table, chosen: ColumnChoice, label: LabelChoice) -> Points:
    if not table.body:
        raise table.origin.error("there are no points. Give at least one row of numbers.")
    columns = columns_of(table)
    if chosen is None:
        refuse_side_by_side(table, columns)
    roles = roles_of(table, columns, chosen, label)
    if not roles.coordinates:
        raise table.origin.error(
            "no column of numbers is left to be a coordinate. Name one with --columns."
        )
    refuse_totals(possible_totals(table, roles), table)
    if roles.labels and label is None:
        refuse_coordinates_in_labels(table, roles.labels)

    cells = list(chain.from_iterable(column.cells for column in roles.coordinates))
    notation = Notation.of(cells, table.separator)
    try:
        numbers = [list(map(notation.value, column.cells)) for column in roles.coordinates]
    except InputError:
        raise first_bad_cell(table, roles.coordinates, notation) from None
    return Points(
        labels_of(table, roles),
        tuple(zip(*numbers, strict=True)),
        names_of(roles),
        table.remarks + remarks_on(table, roles, numbers, chosen is not None) + notation.remarks,
    )


def columns_of(table: Table) -> list[Column]:
    """The columns that have a heading or a value, once every row is seen to have them all."""
    rows = [line.cells for line in table.body]
    header = table.header or []
    if len({len(cells) for cells in [*rows, header or rows[0]]}) > 1:
        rows = evened_rows(table)
    every = list(zip(*rows, strict=True))
    header = header + [""] * (len(every) - len(header))
    used = [i for i, cells in enumerate(every) if any(cells) or header[i]] or range(len(every))
    return [
        Column(i, header[i] if table.header else None, every[i], i == used[0] and not table.labels)
        for i in used
    ]


def evened_rows(table: Table) -> list[list[str]]:
    """Rows may differ in blank cells at their ends, and in nothing else."""
    widths = sorted(line.filled_width for line in table.body)
    width = Line(0, table.header).filled_width if table.header else widths[len(widths) // 2]
    for line in table.body:
        if len(line.cells) < width or any(line.cells[width:]):
            raise uneven_row(table, line, width)
    return [line.cells[:width] for line in table.body]


def uneven_row(table: Table, line: Line, width: int) -> InputError:
    is_short = len(line.cells) < width
    found = len(line.cells) if is_short else line.filled_width
    text = quoted((table.separator or ", ").join(line.cells))
    others = "the header has" if table.header else "the other rows have"
    remedy = "Add what is missing." if is_short else "Remove what is extra."
    if table.separator == ",":
        remedy += " If numbers have commas in them, put a semicolon after each cell."
    elif table.separator == SPACES and line is table.body[0] and not table.header:
        remedy += " If it is a title, put # before it."
    elif table.separator == SPACES and not is_short:
        remedy += " If a name has several words, put it in quotation marks."
    return table.origin.error(
        f"{text} has {found} cell{'' if found == 1 else 's'}, but {others} {width}. {remedy}",
        line.number,
        table.place(found) if is_short else "",
    )


def first_bad_cell(table: Table, coordinates: list[Column], notation: Notation) -> InputError:
    for row, line in enumerate(table.body):
        for column in coordinates:
            try:
                notation.value(cell := column.cells[row])
            except InputError as error:
                problem = str(error) if is_number(cell) else not_a_number(cell, column)
                return table.origin.error(problem, line.number, table.place(column.index))
    raise AssertionError("called only when a cell is bad")


def not_a_number(cell: str, column: Column) -> str:
    problem = f"{quoted(cell)} is not a number" if cell else "the value is missing"
    remedy = "Put a plain number there, remove the row, or choose other columns with --columns."
    if column.is_first and cell:
        remedy += f" If the column holds labels, use --label {column.name}."
    return f"{problem}. {remedy}"


def possible_totals(table: Table, roles: Roles) -> Iterator[tuple[Line, str]]:
    labels = roles.labels.cells if roles.labels else table.labels or ()
    yield from zip(table.body, labels, strict=False)
    # In other columns, "average" may be a class, unless it is in the last row alone.
    for column in [*roles.left_out, roles.coordinates[0]]:
        if column.cells.count(column.cells[-1]) == 1:
            yield table.body[-1], column.cells[-1]


def refuse_side_by_side(table: Table, columns: list[Column]) -> None:
    """To save paper, a long table is often printed in two halves, each with the header."""
    headings = [column.heading for column in columns]
    once = list(dict.fromkeys(headings))
    if 1 < len(once) < len(headings) and headings == once * (len(headings) // len(once)):
        raise table.origin.error(
            "the header starts again here, as if tables stood side by side. Put one below the "
            "other, or choose the coordinates by number with --columns.",
            column=f"column {columns[len(once)].index + 1}",
        )


def refuse_coordinates_in_labels(table: Table, labels: Column) -> None:
    """Cells like "Day 1", "Day 2" are labels, but "A 0", "B 1" may hide a coordinate."""
    if table.header or not all(map(ENDS_IN_A_NUMBER.fullmatch, labels.cells)):
        return
    if len({ENDS_IN_A_NUMBER.sub(r"\1", cell) for cell in labels.cells}) == len(labels.cells):
        raise table.origin.error(
            f"{quoted(labels.cells[0])} reads two ways: as a label, or as a label and a "
            f"coordinate. Use one separator throughout, or confirm with --label {labels.name}.",
            table.body[0].number,
        )


def labels_of(table: Table, roles: Roles) -> tuple[Label, ...]:
    if roles.labels:
        remedy = "Rename one, choose another column with --label, or use --label none."
        return checked_labels(roles.labels.cells, table, table.place(roles.labels.index), remedy)
    return checked_labels(table.labels, table) if table.labels else default_labels(len(table.body))


def names_of(roles: Roles) -> tuple[str, ...]:
    columns = roles.coordinates
    if columns[0].heading is None and len(columns) <= 3 and not roles.left_out:
        return tuple("xyz"[: len(columns)])
    return tuple(" ".join((c.heading or f"column {c.name}").split()) for c in columns)
