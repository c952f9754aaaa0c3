"""This module reads a goal: one that has a name, such as "curve", or counts or cards that are wanted by a turn."""

import re

from core.errors import InputError, quoted
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import GOOD_START, LOW_CURVE_START, ChanceGoal, CurveGoal, Goal
from core.tools.mull.game.rules import FULL_HAND, LAST_TURN
from core.tools.mull.plans.goal_language import WHAT_AND_WHEN, GoalReader, copies_in, merged, what_and_when
from core.tools.mull.plans.recognise import plan_of
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.counts import NUMBER

WITHOUT_PLAN = "mana"
NAMED_GOALS: dict[str, Goal] = {WITHOUT_PLAN: CurveGoal(), "start": GOOD_START, "lowcurve": LOW_CURVE_START}
DEFAULT_GOALS = ("", "curve", "plan")  # The deck's plan if it has one, and else the curve.
ONE_COUNT = rf"{NUMBER} ?(?:land|spell)"
ONLY_COUNTS = re.compile(rf"{ONE_COUNT}s?(?:[ ,+&]*(?:and )?{ONE_COUNT}s?)?", re.IGNORECASE)
MAX_CHARACTERS = 600
LAST_TURN_PLAYED = 10
EXAMPLES = "Try curve, start, low-curve, '3 lands, 5 spells by turn 4' or, with a list, 'Sol Ring by turn 2'."


def read_goal(text: str, deck: PlayerDeck, names: CardNames) -> Goal:
    """Return the goal that the text describes. It can name cards only if the deck has a list."""
    text = " ".join(text.split()).strip("'\".")
    word = re.sub(r"[ _-]", "", text.casefold())
    if word in DEFAULT_GOALS:
        return plan_of(deck) or CurveGoal()
    if word in NAMED_GOALS:
        return NAMED_GOALS[word]
    if len(text) > MAX_CHARACTERS or not WHAT_AND_WHEN.fullmatch(text):
        raise InputError(f"The goal {quoted(text)} could not be read. {EXAMPLES}")
    what, turn = what_and_when(text)
    reader = GoalReader(deck, names.find_exact, lambda name: [names.resolve(name)])
    if ONLY_COUNTS.fullmatch(what):
        requirements = merged([reader.requirement(part) for part in re.findall(ONE_COUNT, what, re.IGNORECASE)])
    elif deck.has_list:
        requirements = reader.requirements(what)
    else:
        raise InputError(f"The goal {quoted(text)} is not counts, and cards can be named only with a list. {EXAMPLES}")
    goal = ChanceGoal(requirements, turn)
    _check_can_be_met(goal, text, deck)
    return goal


def _check_can_be_met(goal: ChanceGoal, text: str, deck: PlayerDeck) -> None:
    last_turn = LAST_TURN if goal.only_counts_cards else LAST_TURN_PLAYED
    if goal.turn > last_turn:
        raise InputError(f"The goal {quoted(text)} looks too far ahead. The limit is turn {last_turn}.")
    if not goal.turn and not goal.only_counts_cards:
        raise InputError(
            f"Nothing is played before turn 1, so {quoted(text)} needs a turn, as in: commander by turn 4."
        )
    for requirement in goal.requirements:
        if requirement.names and (copies := copies_in(deck, requirement)) < requirement.count:
            wanted = requirement.in_words(alone=True)
            raise InputError(f"The goal asks for {quoted(wanted)}, but the list has only {copies}.")
    wanted_cards, seen = max(requirement.count for requirement in goal.requirements), FULL_HAND + goal.turn
    if wanted_cards > seen:
        raise InputError(f"The goal {quoted(text)} asks for {wanted_cards} cards, and only {seen} are seen by then.")
