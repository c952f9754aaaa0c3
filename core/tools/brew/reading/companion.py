"""Check that a card may be these commanders' companion, and find the cards that its condition rules out."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.cards.card import Card, Legality
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.errors import InputError
from core.formats.commanders import identity_of
from core.formats.companions import companions
from core.formats.format_rules import FormatRules
from core.reporting.wording import listed
from core.tools.brew.rules.parser import built_in_reader


@dataclass(frozen=True)
class DeckCompanion:
    card: Card
    condition: str  # In a player's words.
    barred: CardSet


def read_companion(card: Card, commanders: Sequence[Card], pool: Pool, rules: FormatRules) -> DeckCompanion:
    """Return the companion with its condition. Where that can be met in several ways, the commanders choose."""
    companion, names = companions()[card.name], listed(each.name for each in commanders)
    if card.name in {each.name for each in commanders}:
        raise InputError(f"{card.name} cannot be both the commander and the companion.")
    if card.name in rules.banned_companions or not companion.allows or rules.legality(card) is not Legality.legal:
        raise InputError(
            f"{card.name} cannot be a companion in {rules.title}. To play it, add the rule: add {card.name}"
        )
    if not set(card.identity) <= set(identity_of(commanders)):
        raise InputError(f"{card.name} is outside the colour identity of {names}, so it cannot be the companion.")
    for query in companion.allows:
        allowed = built_in_reader(pool).cards(query)
        if all(pool.position[each.name] in allowed for each in commanders):
            return DeckCompanion(card, companion.condition, card_index(pool).everything - allowed)
    raise InputError(f"{card.name} asks for {companion.condition}, commanders included, which rules out {names}.")
