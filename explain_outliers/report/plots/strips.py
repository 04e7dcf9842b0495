"""One column of values along a line: a dot for each, or a histogram if they are many."""

from collections.abc import Iterable

import numpy as np

from explain_outliers.report.plots.canvas import Panel
from explain_outliers.report.plots.charts import chart_of
from explain_outliers.report.plots.dots import shaded_dots
from explain_outliers.report.plots.palette import GRAY
from explain_outliers.report.plots.plotted import Plotted
from explain_outliers.vectorized.arrays import Floats

TALL_STRIP = (7.0, 3.0)
MOST_STACKED = 60
# Of the strip, which runs from 0 to 1 in height: the part for the values, and a dot's size.
PILE_HEIGHT, DOT_HEIGHT, DOT_WIDTH = 0.55, 0.075, 1 / 50


def draw_values(panel: Panel, plotted: Plotted, including: Iterable[float] = ()) -> None:
    """The values fill the lower part, and leave the upper part to the method."""
    chart, n = chart_of(plotted), plotted.sheet.n
    values = chart.xy[:, 0]
    panel.fit_x(np.append(values, list(including)))
    panel.axes.set_ylim(-0.1, 1)
    panel.hide_y_axis()
    panel.name_axes(chart.axis_names[0])
    window, names = panel.axes.get_xlim(), plotted.with_scores()
    if n <= MOST_STACKED:
        width = (window[1] - window[0]) * DOT_WIDTH
        levels = stacked(values, width)
        piled = values[levels > 0]
        # A name beside a pile could belong to any dot in it.
        in_piles = {p for p in names if (np.abs(piled - chart.at(p)[0]) < width).any()}
        names = {p: score for p, score in names.items() if score or p not in in_piles}
        chart.xy[:, 1] = levels * min(DOT_HEIGHT, PILE_HEIGHT / max(int(levels.max(initial=0)), 1))
    else:
        counts, edges = np.histogram(values[:n], np.linspace(*window, 81))
        heights = 0.06 + counts / counts.max() * PILE_HEIGHT
        panel.axes.stairs(heights, edges, baseline=0.06, fill=True, color=GRAY)
        panel.plot.remarks.append("The gray histogram counts the values.")
    shaded_dots(panel, plotted, chart, names, with_scale=False)


def stacked(values: Floats, width: float) -> Floats:
    """For each value, the lowest level on which its dot touches no other."""
    levels = np.zeros(len(values))
    last_on: list[float] = []
    for row in np.argsort(values, kind="stable"):
        free = (level for level, last in enumerate(last_on) if values[row] - last >= width)
        levels[row] = level = next(free, len(last_on))
        last_on[level : level + 1] = [values[row]]
    return levels
