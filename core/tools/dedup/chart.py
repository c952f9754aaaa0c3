"""The metagame: a bar for each of the largest groups, striped in its colours."""

from collections.abc import Sequence

from core.reporting import charts
from core.reporting.report import Chart
from core.reporting.wording import percent, plural
from core.tools.dedup.answer import Group

BARS = 10
ROW_INCHES = 0.46
BAR_HEIGHT = 0.36


def metagame(groups: Sequence[Group], *, proven: bool) -> Chart:
    shown = groups[:BARS]
    decks = sum(len(group.members) for group in groups)
    rest = groups[BARS:]
    rows = len(shown) + (0.6 if rest else 0)
    height = ROW_INCHES * rows + 0.5
    title = f"Share of {plural(decks, 'list')}" + ("" if proven else ", as grouped so far")
    with charts.drawing(height) as figure:
        # Fixed margins and no ticks: layout and tick labels would take most of the drawing time.
        axes = figure.add_axes((0.03, 0.05 / height, 0.94, ROW_INCHES * rows / height))
        axes.set_axis_off()
        axes.set(xlim=(0, shown[0].share * 1.3), ylim=(rows, 0))
        figure.text(0.03, 1 - 0.3 / height, title, weight="bold", size=13)
        for row, group in enumerate(shown):
            colours = group.colours or "C"
            stripe = group.share / len(colours)
            stripes = [(at * stripe, stripe) for at in range(len(colours))]
            axes.broken_barh(stripes, (row + 0.52, BAR_HEIGHT), color=[charts.MANA[colour] for colour in colours])
            axes.text(0, row + 0.4, charts.label(group.name, 52))
            axes.text(group.share, row + 0.82, f" {percent(group.share)} ({len(group.members):,})")
        if rest:
            others = f"{plural(len(rest), 'smaller group')}: {percent(sum(group.share for group in rest))}"
            axes.text(0, len(shown) + 0.45, others, style="italic")
        shares = "; ".join(f"{group.name} {percent(group.share)}" for group in shown[:5])
        return charts.finish(figure, "metagame.png", f"Bar chart of the largest groups. {title}: {shares}.")
