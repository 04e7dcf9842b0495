from collections.abc import Iterator
from typing import Any

from explain_outliers.coursework.mistake import Mistake
from explain_outliers.definitions.likelihood import Likelihood
from explain_outliers.definitions.likelihood.gaussian import GaussianModel
from explain_outliers.definitions.likelihood.trials import Trial
from explain_outliers.trace import total

SYNONYMS = {
    "delta": "δ Δll deltall change",
    "LL0": "ll llstart initialll",
    "LL": "llafter loglikelihood",
    "mean": "mu μ",
    "variance": "var σ2 sigma2",
    "approximation": "approx",
    "outliers": "a",
}
ASKED = ["LL0", "delta", "outliers"]


def point_by_point(s: Any, t: Trial) -> Any:
    """Σ ln P_M(x) as the book writes it, without the short formula."""
    if not (isinstance(s, GaussianModel) and s.is_1d) or s.variance(t) == 0:
        return s.cells["fit"].body(s, t)
    (i,), anomalies = s.column_numbers, tuple(s.A(t))
    distances = (
        (s.x(p, i) - s.mean(t, i)) ** 2 / s.variance(t) for p in s.labels if p not in anomalies
    )
    return total(-s.surprise(t, distance2) / 2 for distance2 in distances)


ROUTES = [{"fit": point_by_point}]


def unbiased(s: GaussianModel, usual: Any, t: Trial, *columns: int) -> Any:
    return usual() * s.m(t) / (s.m(t) - 1)


def fit_of_unbiased(s: GaussianModel, usual: Any, t: Trial) -> Any:
    """With the larger variance, M's squared distances add up to one fewer for each column."""
    return usual() + s.dimension / 2


def mistakes(sheet: Likelihood) -> Iterator[Mistake]:
    lesson = (
        "Delta has its sign reversed. The book's text takes LL after − LL before, so that an anomaly"
        " has a positive delta, but its line 5 prints LL before − LL after. --as-printed selects that."
    )
    yield Mistake("sign-reversed", lesson, options={"as_printed": not sheet.as_printed})
    # The sign alone, with the same points moved.
    yield Mistake("sign-reversed", lesson, {"delta": lambda s, usual, p: -usual()})
    if isinstance(sheet, GaussianModel):
        lesson = "The variance was divided by |M| − 1. A fit by maximum likelihood divides by |M|."
        spread = {"variance" if sheet.is_1d else "cov": unbiased}
        yield Mistake(
            "variance-divisor", lesson, {**spread, "fit": fit_of_unbiased}, starts_at="LL0"
        )
        yield Mistake("variance-divisor", lesson, spread, starts_at="LL0")


def conventions(sheet: Likelihood) -> list[tuple[str, Any]]:
    return [("as_printed", not sheet.as_printed), ("passes", sheet.passes + 1)]
