"""This module draws /meta's two pictures: each archetype's share beside its win rate, and the matchups."""

import math
import textwrap

import numpy as np

from core.reporting import charts
from core.reporting.pictures import only_if_wanted
from core.reporting.report import Chart
from core.reporting.wording import percent
from core.tools.meta.result import MetaResult
from core.tools.meta.wording import leading, rate_text

ROWS = 10
ROW_INCHES = 0.44
HEAD_INCHES, FOOT_INCHES = 0.6, 0.3
BARS_END, RATES_START, RATES_END = 0.36, 0.56, 0.88  # These are shares of the picture's width.

MAP_DECKS = 8
CELL_INCHES = 0.44
NAME_COLUMNS = 15
FULL_COLOUR = 0.25  # A cell this far from 50% gets the deepest colour.


@only_if_wanted
def share_and_win_rate(result: MetaResult) -> Chart:
    """Draw a row for each large archetype: a bar for its share, and a dot and a line for its win rate and range."""
    shown = leading(result, ROWS)
    ranges = [each.range or (0.5, 0.5) for each in shown]
    low = math.floor(20 * min(0.45, *(each[0] for each in ranges))) / 20
    high = math.ceil(20 * max(0.55, *(each[1] for each in ranges))) / 20

    def across(rate: float) -> float:
        return RATES_START + (RATES_END - RATES_START) * (rate - low) / (high - low)

    height = HEAD_INCHES + ROW_INCHES * len(shown) + FOOT_INCHES
    with charts.drawing(height) as figure:
        # Labels are plain text, since ticks take several times as long to draw. One unit down is one row.
        axes = figure.add_axes((0.03, 0, 0.94, 1))
        axes.set_axis_off()
        axes.set(xlim=(0, 1), ylim=(len(shown) + FOOT_INCHES / ROW_INCHES, -HEAD_INCHES / ROW_INCHES))
        axes.text(0, -0.75, "Share of the field", weight="bold", size=12)
        axes.text(RATES_START, -0.75, "Wins against the field", weight="bold", size=12)
        axes.text(RATES_START, -0.3, "with the likely range", size=10)
        for rate in (low, 0.5, high):
            axes.text(across(rate), len(shown) + 0.4, percent(rate), ha="center", size=10, color=charts.GREY)
        for row, (archetype, (least, most)) in enumerate(zip(shown, ranges, strict=True)):
            is_best, rate = archetype.name == result.best, archetype.against_field or 0.5
            colour, weight = (charts.BLUE, "bold") if is_best else (charts.GREY, "normal")
            bar = BARS_END * archetype.share / shown[0].share
            axes.text(0, row + 0.4, charts.label(archetype.name, 52), weight=weight)
            axes.broken_barh([(0, bar)], (row + 0.54, 0.32), color=colour)
            axes.text(bar, row + 0.72, f" {percent(archetype.share)}", va="center", size=10)
            axes.plot([across(0.5)] * 2, [row + 0.48, row + 0.94], color=charts.INK, linewidth=0.7)
            axes.plot([across(least), across(most)], [row + 0.7] * 2, color=colour, linewidth=2.5)
            axes.plot(across(rate), row + 0.7, "o", color=colour if is_best else charts.INK, markersize=7)
            axes.text(1, row + 0.72, percent(rate), ha="right", va="center", weight=weight)
        figures = "; ".join(f"{each.name}, {percent(each.share)}, wins {rate_text(each)}" for each in shown)
        return charts.finish(figure, "metagame.png", f"Share of the field and win rate against it: {figures}.")


@only_if_wanted
def heat_map(result: MetaResult) -> Chart:
    """Draw the estimated matchups of the large archetypes, with the number of matches behind each."""
    names = [each.name for each in leading(result, MAP_DECKS)]
    chances = np.array([[result.grid[mine][theirs] for theirs in names] for mine in names])
    labels = [textwrap.fill(charts.label(name, 60), NAME_COLUMNS, max_lines=3, placeholder="…") for name in names]
    margin = charts.WIDTH_INCHES - 0.08 - CELL_INCHES * MAP_DECKS
    height = HEAD_INCHES + margin + CELL_INCHES * len(names)
    with charts.drawing(height) as figure:
        axes = figure.add_axes((0, 0, 1, 1))  # One unit is one cell.
        axes.set_axis_off()
        colours = charts.losing_to_winning()
        axes.pcolormesh(chances, cmap=colours, vmin=0.5 - FULL_COLOUR, vmax=0.5 + FULL_COLOUR, ec=charts.PAPER, lw=0.5)
        axes.set_xlim(-margin / CELL_INCHES, (charts.WIDTH_INCHES - margin) / CELL_INCHES)
        axes.set_ylim(len(names) + 0.15, 0.15 + len(names) - height / CELL_INCHES)
        for at, label in enumerate(labels):
            axes.text(-0.12, at + 0.5, label, ha="right", va="center", size=10, linespacing=0.95)
            axes.text(
                at + 0.5, -0.12, label, ha="center", va="bottom", ma="left", rotation=90, size=10, linespacing=0.95
            )
        for (row, column), chance in np.ndenumerate(chances):
            if row == column:
                continue
            matches = sum(result.records[names[row]][names[column]])
            ink = charts.PAPER if chance > 0.5 + 0.7 * FULL_COLOUR else charts.INK
            axes.text(column + 0.5, row + 0.5, f"{100 * chance:.0f}", ha="center", color=ink, weight="bold")
            axes.text(column + 0.5, row + 0.85, f"{matches:,}", ha="center", color=ink, size=8.5)
        title = "How often the row's deck wins, in %"
        figure.text(0.03, 1 - 0.27 / height, title, size=12, weight="bold")
        figure.text(0.03, 1 - 0.5 / height, "The small number is the matches behind it", size=10)
        alt = f"{title}, for {', '.join(names)}. The figures are in each archetype's page and in grid.csv."
        return charts.finish(figure, "matchups.png", alt)
