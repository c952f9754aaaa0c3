"""This module draws a field as a bar for each of its largest decks."""

from collections.abc import Sequence

from core.reporting import charts
from core.reporting.pictures import only_if_wanted
from core.reporting.report import Chart
from core.reporting.wording import percent, plural

BARS = 10
ROW_INCHES = 0.46
BAR_HEIGHT = 0.36


@only_if_wanted
def share_chart(decks: Sequence[tuple[str, int]], field: int, title: str) -> Chart:
    """Draw decks, given largest first by their names and numbers of lists, as shares of so many lists."""
    shown = decks[:BARS]
    rest = field - sum(count for _, count in shown)
    rows = len(shown) + (0.6 if rest else 0)
    height = ROW_INCHES * rows + 0.5
    with charts.drawing(height) as figure:
        # The margins are fixed and there are no ticks, since layout and tick labels would take most of the time.
        axes = figure.add_axes((0.03, 0.05 / height, 0.94, ROW_INCHES * rows / height))
        axes.set_axis_off()
        axes.set(xlim=(0, shown[0][1] * 1.4), ylim=(rows, 0))
        figure.text(0.03, 1 - 0.3 / height, title, weight="bold", size=13)
        for row, (name, count) in enumerate(shown):
            axes.text(0, row + 0.4, charts.label(name, 52))
            axes.broken_barh([(0, count)], (row + 0.52, BAR_HEIGHT), color=charts.BLUE)
            axes.text(count, row + 0.82, f" {percent(count / field)} ({count:,})")
        if rest:
            axes.text(
                0, len(shown) + 0.45, f"The rest: {percent(rest / field)} ({plural(rest, 'list')})", style="italic"
            )
        shares = "; ".join(f"{name} {percent(count / field)}" for name, count in shown)
        return charts.finish(figure, "metagame.png", f"{title}: {shares}.")
