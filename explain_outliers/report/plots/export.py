"""A figure as PNG, SVG or PDF. The same figure always gives the same bytes."""

import re
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from explain_outliers.errors import InputError
from explain_outliers.files import PathLike
from explain_outliers.report.plots.canvas import Plot

DPI = 150
# None leaves an entry out.
METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": dict.fromkeys(["CreationDate", "Creator", "Producer"]),
}


def as_bytes(figure: Figure, path: PathLike) -> bytes:
    """The figure in the format that the path's extension names."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in METADATA:
        raise InputError(f"Cannot draw a plot in {path}. End the name with .png, .svg or .pdf.")
    content = BytesIO()
    # Text stays text, to be searched and set in the reader's fonts. Unsalted ids are random.
    with rc_context({"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "fixed"}):
        figure.savefig(content, format=format, dpi=DPI, metadata=METADATA[format])
    return content.getvalue()


def inline_svg(plot: Plot, prefix: str) -> str:
    """An <svg> element that can share a page with others: its ids and styles are its own."""
    svg = as_bytes(plot, "plot.svg").decode()
    svg = re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], count=1, flags=re.DOTALL)

    def prefixed(tag: re.Match[str]) -> str:
        return re.sub(r'( id="|href="#|url\(#)', rf"\1{prefix}-", tag[0])

    svg = re.sub(r"<[^>]*>", prefixed, svg)  # only within tags: a label may hold the same words
    own = f'role="img" aria-label="{escape(plot.headline)}" stroke-linejoin="round"'
    return svg.replace("<svg", f"<svg {own}", 1)
