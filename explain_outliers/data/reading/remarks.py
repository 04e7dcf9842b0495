"""What the printout should say about the columns: what was decided, and what may be a mistake."""

from collections.abc import Iterator
from fractions import Fraction

from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import Table
from explain_outliers.data.reading.notation import TWO_WAYS
from explain_outliers.data.reading.roles import Column, Roles


def remarks_on(
    table: Table, roles: Roles, numbers: list[list[Fraction]], were_chosen: bool
) -> tuple[str, ...]:
    remarks = []
    if (labels := roles.labels) and not (labels.is_first and labels.has_only_text):
        remarks.append(f"Column {labels.name} holds the labels.")
    if not were_chosen:
        remarks += [f"Column {c.name} is left out: {why_left_out(c)}." for c in roles.left_out]
        remarks += doubts_on_columns(table, roles)
    return (*remarks, *doubts_on_rows(table, roles, numbers))


def why_left_out(column: Column) -> str:
    if column.is_empty:
        return "it is empty"
    if column.is_class:
        return "it holds classes"
    return "it holds text" if column.is_text else "it numbers the rows"


def doubts_on_columns(table: Table, roles: Roles) -> Iterator[str]:
    """Readings that are the plain ones, but that a user may not have meant."""
    has_labels = roles.labels or table.labels
    for column in roles.coordinates:
        if len(roles.coordinates) > 1 and column.is_headed_as_class:
            yield (
                f"Column {column.name} is used as a coordinate. "
                "If it holds classes, leave it out with --columns."
            )
        elif len(roles.coordinates) > 1 and not has_labels and numbers_the_rows(column):
            yield (
                f"Column {column.name} counts the rows, yet is used as a coordinate. "
                f"If it holds labels, use --label {column.name}."
            )
        if table.separator not in ("", ",") and (cell := possible_thousands(column)):
            yield f"In column {column.name}, the point in {cell} is read as a decimal point."


def numbers_the_rows(column: Column) -> bool:
    numbers = [cell.removesuffix(".") for cell in column.cells]  # as in a numbered list
    is_axis = words.are_axes([column.heading or ""])
    return len(column.cells) > 3 and not is_axis and words.is_counting(numbers)


def possible_thousands(column: Column) -> str | None:
    """A cell like 1.250, in a column that otherwise has whole numbers like 980."""
    rest = [cell for cell in column.cells if not cell.lstrip("-").isdigit()]
    is_mixed = 0 < len(rest) < len(column.cells)
    is_doubtful = all("." in cell and TWO_WAYS.fullmatch(cell) for cell in rest)
    return rest[0] if is_mixed and is_doubtful else None


def doubts_on_rows(table: Table, roles: Roles, numbers: list[list[Fraction]]) -> Iterator[str]:
    rows, headings = len(table.body), [column.heading or "" for column in roles.coordinates]
    if len(headings) > rows > 1 and words.is_sequence(headings) and not words.are_axes(headings):
        yield "Each row is read as a point. If the columns are the points, transpose the table."
    if roles.labels or table.labels or not table.separator:
        return
    first = table.body[0].cells
    stands_out = len(first) > 2 or all("." in cell for cell in table.body[-1].cells)
    if not table.header and first[:2] == ["0", "1"] and words.is_counting(first) and stands_out:
        yield "The first row counts 0, 1, …, yet is read as a point. Remove it if it is a header."
    if rows > 4 and len(numbers) > 1 and all(map(ends_in_its_sum, numbers)):
        yield "The last row is the sum of the others, yet is read as a point. Remove it if a total."


def ends_in_its_sum(values: list[Fraction]) -> bool:
    *rest, last = map(float, values)
    return last != 0 and abs(sum(rest) - last) <= 1e-9 * abs(last)
