"""Values on an axis, where ∞ and a missing value need a place too."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from explain_outliers.report.plots.canvas import Panel
from explain_outliers.report.plots.palette import GRAY
from explain_outliers.vectorized.arrays import Floats


def on_x_axis(panel: Panel, values: ArrayLike) -> None:
    """Fit the x axis to finite values, with room for labels at the ends."""
    low, high = float(np.asarray(values).min()), float(np.asarray(values).max())
    room = max((high - low) / 12 or 1.0, abs(high) * 1e-12)
    panel.axes.set_xlim(low - room, high + room)
    panel.axes.locator_params(axis="x", nbins=7, steps=[1, 2, 5, 10])


def on_y_axis(panel: Panel, values: Floats, including: float | None = None) -> Floats:
    """Fit the y axis to the values, and return the height at which to draw each.

    ∞ gets a tick of its own above the others, and −∞ and "none" get theirs below.
    """
    finite = np.append(values[np.isfinite(values)], [] if including is None else [including])
    low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 0.0)
    span = high - low if high - low > 1e-9 * abs(high) else abs(high) or 1.0
    beyond = {"∞": values == np.inf, "−∞": values == -np.inf, "none": np.isnan(values)}
    heights, bottom, top, ticks = values.copy(), low, high, {}
    for name in (name for name in beyond if beyond[name].any()):
        if name == "∞":
            level = top = top + span / 4
        else:
            level = bottom = bottom - span / 4
        heights[beyond[name]], ticks[level] = level, name
        panel.axes.axhline(level, color=GRAY, linewidth=0.8, linestyle=":", zorder=0)
    if ticks:
        usual = np.asarray(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, low + span))
        usual = usual[(usual >= low - span / 10) & (usual <= high + span / 10)]
        ticks |= {level: f"{level:.10g}".replace("-", "−") for level in usual}
        panel.axes.set_yticks(list(ticks), list(ticks.values()))
    panel.axes.set_ylim(bottom - span / 8, top + span / 6)
    return heights
