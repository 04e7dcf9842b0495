from collections.abc import Iterator
from typing import cast

from explain_outliers.definitions.radius import Radius
from explain_outliers.report.prose import listed
from explain_outliers.report.writer import Writer

MEANING = (
    "A score of 1 means that a point is alone within the radius, and 1/2 that it has one neighbor."
)


def rule(writer: Writer) -> str:
    sheet = cast(Radius, writer.sheet)
    if sheet.fraction is None:
        return "Taking DBSCAN's noise"
    fewest = writer.say(sheet.fraction * sheet.n)
    return f"Taking the points with fewer than f·n = {fewest} others within r"


def notes(writer: Writer) -> Iterator[str]:
    sheet = cast(Radius, writer.sheet)
    if writer.is_small:
        pairs = [(p, o) for at, p in enumerate(sheet.labels) for o in sheet.labels[at + 1 :]]
        if on_edge := [f"d({p},{o})" for p, o in pairs if sheet.d(p, o) == sheet.r]:
            yield f"The boundary counts as inside, which matters here: r equals {listed(on_edge)}."
