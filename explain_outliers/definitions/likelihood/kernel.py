"""P_M as a kernel density, which can follow data with several clusters."""

import math
from fractions import Fraction
from itertools import repeat
from typing import Any

from explain_outliers.data.points import Label
from explain_outliers.definitions.kde import kernel_exponent, ln_kernel_height
from explain_outliers.definitions.likelihood.algorithm import Algorithm
from explain_outliers.definitions.likelihood.trials import START, Trial
from explain_outliers.errors import InputError
from explain_outliers.progress import with_progress
from explain_outliers.trace import Number, cell, given, ln, ln_sum_exp, lookup, total

FIT = "Kernel density of M"

# The work is quadratic, and this many points already take a minute.
MOST_TRACED = 10_000


class KernelModel(Algorithm):
    bandwidth: Any  # never None under this model

    @cell(FIT)
    def ln_height(self) -> Number:
        """Each normal point carries a Gaussian bump of width h, with this log height."""
        return ln_kernel_height(self.bandwidth, self.dimension, self.pi)

    @cell(FIT)
    def fit(self, t: Trial) -> Number:
        """fit is Σ ln P_M(x) over M, where P_M(x) is the mean of the other points' bumps at x.
        bumps(x) is their sum in units of the peak."""
        return self.m(t) * self.ln_scale(t) + total(self.ln_bumps(t))

    @cell("The book's approximation")
    def ln_PM(self, t: Trial) -> Number:
        s = self.standing(t)
        return self.ln_scale(s) + self.ln_bumps_at(s, self.point(t))

    def ln_scale(self, t: Trial) -> Number:
        return self.ln_height() - ln(self.m(t) - 1)

    @given("ln bumps(x)")
    def ln_bumps(self, t: Trial) -> list[float]:
        """Not remembered: one list for each trial would take n² of memory."""
        return list((self.kernel_sums(t) if t == START else self.after(t)).values())

    @given("ln bumps({1})")
    def ln_bumps_at(self, t: Trial, p: Label) -> float:
        return self.kernel_sums(t)[p]

    @lookup()
    def kernel_sums(self, t: Trial) -> dict[Label, float]:
        """ln bumps(x) for each x in M, remembered for the splits that come into force."""
        if self.n > MOST_TRACED:
            raise InputError(f"The working of --model kde is limited to {MOST_TRACED:,} points.")
        if t != START:
            return self.after(t)
        return {
            p: self.summed_afresh(p, self.labels) for p in with_progress(self.labels, "Kernels")
        }

    def after(self, t: Trial) -> dict[Label, float]:
        """Take the bump of the point on trial out of every sum. Where it was most of the sum,
        subtracting would cancel the digits, so that sum is made afresh."""
        sums = dict(self.kernel_sums(self.standing(t)))
        del sums[t.point]
        members = tuple(sums)
        return {
            p: ln_sum + math.log1p(-share)
            if (share := math.exp(exponent - ln_sum)) < 0.5
            else self.summed_afresh(p, members)
            for (p, ln_sum), exponent in zip(
                sums.items(), self.exponents(t.point, members), strict=True
            )
        }

    def summed_afresh(self, p: Label, members: tuple[Label, ...]) -> float:
        return float(ln_sum_exp(self.exponents(p, tuple(o for o in members if o != p))))

    def exponents(self, p: Label, others: tuple[Label, ...]) -> list[float]:
        rows, unit_exponent = self.whole_rows()
        distances = map(math.dist, repeat(rows[p]), map(rows.__getitem__, others))
        return [unit_exponent * distance * distance for distance in distances]

    @lookup()
    def whole_rows(self) -> tuple[dict[Label, tuple[float, ...]], float]:
        """The rows as whole numbers of their last decimal place, which floats subtract exactly
        and quickly, and the kernel's exponent at the distance of one such unit."""
        scale = min(math.lcm(*{x.denominator for row in self.data.rows for x in row}), 10**30)
        origin = [sorted(column)[self.n // 2] for column in zip(*self.data.rows, strict=True)]
        rows = {
            p: tuple(float((x - x0) * scale) for x, x0 in zip(row, origin, strict=True))
            for p, row in self.rows.items()
        }
        return rows, float(kernel_exponent(Fraction(1, scale), self.bandwidth))

    def is_large(self) -> bool:
        return self.n > 2_500
