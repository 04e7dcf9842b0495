"""Answers written as a table: names along one side and points along the other, or a matrix."""

from dataclasses import dataclass

from explain_outliers.coursework.answers.splitting import spans, unquoted
from explain_outliers.coursework.answers.statements import Entry
from explain_outliers.coursework.answers.vocabulary import Vocabulary
from explain_outliers.data.numbers import quoted
from explain_outliers.errors import InputError

WIDE_SPACES, SPACES = r"\s{2,}", r"\s+"
# A bar that touches a name, as in |N|, parts nothing.
SEPARATORS = ("\t", r"(?:^|(?<=\s))\|(?:$|(?=\s))", ";", ",", WIDE_SPACES, SPACES, r"\|")


@dataclass(frozen=True)
class Field:
    text: str
    start: int
    end: int


def fields_of(line: str, separator: str) -> list[Field]:
    fields = [Field(unquoted(line[a:b]), a, b) for a, b in spans(line, separator)]
    if separator in (WIDE_SPACES, SPACES):
        return [field for field in fields if field.text]
    while fields and not fields[-1].text:
        fields.pop()
    return fields


@dataclass(frozen=True)
class AnswerTable:
    vocabulary: Vocabulary
    separator: str
    key_count: int  # the leading columns, which say what each row is about
    columns: list[Field]
    headed_by_names: bool
    topic: str | None  # the cell of which this is the matrix

    @staticmethod
    def headed_by(vocabulary: Vocabulary, line: str, topic: str | None) -> "AnswerTable | None":
        """The table that this line is the header of, if it is one."""
        for separator in SEPARATORS:
            fields = fields_of(line, separator)
            texts = [field.text for field in fields]
            for count in range(len(texts)) if len(texts) > 1 else ():
                corner, columns = list(filter(None, texts[:count])), texts[count:]
                if len(set(columns)) < len(columns) or any(map(str.isdigit, "".join(corner))):
                    continue
                own = vocabulary.topic("".join(corner)) or topic
                if len(corner) <= 1 and len(columns) > 1 and vocabulary.are_arguments(columns):
                    # Under `kdist:`, the line `1 2` is an answer for the point 1.
                    if own is None or vocabulary.takes_pairs(own):
                        return AnswerTable(
                            vocabulary, separator, count or 1, fields[count:], False, own
                        )
                elif len(corner) <= 2 and all(map(vocabulary.topic, columns)):
                    return AnswerTable(
                        vocabulary, separator, count or 1, fields[count:], True, None
                    )
        return None

    def has_row(self, line: str) -> bool:
        """Whether the line begins as a row of this table does."""
        for separator in self.separators():
            texts = [field.text for field in fields_of(line, separator) if field.text]
            if len(texts) > 1 and texts[1][0] in "=≈:":
                return False
            if texts and self.is_key(texts[0]):
                return True
        return False

    def is_full_row(self, line: str) -> bool:
        width = self.key_count + len(self.columns)
        return any(len(fields_of(line, separator)) == width for separator in self.separators())

    def is_key(self, text: str) -> bool:
        if self.headed_by_names or self.topic:
            return self.vocabulary.is_argument(text)
        return self.vocabulary.topic(text) is not None

    def separators(self) -> tuple[str, ...]:
        return (
            (WIDE_SPACES, SPACES) if self.separator in (WIDE_SPACES, SPACES) else (self.separator,)
        )

    def entries(self, line: str) -> list[Entry]:
        options = [fields_of(line, separator) for separator in self.separators()]
        width = self.key_count + len(self.columns)
        fields = next((each for each in options if len(each) == width), options[-1])
        key = ",".join(field.text for field in fields[: self.key_count] if field.text)
        values = fields[self.key_count :]
        if not values and not self.is_key(key):
            raise InputError(f"{quoted(key)} is no row of the table above, and no answer.")
        if len(values) > len(self.columns):
            raise InputError(
                f"this row has {len(values)} values, but the header has {len(self.columns)}."
            )
        is_by_eye = len(values) < len(self.columns) and len(options) > 1
        columns = map(self.column_above, values) if is_by_eye else self.columns
        entries = []
        for column, value in zip(columns, values, strict=False):
            if self.topic and self.vocabulary.is_argument(key):
                question = self.vocabulary.under(self.topic, f"{key},{column.text}")
            else:
                name, about = (column.text, key) if self.headed_by_names else (key, column.text)
                question = self.vocabulary.under(self.name_in(name), about)
            entries.append((question, value.text))
        return entries

    def name_in(self, text: str) -> str:
        if name := self.vocabulary.topic(text):
            return name
        raise InputError(
            "it is not clear what this table holds. Put its name in the top left corner."
        )

    def column_above(self, value: Field) -> Field:
        """In a short row, a value belongs to the one heading that it stands under."""
        above = [c for c in self.columns if c.start < value.end and value.start < c.end]
        if len(above) != 1:
            raise InputError(
                f"this row is short, and {value.text} is under no heading. Put - in each blank."
            )
        return above[0]
