"""Help for the notes of every method."""

from collections.abc import Iterator
from typing import Any

from explain_outliers.options import OPTIONS
from explain_outliers.outcome import Outcome
from explain_outliers.report.prose import flagged
from explain_outliers.report.writer import Writer


def other_verdict(writer: Writer, **option: Any) -> Iterator[str]:
    """A note, if the outliers would be others under this one option."""
    if not writer.sheet.uses_own_rule() and writer.sheet.threshold is None:
        return
    other = writer.sheet.variant(**option)
    outliers = Outcome.of(other).outliers
    if set(outliers) != set(writer.outcome.outliers):
        ((name, value),) = option.items()
        choice = f"{OPTIONS[name].flag} {value}"
        yield f"The verdict depends on a convention: with {choice}, {flagged(outliers)}."
