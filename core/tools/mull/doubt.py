"""Finds the cards whose effects are not played, and says whether they could turn a verdict."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.cards.card import Card
from core.context import Context
from core.tools.mull.effects.script import read_card
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.hand import Hand, count_lands
from core.tools.mull.game.mana import on_time_turn
from core.tools.mull.mulligan_value import Judgement

# One card that is not played may be worth so much to a hand, in mana or in the chance of a goal.
MANA_AT_STAKE = 1.0
CHANCE_AT_STAKE = 0.2
MOST_CARDS_AT_STAKE = 3
USABLE_AT_ANY_COST = re.compile(r"less to cast|rather than pay|without paying|opening hand|could mulligan")
MADE_UP_NAME = re.compile(r"\d+-mana spell|[\dA-Z/()]+")
BEFORE_THE_GAME = "could mulligan"
TAGS_THAT_MATTER = ("draw", "ramp", "tutor", "cost-reducer")  # They stand in for the text of a card that has none.
MOST_NAMED_FROM_THE_DECK = 5


class Unread(NamedTuple):
    cards: list[Card]
    could_turn_verdict: bool


def unread_cards(hand: Hand, deck: PlayerDeck, goal: Goal, judgement: Judgement, context: Context) -> Unread:
    """Weigh the hand's unplayed cards, which favour keeping, against the deck's, which favour a new hand."""
    if not deck.has_list or (isinstance(goal, ChanceGoal) and not goal.names_cards):
        return Unread([], False)  # Only the numbers of lands and spells count.
    last_turn = goal.turn if isinstance(goal, ChanceGoal) else 6 if deck.commanders else 4
    named = [held.card for held in hand if held.card and held.is_named]
    mana = min(last_turn, count_lands(hand) + 1) if count_lands(hand) else 0
    in_hand = [card for card in (*named, *deck.commanders) if _might_matter(card, mana, last_turn, context)]
    in_deck = Counter(
        {card: n for card, n in Counter(deck.cards).items() if _might_matter(card, 3, last_turn, context)}
    )

    at_stake = CHANCE_AT_STAKE if isinstance(goal, ChanceGoal) else MANA_AT_STAKE
    dealt_only = [card for card in in_hand if card not in deck.commanders]
    in_a_new_hand = in_deck.total() * (len(hand) - 1) / deck.size
    if not judgement.should_keep:
        favours_keeping = min(len(dealt_only) + (len(in_hand) - len(dealt_only)) / 4, MOST_CARDS_AT_STAKE)
        return Unread(_distinct(in_hand), judgement.gap < at_stake * favours_keeping)
    if judgement.gap < at_stake * (min(in_a_new_hand, MOST_CARDS_AT_STAKE) - len(dealt_only)) / 2:
        return Unread([card for card, _ in in_deck.most_common(MOST_NAMED_FROM_THE_DECK)], True)
    return Unread(_distinct(in_hand), False)


def _distinct(cards: Sequence[Card]) -> list[Card]:
    return list(dict.fromkeys(cards))


def _might_matter(card: Card, mana: int, last_turn: int, context: Context) -> bool:
    """Return whether the card has an effect that is not played, and that so much mana could bring about in time."""
    unread = " ".join(read_card(card).unread)
    if not last_turn:
        return BEFORE_THE_GAME in unread
    is_affordable = card.is_land or on_time_turn(card) <= mana
    if card.text:
        return bool(unread) and (is_affordable or bool(USABLE_AT_ANY_COST.search(unread)))
    if card.type_line == "Spell":
        return not MADE_UP_NAME.fullmatch(card.name)  # Any other is a name that the pool lacks.
    if not is_affordable or card.mana:
        return False
    pool = context.cards
    place = pool.position.get(card.name)
    return any(place in pool.tagged(tag) for tag in TAGS_THAT_MATTER)
