from collections.abc import Iterator

from explain_outliers.report.prose import listed
from explain_outliers.report.writer import Writer

MEANING = (
    "The score is the density that the other points give a point. It is no probability, and it"
    " depends on the bandwidth as kNN depends on k."
)


def notes(writer: Writer) -> Iterator[str]:
    if vanished := [p for p, density in writer.outcome.scores.items() if density == 0]:
        yield (
            f"The density of {listed(vanished)} is too small for a floating-point number and shows"
            " as 0. The ranking uses the logarithm, ln_kde, which is not."
        )
