"""Three ways to propose the nearest of some points. None of them decides a tie."""

from collections.abc import Callable

import numpy as np

from explain_outliers.vectorized.arrays import Floats, Ints
from explain_outliers.vectorized.blocks import split
from explain_outliers.vectorized.limits import CORES
from explain_outliers.vectorized.search.space import Candidates, in_order, smallest

MOST_TREE_COLUMNS = 8  # beyond them a k-d tree visits most of its leaves anyway


class Scan:
    """Every distance, a few rows at a time. `p` is the order of the Minkowski metric."""

    threads = CORES
    most_work = 1e12  # pairs × columns

    def __init__(self, points: Floats, p: float) -> None:
        self.points, self.p = points, p
        self.order: Ints = np.arange(len(points))  # the given row of each of `points`
        self.row_cost = len(points)

    def distances(self, asked: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        metric = {1: "cityblock", 2: "euclidean", np.inf: "chebyshev"}[self.p]
        return np.asarray(cdist(asked, self.points, metric))

    def nearest(self, asked: Floats, count: int) -> Candidates:
        blocks = split(np.arange(len(asked)), len(self.points))
        found = [smallest(self.distances(asked[block]), count) for block in blocks]
        return Candidates(*map(np.concatenate, zip(*found, strict=True)))

    def within(self, asked: Floats, radius: float) -> Ints:
        return np.flatnonzero(self.distances(asked[None])[0] <= radius)

    def counter(self, weights: Ints) -> Callable[[Floats, Floats], Ints]:
        return lambda asked, radii: (self.distances(asked) <= radii[:, None]) @ weights


class Tree(Scan):
    """A k-d tree, for few columns."""

    most_work = np.inf

    def __init__(self, points: Floats, p: float) -> None:
        from scipy.spatial import cKDTree

        self.tree = cKDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)
        # In the tree's order, points that follow each other visit the same leaves.
        self.order, self.p, self.row_cost = self.tree.indices, p, 0
        self.points = points.take(self.order, axis=0)
        self.position = np.empty(len(points), np.int32)
        self.position[self.order] = np.arange(len(points))

    def nearest(self, asked: Floats, count: int) -> Candidates:
        distances, rows = (x.reshape(-1, count) for x in self.tree.query(asked, count, p=self.p))
        return Candidates(self.position.take(rows), distances, distances[:, -1].copy())

    def within(self, asked: Floats, radius: float) -> Ints:
        return np.asarray(self.position[self.tree.query_ball_point(asked, radius, p=self.p)])

    def counter(self, weights: Ints) -> Callable[[Floats, Floats], Ints]:
        from scipy.spatial import cKDTree

        # A tree counts but does not weigh, so take one for each binary digit of the weights.
        digits = [1 << place for place in range(int(weights.max()).bit_length())]
        trees = {digit: cKDTree(self.points[weights & digit > 0]) for digit in digits}

        def count(asked: Floats, radii: Floats) -> Ints:
            total = np.zeros(len(asked), int)
            for digit, tree in trees.items():
                total += digit * tree.query_ball_point(asked, radii, self.p, return_length=True)
            return total

        return count


class Product(Scan):
    """Euclidean distance in many columns: a float32 matrix product filters, float64 measures.

    ‖x − y‖² = ‖x‖² + ‖y‖² − 2x·y is a dot product of d + 2 terms whose sizes sum to at most
    2(‖x‖² + ‖y‖²). In any order of summation, rounding it and its inputs to float32 (u = 2⁻²⁴)
    moves it by less than (2d + 8)u(‖x‖² + ‖y‖²), to first order. Shrinking both norms by twice
    that share makes the product a lower bound, so a point that it rules out is truly farther.
    """

    most_work = 2e13
    SPARE = 2  # candidates beyond those asked for, to lift the horizon clear of the slack
    GROUP = 16
    UNDERFLOW = 1e-30
    # OpenBLAS does a product this small on one core. Our own threads can then share the
    # selection as well as the products, and do not wait for each other on a busy machine.
    SMALL_PRODUCT, ROWS, NARROWEST_TILE = 2**18, 32, 32

    def __init__(self, points: Floats, p: float) -> None:
        super().__init__(points, p)
        size, columns = points.shape
        self.slack = (4 * columns + 16) * 2.0**-24
        self.center = np.median(points[:: size // 256 + 1], axis=0)
        self.unit = float(np.abs(points - self.center).max()) or 1.0
        self.rows, tile = self.ROWS, self.SMALL_PRODUCT // (self.ROWS * (columns + 2))
        if tile < self.NARROWEST_TILE:  # the product is nearly all of the work: leave it whole
            self.rows, tile, self.threads = 4 * self.ROWS, size + self.GROUP, 1
        tile -= tile % self.GROUP
        self.row_cost = 256

        centered, norms = self._centered(points)
        right = np.zeros((size + -size % tile, columns + 2), np.float32)
        right[:size, :columns], right[:size, columns], right[:size, -1] = -2 * centered, norms, 1
        right[size:, columns] = 1e38  # padding, never near
        self.tiles = right.reshape(-1, tile, columns + 2).transpose(0, 2, 1).copy()

    def _centered(self, points: Floats) -> tuple[Floats, Floats]:
        centered = (points - self.center) / self.unit
        return centered, (1 - self.slack) * np.einsum("ij,ij->i", centered, centered)

    def nearest(self, asked: Floats, count: int) -> Candidates:
        centered, norms = self._centered(asked)
        kept = count + self.SPARE
        if 2 * kept * self.GROUP > len(self.points) or norms.max() > 1e30:
            return super().nearest(asked, count)
        left = np.column_stack([centered, np.ones(len(asked)), norms]).astype(np.float32)
        parts = [
            self._filter(left[i : i + self.rows], kept) for i in range(0, len(left), self.rows)
        ]
        members, bound = map(np.concatenate, zip(*parts, strict=True))

        distances = self._measure(asked, members)
        horizon = self.unit * np.sqrt(np.maximum(bound.astype(float) - self.UNDERFLOW, 0))
        found = in_order(members, distances, horizon)
        # In a tight cluster far from the center, the slack swamps the distances.
        blunt = np.flatnonzero(horizon < 0.99 * found.distances[:, -1])
        if len(blunt):
            for whole, part in zip(found, super().nearest(asked[blunt], kept), strict=True):
                whole[blunt] = part
        return found

    def _measure(self, asked: Floats, members: Ints) -> Floats:
        squares = np.empty(members.shape)
        for block in split(np.arange(len(asked)), members.shape[1] * asked.shape[1]):
            differences = self.points.take(members[block], axis=0)
            differences -= asked[block, None]
            squares[block] = np.einsum("ijk,ijk->ij", differences, differences)
        return np.sqrt(squares)

    def _filter(self, left: Floats, count: int) -> tuple[Ints, Floats]:
        """The `count` points with the smallest lower bounds, and a bound on all the others."""
        tiled = np.empty((len(left), len(self.tiles), self.tiles.shape[2]), np.float32)
        np.matmul(left, self.tiles, out=tiled.transpose(1, 0, 2))
        bounds = tiled.reshape(len(left), -1)
        rows, groups = np.arange(len(left))[:, None], bounds.shape[1] // self.GROUP
        # A minimum is far cheaper than a selection, and the smallest `count` values all lie
        # in the `count` groups that have the smallest minima.
        minima = bounds.reshape(len(left), self.GROUP, groups).min(axis=1)
        best = np.argpartition(minima, count - 1, axis=1)[:, :count]
        members = (best[:, None] + groups * np.arange(self.GROUP)[:, None]).reshape(len(left), -1)
        bounds = bounds.take(members + rows * bounds.shape[1])
        best = np.argpartition(bounds, count - 1, axis=1)[:, :count]
        return members[rows, best], bounds[rows[:, 0], best[:, -1]]


def finder_for(points: Floats, p: float) -> Scan:
    if points.shape[1] <= MOST_TREE_COLUMNS:
        return Tree(points, p)
    return Product(points, p) if p == 2 else Scan(points, p)
