"""What a line of the rule language means, once its queries have become sets of cards."""

from dataclasses import dataclass

from core.brew.language.card_set import CardSet, Deck

DECK_CARDS = 100
USUAL_COST = 10
TOP_SCORE = 100


@dataclass(frozen=True, kw_only=True)
class Range:
    """The deck holds from `least` to `most` of these cards. Includes, excludes and needs are ranges too."""

    text: str  # As typed.
    body: str  # The text without its cost or must.
    query: str
    cards: CardSet
    least: int = 0
    most: int = DECK_CARDS
    cost: int | None = USUAL_COST  # None is a must.
    when: CardSet | None = None  # For a need: it binds only a deck that holds one of these.
    named: int | None = None  # The position of the one card that an include or an exclude names.

    def missed_by(self, deck: Deck) -> int:
        if self.when is not None and not self.when.count_in(deck):
            return 0
        count = self.cards.count_in(deck)
        return max(self.least - count, count - self.most, 0)


@dataclass(frozen=True, kw_only=True)
class ScoreEdit:
    text: str
    cards: CardSet
    times: float  # The new score is the old one times this, plus `plus`.
    plus: float


@dataclass(frozen=True, kw_only=True)
class BudgetCost:
    text: str
    cost: int | None


Rule = Range | ScoreEdit | BudgetCost


def span(least: int, most: int) -> str:
    """Bounds as a rule writes them."""
    return f"{least}+" if most >= DECK_CARDS else str(least) if least == most else f"{least}-{most}"
