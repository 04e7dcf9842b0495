"""The two distributions of Algorithm 10.1: P_M, refitted as points leave M, and P_A."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from explain_outliers.errors import InputError
from explain_outliers.vectorized import limits
from explain_outliers.vectorized.arithmetic.matrix import Matrix
from explain_outliers.vectorized.arithmetic.moments import Moments, invert, quadratic_form
from explain_outliers.vectorized.arithmetic.whole import logarithm, quotients
from explain_outliers.vectorized.arrays import Floats, Ints
from explain_outliers.vectorized.blocks import ENTRIES, split
from explain_outliers.vectorized.kernels import Kernels, peak_and_rest

Point: TypeAlias = tuple[float, ...]
Density: TypeAlias = Callable[[Point], Any]
Bounds: TypeAlias = tuple[tuple[Fraction, Fraction], ...]


class Normal(ABC):
    """The set M, and Σ ln P_M(x) over it."""

    batch = 1  # how many trials are worth computing at once
    is_unbounded = False

    def __init__(self, data: Matrix) -> None:
        self.data, self.has = data, np.ones(data.n, bool)

    @abstractmethod
    def log_likelihood(self) -> float: ...

    @abstractmethod
    def changes(self, rows: Ints) -> Floats:
        """What the log likelihood would gain if one of these rows left M."""

    def remove(self, row: int) -> None:
        self.has[row] = False


class Gaussian(Normal):
    """Fitted by maximum likelihood, Σ ln P_M = −m/2 · (d ln 2π + d + ln det S).

    Taking out a point at squared Mahalanobis distance D² multiplies det S by
    (m / (m − 1))ᵈ · (1 − D² / (m − 1)), so no trial needs a refit. The last factor cancels
    for just the points that matter, so it is computed in whole numbers.
    """

    batch = 64

    def __init__(self, data: Matrix) -> None:
        super().__init__(data)
        self.X, self.denominator = data.exact()
        self.moments = Moments(self.X)
        self.adjugate, self.determinant = invert(self.moments.scatter, data.names)

    def log_likelihood(self) -> float:
        m, d = self.moments.m, self.data.width
        log_det = logarithm(self.determinant, (m * self.denominator) ** (2 * d))
        return float(-m / 2 * (d * math.log(2 * math.pi) + d + log_det))

    def changes(self, rows: Ints) -> Floats:
        m, d = self.moments.m, self.data.width
        squares = quadratic_form(self.moments.deviations(self.X[rows]), self.adjugate)
        full = (m - 1) * self.determinant
        log_shrinkage = np.array([logarithm(full - square, full) for square in squares])
        log_ratio = d * math.log1p(1 / (m - 1)) + log_shrinkage
        return np.asarray(-self.log_likelihood() / m - (m - 1) / 2 * log_ratio)

    def remove(self, row: int) -> None:
        super().remove(row)
        self.is_unbounded = bool(np.isinf(self.changes(np.array([row]))[0]))
        self.moments.remove(self.X[row])
        if not self.is_unbounded:
            self.adjugate, self.determinant = invert(self.moments.scatter, self.data.names)


class KernelEstimate(Normal):
    """P_M(x) is the mean kernel of the other points of M. Each sum is exp(peak) · rest."""

    MOST_PAIRS = 1e10

    def __init__(self, data: Matrix, bandwidth: Fraction) -> None:
        super().__init__(data)
        limits.require_time(data.n**2, self.MOST_PAIRS, "--model kde")
        self.kernels = Kernels(data, bandwidth, data.width)
        self.batch = max(1, min(32, ENTRIES // data.n))
        self.peak, self.rest = np.empty((2, data.n))
        self._refit(np.arange(data.n))

    def log_likelihood(self) -> float:
        m = self.has.sum()
        log_sums = (self.peak + np.log(self.rest))[self.has]
        return float(log_sums.sum() + m * (self.kernels.log_height - math.log(m - 1)))

    def changes(self, rows: Ints) -> Floats:
        M = np.flatnonzero(self.has)
        m, shares = len(M), self._shares(rows, M)
        losses = np.log1p(-shares)
        # Where the row supplies most of a point's sum, subtracting cancels: sum afresh.
        for i, j in np.argwhere(shares > 0.9):
            peak, rest = self._sums(M[[j]], M[rows[i] != M])
            losses[i, j] = (peak[0] - self.peak[M[j]]) + np.log(rest[0] / self.rest[M[j]])
        own = self.kernels.log_height + self.peak[rows] + np.log(self.rest[rows] / (m - 1))
        return np.asarray(losses.sum(axis=1) - own + (m - 1) * math.log1p(1 / (m - 2)))

    def remove(self, row: int) -> None:
        super().remove(row)
        M = np.flatnonzero(self.has)
        self.rest[M] *= 1 - self._shares(np.array([row]), M)[0]
        self._refit(M[self.rest[M] < 0.5])

    def _shares(self, rows: Ints, M: Ints) -> Floats:
        """The part of each point's sum that each of the rows supplies."""
        shares = np.exp(np.maximum(self._exponents(rows, M) - self.peak[M], -700))
        return np.asarray(shares / self.rest[M])

    def _refit(self, rows: Ints) -> None:
        M = np.flatnonzero(self.has)
        for block in split(rows, len(M)):
            self.peak[block], self.rest[block] = self._sums(block, M)

    def _sums(self, rows: Ints, M: Ints) -> tuple[Floats, Floats]:
        return peak_and_rest(self._exponents(rows, M))

    def _exponents(self, rows: Ints, M: Ints) -> Floats:
        exponents = self.kernels.exponents(rows, M)
        exponents[rows[:, None] == M] = -np.inf
        return exponents


class Supplied(Normal):
    """The user's own model, which has to be refitted for every trial."""

    MOST_CALLS = 1e8

    def __init__(self, data: Matrix, fit: Callable[[list[Point]], Density]) -> None:
        super().__init__(data)
        limits.require_time(data.n**2, self.MOST_CALLS, "A p_m written in Python")
        self.fit, self.points = fit, _points(data)
        self.current = self._without(None)

    def log_likelihood(self) -> float:
        return self.current

    def changes(self, rows: Ints) -> Floats:
        return np.array([self._without(row) - self.current for row in rows])

    def remove(self, row: int) -> None:
        super().remove(row)
        self.current = self._without(None)

    def _without(self, row: int | None) -> float:
        M = [self.points[i] for i in np.flatnonzero(self.has) if i != row]
        return math.fsum(_log_densities(self.fit(M), M, "p_m"))


def normal_model(
    data: Matrix,
    model: str,
    bandwidth: Fraction | None,
    p_m: Callable[[list[Point]], Density] | None,
) -> Normal:
    if (model == "kde") != (bandwidth is not None):
        raise InputError("--model kde and --bandwidth go together. Give both or neither.")
    if p_m and bandwidth:
        raise InputError("p_m and --model kde each give P_M. Choose one.")
    if p_m:
        return Supplied(data, p_m)
    return KernelEstimate(data, bandwidth) if bandwidth else Gaussian(data)


def log_anomalous_density(data: Matrix, bounds: Bounds | None, p_a: Density | None) -> Floats:
    """ln P_A at each row: the user's own, or else uniform on a box."""
    if p_a and bounds:
        raise InputError("p_a and --bounds each give P_A. Choose one.")
    if p_a:
        return _log_densities(p_a, _points(data), "p_a")
    extent = tuple(_extent(data, column) for column in range(data.width))
    if len(box := bounds or extent) != data.width:
        raise InputError(f"--bounds has {len(box)} range(s), and the data {data.width} column(s).")
    for name, (low, high), (least, most) in zip(data.names, box, extent, strict=True):
        if high <= low:
            raise InputError(f"The box of P_A has no volume: column {name} has no width in it.")
        if least < low or most > high:
            raise InputError(f"A point lies outside --bounds in column {name}. Widen them.")
    volume = math.prod((high - low for low, high in box), start=Fraction(1))
    return np.full(data.n, -logarithm(*volume.as_integer_ratio()))


def _extent(data: Matrix, column: int) -> tuple[Fraction, Fraction]:
    values = data.source[:, column]
    ends, denominator = data.exact(np.array([values.argmin(), values.argmax()]))
    return Fraction(ends[0, column], denominator), Fraction(ends[1, column], denominator)


def _points(data: Matrix) -> list[Point]:
    return [tuple(row) for row in quotients(*data.exact()).tolist()]


def _log_densities(density: Density, points: list[Point], name: str) -> Floats:
    values = [density(point) for point in points]
    try:
        logs = np.log(np.array(values, float).reshape(len(points)))
    except (TypeError, ValueError):
        raise InputError(f"{name} must give one number for each point.") from None
    if not np.isfinite(logs).all():
        row = np.isfinite(logs).argmin()
        raise InputError(
            f"{name} gave {values[row]} at {points[row]}. It must be above 0, and finite."
        )
    return np.asarray(logs)
