"""This module draws a grid as a picture, with each side's mix along its edge."""

import numpy as np

from core.reporting import charts
from core.reporting.pictures import only_if_wanted
from core.reporting.report import Chart
from core.reporting.wording import percent
from core.tools.game3.advice import Mix, most_played
from core.tools.game3.reply.phone_layout import describe_mix, short_name

MOST_DECKS = 10
NAME_COLUMNS = 18
LETTER_INCHES = 0.078
MIX_INCHES = 0.55
TITLE_INCHES = 0.55
TALLEST_CELL_INCHES = 0.42
FULL_COLOUR = 0.3  # How far from 50% a cell must be to get the deepest colour.


@only_if_wanted
def heat_map(grid: dict[str, dict[str, float]], mine: Mix, theirs: Mix) -> Chart:
    """Draw the win chances. Of a large grid, draw only the decks played most."""
    from matplotlib.ticker import NullLocator

    rows, columns = most_played(mine, MOST_DECKS), most_played(theirs, MOST_DECKS)
    chances = np.array([list(row.values()) for row in grid.values()])
    shown = chances[np.ix_(rows, columns)]
    my_names, my_shares = _edge(mine, rows)
    their_names, their_shares = _edge(theirs, columns)

    left = 0.25 + LETTER_INCHES * max(map(len, my_names))
    top = TITLE_INCHES + 0.2 + LETTER_INCHES * max(map(len, their_names))
    across = (charts.WIDTH_INCHES - left - MIX_INCHES - 0.1) / len(columns)
    down = min(across, TALLEST_CELL_INCHES)
    height = top + down * len(rows) + MIX_INCHES
    with charts.drawing(height) as figure:
        # One unit is one cell. Labels are plain text, since ticks take several times as long to draw.
        axes = figure.add_axes((0, 0, 1, 1), frameon=False)
        axes.xaxis.set_major_locator(NullLocator())
        axes.yaxis.set_major_locator(NullLocator())
        axes.set_xlim(-left / across, (charts.WIDTH_INCHES - left) / across)
        axes.set_ylim((height - top) / down, -top / down)
        colours = charts.losing_to_winning()
        axes.pcolormesh(shown, cmap=colours, vmin=0.5 - FULL_COLOUR, vmax=0.5 + FULL_COLOUR, ec=charts.PAPER, lw=0.5)

        def write(x: float, y: float, text: str, ha: str = "center", va: str = "center", **style: object) -> None:
            axes.text(x, y, text, {"size": 9, **style}, ha=ha, va=va)

        for (row, column), chance in np.ndenumerate(shown):
            ink = charts.PAPER if chance > 0.5 + FULL_COLOUR * 0.7 else charts.INK
            write(column + 0.5, row + 0.5, f"{chance * 100:.0f}", color=ink)
        for row, (name, share) in enumerate(zip(my_names, my_shares, strict=True)):
            write(-0.08 / across, row + 0.5, name, ha="right", weight="bold" if share else "normal")
            write(len(columns) + 0.06 / across, row + 0.5, share, ha="left", weight="bold")
        for column, (name, share) in enumerate(zip(their_names, their_shares, strict=True)):
            write(column + 0.5, -0.08 / down, name, va="bottom", rotation=90, weight="bold" if share else "normal")
            write(column + 0.5, len(rows) + 0.16 / down, share, weight="bold", size=min(9, across * 26))
        write(len(columns) + 0.06 / across, -0.08 / down, "Your\nmix", ha="left", va="bottom", color=charts.GREY)
        write(-0.08 / across, len(rows) + 0.16 / down, "Their mix", ha="right", color=charts.GREY)

        title = "How often your deck (row) wins, in %"
        figure.text(0.03, 1 - 0.25 / height, title, size=12, weight="bold")
        if shown.shape != chances.shape:
            figure.text(0.03, 1 - 0.47 / height, "Only the decks played most are shown", size=9)
        return charts.finish(
            figure, "grid.png", f"{title}. Your mix: {describe_mix(mine)}. Theirs: {describe_mix(theirs)}."
        )


def _edge(mix: Mix, places: list[int]) -> tuple[list[str], list[str]]:
    """Return the names and the shares to write along one side."""
    decks = list(mix)
    shown = [decks[at] for at in places]
    shares = [percent(mix[deck]) if mix[deck] else "" for deck in shown]
    return [charts.label(short_name(deck, NAME_COLUMNS)) for deck in shown], shares
