from collections.abc import Iterator
from itertools import combinations
from typing import Any

from explain_outliers.coursework.mistake import Mistake
from explain_outliers.definitions.neighbors import Neighbors

SYNONYMS = {
    "kdist": "kdistance distancek distk dk kthdistance knndist knndistance kd",
    "N": "neighbors neighbours neighborhood neighbourhood kneighborhood kneighbourhood knn nn",
}


def exactly_k(sheet: Neighbors, p: str) -> Iterator[tuple[str, ...]]:
    """Every way to keep k neighbors: the nearer ones, and enough of those tied at the k-th."""
    within = [o for o in sheet.others(p) if sheet.d(p, o) <= sheet.kdist(p)]
    nearer = [o for o in within if sheet.d(p, o) < sheet.kdist(p)][: sheet.k]
    for tied in combinations([o for o in within if o not in nearer], sheet.k - len(nearer)):
        yield (*nearer, *tied)


def with_itself(sheet: Neighbors, usual: Any, p: str) -> tuple[str, ...]:
    return (p, *usual())


def other_ks(sheet: Neighbors) -> list[int]:
    return [k for k in (sheet.k - 1, sheet.k + 1) if 1 <= k < sheet.n]


def mistakes(sheet: Neighbors) -> Iterator[Mistake]:
    if sheet.ties == "all":
        lesson = (
            "Exactly k neighbors were kept, as scikit-learn does. Every point tied at the"
            " k-distance belongs to the neighborhood, which can then have more than k."
        )
    else:
        lesson = "Another of the tied points was kept. With --ties first, the earlier row wins."
    yield Mistake("ties-dropped", lesson, starts_at="N", choices=exactly_k)

    for k in other_ks(sheet):
        lesson = f"The work uses k = {k}, but this problem has k = {sheet.k}."
        yield Mistake("wrong-k", lesson, options={"k": k}, starts_at="kdist")

    lesson = "The point was counted among its own neighbors. Only the other points count."
    yield Mistake("self-as-neighbor", lesson, {"others": with_itself})
    yield Mistake("self-as-neighbor", lesson, {"N": with_itself})
    if sheet.k > 1:  # counted toward k, and then left out, as R's minPts does
        yield Mistake("self-as-neighbor", lesson, options={"k": sheet.k - 1}, starts_at="kdist")


def conventions(sheet: Neighbors) -> Iterator[tuple[str, Any]]:
    yield "ties", "first" if sheet.ties == "all" else "all"
    if len(set(sheet.data.rows)) < sheet.n:
        yield "duplicates", "distinct" if sheet.duplicates == "count" else "count"
    yield from (("k", k) for k in other_ks(sheet))
