"""From scores to a verdict, for methods that have no cut-off of their own."""

from collections.abc import Mapping

from explain_outliers.data.points import Label
from explain_outliers.trace.numbers import Number, are_tied, ascending

Scores = Mapping[Label, Number | None]


def outlyingness(scores: Scores, outlying: str) -> dict[Label, Number]:
    """The scores, turned so that high is outlying. A point with no score is left out."""
    return {p: x if outlying == "high" else -x for p, x in scores.items() if x is not None}


def ranked(scores: Scores, outlying: str) -> dict[Label, int]:
    """Each point's rank, most outlying first. Tied points share a rank and keep their order."""
    score = outlyingness(scores, outlying)
    leaders: list[Label] = []
    rank: dict[Label, int] = {}
    for place, p in enumerate(ascending(score, lambda p: -score[p]), 1):
        if not (leaders and are_tied(score[p], score[leaders[-1]])):
            leaders.append(p)
            rank[p] = place
        rank[p] = rank[leaders[-1]]
    return {p: rank[p] for p in sorted(score, key=rank.__getitem__)}


def most_outlying(count: int, scores: Scores, outlying: str) -> tuple[Label, ...]:
    """The first `count` points and any tied with the last. None, if all scores are equal."""
    rank = ranked(scores, outlying)
    if all(place == 1 for place in rank.values()):
        return ()
    return tuple(p for p in rank if rank[p] <= count)


def beyond(threshold: Number, scores: Scores, outlying: str) -> tuple[Label, ...]:
    score = outlyingness(scores, outlying)
    limit = threshold if outlying == "high" else -threshold
    flagged = {p: scores[p] for p in score if score[p] > limit and not are_tied(score[p], limit)}
    return tuple(ranked(flagged, outlying))
