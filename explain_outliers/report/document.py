"""The format-neutral document. Every string in it is plain text, for a format to escape."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from explain_outliers.report.formula import Formula

Entry = str | Formula


class Part(NamedTuple):
    """A title above the headings, which begins a new page in print."""

    title: str


class Heading(NamedTuple):
    text: str
    source: str = ""


class Paragraph(NamedTuple):
    text: str


class Note(NamedTuple):
    """A remark that this data calls for."""

    text: str


class Definitions(NamedTuple):
    """General formulas, in letters."""

    formulas: Sequence[Formula]


class Line(NamedTuple):
    formula: Formula
    depth: int = 0


class Lines(NamedTuple):
    """Lines of working. In a derivation each is indented by its depth."""

    lines: Sequence[Line]


class Table(NamedTuple):
    """The first column names the rows, so a format that folds a wide table repeats it."""

    header: Sequence[Entry]
    rows: Sequence[Sequence[Entry]]


class Picture(NamedTuple):
    svg: str
    caption: str


class Plots(NamedTuple):
    """Drawn only by a format that can show them, since drawing loads matplotlib."""

    draw: Callable[[], Sequence[Picture]]


Block = Part | Heading | Paragraph | Note | Definitions | Lines | Table | Plots


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    # For each cell that the formulas link to, the cells that it was computed from.
    uses: Callable[[], Mapping[str, Sequence[str]]] = dict
