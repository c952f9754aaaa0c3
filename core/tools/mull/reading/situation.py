"""This module reads all that /mull is told about one hand, and notes what had to be assumed."""

from typing import NamedTuple

from msgspec.structs import replace

from core.context import Context
from core.errors import InputError
from core.reporting.result import Doubt
from core.reporting.wording import plural
from core.requests import Format, MullRequest
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.hand import Hand, HandCard, named_cards
from core.tools.mull.game.rules import FULL_HAND, GameRules
from core.tools.mull.reading.boarding import boarded_for
from core.tools.mull.reading.card_kinds import settle_kinds
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.hand_checks import mulligans_taken, stage_after
from core.tools.mull.reading.typed_deck import TYPICAL_DECKS, format_of_cards, read_deck
from core.tools.mull.reading.typed_goal import read_goal
from core.tools.mull.reading.typed_hand import read_hand, refuse_screenshot

SMALLEST_LIKELY_HAND = 5  # With no mulligans stated, fewer cards are more likely an unfinished hand.


class Situation(NamedTuple):
    deck: PlayerDeck
    rules: GameRules
    goal: Goal
    hand: Hand
    mulligans: int


def read_situation(request: MullRequest, context: Context) -> Situation:
    """Return the request's deck, rules, goal and hand, and how many mulligans came before that hand."""
    if request.deck:
        refuse_screenshot(request.deck.name)
    if request.deck or request.format:
        deck = read_deck(request, context)
        hand = _read_hand(request, deck, context)
    else:
        hand = _read_hand(request, TYPICAL_DECKS[Format.limited], context)
        deck = _deck_that_suits(hand, request, context)
    rules = GameRules.of(deck.format, request.rule, request.seat)
    goal = read_goal(request.goal, deck, CardNames(deck, context))
    requirements = goal.requirements if isinstance(goal, ChanceGoal) else ()
    wanted = {name for each in requirements for name in each.names}
    deck = boarded_for(hand, deck, wanted, context.notes)
    hand = settle_kinds(hand, deck, context.notes)
    mulligans = mulligans_taken(len(hand), request.mulligans, rules)
    if mulligans != request.mulligans:
        _note_short_hand(len(hand), mulligans, context.notes)
    return Situation(deck, rules, goal, hand, mulligans)


def dealt_hand(names: tuple[str, ...], deck: PlayerDeck) -> list[HandCard]:
    """Return the cards of a hand that practice dealt."""
    by_name = {card.name: card for card in deck.cards}
    if not 1 <= len(names) <= FULL_HAND or not by_name.keys() >= set(names):
        raise InputError("That hand is no longer one of this deck's. Run the command again.")
    return [HandCard.of(by_name[name]) for name in names]


def _read_hand(request: MullRequest, deck: PlayerDeck, context: Context) -> Hand:
    if request.practice:
        return dealt_hand(request.practice.dealt, deck)
    stage = stage_after(request.mulligans, GameRules.of(deck.format, request.rule, request.seat))
    return read_hand(request.hand, stage, CardNames(deck, context, with_sideboard=True))


def _deck_that_suits(hand: Hand, request: MullRequest, context: Context) -> PlayerDeck:
    """Return the typical deck of Limited, or of the format that the hand's cards plainly come from."""
    format = format_of_cards(named_cards(hand))
    if format:
        context.notes.append(f"These cards look like {format.title()}. If they are not, give the format.")
    return read_deck(replace(request, format=format), context)


def _note_short_hand(size: int, mulligans: int, notes: list[str]) -> None:
    note = f"A hand of {plural(size, 'card')} was taken to follow {plural(mulligans, 'mulligan')}."
    if size >= SMALLEST_LIKELY_HAND:
        notes.append(note)
    else:
        rest = plural(FULL_HAND - size, "spell")
        notes.insert(0, Doubt(f"{note} If you hold seven, add the rest by name, or as a count such as '{rest}'."))
