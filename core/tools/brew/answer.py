"""Build a deck or, with no commander given, suggest some."""

import time

from core.context import Context
from core.formats.format_rules import COMMANDER
from core.requests import BrewRequest
from core.tools.brew.commander_choice import suggest_commanders
from core.tools.brew.model.build import build
from core.tools.brew.problem.deck_problem import score_cards, state_problem
from core.tools.brew.problem.nudges import has_nudges, with_nudges_settled
from core.tools.brew.problem.specification import read_specification
from core.tools.brew.reply.result import BrewResult, SuggestionsResult
from core.tools.brew.reply.write_up import write_up

SOLVER_SECONDS = 15  # A longer proof is not worth a player's wait.


def answer(request: BrewRequest, context: Context) -> BrewResult | SuggestionsResult:
    """Read the problem, score the cards, solve for the decks and write them up."""
    if not (request.commander or request.partner or request.upgrade):
        return suggest_commanders(request, context)
    asked = read_specification(request, COMMANDER, context)
    scores = score_cards(asked, context)
    deadline = min(context.deadline, time.monotonic() + SOLVER_SECONDS)
    if has_nudges(asked) and not request.drop:  # A Swap keeps the counts that the nudges gave.
        before = asked.start.cards if asked.start else build(state_problem(asked, scores.copy()), 1, deadline).decks[0]
        asked = with_nudges_settled(asked, before)
    wanted = 1 if request.drop else request.alternatives
    return write_up(build(state_problem(asked, scores), wanted, deadline), wanted, context.notes)
