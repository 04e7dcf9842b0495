"""Labels that find their own room, each time that the plot is drawn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from explain_outliers.report.plots.palette import INK, MUTED
from explain_outliers.vectorized.arrays import Floats, Mask

# The places to try, the best first: eight sides and eight between them, at growing distances.
ANGLES = np.radians([45, 135, -45, -135, 90, 0, 180, -90, *np.arange(22.5, 360, 45)])
GAPS = np.array([0, 10, 22, 38, 60, 90])  # in points, as are all sizes here
DOT_RADIUS = 6
# What it costs to cover a dot, or a short stretch of line. Moving one point away costs 1.
DOT_COST, LINE_COST = 100, 2.5
MOST_AVOIDED = 4_000


class Wanted(NamedTuple):
    at: Floats
    text: Text
    clearance: float


class Labels(Artist):
    """Each label takes the best free place near its anchor, in the order they were added.

    A label never covers another or leaves the axes. With no room for it, it is left out.
    """

    def __init__(self, axes: Axes) -> None:
        super().__init__()
        self.host = axes
        self.wanted: list[Wanted] = []
        self.dots: list[Floats] = []
        self.lines: list[Floats] = []
        self.set_zorder(10)
        self.set_in_layout(False)
        axes.add_artist(self)

    def add(self, at: ArrayLike, words: str, clearance: float = 8, **style: Any) -> None:
        backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0.6}
        text = Text(text=words, **{"color": INK, "size": 9, "bbox": backing} | style)
        text.set(ha="center", va="center", transform=IdentityTransform(), figure=self.host.figure)
        self.wanted.append(Wanted(np.asarray(at, dtype=float), text, clearance))

    def get_children(self) -> list[Artist]:
        return [label.text for label in self.wanted]

    def draw(self, renderer: RendererBase) -> None:
        point = float(np.asarray(renderer.points_to_pixels(1)))
        to_page, frame = self.host.transData.transform, self.host.bbox.extents
        dots = thinned([to_page(xy) for xy in self.dots])
        lines = thinned([along(to_page(xy), 3 * point) for xy in self.lines])
        taken = np.empty((0, 4))
        for label in self.wanted:
            anchor, text = to_page(label.at), label.text
            text.set_visible(True)
            size = text.get_window_extent(renderer).size + 2 * point
            boxes, gaps = places(anchor, size, label.clearance, point)
            cost = gaps + np.arange(len(boxes)) % len(ANGLES) / 8
            cost += DOT_COST * covered(boxes, dots, DOT_RADIUS * point)
            cost += LINE_COST * covered(boxes, lines, 0)
            cost[~inside(boxes, frame) | overlapping(boxes, taken)] = np.inf
            best = cost.argmin()
            if cost[best] == np.inf or not self.host.bbox.padded(1).contains(*anchor):
                text.set_visible(False)
                continue
            taken = np.vstack([taken, boxes[best]])
            text.set_position(tuple((boxes[best, :2] + boxes[best, 2:]) / 2))
            if gaps[best]:
                self.draw_leader(renderer, anchor, boxes[best], DOT_RADIUS * point)
        for label in self.wanted:
            label.text.draw(renderer)

    def draw_leader(self, renderer: RendererBase, anchor: Floats, box: Floats, gap: float) -> None:
        end = np.clip(anchor, box[:2], box[2:])
        start = anchor + (end - anchor) * gap / np.hypot(*(end - anchor))
        leader = Line2D((start[0], end[0]), (start[1], end[1]), color=MUTED, linewidth=0.6)
        leader.set(transform=IdentityTransform(), figure=self.host.figure)
        leader.draw(renderer)


def places(anchor: Floats, size: Floats, clearance: float, point: float) -> tuple[Floats, Floats]:
    """Boxes around the anchor, as rows of left, bottom, right and top, and the gap of each."""
    gaps = np.repeat(GAPS, len(ANGLES)).astype(float)
    directions = np.tile(np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]), (len(GAPS), 1))
    to_edge = np.clip(directions * np.sqrt(2), -1, 1) * size / 2
    centers = anchor + directions * ((clearance + gaps) * point)[:, None] + to_edge
    return np.hstack([centers - size / 2, centers + size / 2]), gaps


def covered(boxes: Floats, spots: Floats, radius: float) -> Floats:
    """How many of the spots each box touches."""
    nearest = np.clip(spots, boxes[:, None, :2], boxes[:, None, 2:])
    return np.asarray((((nearest - spots) ** 2).sum(axis=2) <= radius**2).sum(axis=1), dtype=float)


def inside(boxes: Floats, frame: Floats) -> Mask:
    return np.asarray(((boxes[:, :2] >= frame[:2]) & (boxes[:, 2:] <= frame[2:])).all(axis=1))


def overlapping(boxes: Floats, taken: Floats) -> Mask:
    meets = (boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])
    return np.asarray(meets.all(axis=2).any(axis=1))


def along(corners: Floats, step: float) -> Floats:
    """Evenly spaced spots on a line through the corners."""
    lengths = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    stops = np.linspace(0, lengths[-1], int(min(lengths[-1] / step, 500)) + 1)
    return np.column_stack([np.interp(stops, lengths, axis) for axis in corners.T])


def thinned(groups: Sequence[Floats]) -> Floats:
    spots = np.vstack([np.empty((0, 2)), *groups])
    return spots[:: len(spots) // MOST_AVOIDED + 1]
