"""This module words an archetype's figures, the same way wherever they appear."""

from core.grids.records import Record
from core.reporting.wording import percent, plural
from core.tools.meta.result import ArchetypeResult, MetaResult


def share_text(archetype: ArchetypeResult) -> str:
    return f"{percent(archetype.share)} ({plural(len(archetype.members), 'list')})"


def range_text(archetype: ArchetypeResult) -> str:
    low, high = archetype.range or (0, 1)
    return f"{100 * low:.0f}–{100 * high:.0f}%"


def rate_text(archetype: ArchetypeResult) -> str:
    """Write its win rate against the field with the likely range, as in "54% (51–57%)"."""
    return f"{percent(archetype.against_field or 0)} ({range_text(archetype)})"


def record_text(archetype: ArchetypeResult) -> str:
    return str(Record(*archetype.record))


def matchup_text(result: MetaResult, mine: str, theirs: str) -> str:
    wins, losses = result.records[mine][theirs]
    return f"{theirs}: {percent(result.grid[mine][theirs])} (went {wins}-{losses})"


def leading(result: MetaResult, count: int) -> list[ArchetypeResult]:
    """Return so many of the largest archetypes, with the best among them however small it is."""
    shown = result.archetypes[:count]
    if result.best and all(each.name != result.best for each in shown):
        shown[-1] = result.archetype(result.best)
    return shown
