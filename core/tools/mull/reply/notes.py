"""The notes under an answer, which say what was assumed and what the model cannot see."""

from core.reporting.wording import plural
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.hand import known_cards
from core.tools.mull.results import HandWorkings


def hand_notes(workings: HandWorkings, mulligans: int, stated_mulligans: int) -> list[str]:
    """Return the notes on a verdict."""
    hand, goal, has_list = workings.hand, workings.goal, workings.deck.has_list
    notes = []
    if mulligans != stated_mulligans:
        notes.append(f"A hand of {plural(len(hand), 'card')} was taken to follow {plural(mulligans, 'mulligan')}.")
    if isinstance(goal, ChanceGoal) and goal.names_cards and not all(held.is_named for held in hand):
        notes.append("Cards that you did not name were taken not to be the goal's.")
    if known_cards(hand) and not has_list:
        notes.append("With no list, every land you draw is taken to make the colours you need.")
    if workings.rules.stages[mulligans].scry:
        notes.append("The scry counts towards the goal, but not in the odds of land drops or of casting a card.")
    return notes + _caveats(goal, has_real_cards=has_list or bool(known_cards(hand)))


def guide_notes(goal: Goal, deck: PlayerDeck, is_sampled: bool) -> list[str]:
    """Return the notes on a deck's tables."""
    notes = []
    if isinstance(goal, ChanceGoal) and goal.names_cards:
        notes.append("The table averages over hands with and without the goal's cards. For one hand, ask mull.")
    if is_sampled:
        notes.append("The figures are sampled. Other land counts are estimated from the list's curve, without colours.")
    return notes + _caveats(goal, has_real_cards=deck.has_list)


def _caveats(goal: Goal, has_real_cards: bool) -> list[str]:
    if isinstance(goal, ChanceGoal):
        return ["This goal only counts cards. It cannot see their text, costs or colours, or the opponent."]
    if has_real_cards:
        unseen = (
            "card quality, the opponent, combos, cantrips, tutors, cost reductions, alternative costs, rituals or "
            "conditions on lands. If you mulligan for a card, give a list and a goal such as 'Sol Ring by turn 2'."
        )
    else:
        unseen = "your spells' costs, colours, ramp, card quality or the opponent. Real cards give a closer look."
    return [
        f"The model cannot see {unseen}",
        "The curve goal was chosen to match 17Lands' Limited games, and is untested on other data or formats.",
    ]
