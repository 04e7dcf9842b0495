from collections.abc import Iterator
from typing import Any

from explain_outliers.coursework.mistake import Mistake
from explain_outliers.definitions.zscore import Standardized

SYNONYMS = {
    "mean": "mu μ average avg xbar x̄ m",
    "variance": "var s2 σ2 sigma2 sd2",
    "sd": "s σ sigma std stdev stddev standarddeviation",
    "z": "zscore",
    "score": "|z| absz",
}
ASKED = ["mean", "variance", "sd", "z"]
ROOT_IS_MISSING = "The variance was used as the standard deviation, which is its root."


def divisor_mistake(ddof: int) -> Mistake:
    used, asked = ("n", "n − 1") if ddof else ("n − 1", "n")
    lesson = f"The squared deviations were divided by {used}. This problem divides by {asked}."
    return Mistake("variance-divisor", lesson, options={"ddof": 1 - ddof})


def mistakes(sheet: Standardized) -> Iterator[Mistake]:
    yield divisor_mistake(sheet.ddof)
    yield Mistake("missing-root", ROOT_IS_MISSING, {"sd": lambda s, usual: s.variance()})
    yield Mistake(
        "missing-root",
        ROOT_IS_MISSING,
        {"z": lambda s, usual, p: (s.value(p) - s.mean()) / s.variance()},
    )
    lesson = "A sum over the values was left undivided."
    yield Mistake("sum-for-mean", lesson, {"mean": lambda s, usual: usual() * s.n})
    yield Mistake("sum-for-mean", lesson, {"variance": lambda s, usual: usual() * (s.n - s.ddof)})


def conventions(sheet: Standardized) -> list[tuple[str, Any]]:
    return [("ddof", 1 - sheet.ddof)] if "ddof" in sheet.defaults() else []
