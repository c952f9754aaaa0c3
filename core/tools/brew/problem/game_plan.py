"""Settle what a deck is trying to do: its engines, its key cards, and how it wins."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.cards.combos import Combo
from core.cards.pool import Pool
from core.cards.search.card_set import CardSet
from core.tools.brew.problem.defaults import defaults_file
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import Theme, themes
from core.tools.brew.scores.sources import ScoreSource
from core.tools.brew.strategy.detect_engines import SURE, EngineSigns
from core.tools.brew.strategy.strategy import Strategy, strategy_of

MOST_ENGINES = 3
# An engine is borne out if the likely deck holds this share of the cards that it wants, by how it was found.
BORNE_OUT, BORNE_OUT_IF_SURE, BORNE_OUT_IF_IN_PLAYBOOK = 0.55, 0.35, 0.2
BORNE_OUT_WITHOUT_A_SIGN = 0.8
LEAST_NEW_CARDS = 4  # A further engine must explain this many likely cards that no earlier one does.
COMBO_TALK = re.compile(r"infinite|endless|without end|combo|\bloop|Oracle", re.IGNORECASE)


@dataclass(frozen=True)
class GamePlan:
    """A plan holds what the reply says about a deck's strategy."""

    pool: Pool
    engines: list[Theme]  # The most important first.
    how_it_wins: str  # One sentence, or empty if the commander suggests nothing.
    key_cards: list[int]  # Positions in the pool, the most important first. A deck may hold only some.

    @property
    def engine_names(self) -> list[str]:
        """This names the engines as players do."""
        return [engine.name for engine in self.engines]

    def how_it_wins_with(self, combos: Sequence[Combo]) -> str:
        """Say how a deck with these combos wins. One with none must not be promised a loop."""
        sentences = [self.how_it_wins, *(engine.plan for engine in self.engines)]
        return next((sentence for sentence in sentences if combos or not COMBO_TALK.search(sentence)), "")

    def engine_of(self, position: int) -> Theme | None:
        """Return the first engine that the card is a part of, if any."""
        cards = built_in_reader(self.pool).cards
        return next((engine for engine in self.engines if position in cards(engine.cards)), None)

    def reason(self, position: int) -> str | None:
        """Say what the card does for the plan, if anything."""
        reasons = ["a key card"] if position in self.key_cards else []
        if engine := self.engine_of(position):
            reasons.append(engine.reason)
        return "; ".join(reasons) or None


def game_plan(asked: Specification, likely: CardSet, source: ScoreSource | None) -> GamePlan:
    """Return the plan for a deck of about the likely cards. `source` is set if its decks are not casual ones."""
    pool, theme = asked.pool, asked.asked_theme
    if asked.request.theme and theme is None:
        return GamePlan(pool, [], "", [])
    strategy = strategy_of(pool, asked.commanders)
    engines = _engines(pool, strategy, likely, source)
    if theme and theme not in engines[:1]:
        engines = [theme, *(engine for engine in engines if engine != theme)][:MOST_ENGINES]
        sentence = theme.plan
    elif source and not (strategy.engines and strategy.engines[0] in engines):
        sentence = source.plan
    else:
        sentence = strategy.plan or (engines[0].plan if engines else "")
    return GamePlan(pool, engines, sentence, list(strategy.key_cards))


def _engines(pool: Pool, strategy: Strategy, likely: CardSet, source: ScoreSource | None) -> list[Theme]:
    """Return the playbook's engines, then those read off the commander, as far as the likely cards bear them out."""
    cards = built_in_reader(pool).cards

    def support(engine: Theme) -> float:
        return len(cards(engine.cards) & likely) / engine.least

    engines: list[Theme] = []
    listed = [each for each in strategy.engines if support(each) >= (BORNE_OUT if source else BORNE_OUT_IF_IN_PLAYBOOK)]
    readings = [
        reading
        for reading in strategy.readings
        if support(reading.engine) >= (BORNE_OUT_IF_SURE if reading.signs >= SURE and not source else BORNE_OUT)
    ]
    if not (listed or readings or source):
        broad = (themes()[name] for name in defaults_file().broad_engines)
        readings = [EngineSigns(engine, 1) for engine in broad if support(engine) >= BORNE_OUT_WITHOUT_A_SIGN]
    for engine in (*listed, *_most_telling_first(pool, readings, likely)):
        unexplained = cards(engine.cards) & likely
        for earlier in engines:
            unexplained -= cards(earlier.cards)
        if not engines or len(unexplained) >= LEAST_NEW_CARDS:
            engines.append(engine)
    return engines[:MOST_ENGINES]


def _most_telling_first(pool: Pool, readings: Sequence[EngineSigns], likely: CardSet) -> list[Theme]:
    """Order engines by how unlikely it is that a deck would hold so many of their cards by chance."""

    def surprise(reading: EngineSigns) -> float:
        cards = built_in_reader(pool).cards(reading.engine.cards)
        held, by_chance = len(cards & likely), len(likely) * len(cards) / len(pool.cards)
        return held * math.log(held / by_chance) * math.sqrt(reading.signs)

    return [reading.engine for reading in sorted(readings, key=surprise, reverse=True)]
