"""A grid as a table of distances, and whether a grid that came as points looks like one."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from explain_outliers.data.numbers import quoted
from explain_outliers.data.points import DistanceTable
from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import SAMPLE, Grid, Line, Table, skipped
from explain_outliers.data.reading.notation import Notation, is_number
from explain_outliers.data.reading.triangles import GAPS, Arrangement, arranged, names_agree
from explain_outliers.errors import InputError

ZERO = Fraction(0)


def as_distances(rows: Grid | Table) -> DistanceTable:
    """The first reading that makes a valid table. Failing that, the likeliest one's fault."""
    wrong_values, wrong_shapes = [], []
    for table in readings(rows):
        try:
            arrangement = arranged(table)
        except InputError as error:
            wrong_shapes.append(error)
            continue
        try:
            return completed(arrangement, table)
        except InputError as error:
            wrong_values.append(error)
    no_numbers = rows.origin.error("there are no distances to read. Give a row for each point.")
    raise [*wrong_values, *wrong_shapes, no_numbers][0]


def looks_like_distances(rows: Grid | Table) -> bool:
    lines = rows.lines if isinstance(rows, Grid) else rows.body
    if not 2 < len(lines) <= SAMPLE or len(lines) > 20 + max(len(line.cells) for line in lines):
        return False
    for table in readings(rows):
        headings = (table.header or [""])[-len(table.body) :]
        if len(table.body) < 3 or (headings[0].lower() == "x" and words.are_axes(headings)):
            continue
        with suppress(InputError):
            arrangement = arranged(table)
            diagonal = [cell for (i, j), (_, cell) in arrangement.entries.items() if i == j]
            if any(cell.strip("0.,") for cell in diagonal):
                continue
            if names_agree(table) and not words.are_axes(table.header or ()):
                return True
            # Three points with named coordinates can be symmetric by chance.
            by_chance = table.header and arrangement.is_full and len(table.body) == 3
            is_valid = any(map(any, completed(arrangement, table).rows))
            if is_valid and (names_agree(table) or not by_chance):
                return True
    return False


def readings(rows: Grid | Table) -> Iterator[Table]:
    """The ways to tell labels from distances. Words leave one; labels like 1, 2, 3 leave more."""
    if isinstance(rows, Table):
        if rows.labels:
            yield rows
            return
        lines = [Line(0, rows.header), *rows.body] if rows.header else rows.body
        rows = Grid(lines, rows.origin, rows.separator, rows.remarks)
    header, body, notes = split_off_words(rows.lines)
    remarks = rows.remarks + skipped([" ".join(line.filled) for line in notes])

    headers_and_bodies = [(header, body)] if body else []
    if not header and len(body) > 1:
        # With a blank corner, the first line of numbers can only be a header.
        numbers = [cell for cell in body[0].cells if is_number(cell)]
        if all(map(str.isdigit, numbers)) and len(set(numbers)) == len(numbers) > 1:
            is_likelier = words.is_sequence(numbers) and numbers[0] != "0"
            place = 0 if is_likelier and len(body) > len(numbers) else 1
            headers_and_bodies.insert(place, (body[0].filled, body[1:]))
    for names, lines in headers_and_bodies:
        yield from labelled_or_not(Table(names, lines, rows.origin, rows.separator, remarks))


def labelled_or_not(table: Table) -> Iterator[Table]:
    margin = min(next(i for i, cell in enumerate([*ln.cells, "end"]) if cell) for ln in table.body)
    firsts = ["".join(line.cells[margin : margin + 1]) for line in table.body]
    rest = [Line(line.number, line.cells[margin + 1 :]) for line in table.body]
    labelled = Table(table.header, rest, table.origin, table.separator, table.remarks, firsts)
    header = table.header or []
    if 2 * sum(map(words.is_word, firsts)) > len(firsts):
        yield labelled
        return
    are_named = len(set(firsts)) == len(firsts) and len(set(firsts) - set(header)) <= 1 < len(
        header
    )
    if are_named and words.is_sequence(firsts):
        yield labelled
    if not any(map(is_number, header)) or words.is_counting(header):
        yield table
    if are_named or words.is_counting(firsts):
        yield labelled


def split_off_words(lines: list[Line]) -> tuple[list[str] | None, list[Line], list[Line]]:
    """The header, the rows of the table, and the titles and notes around them."""

    def is_title(line: Line) -> bool:
        return words.is_title(line.filled[0]) or words.is_title(" ".join(line.filled))

    def has_entries(line: Line) -> bool:
        has_words = sum(map(words.is_word, line.cells)) > 1
        is_entry = (is_number(cell) or cell in words.DASHES for cell in line.filled)
        return any(is_entry) and not (is_title(line) and (has_words or len(line.filled) < 3))

    lines = [line for line in lines if line.filled] or lines
    rows = [i for i, line in enumerate(lines) if line.filled and has_entries(line)]
    if not rows:
        return None, [], []
    above, body, below = lines[: rows[0]], lines[rows[0] : rows[-1] + 1], lines[rows[-1] + 1 :]

    # A triangle without its diagonal has a label alone at its tip.
    def is_lone_label(line: Line, neighbor: Line) -> bool:
        entries = [cell for cell in neighbor.cells if is_number(cell)]
        is_tip = len(entries) == 1 and bool(entries[0].strip("0.,"))
        return len(set(line.filled) - GAPS) == 1 and is_tip and not is_title(line)

    if above and words.is_word(body[0].filled[0]) and is_lone_label(above[-1], body[0]):
        body.insert(0, above.pop())
    if below and (len(below[0].filled) > 1 or is_lone_label(below[0], body[-1])):
        body += [] if is_title(below[0]) else [below.pop(0)]
    labels = {line.filled[0] for line in body}
    headers = [
        line
        for line in above
        if len(line.filled) > 1 and (not is_title(line) or labels.intersection(line.filled))
    ]
    notes = [line for line in above + below if line not in headers[-1:]]
    return (headers[-1].filled if headers else None), body, notes


def completed(arrangement: Arrangement, table: Table) -> DistanceTable:
    """Both halves, once the entries are seen to be distances."""
    labels, entries, remarks = arrangement.labels, arrangement.entries, arrangement.remarks
    notation = Notation.of({cell for _, cell in entries.values()}, table.separator)

    def fault(i: int, j: int, message: str) -> InputError:
        return table.origin.error(message, entries[i, j][0], f"column {quoted(labels[j])}")

    def stated(i: int, j: int) -> str:
        return f"d({labels[i]},{labels[j]}) is {entries[i, j][1]}"

    values = {}
    for (i, j), (_, cell) in entries.items():
        try:
            values[i, j] = value = notation.value(cell)
        except InputError as error:
            raise fault(i, j, str(error)) from None
        if i == j and value:
            remedy = "Correct it, or drop --distances if the table holds points."
            raise fault(i, j, f"{stated(i, j)}, but a point is at 0 from itself. {remedy}")
        if value < 0:
            raise fault(i, j, f"{stated(i, j)}, but a distance is never negative. Correct it.")

    size = len(labels)
    pairs = list(combinations(range(size), 2))
    if arrangement.is_full:
        unequal = [(i, j) for i, j in pairs if values[i, j] != values[j, i]]
        is_padded = not any(values[i, j] for i, j in pairs) or not any(
            values[j, i] for i, j in pairs
        )
        if unequal and is_padded and size > 2:
            remarks += ("One half of the table is all zeros, so the other half is used.",)
        elif unequal:
            i, j = unequal[0]
            raise fault(j, i, f"{stated(j, i)}, but {stated(i, j)}. Make the table symmetric.")
    rows = tuple(
        tuple(values.get((i, j)) or values.get((j, i), ZERO) for j in range(size))
        for i in range(size)
    )
    return DistanceTable(labels, rows, table.remarks + remarks + notation.remarks)
