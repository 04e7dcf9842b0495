"""What each row of a grid of points is: a title, the header, data or a footer."""

import re
from collections import Counter
from dataclasses import dataclass

from explain_outliers.data.numbers import quoted
from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import SAMPLE, SPACES, Grid, Line, Table, skipped
from explain_outliers.data.reading.notation import is_number
from explain_outliers.data.reading.words import is_word

YEAR = re.compile(r"(19|20)\d\d")
SURE = 2


@dataclass(frozen=True)
class Shape:
    """What most rows with numbers look like. Other rows are judged against it."""

    width: int
    numeric: list[int]
    first: int  # the first column in use
    typical: list[Line]

    @classmethod
    def of(cls, lines: list[Line]) -> "Shape":
        widths = Counter(len(line.cells) for line in lines)
        width = max(widths, key=lambda width: (widths[width], width))
        typical = [line for line in lines if len(line.cells) == width]
        columns = list(zip(*(line.cells for line in typical), strict=True))
        counts = [sum(map(is_number, column)) for column in columns]
        used = [i for i, column in enumerate(columns) if any(column)]
        most = max(counts)
        numeric = [i for i in used if 2 * counts[i] >= most]
        return cls(used[-1] + 1, numeric, used[0], typical)

    def over_numbers(self, line: Line) -> list[str]:
        return [line.cells[i] if i < len(line.cells) else "" for i in self.numeric]

    def label(self, line: Line) -> str:
        return line.cells[self.first] if self.first < len(line.cells) else ""

    def is_complete(self, line: Line) -> bool:
        return all(map(is_number, self.over_numbers(line)))

    def is_data(self, line: Line) -> bool:
        """Whether the line is meant as data, typos and all."""
        if self.header_evidence(line) or words.CAPTION.match(line.filled[0]):
            return self.is_complete(line) and not self.is_numbered_header(line)
        cells = list(filter(None, self.over_numbers(line)))
        names = sum(is_word(cell) and not cell[0].isdigit() for cell in cells)
        return (
            any(map(is_number, cells))
            or 0 < len(cells) >= 2 * names
            or words.comes_before(self.label(line), self.label(self.typical[0]))
        )

    def header_evidence(self, line: Line) -> int:
        """How sure a header this line is: 0 if only its place could make it one."""
        headings = self.over_numbers(line)
        if len(line.cells) < self.width or not any(headings[-1:]):
            return 0
        if words.LABEL_HEADING.fullmatch(self.label(line)) or words.are_axes(headings):
            return 1 if any(map(is_number, headings)) else SURE
        return int(not self.label(line) and is_word(headings[-1]))

    def is_numbered_header(self, line: Line) -> bool:
        """Whether these numbers name columns: pandas' ",0,1", R's "1 2", or years."""
        corner, names = self.label(line), line.cells[self.first + 1 : self.width]
        if len(line.cells) == self.width - 1:
            return words.is_counting(line.cells) and self.first_column_holds_labels()
        if len(line.cells) < self.width:
            return False
        if not corner:
            return words.is_counting(names)
        are_years = all(map(YEAR.fullmatch, names)) and words.is_sequence(names)
        stand_out = not any(map(YEAR.fullmatch, self.typical[-1].cells[self.first + 1 :]))
        return is_word(corner) and bool(
            words.LABEL_HEADING.fullmatch(corner) or (len(names) > 1 and are_years and stand_out)
        )

    def first_column_holds_labels(self) -> bool:
        labels = [self.label(line) for line in self.typical]
        return self.first not in self.numeric or words.is_counting(labels)


def as_table(grid: Grid) -> Table:
    lines = grid.lines
    with_numbers = [line for line in lines[:SAMPLE] if any(map(is_number, line.cells))]
    if not with_numbers:
        raise grid.origin.error(
            "there are no numbers to read. Give one point on each line, as in A, 0, 1.5."
        )
    shape = Shape.of(with_numbers)
    start, has_header = start_of_table(grid, shape)
    end = len(lines)
    while end > start + 1 and is_footer(lines[end - 1], shape):
        end -= 1
    notes, body = lines[:start] + lines[end:], lines[start:end]

    header = full_header(body.pop(0), shape, grid) if has_header else None
    if header and body and is_subheading(body[0]):
        notes.append(body.pop(0))
    remarks = grid.remarks + skipped([" ".join(line.filled) for line in notes])
    return Table(header, body, grid.origin, grid.separator, remarks)


def start_of_table(grid: Grid, shape: Shape) -> tuple[int, bool]:
    """The index of the first line below the titles, and whether it is a header."""
    top = grid.lines[:SAMPLE]
    preamble = length_of_preamble(top, shape)
    is_data = [i >= preamble and shape.is_data(line) for i, line in enumerate(top)]
    complete = (i for i, line in enumerate(top) if is_data[i] and shape.is_complete(line))
    start = next(complete, is_data.index(True) if any(is_data) else 0)

    evidence = [shape.header_evidence(line) for line in top[:start]]
    if any(evidence):
        return max(range(start), key=lambda i: (evidence[i], i)), True
    if start and shape.is_numbered_header(top[start - 1]):
        return start - 1, True
    if shape.is_numbered_header(top[start]) and start + 1 < len(top):
        return start, True

    headers = [i for i in range(start) if not is_data[i] and could_be_header(top[i], shape, grid)]
    if headers:
        # Of two together the upper is the header, so that a first row of typos is not lost.
        header = headers.pop()
        while headers and top[headers[-1]].number == top[header].number - 1:
            if words.is_title(" ".join(top[headers[-1]].filled)):
                break
            header = headers.pop()
        return header, True
    while start and is_data[start - 1]:
        start -= 1
    return start, False


def length_of_preamble(top: list[Line], shape: Shape) -> int:
    """Lines like "Year,2024" are no data if a blank line and the first sure header follow them."""
    for i, line in enumerate(top[:10]):
        if shape.header_evidence(line) == SURE:
            return i if i and top[i - 1].number < line.number - 1 else 0
        if not is_word(line.filled[0]):
            break
    return 0


def could_be_header(line: Line, shape: Shape, grid: Grid) -> bool:
    """Whether a line of words has to be read as the header, and not as a title."""
    text, width = " ".join(line.filled), len(line.cells)
    if words.CAPTION.match(text):
        return False
    is_one_column = shape.width - shape.first == 1
    if is_one_column and line.filled == [shape.label(line)]:
        return True
    # Between spaces, any title of the right number of words would fit.
    fits = shape.width <= width <= len(shape.typical[0].cells) and len(line.filled) > 1
    if words.is_title(text) and (grid.separator == SPACES or not fits):
        return False
    if fits:
        return True
    is_set_apart = all(row.number != line.number + 1 for row in grid.lines[:SAMPLE])
    if is_set_apart and not words.are_axes(line.filled):
        return False
    if width == shape.width - 1 and (width > 1 or grid.separator == SPACES):
        labels = {shape.label(row) for row in shape.typical}
        are_ids = len(labels) == len(shape.typical) and all(map(str.isdigit, labels))
        return grid.separator != SPACES or are_ids or shape.first_column_holds_labels()
    # Words of another count: with real separators that is a header at odds with its rows.
    names_ids = shape.first in shape.numeric and words.LABEL_HEADING.fullmatch(line.filled[0])
    return len(line.filled) > 1 and (grid.separator != SPACES or bool(names_ids))


def full_header(line: Line, shape: Shape, grid: Grid) -> list[str]:
    """The headings, with a blank one over row names, which R and pandas print without."""
    headings = line.cells
    if len(headings) >= shape.width:
        return headings
    # Between commas, one cell too many is more often a decimal comma than a row name.
    is_plausible = grid.separator != "," or words.are_axes(headings)
    if (
        len(headings) == shape.width - 1
        and is_plausible
        and shape.first_column_holds_labels()
        and not (shape.first not in shape.numeric and words.LABEL_HEADING.fullmatch(headings[0]))
    ):
        return ["", *headings]
    raise grid.origin.error(
        f"the header {quoted(' '.join(headings))} names {len(headings)} of the {shape.width} "
        "columns. Name each one, or put # before a title. If numbers have commas in them, "
        "separate the columns with semicolons.",
        line.number,
    )


def is_subheading(line: Line) -> bool:
    """A row of units, or the name of a DataFrame's index."""
    if len(line.filled) == 1 and words.LABEL_HEADING.fullmatch(line.filled[0]):
        return True
    units = [cell for cell in line.filled if cell not in words.DASHES]
    has_digits = any(letter.isdigit() for cell in units for letter in cell[:2])
    return len(units) > 1 and all(map(words.UNIT.fullmatch, units)) and not has_digits


def is_footer(line: Line, shape: Shape) -> bool:
    if any(map(is_number, line.cells[: shape.width])):
        return bool(words.NOTE.match(line.filled[0]))
    text = " ".join(line.filled)
    is_sentence = len(text.split()) > 3 and all(map(is_word, line.filled))
    fills_the_columns = len(line.filled) == shape.width - shape.first > 1
    return bool(words.CAPTION.match(text)) or (is_sentence and not fills_the_columns)
