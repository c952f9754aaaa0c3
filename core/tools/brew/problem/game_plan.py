"""What a deck is trying to do: its engines, its key cards, and how it wins."""

from dataclasses import dataclass

from core.cards.pool import Pool
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import Theme


@dataclass(frozen=True)
class GamePlan:
    """A plan holds what the reply says about a deck's strategy."""

    pool: Pool
    engines: list[Theme]  # The most important first.
    how_it_wins: str  # One sentence, or empty if the commander suggests nothing.
    key_cards: list[int]  # Positions in the pool, the most important first. A deck may hold only some.

    @property
    def engine_names(self) -> list[str]:
        """Names the engines as players do."""
        return [engine.name for engine in self.engines]

    def engine_of(self, position: int) -> Theme | None:
        """Return the first engine that the card is a part of, if any."""
        cards = built_in_reader(self.pool).cards
        return next((engine for engine in self.engines if position in cards(engine.cards)), None)

    def reason(self, position: int) -> str | None:
        """Say what the card does for the plan, if anything."""
        engine = self.engine_of(position)
        return f"{engine.name} theme" if engine else None
