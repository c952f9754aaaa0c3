"""This module words the notes under an answer, which say what was assumed for it."""

from core.reporting.result import Doubt
from core.reporting.wording import listed
from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.hand import known_cards
from core.tools.mull.results import HandWorkings
from core.tools.mull.unread_cards import Unread

UNREAD_CARDS_NAMED = 4


def hand_notes(workings: HandWorkings, mulligans: int, is_counted: bool) -> list[str]:
    """Return the notes on a verdict. `is_counted` says that it was worked out exactly."""
    hand, goal, has_list = workings.hand, workings.goal, workings.deck.has_list
    notes = []
    if isinstance(goal, ChanceGoal) and goal.names_cards and is_counted and not all(held.is_named for held in hand):
        notes.append("Cards that you did not name were taken not to be the goal's.")
    if known_cards(hand) and not has_list:
        notes.append("With no list, every land you draw is taken to make the colours you need.")
    if workings.rules.stages[mulligans].scry:
        notes.append("The scry counts towards the goal, but not in the odds of land drops or of casting a card.")
    return notes


def unread_notes(unread: Unread) -> list[str]:
    """Name the cards that were not played in full, if they could turn the verdict."""
    if not unread.could_turn_verdict:
        return []
    names = listed((card.front_name for card in unread.cards), most=UNREAD_CARDS_NAMED)
    if unread.for_want_of_a_list:
        return [Doubt(f"What {names} can do depends on your list, and could turn the verdict. Give the deck too.")]
    return [Doubt(f"This leaves out some of what {names} can do, which could turn the verdict.")]


def guide_notes(goal: Goal, is_sampled: bool) -> list[str]:
    """Return the notes on a deck's tables."""
    notes = []
    if isinstance(goal, ChanceGoal) and goal.names_cards and not isinstance(goal, PlanGoal):
        notes.append("The table averages over hands with and without the goal's cards. For one hand, ask /mull.")
    if is_sampled and not isinstance(goal, ChanceGoal):
        notes.append("Scores with other land counts are estimated from the list's curve, without colours.")
    return notes
