"""Named examples. Each brings its own options, which any that are given override."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from explain_outliers.data.points import Data
from explain_outliers.data.reading import parse
from explain_outliers.errors import InputError, suggestion


class Example(NamedTuple):
    method: str  # the method that shows its point best
    about: str
    load: Callable[[], Data]
    options: Mapping[str, Any]


def typed(method: str, about: str, text: str, **options: Any) -> Example:
    return Example(method, about, lambda: parse(text), options)


def reconstructed(method: str, about: str, maker: str, k: int = 5) -> Example:
    """One of the book's figures, with the options that any method for two columns needs."""

    def load() -> Data:
        data: Data = getattr(import_module("explain_outliers.data.figures"), maker)()
        return data

    return Example(method, about, load, {"k": k, "r": 1, "bandwidth": "0.5"})


EXAMPLES = {
    "four-points": typed(
        "lof",
        "the classic first example",
        "A(0,0) B(1,0) C(1,1) D(0,3)",
        k=2,
        metric="manhattan",
        r=1,
        bandwidth=2,
    ),
    "tie": typed("lof", "a tied neighbor changes a score", "0, 2, 4, 5", k=1),
    "duplicates": typed("lof", "copies make a density infinite", "0, 0, 0, 1, 3, 10", k=2),
    "two-densities": typed(
        "lof",
        "E is a local outlier, which knn misses",
        "A(0,0) B(1,0) C(0,1) D(1,1) E(4,1) F(10,6) G(15,6) H(10,11) I(15,11)",
        k=2,
        metric="manhattan",
        r=5,
        bandwidth=2,
    ),
    "chain": typed(
        "radius",
        "DBSCAN's core, border and noise",
        "A(0,0) B(1,0) C(2,0) D(2,1) E(3,1) F(5,3)",
        r=1,
        min_points=3,
        metric="manhattan",
    ),
    "off-axis": typed(
        "mahalanobis",
        "F is near the mean, but across the grain",
        "A(0,0) B(2,2) C(4,5) D(7,7) E(9,9) F(2,7)",
    ),
    "one-far": typed(
        "likelihood", "one anomaly among ten values", "10, 11, 9, 10, 12, 8, 10, 11, 9, 30"
    ),
    "masking": typed(
        "likelihood",
        "60 hides 20 until a second pass",
        "10, 11, 9, 10, 12, 8, 10, 11, 9, 20, 60",
        max_outliers=3,
    ),
    "two-clusters": typed(
        "kde",
        "10 is at the mean, yet far from both clusters",
        "0, 1, 2, 1, 10, 18, 19, 20, 19",
        bandwidth=1,
        k=2,
    ),
    "twelve-marks": typed(
        "zscore", "just enough values for |z| to pass 3", "5, 6, 4, 5, 7, 5, 3, 5, 6, 4, 5, 29"
    ),
    "quartile-rules": typed(
        "iqr", "the quartile rule decides the verdict", "1, 3, 4, 6, 7, 9, 10, 14, 22"
    ),
    "uranium": typed(
        "grubbs",
        "NIST's isotope measurements (Tietjen and Moore, 1972)",
        "199.31 199.53 200.19 200.82 201.92 201.95 202.18 245.57",
        sides=1,
    ),
    "masked-pair": typed(
        "esd",
        "25 and 26 hide each other from Grubbs' test",
        "10, 11, 9, 10, 12, 8, 10, 11, 9, 25, 26",
        max_outliers=3,
    ),
    "figure-10.3": reconstructed(
        "mahalanobis", "A is nearer than B, yet more outlying", "correlated_cloud"
    ),
    "figure-10.4": reconstructed("knn", "a far point has a high score", "far_point"),
    "figure-10.5": reconstructed(
        "knn", "with k = 1, two far points hide each other", "far_pair", k=1
    ),
    "figure-10.6": reconstructed(
        "knn", "with k = 5, a cluster of five scores high", "small_cluster"
    ),
    "figure-10.7": reconstructed("lof", "D is an outlier beside a dense cluster", "two_densities"),
}


def example_named(name: str) -> Example:
    if name.lower() not in EXAMPLES:
        raise InputError(f"There is no example {name}. {suggestion(name, EXAMPLES)}")
    return EXAMPLES[name.lower()]
