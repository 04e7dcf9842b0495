"""The histograms, with the bins in which one point lies."""

import numpy as np

from explain_outliers.definitions.hbos import LOGARITHMS, NO_BIN, HistogramScore
from explain_outliers.report.plots.canvas import Panel, Plot
from explain_outliers.report.plots.columns import about_its_query, column_panels
from explain_outliers.report.plots.kinds import Kind
from explain_outliers.report.plots.palette import BLUE, MUTED, RED, SKY
from explain_outliers.report.plots.plotted import Plotted
from explain_outliers.trace import INFINITY, ZERO

MOST_EDGES_NAMED = 7


def histograms(plotted: Plotted[HistogramScore]) -> Plot:
    plotted = about_its_query(plotted)
    sheet, p, value = plotted.sheet, plotted.focus, plotted.outcome.value
    # Tracing a rarity would put every point of large data into its bin.
    own = [(i, sheet.bin(p, i)) for i in sheet.column_numbers]
    heights = [ZERO if b == NO_BIN else value("height", i, b) for i, b in own]
    plot, panels = column_panels(plotted, -np.array(heights, float))
    for at, panel in panels.items():
        draw_histogram(panel, plotted, *own[at])
        rarity = LOGARITHMS[sheet.base](1 / heights[at]) if heights[at] else INFINITY
        panel.entitle(plotted.equation("rarity", rarity))
    return plot.saying(
        plotted.verdict,
        f"The red bins are those of {plotted.called(p)}: {plotted.stated('hbos', p)}.",
        "The lower a bin, the rarer the value, and the score adds up the rarities.",
    )


def draw_histogram(panel: Panel, plotted: Plotted[HistogramScore], i: int, own_bin: int) -> None:
    sheet, p = plotted.sheet, plotted.focus
    edges = np.linspace(float(sheet.low(i)), float(sheet.high(i)), sheet.bins + 1)
    heights = [float(plotted.outcome.value("height", i, b + 1)) for b in range(sheet.bins)]
    values, own = plotted.coordinates[: sheet.n, i - 1], float(sheet.x(p, i))
    panel.fit_x([*edges, own])
    panel.axes.set_ylim(-0.1, 1.08)
    for b in np.flatnonzero(heights):
        color, outline = (RED, RED) if b + 1 == own_bin else (SKY, BLUE)
        ends = edges[b : b + 2]
        panel.axes.fill_between(
            ends, heights[b], facecolor=(color, 0.35), edgecolor=outline, lw=0.8
        )
    if len(edges) <= MOST_EDGES_NAMED:
        panel.axes.set_xticks(np.unique(edges))
    sample = values[:: sheet.n // 500 + 1]
    panel.marks([(x, -0.05) for x in sample], "the data", marker="|", color=MUTED)
    panel.marks((own, -0.05), plotted.called(p), color=RED)
    panel.axes.set_ylabel("height", color=MUTED, size=9.5)


KINDS = [Kind("bins", "overview", histograms, cells=("bin", "count", "height", "rarity"))]
