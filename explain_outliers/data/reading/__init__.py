"""Read points and distance tables."""

from typing import Any

from explain_outliers.data.convert import as_data
from explain_outliers.data.points import Data
from explain_outliers.data.reading.sources import Source, read_text


def read(source: Source, *, sheet: Any = None, encoding: str | None = None, **how: Any) -> Data:
    return parse(read_text(source, encoding), **how)


def parse(text: str, **how: Any) -> Data:
    rows = [line.split(",") for line in text.splitlines()[1:]]
    return as_data({row[0]: row[1:] for row in rows}, **how)
