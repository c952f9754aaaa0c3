"""Draw a deck's curve, and its lands against its coloured costs."""

from collections import Counter
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from core.cards.card import COLOUR_NAMES, Card
from core.reporting import charts
from core.reporting.report import Chart
from core.tools.brew.model.basic_lands import pips, sources

TOP_OF_CURVE = 7
CURVE_INCHES, ROW_INCHES = 1.9, 0.34


def deck_chart(cards: Sequence[tuple[Card, int]], colours: str) -> Chart:
    curve: Counter[int] = Counter()
    for card, copies in cards:
        if not card.is_land:
            curve[min(int(card.mana_value), TOP_OF_CURVE)] += copies
    costs, lands = pips(cards, colours), sources(cards, colours)
    rows = ROW_INCHES * len(colours)
    height = CURVE_INCHES + rows + 0.55
    with charts.drawing(height) as figure:
        figure.text(0.03, 1 - 0.28 / height, "Spells by mana value", weight="bold", size=12)
        _draw_curve(figure.add_axes((0.03, (rows + 0.55) / height, 0.94, (CURVE_INCHES - 0.4) / height)), curve)
        figure.text(0.03, (rows + 0.2) / height, "Lands that make each colour", weight="bold", size=12)
        _draw_sources(figure.add_axes((0.03, 0.08 / height, 0.94, rows / height)), lands, costs)
        bars = ", ".join(f"{curve[value]} at {value}" for value in sorted(+curve))
        made = ", ".join(f"{count} {COLOUR_NAMES[colour]}" for colour, count in lands.items())
        return charts.finish(figure, "deck.png", f"Spells by mana value: {bars}. Lands by colour: {made}.")


def _draw_curve(axes: Axes, curve: Counter[int]) -> None:
    tallest = max(*curve.values(), 1)
    axes.set_axis_off()
    axes.set(xlim=(0, TOP_OF_CURVE + 1), ylim=(-0.2 * tallest, 1.2 * tallest))
    for value in range(TOP_OF_CURVE + 1):
        axes.add_artist(Rectangle((value + 0.1, 0), 0.8, curve[value], color=charts.BLUE, linewidth=0))
        axes.text(value + 0.5, curve[value] + 0.04 * tallest, str(curve[value] or ""), ha="center")
        label = f"{value}+" if value == TOP_OF_CURVE else str(value)
        axes.text(value + 0.5, -0.17 * tallest, label, ha="center", weight="bold")


def _draw_sources(axes: Axes, lands: dict[str, int], costs: dict[str, float]) -> None:
    longest, symbols = max(*lands.values(), 1), sum(costs.values())
    axes.set_axis_off()
    axes.set(xlim=(-0.5 * longest, 2.1 * longest), ylim=(len(lands), 0))
    for row, (colour, count) in enumerate(lands.items()):
        axes.text(-0.5 * longest, row + 0.68, COLOUR_NAMES[colour].title())
        axes.add_artist(Rectangle((0, row + 0.15), count, 0.7, color=charts.MANA[colour], linewidth=0))
        share = f", for {costs[colour] / symbols:.0%} of costs" if symbols and len(lands) > 1 else ""
        axes.text(count, row + 0.68, f" {count}{share}")
