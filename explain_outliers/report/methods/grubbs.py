from collections.abc import Iterator
from typing import cast

from explain_outliers.definitions.grubbs import ExtremeValueTest, Grubbs
from explain_outliers.report.methods.method import other_verdict
from explain_outliers.report.writer import Writer

MEANING = (
    "The score is |z|. The test assumes Gaussian data with at most one outlier. A second one"
    " inflates the sd and can mask both, which the esd method allows for."
)


def rule(writer: Writer) -> str:
    sheet = cast(Grubbs, writer.sheet)
    side = "above" if writer.outcome.outliers else "not above"
    largest = writer.say(writer.outcome.scores[next(iter(writer.outcome.ranks))])
    return f"As G = {largest} is {side} the critical value {writer.say(sheet.critical())}"


def notes(writer: Writer) -> Iterator[str]:
    yield from other_verdict(writer, sides=3 - cast(ExtremeValueTest, writer.sheet).sides)
