"""What the printout should say about the columns: what was decided, and what may be a mistake."""

from collections.abc import Iterator
from fractions import Fraction

from explain_outliers.data.numbers import quoted
from explain_outliers.data.reading import words
from explain_outliers.data.reading.coordinates.roles import Column, Roles
from explain_outliers.data.reading.grid import SPACES, Table
from explain_outliers.data.reading.notation import TWO_WAYS


def remarks_on(
    table: Table, roles: Roles, numbers: list[list[Fraction]], were_chosen: bool
) -> tuple[str, ...]:
    remarks = []
    if (labels := roles.labels) and not (labels.is_first and labels.has_only_text):
        remarks.append(f"Column {labels.name} holds the labels.")
    if not were_chosen:
        remarks += [f"Column {c.name} is left out: {why_left_out(c)}." for c in roles.left_out]
        remarks += doubts_on_columns(table, roles)
    if not table.header and table.separator:
        remarks += doubts_on_edges(table, roles)
    if ends_in_a_total(table, roles, numbers):
        remarks.append(
            "The last row is the sum of the others, yet is read as a point. Remove it if a total."
        )
    return tuple(remarks)


def why_left_out(column: Column) -> str:
    if column.is_empty:
        return "it is empty"
    if column.is_class:
        return "it holds classes"
    return "it holds text" if column.is_text else "it numbers the rows"


def doubts_on_columns(table: Table, roles: Roles) -> Iterator[str]:
    """Readings that are the plain ones, but that a user may not have meant."""
    has_labels = roles.labels or table.labels
    headings = [column.heading or "" for column in roles.coordinates]
    if len(headings) > len(table.body) > 1 and not words.are_axes(headings):
        yield (
            f"Each of the {len(table.body)} rows is read as a point. If the columns are the "
            "points, transpose the table; if each value is one, put them all on one line."
        )
    if table.labels and len(headings) == 1 and all("/" in row.cells[0] for row in table.body):
        yield "Each slash is read as a fraction. For two coordinates, write A(1, 2), not A(1/2)."
    for column in roles.coordinates:
        may_be_labels = column.is_first or not has_labels
        if len(headings) > 1 and column.is_headed_as_class:
            yield (
                f"Column {column.name} is used as a coordinate. "
                "If it holds classes, leave it out with --columns."
            )
        elif len(headings) > 1 and may_be_labels and numbers_the_rows(column):
            yield (
                f"Column {column.name} counts the rows, yet is used as a coordinate. "
                f"If it holds labels, use --label {column.name}."
            )
        if table.separator not in ("", ",") and (cell := possible_thousands(column)):
            yield f"In column {column.name}, the point in {cell} is read as a decimal point."


def numbers_the_rows(column: Column) -> bool:
    """Whether the column goes up in ones, as row numbers and years do."""
    is_axis = words.are_axes([column.heading or ""])
    counts = len(column.cells) > 2 and words.is_sequence(column.cells)
    return counts and not is_axis


def possible_thousands(column: Column) -> str | None:
    """A cell like 1.250, in a column that otherwise has whole numbers like 980."""
    rest = [cell for cell in column.cells if not cell.lstrip("-").isdigit()]
    is_mixed = 0 < len(rest) < len(column.cells)
    is_doubtful = all("." in cell and TWO_WAYS.fullmatch(cell) for cell in rest)
    return rest[0] if is_mixed and is_doubtful else None


def doubts_on_edges(table: Table, roles: Roles) -> Iterator[str]:
    """With no header, the first or the last line may only look like a point."""
    first, last = table.body[0], table.body[-1]
    if not roles.labels:
        stands_out = len(first.cells) > 2 or all("." in cell for cell in last.cells)
        if first.cells[:2] == ["0", "1"] and words.is_counting(first.cells) and stands_out:
            yield (
                "The first row counts 0, 1, …, yet is read as a point. Remove it if it is a header."
            )
    elif table.separator == SPACES:
        # Among names any first line may be a title. A last one has to stand out, as below A, B, C.
        others = roles.labels.cells[1:-1]
        for line in [first, last] if len(others) > 1 and words.is_sequence(others) else [first]:
            if words.WORD_AND_NUMBER.fullmatch(line.text):
                yield f"{quoted(line.text)} is read as a point. Put # before it if it is a title."


def ends_in_a_total(table: Table, roles: Roles, numbers: list[list[Fraction]]) -> bool:
    labels = roles.labels.cells if roles.labels else table.labels
    if len(table.body) < 4 or len(numbers) < 2 or (labels and words.is_sequence(labels[-2:])):
        return False
    return all(map(ends_in_its_sum, numbers))


def ends_in_its_sum(values: list[Fraction]) -> bool:
    *rest, last = map(float, values)
    return last != 0 and abs(sum(rest) - last) <= 1e-9 * abs(last)
