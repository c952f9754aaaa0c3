"""These are the kinds of statement in the rule language, once their queries have become sets of cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Flag, auto

from core.cards.search.card_set import CardCounts, CardSet
from core.formats.brackets import Allowance
from core.formats.format_rules import FORMAT_RULES

LARGEST_DECK = max(rules.deck_size for rules in FORMAT_RULES.values())  # As an upper bound, it means any number.
DEFAULT_COST = 10
TOP_SCORE = 100


class Boards(Flag):
    main = auto()
    side = auto()
    both = main | side


@dataclass(frozen=True, kw_only=True)
class Range:
    """A Range asks for `least` to `most` of these cards, and may give way at a cost.

    Includes, excludes and needs are ranges too.
    """

    text: str  # As typed.
    body: str  # The text without its cost or must.
    query: str
    cards: CardSet
    least: int = 0
    most: int = LARGEST_DECK
    cost: int | None = DEFAULT_COST  # None is a must.
    when: CardSet | None = None  # For a need: it binds only a deck that holds one of these.
    named: int | None = None  # The position of the one card that an include or an exclude names.
    # Set for a cap on wildcards, which counts no owned copy: those that it takes whichever cards are chosen.
    spent: int | None = None
    allowance: Allowance | None = None  # Set if the rule comes from a bracket.
    subject: str = ""  # A player's words for the cards, where the rule came with some.
    before: int | None = None  # For one that was a nudge: the count from which it moved.
    boards: Boards = Boards.main  # Where the cards are counted. One of `when` binds the deck from either board.

    def missed_by(self, deck: CardCounts) -> int:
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


@dataclass(frozen=True, kw_only=True)
class Nudge:
    """The deck holds more of these cards, or fewer, than it otherwise would. It becomes a range once that is known."""

    text: str
    query: str
    cards: CardSet
    more: bool
    by: int | None  # In cards. None leaves it to the usual step.
    cost: int | None
    subject: str = ""


@dataclass(frozen=True, kw_only=True)
class ComboRule:
    """The deck has a combo, or has none."""

    text: str
    wanted: bool
    cost: int | None


@dataclass(frozen=True, kw_only=True)
class WildcardCap:
    """Crafting the deck takes at most this many wildcards. It becomes a range once the collection is known."""

    text: str
    subject: str  # As in "rare or mythic wildcards".
    rarities: tuple[str, ...]
    most: int
    cost: int | None


Rule = Range | ScoreEdit | BudgetCost | Nudge | ComboRule | WildcardCap


def included_cards(rules: Iterable[Rule]) -> CardSet:
    """Return the cards that these rules ask for by name."""
    ranges = (rule for rule in rules if isinstance(rule, Range))
    return CardSet.of(rule.named for rule in ranges if rule.named is not None and rule.least)


def bounds_text(least: int, most: int) -> str:
    """Write bounds as a rule does: 3, 3+ or 0-3."""
    return f"{least}+" if most >= LARGEST_DECK else str(least) if least == most else f"{least}-{most}"
