"""The two stages between text and data: a grid of cells, then a table with a header and a body."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from explain_outliers.data.numbers import quoted
from explain_outliers.data.reading.notation import is_number
from explain_outliers.errors import InputError

SPACES = " "
# Separators and headers are decided from this many lines. Every line is then held to them.
SAMPLE = 300


class Line(NamedTuple):
    """One row of cells, with the number of the line or sheet row that it came from."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells))

    @property
    def filled_width(self) -> int:
        """How many cells there are, without the blank ones at the end."""
        return max((count for count, cell in enumerate(self.cells, 1) if cell), default=0)


def usual_width(lines: list[Line]) -> int:
    """How many cells most lines with numbers have. In a tie, the most cells."""
    widths = Counter(len(line.cells) for line in lines[:SAMPLE] if line.has_number)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def is_headed(lines: list[Line]) -> bool:
    """Whether a line of words is as wide as the lines with numbers."""
    width = usual_width(lines)
    return any(len(line.cells) == width and not line.has_number for line in lines[:SAMPLE])


@dataclass(frozen=True)
class Origin:
    """Where the cells came from, so that a message can point there."""

    name: str = ""
    unit: str = "line"

    def error(self, message: str, line: int | None = None, column: str = "") -> InputError:
        place = ", ".join(filter(None, [self.name, f"{self.unit} {line}" if line else "", column]))
        if not self.name:
            place = place[:1].upper() + place[1:]
        return InputError(f"{place}: {message}" if place else message[0].upper() + message[1:])

    def two_way_commas(self, text: str, line: int | None) -> InputError:
        return self.error(
            f"{quoted(text.strip())} reads two ways: a comma may separate numbers or be part of "
            "one. Put a space after each comma that separates, or separate with semicolons.",
            line,
        )


@dataclass(frozen=True)
class Grid:
    """Cells, before anything is known of what they mean. Blank lines are gone."""

    lines: list[Line]
    origin: Origin
    separator: str = ""
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    """The rows of data, apart from their header, if they have one."""

    header: list[str] | None
    body: list[Line]
    origin: Origin
    separator: str = ""
    remarks: tuple[str, ...] = ()
    # Given when the form itself shows them, as A(0,0) and a dict do. They are not in the body.
    labels: list[str] | None = None

    def place(self, column: int) -> str:
        heading = "".join((self.header or [])[column : column + 1])
        return f"column {quoted(heading) if heading else column + 1}"


def skipped(texts: list[str]) -> tuple[str, ...]:
    """The remark that owns up to a title or a footer."""
    if not texts:
        return ()
    rest = f" and {len(texts) - 3} more" if len(texts) > 3 else ""
    return (f"Skipped as a title or a note: {', '.join(map(quoted, texts[:3]))}{rest}.",)
