"""The Gaussian density as contours, and as a bell curve for each column."""

import numpy as np

from explain_outliers.definitions.gaussian import NormalDensity
from explain_outliers.methods.mahalanobis.plots import mean_and_cov
from explain_outliers.report.plots.canvas import Panel, Plot
from explain_outliers.report.plots.charts import chart_of
from explain_outliers.report.plots.columns import about_its_query, column_panels
from explain_outliers.report.plots.dots import shaded_dots
from explain_outliers.report.plots.ellipses import ellipse, frame_any_units
from explain_outliers.report.plots.kinds import Kind
from explain_outliers.report.plots.lettering import shortened
from explain_outliers.report.plots.palette import BLUE, GRAY, INK, MUTED, RED, SKY
from explain_outliers.report.plots.plotted import Plotted
from explain_outliers.vectorized.arrays import Floats


def contours(plotted: Plotted[NormalDensity]) -> Plot:
    plot, chart, p = Plot(), chart_of(plotted), plotted.focus
    panel, (mean, cov) = plot.panel(), mean_and_cov(plotted)
    ln_peak = -np.log(2 * np.pi) - np.linalg.slogdet(cov)[1] / 2

    def contour(ln_density: float) -> Floats:
        return ellipse(mean, cov, np.sqrt(2 * max(ln_peak - ln_density, 0)))

    own, epsilon = contour(plotted.column("ln_density")[plotted.row[p]]), plotted.sheet.threshold
    cut = [contour(np.log(float(epsilon)))] if epsilon and epsilon > 0 else []
    spots = [chart.xy, ellipse(mean, cov, 1), *([own, *cut] if plotted.is_small else [])]
    frame_any_units(panel, chart, np.vstack(spots))
    for sds in (1, 2, 3):
        panel.axes.fill(*ellipse(mean, cov, sds).T, color=SKY, alpha=0.12, linewidth=0, zorder=0)
    panel.line(own, f"as dense as at {shortened(p, 12)}", color=RED, linewidth=1.3, zorder=4.5)
    for line in cut:
        panel.line(line, "threshold", color=INK, linewidth=1.2, linestyle="--", zorder=4.5)
    panel.marks(mean, "mean", marker="+", color=INK, markersize=10, mew=1.5)
    shaded_dots(panel, plotted, chart, plotted.with_scores(3))
    return plot.saying(
        plotted.verdict,
        "The density is the same all around an ellipse, and falls outward. The blue bands end at 1,"
        " 2 and 3 standard deviations.",
    )


def bells(plotted: Plotted[NormalDensity]) -> Plot:
    plotted = about_its_query(plotted)
    p, (mean, cov) = plotted.focus, mean_and_cov(plotted)
    sd = np.sqrt(cov.diagonal())
    plot, panels = column_panels(plotted, np.abs(plotted.coordinates[plotted.row[p]] - mean) / sd)
    for i, panel in panels.items():
        draw_bell(panel, plotted, plotted.coordinates[:, i], mean[i], sd[i])
    return plot.saying(
        plotted.verdict,
        f"A red dot is at the height of the curve for {plotted.called(p)}.",
        f"They multiply to {plotted.stated('density', p)}." if plotted.width > 1 else "",
    )


def draw_bell(panel: Panel, plotted: Plotted, values: Floats, mean: float, sd: float) -> None:
    def height(x: Floats) -> Floats:
        return np.asarray(np.exp(-(((x - mean) / sd) ** 2) / 2) / sd / np.sqrt(2 * np.pi))

    near = mean + sd * np.linspace(-3.5, 3.5, 141)
    panel.fit_x(np.append(values, near))
    x, own = np.union1d(near, panel.axes.get_xlim()), values[plotted.row[plotted.focus]]
    panel.axes.set_ylim(np.array([-0.06, 1.15]) * height(near).max())
    panel.axes.fill_between(x, height(x), color=SKY, alpha=0.15, linewidth=0)
    panel.line(np.column_stack([x, height(x)]), color=BLUE)
    data = values[: plotted.sheet.n : plotted.sheet.n // 500 + 1]
    panel.marks(np.column_stack([data, 0 * data]), "the data", marker="|", color=MUTED)
    panel.line(np.array([(own, 0), (own, height(own))]), color=GRAY)
    panel.marks((own, height(own)), plotted.called(plotted.focus), color=RED)
    panel.labels.add((own, height(own)), plotted.decimal(float(height(own))), 6, color=RED)
    panel.axes.set_ylabel("density", color=MUTED, size=9.5)


def unless_independent(plotted: Plotted[NormalDensity]) -> str | None:
    is_product = plotted.width == 1 or plotted.sheet.covariance == "diagonal"
    return None if is_product else "--covariance diagonal"


KINDS = [
    Kind("contours", "overview", contours, lambda s: None if s.width == 2 else "two columns"),
    Kind("bells", "overview", bells, unless_independent, cells=("bell",)),
]
