"""What each column of a table of points is: the labels, a coordinate, or left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from explain_outliers.data.numbers import NUMBER, quoted
from explain_outliers.data.reading import words
from explain_outliers.data.reading.grid import Table
from explain_outliers.data.reading.words import Kind, kind_of
from explain_outliers.errors import suggestion

ColumnChoice = str | int | Iterable[str | int] | None
# False and "none" say that no column holds labels.
LabelChoice = str | int | Literal[False] | None


@dataclass(eq=False)
class Column:
    index: int
    heading: str | None  # None in a table without a header
    cells: Sequence[str]
    is_first: bool

    @property
    def name(self) -> str:
        return quoted(self.heading) if self.heading else str(self.index + 1)

    @cached_property
    def kinds(self) -> Counter[Kind]:
        if all(map(NUMBER.fullmatch, self.cells)):  # Most columns are; this is only quicker.
            return Counter({Kind.NUMBER: len(self.cells)})
        return Counter(map(kind_of, self.cells))

    @cached_property
    def distinct(self) -> int:
        return len(set(self.cells))

    @property
    def is_unique(self) -> bool:
        return self.distinct == len(self.cells)

    @property
    def is_empty(self) -> bool:
        return not any(self.cells)

    @property
    def is_text(self) -> bool:
        """A column of numbers with a typo is not text: it must be refused, not left out."""
        if self.is_first or self.is_headed_as_class:
            return 2 * self.kinds[Kind.WORD] > len(self.cells) or self.has_only_text
        return self.has_only_text

    @property
    def has_only_text(self) -> bool:
        return bool(self.kinds[Kind.WORD]) and not self.kinds[Kind.NUMBER]

    @property
    def is_headed_as_class(self) -> bool:
        return bool(words.CLASS_HEADING.fullmatch(self.heading or ""))

    @property
    def is_headed_as_labels(self) -> bool:
        if self.is_empty:
            return False
        if self.heading is None:
            return self.is_first and words.are_list_numbers(self.cells)
        if self.is_first and words.FIRST_COLUMN_HEADING.fullmatch(self.heading):
            return all(map(str.isdigit, self.cells))
        return bool(words.LABEL_HEADING.fullmatch(self.heading)) or (
            self.is_first and not self.heading
        )

    @property
    def is_class(self) -> bool:
        """Whether its repeats are meant. One label typed twice is a mistake."""
        if self.is_unique:
            return False
        if self.is_headed_as_labels:  # In machine learning, a last column "label" is the class.
            return not self.is_first and (self.heading or "").lower() in ("label", "labels")
        is_headed_elsewhere = self.heading is not None and not self.is_first
        repeats_much = 2 * self.distinct <= len(self.cells)
        return self.is_headed_as_class or is_headed_elsewhere or repeats_much


@dataclass(frozen=True)
class Roles:
    labels: Column | None
    coordinates: list[Column]
    left_out: list[Column]


def roles_of(
    table: Table, columns: list[Column], chosen: ColumnChoice, label: LabelChoice
) -> Roles:
    coordinates = None if chosen is None else chosen_columns(table, columns, chosen)
    others = without(columns, coordinates or [])
    not_numbers = [
        column
        for column in others
        if column.is_empty or column.is_text or (column.is_headed_as_labels and len(columns) > 1)
    ]

    has_column_none = any((column.heading or "").lower() == "none" for column in columns)
    if label is False or (str(label).lower() == "none" and label and not has_column_none):
        labels = None
    elif label is not None:
        labels = named_column(table, columns, label, "--label")
        if labels not in others:
            raise table.origin.error(
                f"column {labels.name} is in both --label and --columns. Take it out of one."
            )
    else:
        labels = None if table.labels else label_column(not_numbers)

    if coordinates is None:
        coordinates = without(columns, [*not_numbers, labels])
    return Roles(labels, coordinates, without(others, [*coordinates, labels]))


def without(columns: list[Column], unwanted: Iterable[Column | None]) -> list[Column]:
    unwanted = set(unwanted)
    return [column for column in columns if column not in unwanted]


def label_column(candidates: list[Column]) -> Column | None:
    """The best of the columns that are not numbers. Names beat the row numbers beside them."""

    def merit(column: Column) -> tuple[bool, bool, bool]:
        is_named = bool(column.heading) and column.is_headed_as_labels
        return column.is_unique, is_named, column.is_text

    usable = [
        column
        for column in candidates
        if not (column.is_empty or column.is_class)
        and (column.is_first or column.is_headed_as_labels or all(column.cells))
    ]
    return max(usable, key=merit, default=None)


def chosen_columns(table: Table, columns: list[Column], chosen: ColumnChoice) -> list[Column]:
    if isinstance(chosen, str) and chosen not in (table.header or ()):
        chosen = chosen.split(",")
    is_one_name = isinstance(chosen, str) or not isinstance(chosen, Iterable)
    names: Iterable[object] = [chosen] if is_one_name else chosen  # type: ignore[assignment]
    found = [named_column(table, columns, name, "--columns") for name in names]
    if len(set(found)) < len(found):
        raise table.origin.error("--columns names a column twice. Name each once.")
    return found


def named_column(table: Table, columns: list[Column], name: object, flag: str) -> Column:
    wanted = str(name).strip()
    found = (
        [column for column in columns if column.heading == wanted]
        or [column for column in columns if (column.heading or " ").lower() == wanted.lower()]
        or [column for column in columns if str(column.index + 1) == wanted]
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise table.origin.error(
            f"several columns are headed {quoted(wanted)}. Give {flag} a column's number."
        )
    if table.header:
        hint = suggestion(wanted, [column.heading or column.name for column in columns])
    else:
        hint = f"There is no header, so give a number from 1 to {columns[-1].index + 1}."
    raise table.origin.error(f"{flag} {quoted(wanted)} names no column. {hint}")
