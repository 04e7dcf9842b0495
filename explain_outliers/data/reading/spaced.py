"""Cells that only spaces separate, as a PDF, R's console or a printed DataFrame has them."""

import re
from collections import Counter
from itertools import groupby

from explain_outliers.data.reading.grid import SAMPLE, Line
from explain_outliers.data.reading.notation import is_number
from explain_outliers.data.reading.words import CAPTION, is_sequence, is_word

CELL = re.compile(r'"([^"]*+)"(?!\S)|(\S++)')
PUNCTUATION = frozenset({"", "=", "and", "&", "\\", "\\\\"})
# A no-break space that could mark thousands, as in 1 234, and one that could not.
NARROW_GAP = re.compile(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}(?!\d))")
NO_BREAK_SPACE = re.compile(r"[\xa0\u2009\u202f]")
SERIES_FOOTER = re.compile(r"dtype: \w+\s*$")


def spaced_lines(lines: dict[int, str]) -> list[Line]:
    if marks_thousands("\n".join(lines.values())):
        lines = {number: NARROW_GAP.sub("’", line) for number, line in lines.items()}
    # Where most lines begin like "Question 3", those are labels.
    captions = {number for number, line in lines.items() if CAPTION.match(line.strip())}
    if 2 * len(captions) > len(lines):
        captions = set()
    rows = [
        Line(number, [line.strip()] if number in captions else split_at_spaces(line))
        for number, line in lines.items()
    ]
    rows = unwrapped(with_whole_headings(with_whole_labels(rows), lines))
    return with_index_heading(rows, lines)


def split_at_spaces(line: str) -> list[str]:
    cells: list[str] = []
    for in_quotes, bare in CELL.findall(line):
        if cells and (bare == "#" or (bare.startswith("#") and is_number(cells[-1]))):
            break
        if (bare := bare.rstrip(",;:")) not in PUNCTUATION or in_quotes:
            cells.append(bare or in_quotes.strip())
    return cells


def marks_thousands(text: str) -> bool:
    return 0 < len(NARROW_GAP.findall(text)) == len(NO_BREAK_SPACE.findall(text))


def has_number(row: Line) -> bool:
    return any(map(is_number, row.cells))


def usual_width(rows: list[Line]) -> int:
    widths = Counter(len(row.cells) for row in rows[:SAMPLE] if has_number(row))
    return max(widths, key=widths.__getitem__, default=0)


def with_whole_labels(rows: list[Line]) -> list[Line]:
    """Put "New York" and "Point 1" back together, unless a header has a name for each part."""
    data = [row.cells for row in rows[:SAMPLE] if has_number(row)]
    width = usual_width(rows)
    is_headed = any(len(row.cells) == width and not has_number(row) for row in rows[:SAMPLE])
    numbered = not is_headed and are_numbered_labels(data)

    def whole(cells: list[str]) -> list[str]:
        if numbered:
            return [" ".join(cells[:2]), *cells[2:]]
        if is_headed and len(cells) <= width:
            return cells
        runs = groupby(cells, is_word)
        return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]

    return [Line(row.number, whole(row.cells)) if has_number(row) else row for row in rows]


def are_numbered_labels(data: list[list[str]]) -> bool:
    """Whether all rows start with the same word and a whole number of their own."""
    return (
        len(data) > 1
        and all(len(cells) > 2 and cells[0] == data[0][0] and cells[1].isdigit() for cells in data)
        and is_word(data[0][0])
        and len({cells[1] for cells in data}) == len(data)
    )


def with_whole_headings(rows: list[Line], lines: dict[int, str]) -> list[Line]:
    """A heading such as "height (cm)" stays whole if the wider gaps or the brackets say so."""
    width = usual_width(rows)
    for index, row in enumerate(rows[:SAMPLE]):
        if has_number(row):
            break
        for gap in (r"\s{2,}", r"\s++(?![(\[])"):
            cells = re.split(gap, lines[row.number].strip())
            if len(row.cells) > len(cells) > 1 and width - 1 <= len(cells) <= width:
                rows[index] = Line(row.number, cells)
                break
    return rows


def with_index_heading(rows: list[Line], lines: dict[int, str]) -> list[Line]:
    """R and pandas print no heading over their row numbers. Add a blank one."""
    if len(rows) < 2:
        return rows
    top, first = rows[:2]
    if SERIES_FOOTER.search(lines[rows[-1].number]) and len(top.cells) == 2:
        return [Line(top.number, ["", "x"]), *rows]
    heading, row = lines[top.number].rstrip(), lines[first.number].rstrip()
    is_aligned = heading.startswith("  ") and len(heading) == len(row)
    if is_aligned and not has_number(top) and len(top.cells) == len(first.cells) - 1:
        return [Line(top.number, ["", *top.cells]), *rows[1:]]
    return rows


def unwrapped(rows: list[Line]) -> list[Line]:
    """R and pandas print a wide table in blocks, each with a header and the same row labels."""
    labels = [row.cells[0] if row.cells else "" for row in rows]
    if len(rows) < 6 or rows[-1].cells[:1] == rows[-2].cells[:1]:
        return rows
    height = labels.index(labels[-1], 1) + 1
    if not 2 < height < len(rows) or len(rows) % height:
        return rows
    blocks = [rows[start : start + height] for start in range(0, len(rows), height)]
    headings = [cell for block in blocks for cell in block[0].cells]
    if (
        all(labels[i] == labels[i % height] for i in range(len(rows)) if i % height)
        and len(rows[height - 1].cells) == len(rows[0].cells) + 1
        and len(set(headings)) == len(headings)
        and (all(map(is_word, headings)) or is_sequence(headings))
    ):
        for block in blocks[1:]:
            for row, rest in zip(rows[1:height], block[1:], strict=True):
                row.cells.extend(rest.cells[1:])
        return [Line(rows[0].number, headings), *rows[1:height]]
    return rows
