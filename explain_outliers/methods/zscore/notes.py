"""What a printout says of z-scores."""

from collections.abc import Iterator
from fractions import Fraction

from explain_outliers.definitions.zscore import ZScore
from explain_outliers.report.commentary import Commentary, forced_verdict, other_verdict
from explain_outliers.report.writer import Writer
from explain_outliers.trace import sqrt


def notes(writer: Writer[ZScore]) -> Iterator[str]:
    sheet = writer.sheet
    if sheet.normal:  # the rest is about a fit
        return
    ceiling = sqrt(Fraction((sheet.n - 1) * (sheet.n - sheet.ddof), sheet.n))
    if sheet.top is None and ceiling <= sheet.limit():
        yield forced_verdict(
            writer,
            f"among {sheet.n} values, no |z| can exceed {writer.say(ceiling)},"
            f" so none can pass {writer.say(sheet.limit())}.",
        ) + writer.tip(" Try grubbs or mad.")
    yield from other_verdict(writer, "ddof", 1 - sheet.ddof)


COMMENTARY = Commentary(rule=lambda writer: "Taking the values with |z| > 3", notes=[notes])
