"""The points within a radius of each point, the boundary decided exactly."""

import math
from fractions import Fraction

import numpy as np

from explain_outliers.vectorized import limits
from explain_outliers.vectorized.arithmetic.matrix import Matrix
from explain_outliers.vectorized.arrays import Floats, Ints, Mask
from explain_outliers.vectorized.blocks import each, split
from explain_outliers.vectorized.search.choose import space_for
from explain_outliers.vectorized.search.space import Metric

MOST_PAIRS = 1e11
FARTHEST = 10**150  # beyond every scaled distance, and safe to square


class Balls:
    """Floats count within a little less and a little more than r. Mostly the two agree."""

    def __init__(self, data: Matrix, r: Fraction, metric: Metric) -> None:
        self.space, self.r = space_for(data, metric), r

    def count(self, among: Mask | None = None) -> Ints:
        """For every row, the rows of the data within r, or only those `among` some of them."""
        space, locations = self.space, self.space.locations
        counted = locations.of_row[: locations.n]
        weights = np.bincount(
            counted if among is None else counted[among], minlength=locations.size
        )
        estimate = space.counter(weights)

        def count_around(asked: Ints) -> Ints:
            inner, outer = self._radii(asked)
            counts = estimate(asked, outer)
            if not space.is_exact:
                for i in np.flatnonzero((counts != estimate(asked, inner)) | (inner == 0)):
                    counts[i] = weights[self.around(asked[i])].sum()
            return counts

        everywhere = np.arange(locations.total)
        self._require_time(everywhere)
        blocks = split(everywhere, max(space.row_cost, 256))
        counts = list(each(count_around, blocks, "Counting neighbors", space.threads))
        return np.asarray(np.concatenate(counts)[locations.of_row])

    def around(self, location: int) -> Ints:
        """The locations within r of one."""
        asked = np.array([location])
        inner, outer = self._radii(asked)
        near = self.space.within(location, outer[0])
        if self.space.is_exact:
            return near
        sure = self.space.within(location, inner[0]) if inner[0] else near[:0]
        unsure = np.setdiff1d(near, sure, assume_unique=True)
        if not len(unsure):
            return sure
        exact, denominator = self.space.exact(asked, unsure[None])
        return np.append(
            sure, unsure[exact[0] <= math.floor(self.r**self.space.power * denominator)]
        )

    def _radii(self, asked: Ints) -> tuple[Floats, Floats]:
        """Floats within the first are surely inside, and beyond the second surely outside."""
        space, r = self.space, self.r * self.space.scale
        if space.is_exact:  # halfway between two whole numbers, no rounding can matter
            halfway = min(math.floor(r**space.power), FARTHEST) + 0.5
            radii = np.full(len(asked), halfway ** (1 / space.power))
            return radii, radii
        radii = np.full(len(asked), float(r if r < FARTHEST else FARTHEST))
        margin = 2 * space.margin(asked, radii)
        return np.maximum(radii - margin, 0), radii + margin

    def _require_time(self, everywhere: Ints) -> None:
        self.space.require_time()
        if len(everywhere) ** 2 > MOST_PAIRS:
            sample = everywhere[:: len(everywhere) // 50]
            typical = np.mean(
                [len(self.space.within(i, self._radii(i[None])[1][0])) for i in sample]
            )
            limits.require_time(float(typical) * len(everywhere), MOST_PAIRS, "So large a radius")
