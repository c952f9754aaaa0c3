"""Build a deck or, with no commander given, suggest some."""

import time
from collections.abc import Callable
from functools import partial

from core.context import Context
from core.errors import InputError
from core.formats.format_rules import COMMANDER, FORMAT_RULES
from core.requests import BrewRequest, GameFormat
from core.tools.brew.commander_choice import suggest_commanders
from core.tools.brew.lists.problem import state_list_problem
from core.tools.brew.lists.target_deck import read_target
from core.tools.brew.model.build import build
from core.tools.brew.problem.deck_problem import DeckProblem, score_cards, state_problem
from core.tools.brew.problem.nudges import has_nudges, with_nudges_settled
from core.tools.brew.reading.specification import Specification, read_specification
from core.tools.brew.reading.typed_format import read_typed_format
from core.tools.brew.reply.result import BrewResult, SuggestionsResult
from core.tools.brew.reply.write_up import write_up

SOLVER_SECONDS = 15  # A longer proof is not worth a player's wait.


def answer(request: BrewRequest, context: Context) -> BrewResult | SuggestionsResult:
    """Read the problem, score the cards from lists or for a commander, solve for the decks and write them up."""
    request = read_typed_format(request, context.cards, context.notes)
    if request.format is GameFormat.limited:
        raise InputError("Limited decks are not built here. Choose a constructed format, such as commander or modern.")
    rules = FORMAT_RULES[request.format] if request.format else COMMANDER
    if request.from_lists:
        asked, target = read_target(request, rules if request.format else None, context)
        return _solve(asked, partial(state_list_problem, target=target), context)
    if request.around or request.lists:
        raise InputError(
            "around and lists are for sixty-card formats, such as format: modern. "
            "To build a commander's deck around a card, add the rule: include Sol Ring"
        )
    if not (request.commander or request.partner or request.upgrade):
        return suggest_commanders(request, rules, context)
    asked = read_specification(request, rules, context)
    scores = score_cards(asked, context)
    return _solve(asked, lambda asked: state_problem(asked, scores.copy()), context)


def _solve(asked: Specification, state: Callable[[Specification], DeckProblem], context: Context) -> BrewResult:
    request, deadline = asked.request, min(context.deadline, time.monotonic() + SOLVER_SECONDS)
    if has_nudges(asked) and not request.drop:  # A Swap keeps the counts that the nudges gave.
        before = asked.start.cards if asked.start else build(state(asked), 1, deadline).decks[0]
        asked = with_nudges_settled(asked, before)
    wanted = 1 if request.drop else request.alternatives
    return write_up(build(state(asked), wanted, deadline), wanted, context.notes)
