"""This module finds the cards whose effects are not played, and says whether they could turn a verdict."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from core.cards.card import Card
from core.context import Context
from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.kinds import is_of_kind
from core.tools.mull.effects.script import read_card
from core.tools.mull.game.deck import ANY_COLOUR_LAND, PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.hand import Hand, count_lands, named_cards
from core.tools.mull.game.mana import on_time_turn
from core.tools.mull.game.rules import GameRules
from core.tools.mull.mulligan_value import Judgement

# An effect that is not played may be worth so much to a hand, as a share of one mana or of FULL_STAKE_IN_CHANCE.
STAKES = {
    r"could mulligan": 5.0,
    r"search your library": 2.0,
    r"\badds?\b|less to cast|rather than pay|without paying|treasure|additional land|onto the battlefield|untap": 1.0,
}
STAKE_OF_ANYTHING_ELSE = 0.5
STAKE_WITHOUT_TEXT = 1.0
STAKE_WITHOUT_LIST = 3.0
FULL_STAKE_IN_CHANCE = 0.2
MOST_AT_STAKE = 5.0
SHARE_FOR_A_COMMANDER = 0.25  # A new hand has it too.
TYPICAL_MANA = 3

USABLE_AT_ANY_COST = re.compile(r"less to cast|rather than pay|opening hand|could mulligan")
BEFORE_THE_GAME = "could mulligan"
MADE_UP_NAME = re.compile(r"\d+-mana spell|[\dA-Z/()]+")
TAGS_THAT_MATTER = ("draw", "ramp", "tutor", "cost-reducer")  # They stand in for the text of a card that has none.
NONBASIC_LAND = Card("land", "Land")
MOST_NAMED_FROM_THE_DECK = 5


class Unread(NamedTuple):
    cards: list[Card]
    could_turn_verdict: bool
    for_want_of_a_list: bool = False


def unread_cards(
    hand: Hand, deck: PlayerDeck, goal: Goal, rules: GameRules, judgement: Judgement, context: Context
) -> Unread:
    """Weigh the hand's unplayed cards, which favour keeping, against the deck's, which favour a new hand."""
    if not deck.has_list or (isinstance(goal, ChanceGoal) and not goal.names_cards):
        return Unread([], False)  # Only the numbers of lands and spells count.
    last_turn, unit, counted = rules.curve_turns, 1.0, set()
    if isinstance(goal, ChanceGoal):
        last_turn, unit = goal.turn, FULL_STAKE_IN_CHANCE
        counted = {name for requirement in goal.requirements for name in requirement.names}

    def stakes(cards: Iterable[Card], mana: int) -> dict[Card, float]:
        copies = Counter(card for card in cards if card.name not in counted)
        at_stake = {
            card: n * unit * _stake(card, min(mana, last_turn), last_turn, context) for card, n in copies.items()
        }
        return {card: stake for card, stake in at_stake.items() if stake}

    mana = count_lands(hand) + 1 if count_lands(hand) else 0
    in_hand = stakes(named_cards(hand), mana)
    commanders = stakes(deck.commanders, mana)
    for_keeping = min(sum(in_hand.values()), MOST_AT_STAKE * unit)
    if not judgement.should_keep and deck.is_made_up:
        usable = [card for card in dict.fromkeys(named_cards(hand)) if on_time_turn(card) <= mana]
        unplayed = [card for card in usable if _depends_on_the_list(card)]
        if unplayed and judgement.gap < STAKE_WITHOUT_LIST + for_keeping:
            return Unread(list(dict.fromkeys([*unplayed, *in_hand])), True, for_want_of_a_list=True)
    if not judgement.should_keep:
        for_keeping += SHARE_FOR_A_COMMANDER * sum(commanders.values())
        return Unread([*in_hand, *commanders], judgement.gap < for_keeping)
    in_deck = stakes(deck.cards, TYPICAL_MANA)
    in_a_new_hand = min(sum(in_deck.values()) * (len(hand) - 1) / deck.size, MOST_AT_STAKE * unit)
    if judgement.gap < (in_a_new_hand - for_keeping) / 2:
        return Unread(sorted(in_deck, key=lambda card: -in_deck[card])[:MOST_NAMED_FROM_THE_DECK], True)
    return Unread([*in_hand, *commanders], False)


def _stake(card: Card, mana: int, last_turn: int, context: Context) -> float:
    """Return what the card's unplayed effects may be worth, if so much mana could bring them about in time."""
    unread = " ".join(read_card(card).unread)
    if not last_turn and BEFORE_THE_GAME not in unread:
        return 0
    is_unknown = card.type_line == "Spell"  # Its cost is a guess, and it may even be a land.
    if not (card.is_land or is_unknown or on_time_turn(card) <= mana or USABLE_AT_ANY_COST.search(unread)):
        return 0
    if unread:
        return next((stake for words, stake in STAKES.items() if re.search(words, unread)), STAKE_OF_ANYTHING_ELSE)
    return STAKE_WITHOUT_TEXT * (not card.text and _may_have_effects(card, context))


def _depends_on_the_list(card: Card) -> bool:
    """Return whether the card finds or brings back something that a made-up list does not hold."""
    script = read_card(card)
    for effect in (effect for play in script.plays for effect in play.effects):
        if isinstance(effect, does.Search):
            finds_only_basics = is_of_kind(ANY_COLOUR_LAND, effect.kind) and not is_of_kind(NONBASIC_LAND, effect.kind)
            if not finds_only_basics:
                return True
        elif isinstance(effect, does.Cascade | does.Reanimate):
            return True
    return bool(script.dredge)


def _may_have_effects(card: Card, context: Context) -> bool:
    """Return whether a card with no text is unknown to the pool, or has tags that say that it does more."""
    if card.type_line == "Spell":
        return not MADE_UP_NAME.fullmatch(card.name)
    if card.mana:
        return False
    place = context.cards.position.get(card.name)
    return any(place in context.cards.tagged(tag) for tag in TAGS_THAT_MATTER)
