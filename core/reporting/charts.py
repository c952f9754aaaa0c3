"""This module gives every picture one style, legible on a phone. Labels are never read as mathematics."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from core.reporting.report import Chart
from core.reporting.wording import clipped, printable

if TYPE_CHECKING:  # It takes longer to import than most answers take, and the terminal seldom draws.
    from matplotlib.colors import Colormap
    from matplotlib.figure import Figure

WIDTH_INCHES = 5.0
DOTS_PER_INCH = 150
INK, FAINT, PAPER = "#1f2328", "#d0d7de", "#ffffff"
BLUE, ORANGE, GREY = "#2166ac", "#d6604d", "#8c959f"  # Told apart by colour-blind readers too.
MANA = {"W": "#e6d58a", "U": "#3d8bc9", "B": "#4a4148", "R": "#d9573b", "G": "#3f9160", "C": "#aab0b6"}


@contextmanager
def drawing(height_inches: float) -> Iterator["Figure"]:
    """Provide a figure to draw on. Call `finish` inside the block, where the style holds."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcParams.update(
            {
                "text.parse_math": False,
                "font.size": 11,
                "text.color": INK,
                "axes.edgecolor": GREY,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.titlelocation": "left",
                "axes.titlesize": 12,
                "axes.titleweight": "bold",
                "legend.frameon": False,
            }
        )
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield Figure(figsize=(WIDTH_INCHES, height_inches), dpi=DOTS_PER_INCH, facecolor=PAPER)


def losing_to_winning() -> "Colormap":
    """Return the colours of a heat map of win rates."""
    from matplotlib.colors import LinearSegmentedColormap

    return LinearSegmentedColormap.from_list("chance", [ORANGE, PAPER, BLUE])


def label(text: str, width: int = 24) -> str:
    """Make a user's name for something fit to draw: short, printable and on one line."""
    return clipped(printable(" ".join(text.split())), width)


def finish(figure: "Figure", name: str, alt: str) -> Chart:
    """Turn a figure into a Chart, with `alt` as its description for screen readers."""
    png = io.BytesIO()
    figure.savefig(png, format="png", pil_kwargs={"compress_level": 3})
    return Chart(name, png.getvalue(), alt)
