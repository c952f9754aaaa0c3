"""Report the names that the pool lacks. Any may be a new card, so it gets a suggestion and never a correction."""

from collections.abc import Iterable, Mapping

from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.reporting.wording import clipped

MOST_SUGGESTIONS = 50  # Each searches the whole pool.


def unknown_names(lists: Iterable[Decklist]) -> list[str]:
    return list(dict.fromkeys(name for decklist in lists for name in decklist.unknown))


def suggestions(names: list[str], pool: Pool) -> dict[str, str]:
    """Return the nearest card's name for each of the first unknown names that has one."""
    return {name: card.name for name in names[:MOST_SUGGESTIONS] if (card := pool.suggest(name))}


def with_suggestion(name: str, suggested: Mapping[str, str]) -> str:
    """Write an unknown name for a reply, as in "Lightnig Bolt (did you mean Lightning Bolt?)"."""
    return clipped(name, 60) + (f" (did you mean {suggested[name]}?)" if name in suggested else "")
