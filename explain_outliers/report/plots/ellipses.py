"""Contours of a Gaussian in two columns."""

import numpy as np

from explain_outliers.report.plots.canvas import Panel
from explain_outliers.report.plots.charts import Chart, frame
from explain_outliers.vectorized.arrays import Floats

# Columns whose ranges differ by more than this would be squashed flat on equal axes.
MOST_UNEQUAL = 8


def ellipse(mean: Floats, cov: Floats, distance: float) -> Floats:
    """The spots at this Mahalanobis distance: a circle, sheared by the correlation and scaled."""
    sd = np.sqrt(cov.diagonal())
    correlation = np.clip(cov[0, 1] / sd[0] / sd[1], -1, 1) if sd.all() else 0.0
    angles = np.linspace(0, 2 * np.pi, 181)
    sheared = np.column_stack([np.cos(angles), np.cos(angles - np.arccos(correlation))])
    return np.asarray(mean + distance * sd * sheared)


def frame_any_units(panel: Panel, chart: Chart, spots: Floats) -> bool:
    """Equal axes if the columns allow it, which a method that ignores units need not insist on.

    Returns whether they are equal.
    """
    ranges = np.ptp(spots, axis=0)
    is_equal = bool(ranges.max() <= MOST_UNEQUAL * ranges.min())
    frame(panel, chart, spots, 1.3 if is_equal else None)
    if not is_equal:
        panel.plot.remarks.append("The columns differ so much that each axis has its own scale.")
    return is_equal
