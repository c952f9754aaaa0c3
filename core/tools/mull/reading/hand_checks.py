"""This checks that a hand could have been dealt from its deck, and works out how many mulligans came before it."""

from collections import Counter

from core.errors import InputError
from core.reporting.wording import plural
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.hand import Hand, HandCard, count_lands
from core.tools.mull.game.rules import GameRules, MulliganStage


def stage_after(mulligans: int, rules: GameRules) -> MulliganStage:
    """Return the stage that so many mulligans lead to, and refuse a number that leaves no cards."""
    if mulligans >= len(rules.stages):
        raise InputError(f"After {mulligans} mulligans no cards are left. The most is {len(rules.stages) - 1}.")
    return rules.stages[mulligans]


def mulligans_taken(hand_size: int, stated: int, rules: GameRules) -> int:
    """Return the mulligans that a hand of this size follows. If the player stated some, the size must agree."""
    stage = stage_after(stated, rules)
    if hand_size in (stage.dealt, stage.kept):
        return stated
    if not stated:
        return [each.kept for each in rules.stages].index(hand_size)
    sizes = f"{stage.dealt} cards, or {stage.kept} after bottoming" if stage.bottomed else plural(stage.dealt, "card")
    reminder = " The free mulligan counts as one." if rules.is_commander else ""
    raise InputError(f"After {plural(stated, 'mulligan')} a hand has {sizes}, and this one has {hand_size}.{reminder}")


def check_hand_fits_deck(hand: Hand, deck: PlayerDeck, goal: Goal) -> None:
    """Refuse a hand that holds more of anything than the deck does."""
    lands = count_lands(hand)
    for noun, in_hand, in_deck in (("land", lands, deck.lands), ("spell", len(hand) - lands, deck.spells)):
        if in_hand > in_deck:
            raise InputError(f"The hand has {plural(in_hand, noun)}, but the whole deck has only {in_deck}.")
    if deck.has_list:
        _check_copies(hand, deck)
        if isinstance(goal, ChanceGoal):
            _check_cards_outside_goal(hand, deck, goal)


def _check_copies(hand: Hand, deck: PlayerDeck) -> None:
    """Give each card in hand a card of the list, starting with those that are described most precisely."""
    unused = list(deck.cards)
    for held, copies in Counter(sorted(hand, key=lambda held: held.known_by)).items():
        candidates = [card for card in unused if held.could_be(card)]
        if len(candidates) < copies:
            raise InputError(_too_many_copies(held, copies, len(candidates), deck))
        for card in candidates[:copies]:
            unused.remove(card)


def _too_many_copies(held: HandCard, in_hand: int, in_list: int, deck: PlayerDeck) -> str:
    if held.card in deck.commanders:
        return f"{held.label} is the commander, which is never dealt. Leave it out of the hand."
    if held.is_named:
        return f"The hand has {in_hand} {held.label}, but the list has only {in_list}."
    if held.card is None:
        return f"The hand has {plural(in_hand, held.label)}, but the list has {in_list or 'none'} to fit."
    return f"The hand has {plural(in_hand, 'spell')} costing {held.label}, but the list has {in_list or 'none'} to fit."


def _check_cards_outside_goal(hand: Hand, deck: PlayerDeck, goal: ChanceGoal) -> None:
    """Refuse unnamed cards, which are taken not to be the goal's, if the list has too few such cards."""
    for is_land in (True, False):
        others = goal.group_of(is_land)
        in_hand = sum(goal.group_in_hand(held) == others for held in hand)
        in_list = sum(goal.group_of(card.plays_as_land, card.name) == others for card in deck.cards)
        if in_hand > in_list:
            raise InputError("Some of these cards must be the goal's. Name each of those in the hand.")
