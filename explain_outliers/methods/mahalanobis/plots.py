"""The Mahalanobis distance as contours, and against the Euclidean distance."""

import math

import numpy as np

from explain_outliers.report.plots.balls import unit_ball
from explain_outliers.report.plots.canvas import Panel, Plot
from explain_outliers.report.plots.charts import Chart, chart_of
from explain_outliers.report.plots.dots import shaded_dots
from explain_outliers.report.plots.ellipses import ellipse, frame_any_units
from explain_outliers.report.plots.kinds import Kind
from explain_outliers.report.plots.lettering import shortened
from explain_outliers.report.plots.palette import GRAY, INK, MUTED, PURPLE, RED
from explain_outliers.report.plots.plotted import Plotted
from explain_outliers.vectorized.arrays import Floats

MOST_CONTOURS = 6


def mean_and_cov(plotted: Plotted) -> tuple[Floats, Floats]:
    value, columns = plotted.outcome.value, plotted.sheet.column_numbers
    mean = np.array([value("mean", i) for i in columns], float)
    if plotted.sheet.has("cov"):
        return mean, np.array([[value("cov", i, j) for j in columns] for i in columns], float)
    return mean, np.diag([float(value("variance", i)) for i in columns])


def contours(plotted: Plotted) -> Plot:
    plot = Plot()
    draw_contours(plot.panel(), plotted)
    return plot.saying(
        plotted.verdict,
        "All the spots on one ellipse have the same Mahalanobis distance from the mean.",
        "A step across the ellipses counts for more than a step along them.",
    )


def draw_contours(panel: Panel, plotted: Plotted) -> None:
    chart, p = chart_of(plotted), plotted.focus
    mean, cov = mean_and_cov(plotted)
    own = ellipse(mean, cov, plotted.scores[plotted.row[p]])
    cut = [ellipse(mean, cov, cut_off(plotted))] if plotted.sheet.has("cutoff") else []
    # On much data the outermost ellipse is far larger than the cloud, and may run off the page.
    spots = np.vstack([chart.xy, mean, *([own, *cut] if plotted.is_small else [])])
    is_equal = frame_any_units(panel, chart, spots)

    layer = 1.5 if plotted.sheet.n <= 300 else 4.5  # a cloud of dots would hide what is under it
    farthest = max(math.ceil(plotted.scores.max()), 1)
    step = math.ceil(farthest / MOST_CONTOURS)
    for distance in range(step, farthest + 1, step):
        contour = ellipse(mean, cov, distance)
        panel.line(contour, "equal Mahalanobis distance", color=GRAY, lw=0.9, zorder=layer)
        shown = [spot for spot in contour if panel.axes.viewLim.expanded(0.9, 0.9).contains(*spot)]
        if shown:
            at = min(shown, key=lambda spot: ((spot - mean) / np.sqrt(cov.diagonal())) @ (-1, 1))
            panel.labels.add(at, str(distance), 0, color=MUTED, size=8)
    panel.line(own, f"as far as {shortened(p, 12)}", color=RED, linewidth=1.3)
    for contour in cut:
        panel.line(contour, "cut-off", color=INK, linewidth=1.2, linestyle="--")
    if is_equal:
        circle = mean + float(plotted.outcome.column("euclidean")[p]) * unit_ball(order=2)
        panel.line(
            circle, "as far by Euclidean distance", color=PURPLE, linestyle=":", linewidth=1.4
        )
    panel.marks(mean, "mean", marker="+", color=INK, markersize=10, mew=1.5)
    shaded_dots(panel, plotted, chart, plotted.with_scores(6 if plotted.sheet.n <= 6 else 3))


def against_euclidean(plotted: Plotted) -> Plot:
    plot, euclidean = Plot(), plotted.column("euclidean")
    panel = plot.panel()
    cut = cut_off(plotted) if plotted.sheet.has("cutoff") else 0.0
    panel.fit_x(np.append(euclidean, 0))
    panel.fit_y(np.append(plotted.scores, cut), including=0)
    panel.name_axes("Euclidean distance from the mean", "Mahalanobis distance")
    if cut:
        across = [(x, cut) for x in panel.axes.get_xlim()]
        panel.line(across, "cut-off", color=INK, linewidth=1.1, linestyle="--")
    chart = Chart(plotted.sheet.scored, np.column_stack([euclidean, plotted.scores]), "plane")
    shaded_dots(panel, plotted, chart, plotted.with_scores(3), with_scale=False)
    return plot.saying(
        plotted.verdict,
        "Both distances use all of the columns. A point high up on the left is near the mean, but"
        " in a direction in which the data hardly varies.",
    )


def cut_off(plotted: Plotted) -> float:
    """The cell is a limit on the squared distance."""
    return float(np.sqrt(plotted.outcome.value("cutoff")))


def unless_several_columns(plotted: Plotted) -> str | None:
    return None if plotted.width > 1 else "two or more columns"


KINDS = [
    Kind("contours", "overview", contours, lambda s: None if s.width == 2 else "two columns"),
    Kind("euclidean", "overview", against_euclidean, unless_several_columns),
]
