"""Read how each format with a commander departs from Commander, and score its cards."""

from collections.abc import Sequence
from functools import cache

import msgspec
import numpy as np
from msgspec import Struct

from core.cards.card import Card
from core.cards.pool import Pool, kept
from core.cards.search.card_set import CardSet
from core.context import Context
from core.formats.arena import original_name
from core.formats.format_rules import COMMANDER, FormatRules
from core.tools.brew.problem.likely_deck import LIKELY_SPELLS
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import TOP_SCORE
from core.tools.brew.rules.theme_definitions import Theme, data_text
from core.tools.brew.scores.predict import card_scores
from core.tools.brew.scores.sources import Mix, mix_for
from core.tools.brew.solver.program import Flags, Reals

MOST_LIFT = 1000.0
HALVINGS = 16


class FormatProfile(Struct, frozen=True, forbid_unknown_fields=True):
    sources: dict[str, float] = {}  # Shares of the scores. Left out, the bracket decides.
    fills_deck: bool = False  # Its cards are few of those that the sources' decks choose from.
    two_players: bool = False
    mull: dict[str, str] = {}  # The options under which /mull plays by its rules, if the deck's size does not tell.
    extra_lands: int = 0
    ranges: list[str] = []  # Each replaces the usual one on the same cards.
    guards: list[str] = []


class ProfilesFile(Struct, forbid_unknown_fields=True):
    one_on_one: list[str]
    formats: dict[str, FormatProfile]


@cache
def profiles_file() -> ProfilesFile:
    return msgspec.toml.decode(data_text("formats.toml"), type=ProfilesFile)


def profile_of(rules: FormatRules) -> FormatProfile:
    return profiles_file().formats[rules.name]


def spells_in(rules: FormatRules) -> int:
    """Return about how many spells a deck holds."""
    return round(LIKELY_SPELLS * rules.deck_size / COMMANDER.deck_size)


def score_mix(rules: FormatRules, bracket: int | None) -> Mix:
    """Return how much each source of scores counts."""
    return profile_of(rules).sources or mix_for(bracket)


def format_scores(
    context: Context,
    rules: FormatRules,
    commanders: Sequence[Card],
    playable: CardSet,
    theme: Theme | None = None,
    bracket: int | None = None,
) -> Reals:
    """Score the playable cards. One that Arena rebalanced scores as the printed card, which the sources know."""
    pool = context.cards
    printed = {at: original for at, original in _originals(pool).items() if at in playable}
    known = [pool.cards[at] if (at := _originals(pool).get(pool.position[c.name])) else c for c in commanders]
    scores = card_scores(context, known, theme, score_mix(rules, bracket), playable | CardSet.of(printed.values()))
    scores[list(printed)] = scores[list(printed.values())]
    scores *= playable.flags(len(scores))
    if profile_of(rules).fills_deck:
        is_spell = built_in_reader(pool).cards("is:spell").flags(len(scores))
        scores = _lifted_to_fill(scores, is_spell, spells_in(rules))
    return scores


@kept
def _originals(pool: Pool) -> dict[int, int]:
    """Return the position of the printed card, by that of its rebalanced version."""
    pairs = ((at, pool.position.get(original_name(card.name), at)) for at, card in enumerate(pool.cards))
    return {at: original for at, original in pairs if original != at}


def _lifted_to_fill(scores: Reals, is_spell: Flags, count: float) -> Reals:
    """Multiply every card's odds alike, until a deck that played each that often would hold `count` spells.

    Where the usual staples are not legal, the cards that are left are played that much more.
    """

    def lifted(times: float) -> Reals:
        return times * scores / (1 + (times - 1) * scores / TOP_SCORE)

    low, high = 1.0, MOST_LIFT
    for _ in range(HALVINGS):
        middle = float(np.sqrt(low * high))
        low, high = (middle, high) if lifted(middle)[is_spell].sum() < count * TOP_SCORE else (low, middle)
    return lifted(low)
