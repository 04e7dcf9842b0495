from collections.abc import Iterator
from typing import Any

from explain_outliers.coursework.methods.neighbors import neighbor_recipe, tie_flaws
from explain_outliers.coursework.mistake import Mistake, upside_down
from explain_outliers.definitions.density import InverseDistance
from explain_outliers.trace import size

SYNONYMS = {"density": "dens den rho ρ"}
ASKED = ["kdist", "N", "density", "score"]
UNDIVIDED = "A sum over the neighbors was left undivided. Divide it by |N(p)|, to make it a mean."


def over_a_sum(s: InverseDistance, usual: Any, p: str) -> Any:
    """For a cell that divides by a mean."""
    return usual() / size(s.N(p))


def mistakes(sheet: InverseDistance) -> Iterator[Mistake]:
    yield Mistake("sum-for-mean", UNDIVIDED, {"density": over_a_sum})
    lesson = "The mean distance was given as the density. The density is one over it."
    yield Mistake("not-inverted", lesson, {"density": upside_down})
    if sheet.has("score"):
        lesson = "The density was given as the score. The score is one over it."
        yield Mistake("not-inverted", lesson, {"score": upside_down})


RECIPE = neighbor_recipe(
    lambda _: (
        "its k-distance kdist, its neighborhood N, its density (one over the mean distance to N)"
        " and its outlier score (one over the density)"
    ),
    tie_flaws,
)
