"""This module draws the tables of keeps as a picture, with lands in play by turn below them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from core.reporting import charts
from core.reporting.pictures import only_if_wanted
from core.reporting.report import Chart
from core.tools.mull.game.rules import FREE_LABEL
from core.tools.mull.results import SeatGuide

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROW_INCHES = 0.4
ABOVE_TABLE_INCHES = 0.7
LINES_INCHES = 2.4
LAND_COUNTS = range(8)
KEEP_FILL = charts.BLUE
CLOSE_KEEP_FILL = "#a9cbe8"
CLOSE_MULLIGAN_FILL = "#f6c9b8"
MULLIGAN_FILL = "#f0f2f4"


@only_if_wanted
def guide_chart(seats: Mapping[str, SeatGuide], alt: str) -> Chart:
    """Draw a table for each seat, under its key as the title."""
    rows = len(next(iter(seats.values())).keeps)
    table_inches = rows * ROW_INCHES
    height = len(seats) * (table_inches + ABOVE_TABLE_INCHES) + LINES_INCHES + 0.4
    with charts.drawing(height) as figure:
        for number, (title, seat) in enumerate(seats.items(), start=1):
            bottom = height - number * (table_inches + ABOVE_TABLE_INCHES)
            figure.text(0.03, (bottom + table_inches + 0.38) / height, title, weight="bold", size=13)
            _draw_table(figure.add_axes((0.19, bottom / height, 0.78, table_inches / height)), seat)
        legend = "A question mark is a close call: either choice is fine."
        figure.text(0.03, (LINES_INCHES + 0.14) / height, legend, size=10)
        _draw_lands_in_play(figure.add_axes((0.09, 0.5 / height, 0.87, (LINES_INCHES - 0.9) / height)), seats)
        return charts.finish(figure, "mulligans.png", alt)


def _draw_table(axes: "Axes", seat: SeatGuide) -> None:
    from matplotlib.patches import Rectangle

    axes.set_axis_off()
    axes.set(xlim=(0, len(LAND_COUNTS)), ylim=(len(seat.keeps), 0))
    axes.text(-0.15, -0.2, "Lands", ha="right")
    for lands in LAND_COUNTS:
        axes.text(lands + 0.5, -0.2, str(lands), ha="center", weight="bold")
    for row, (label, values) in enumerate(seat.keep_values.items()):
        axes.text(-0.15, row + 0.5, "Free 7" if label == FREE_LABEL else f"{label} cards", ha="right", va="center")
        for lands in values:
            keeps = lands in seat.keeps[label]
            if lands in seat.close[label]:
                fill, text = (CLOSE_KEEP_FILL, "Keep?") if keeps else (CLOSE_MULLIGAN_FILL, "Mull?")
            else:
                fill, text = (KEEP_FILL, "Keep") if keeps else (MULLIGAN_FILL, "Mull")
            ink = charts.PAPER if fill == KEEP_FILL else charts.INK
            axes.add_artist(Rectangle((lands + 0.04, row + 0.05), 0.92, 0.9, color=fill, linewidth=0))
            axes.text(lands + 0.5, row + 0.52, text, ha="center", va="center", color=ink, size=10)


def _draw_lands_in_play(axes: "Axes", seats: Mapping[str, SeatGuide]) -> None:
    for (title, seat), colour in zip(seats.items(), (charts.BLUE, charts.ORANGE), strict=False):
        axes.plot(list(seat.lands_by_turn), list(seat.lands_by_turn.values()), "o-", color=colour, label=title, ms=4)
        axes.set_xticks(list(seat.lands_by_turn))
    axes.set(title="Lands in play", xlabel="Turn", ylim=(0, None))
    axes.grid(axis="y", color=charts.FAINT)
    axes.legend(loc="lower right")
