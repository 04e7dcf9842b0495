from collections.abc import Iterator
from typing import Any

from explain_outliers.coursework.methods.zscore import divisor_mistake
from explain_outliers.coursework.mistake import Mistake
from explain_outliers.definitions.mahalanobis import Mahalanobis

SYNONYMS = {
    "mean": "mu μ average x̄",
    "deviation": "dev",
    "cov": "covariance s sigma σ var variance",
    "det": "determinant det(s)",
    "inverse": "inv sinv s1 s−1 σ1 σ−1",
    "mahalanobis2": "md2 d2 dm2 mahal2 squaredmahalanobis",
    "mahalanobis": "md d dm mahal distance mahalanobisdistance",
    "cutoff": "chi2 χ2 critical",
}
ASKED = ["mean", "cov", "inverse", "mahalanobis2", "mahalanobis"]


def mistakes(sheet: Mahalanobis) -> Iterator[Mistake]:
    yield divisor_mistake(sheet.ddof)
    yield Mistake(
        "missing-root",
        "This is the squared distance. The Mahalanobis distance is its root.",
        {"mahalanobis": lambda s, usual, p: s.mahalanobis2(p)},
    )
    lesson = "A sum over the points was left undivided."
    yield Mistake("sum-for-mean", lesson, {"mean": lambda s, usual, i: usual() * s.n})
    yield Mistake("sum-for-mean", lesson, {"cov": lambda s, usual, i, j: usual() * (s.n - s.ddof)})
    yield Mistake(
        "not-inverted",
        "The covariance itself was used. The quadratic form takes its inverse.",
        {"inverse": lambda s, usual, i, j: s.cov(i, j)},
    )
    yield Mistake(
        "wrong-metric",
        "This is the Euclidean distance from the mean, which ignores the covariance.",
        {"mahalanobis2": lambda s, usual, p: s.euclidean(p) ** 2},
    )


def conventions(sheet: Mahalanobis) -> list[tuple[str, Any]]:
    return [("ddof", 1 - sheet.ddof)]
