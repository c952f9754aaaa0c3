"""Put together what is known of a commander's deck from its text and from the playbook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, zip_longest
from typing import TypeVar

from core.cards.card import Card
from core.cards.pool import Pool, per_pool
from core.tools.brew.rules.theme_definitions import Theme, find_theme
from core.tools.brew.strategy.detect_engines import SURE, EngineSigns, read_engines
from core.tools.brew.strategy.playbook import playbook_entries

RECENT = 64
T = TypeVar("T")


@dataclass(frozen=True)
class Strategy:
    """These are the hints that the scores start from. Without a playbook entry there are only the readings."""

    readings: Sequence[EngineSigns] = ()  # From the commanders' text.
    engines: Sequence[Theme] = ()  # From the playbook, the most important first.
    key_cards: Sequence[int] = ()  # Positions in the pool.
    plan: str = ""

    def is_built_on(self, theme: Theme) -> bool:
        """Tell whether the deck would be full of a theme anyway."""
        if self.engines:
            return theme == self.engines[0]
        return any(reading.engine == theme and reading.signs >= SURE for reading in self.readings)


def strategy_of(pool: Pool, commanders: Sequence[Card]) -> Strategy:
    """Return the strategy of a commander or a pair."""
    return _recent_strategies(pool)(tuple(commanders))


@per_pool
def _recent_strategies(pool: Pool) -> Callable[[tuple[Card, ...]], Strategy]:
    return lru_cache(RECENT)(lambda commanders: strategies_of(pool, [commanders])[0])


def strategies_of(pool: Pool, command_zones: Sequence[Sequence[Card]]) -> list[Strategy]:
    """Return the strategies of many commanders or pairs, which is far quicker than asking for each."""
    readings = read_engines(pool, [card for commanders in command_zones for card in commanders])
    strategies = []
    for commanders in command_zones:
        by_signs = sorted((each for card in commanders for each in readings[card.name]), key=lambda each: each.signs)
        surest = {reading.engine: reading for reading in by_signs}
        strategies.append(replace(playbook_strategy(pool, commanders), readings=list(surest.values())))
    return strategies


def playbook_strategy(pool: Pool, commanders: Sequence[Card]) -> Strategy:
    """Return what the playbook says of these commanders, without whatever this pool lacks."""
    entries = playbook_entries(commanders)
    engines = (find_theme(pool, name) for name in _in_turn([entry.engines for entry in entries]))
    cards = map(pool.find, _in_turn([entry.cards for entry in entries]))
    return Strategy(
        engines=list(dict.fromkeys(engine for engine in engines if engine)),
        key_cards=list(dict.fromkeys(pool.position[card.name] for card in cards if card and card not in commanders)),
        plan=entries[0].plan if entries else "",
    )


def _in_turn(lists: Sequence[Sequence[T]]) -> list[T]:
    """Return the first of each list, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None]
