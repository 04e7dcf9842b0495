"""A table as R and pandas print it: each column ends where its heading ends."""

import re
from itertools import pairwise

from explain_outliers.data.reading.grid import Line
from explain_outliers.data.reading.words import is_word


def by_alignment(rows: list[Line], lines: dict[int, str]) -> list[Line] | None:
    """The rows cut anew, so that "Datsun 710" stays whole. None if they are not lined up."""
    headers = [row for row in rows if lines[row.number].startswith("  ") and not row.has_number]
    if len(headers) != 1:
        return None
    header = headers[0]
    body = [row for row in rows if row.number > header.number and row.has_number]
    texts = {row.number: lines[row.number].rstrip() for row in [header, *body]}
    if len(body) < 2 or len(set(map(len, texts.values()))) > 1:
        return None

    ends = set.intersection(*map(word_ends, texts.values()))
    cuts = sorted({0, end_of_row_names(list(texts.values())), *ends})
    cells = {
        number: [text[start:stop].strip() for start, stop in pairwise(cuts)]
        for number, text in texts.items()
    }
    if not all(is_one_cell(cell) for row in cells.values() for cell in row):
        return None
    return [Line(row.number, cells.get(row.number, row.cells)) for row in rows]


def word_ends(text: str) -> set[int]:
    return {word.end() for word in re.finditer(r"\S+", text)}


def end_of_row_names(texts: list[str]) -> int:
    """The last place left of all headings where every row has a gap after its name, or 0."""
    header, *body = texts
    indent = len(header) - len(header.lstrip())
    start = max(len(text) - len(text.lstrip()) for text in body)
    gaps = [i for i in range(start, indent) if all(text[i] == " " for text in body)]
    return max(gaps, default=0)


def is_one_cell(cell: str) -> bool:
    """Names may have single spaces in them. Other gaps and signs show a table typed by hand."""
    return not re.search(r'\s\s|["&=#]|[,;:]$', cell) and (" " not in cell or is_word(cell))
