"""What each row of a grid of points is: a title, the header, data or a footer."""

import re
from dataclasses import dataclass

from explain_outliers.data.numbers import quoted
from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import (
    SAMPLE,
    SPACES,
    Grid,
    Line,
    Table,
    skipped,
    usual_width,
)
from explain_outliers.data.reading.notation import is_number
from explain_outliers.data.reading.words import is_word

YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Shape:
    """What most rows with numbers look like. Other rows are judged against it."""

    width: int
    numeric: list[int]
    first: int  # the first column in use
    typical: list[Line]

    @classmethod
    def of(cls, lines: list[Line]) -> "Shape":
        width = usual_width(lines)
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
        if self.is_likely_header(line) or words.CAPTION.match(line.filled[0]):
            return self.is_complete(line)
        cells = list(filter(None, self.over_numbers(line)))
        names = sum(is_word(cell) and not cell[0].isdigit() for cell in cells)
        return (
            any(map(is_number, cells))
            or 0 < len(cells) >= 2 * names
            or words.comes_before(self.label(line), self.label(self.typical[0]))
        )

    def is_likely_header(self, line: Line) -> bool:
        """Whether the line begins with "id" or a blank corner, or names axes."""
        corner, headings = self.label(line), self.over_numbers(line)
        if len(line.cells) < self.width or not headings[-1]:
            return False
        if not corner and is_word(headings[-1]):
            return True
        return bool(words.LABEL_HEADING.fullmatch(corner)) or words.are_axes(headings)

    def is_sure_header(self, line: Line) -> bool:
        headings = self.over_numbers(line)
        is_named = self.label(line) or words.are_axes(headings)
        return self.is_likely_header(line) and bool(is_named) and not any(map(is_number, headings))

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
    with_numbers = [line for line in lines[:SAMPLE] if line.has_number]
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
    remarks = grid.remarks + skipped([line.text for line in notes])
    return Table(header, body, grid.origin, grid.separator, remarks)


def start_of_table(grid: Grid, shape: Shape) -> tuple[int, bool]:
    """The index of the first line below the titles, and whether it is a header."""
    top = grid.lines[:SAMPLE]
    start = first_row_of_numbers(top, shape)
    header = header_by_content(top[: start + 1], shape)
    if header is None:
        header = header_by_place(top[:start], shape, grid)
    if header is not None and header + 1 < len(top):
        return header, True
    # Rows with a typo or a gap belong to the table, to be refused there.
    while start and shape.is_data(top[start - 1]):
        start -= 1
    if start and may_lack_values(top[start - 1], top[start], shape):
        raise grid.origin.error(
            f"{quoted(top[start - 1].text)} reads two ways: as a title, or as a point whose values "
            "are missing. Fill them in, or leave a blank line below a title.",
            top[start - 1].number,
        )
    return start, False


def first_row_of_numbers(top: list[Line], shape: Shape) -> int:
    data = [i for i in range(length_of_preamble(top, shape), len(top)) if shape.is_data(top[i])]
    complete = [i for i in data if shape.is_complete(top[i])]
    return min(complete or data, default=0)


def length_of_preamble(top: list[Line], shape: Shape) -> int:
    """Lines like "Year,2024" are no data if a blank line and the first sure header follow them."""
    for i, line in enumerate(top[:10]):
        if shape.is_sure_header(line):
            return i if i and top[i - 1].number < line.number - 1 else 0
        if not is_word(line.filled[0]):
            break
    return 0


def header_by_content(lines: list[Line], shape: Shape) -> int | None:
    """The surest header, down to the first row of numbers. Of equals, the lowest."""
    indexes = range(len(lines))
    sure = [i for i in indexes if shape.is_sure_header(lines[i])]
    likely = [i for i in indexes[:-1] if shape.is_likely_header(lines[i])]
    numbered = [i for i in indexes[-2:] if shape.is_numbered_header(lines[i])]
    return max(sure or likely or numbered[:1], default=None)


def header_by_place(above: list[Line], shape: Shape, grid: Grid) -> int | None:
    """The last line of words above the numbers that fits them."""
    headers = [
        i
        for i, line in enumerate(above)
        if not shape.is_data(line) and could_be_header(line, shape, grid)
    ]
    if not headers:
        return None
    # Of two together the upper is the header, so that a first row of typos is not lost.
    header = headers.pop()
    while headers and above[headers[-1]].number == above[header].number - 1:
        if words.is_title(above[headers[-1]].text):
            break
        header = headers.pop()
    return header


def may_lack_values(line: Line, below: Line, shape: Shape) -> bool:
    """Whether a line like "Oslo,," has only a name, right above others like it."""
    if len(line.filled) > 1 or line.number + 1 < below.number or words.is_title(line.text):
        return False
    column = line.cells.index(line.text)
    if column in shape.numeric or not column < shape.width <= len(line.cells):
        return False
    names = [row.cells[column] for row in shape.typical]
    stands_out = len(names) > 1 and words.is_sequence(names) and len(line.text) > len(names[0])
    return any(names) and not stands_out


def could_be_header(line: Line, shape: Shape, grid: Grid) -> bool:
    """Whether a line of words has to be read as the header, and not as a title."""
    text, width = line.text, len(line.cells)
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
    is_sentence = len(line.text.split()) > 3 and all(map(is_word, line.filled))
    fills_the_columns = len(line.filled) == shape.width - shape.first > 1
    return bool(words.CAPTION.match(line.text)) or (is_sentence and not fills_the_columns)
