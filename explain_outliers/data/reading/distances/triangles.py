"""Where each entry of a distance table belongs: in a full table, or in either triangle."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from explain_outliers.data.numbers import quoted
from explain_outliers.data.points import Label
from explain_outliers.data.reading.grid import SPACES, Line, Table
from explain_outliers.data.reading.labels import checked_labels, default_labels, refuse_totals
from explain_outliers.data.reading.notation import is_number, is_zero
from explain_outliers.data.reading.words import DASHES, is_sequence
from explain_outliers.errors import InputError

MAX_POINTS = 2_000
GAPS = DASHES | {"", "x", "X", "×", "*"}


@dataclass(frozen=True)
class Arrangement:
    """`entries[i, j]` is the line and the text of the distance between labels i and j."""

    labels: tuple[Label, ...]
    entries: dict[tuple[int, int], tuple[int, str]]
    is_full: bool
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class Form:
    """A way to print a table of `size` points. `has(i, j)` says if it gives d(i, j)."""

    size: int
    has: Callable[[int, int], bool]
    first_row: int = 0

    def span(self, row: int) -> list[int]:
        return [j for j in range(self.size) if self.has(self.first_row + row, j)]


def arranged(table: Table) -> Arrangement:
    rows = [[cell for cell in line.cells if cell not in GAPS] for line in table.body]
    if len(rows) > MAX_POINTS:
        raise table.origin.error(
            f"a distance table has at most {MAX_POINTS:,} rows. If these are points, "
            "drop --distances."
        )
    refuse_totals(zip(table.body, table.labels or (), strict=False), table)
    form, spans = fitting_form(table, rows)
    entries = {
        (form.first_row + row, j): (line.number, cell)
        for row, line in enumerate(table.body)
        for j, cell in zip(spans[row], rows[row], strict=True)
    }
    remarks: tuple[str, ...] = ()
    if form.size > len(rows) and not (table.header or table.labels):
        remarks = (f"The triangle has no diagonal, so its rows stand for {form.size} points.",)
    is_full = form.has(0, 1) and form.has(1, 0)
    return Arrangement(labels_of(table, form.size, form.first_row), entries, is_full, remarks)


def fitting_form(table: Table, rows: list[list[str]]) -> tuple[Form, list[list[int]]]:
    """The form that has as many entries in each row as the table, and their columns."""
    nearest: tuple[int, int, int] | None = None
    for form in forms_for(table, rows):
        spans = [form.span(row) for row in range(len(rows))]
        misfits = [row for row, span in enumerate(spans) if len(span) != len(rows[row])]
        if not misfits and form.size > 1:
            return form, spans
        if misfits and (not nearest or len(misfits) < nearest[0]):
            nearest = len(misfits), misfits[0], len(spans[misfits[0]])
    raise misshapen(table, rows, *(nearest or (0, 0, 0))[1:])


def forms_for(table: Table, rows: list[list[str]]) -> Iterator[Form]:
    count = len(rows)
    yield Form(count, lambda i, j: True)
    # A triangle with dashes on its diagonal, or with a label alone at its tip.
    yield Form(count, operator.gt)
    yield Form(count, operator.lt)
    # A triangle with zeros on its diagonal, or with no diagonal and so one row fewer.
    yield Form(count, operator.ge) if has_diagonal(rows, -1) else Form(count + 1, operator.gt, 1)
    yield Form(count, operator.le) if has_diagonal(rows, 0) else Form(count + 1, operator.lt)
    has_no_gaps = all(len(line.cells) == count - 1 for line in table.body)
    has_gaps_on_diagonal = all(has_gap_at(i, line) for i, line in enumerate(table.body))
    if has_gaps_on_diagonal or (has_no_gaps and names_agree(table)):
        yield Form(count, operator.ne)


def misshapen(table: Table, rows: list[list[str]], row: int, expected: int) -> InputError:
    for line, cells in zip(table.body, rows, strict=True):
        if text := next((cell for cell in cells if not is_number(cell)), None):
            message = f"{quoted(text)} is not a distance. Keep to a label and numbers in each row."
            return table.origin.error(message, line.number)
    remedy = "Make the table square or a triangle. If it holds points, drop --distances."
    if len({len(cells) for cells in rows}) == 1:
        return table.origin.error(
            f"{len(rows)} × {len(rows[0])} numbers are not a table of distances. {remedy}"
        )
    line = table.body[row]
    gaps = [j for j, cell in enumerate(line.cells[:expected]) if cell in GAPS and j != row]
    if len(gaps) == 1 and table.labels and gaps[0] < len(table.labels):
        column = f"column {quoted(table.labels[gaps[0]])}"
        return table.origin.error("the distance is missing. Fill it in.", line.number, column)
    message = f"the count of distances here is {len(rows[row])}, not {expected}. {remedy}"
    return table.origin.error(message, line.number)


def has_diagonal(rows: list[list[str]], end: int) -> bool:
    """Whether most rows end in 0. If one does not, that is a mistake to report."""
    zeros = sum(is_zero(cells[end]) for cells in rows if cells)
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
        if len(extra) > 1 and table.separator == SPACES and not is_sequence(labels):
            raise table.origin.error(
                f"{quoted(' '.join(extra))} in the header reads two ways: as one name, or as a "
                "heading and a name. Put the name in quotation marks, or remove the heading."
            )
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
        is_corner = len(corner) < 2 + (part == expected) and not any(map(is_number, corner))
        if headings[-len(part) :] == part and is_corner:
            return
    raise table.origin.error(
        f"the columns are headed {quoted(' '.join(table.header or ()))}, but the rows are "
        f"{quoted(' '.join(labels))}. Give both the same labels in the same order."
    )
