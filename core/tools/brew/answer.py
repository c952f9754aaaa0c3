"""Build a deck, or for a theme alone, suggest commanders."""

import time

from core.cards.card import Card
from core.context import Context
from core.errors import InputError
from core.formats.format_rules import COMMANDER
from core.reporting.wording import plural
from core.requests import BrewRequest
from core.tools.brew.model.alternatives import LEAST_DIFFERENCE, alternatives
from core.tools.brew.model.basic_lands import with_basics_balanced
from core.tools.brew.model.constraints import constraints_of
from core.tools.brew.model.giving_way import best_deck
from core.tools.brew.model.impossible import check_commanders, check_swaps
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import score_cards, state_problem
from core.tools.brew.problem.defaults import DEFAULT_BRACKET, bracket_rules
from core.tools.brew.problem.specification import read_specification
from core.tools.brew.problem.themes import commanders_for, read_theme
from core.tools.brew.problem.wallet import read_wallet
from core.tools.brew.reply.result import BrewResult, SuggestedCommander, SuggestionsResult
from core.tools.brew.reply.write_up import write_up
from core.tools.brew.rules.parser import built_in_reader

SOLVER_SECONDS = 15  # A longer proof is not worth a player's wait.
SUGGESTIONS = 5
COMMANDERS_SHARE = 0.2  # Of the budget, at most, for one that is suggested.


def answer(request: BrewRequest, context: Context) -> BrewResult | SuggestionsResult:
    """Read the problem, score the cards, state the model, solve it and finish the decks."""
    if not (request.commander or request.partner or request.upgrade):
        return _suggest(request, context)
    asked = read_specification(request, COMMANDER, context)
    scores = score_cards(asked, context)
    problem = state_problem(asked, scores)

    variables = CardVariables.of(problem)
    check_commanders(problem)
    check_swaps(problem, variables)
    constraints = constraints_of(problem, variables)

    deadline = min(context.deadline, time.monotonic() + SOLVER_SECONDS)
    solved = best_deck(variables, problem.size, constraints, deadline)
    wanted = 1 if request.drop else request.alternatives
    is_spell = variables.among(built_in_reader(problem.pool).cards("is:spell"))
    solutions = list(alternatives(solved, wanted, is_spell, deadline))
    if len(solutions) < wanted:
        found = plural(len(solutions), "deck")
        context.notes.append(f"Found only {found} that differ by {LEAST_DIFFERENCE} spells or more.")

    decks = [with_basics_balanced(values, problem, variables, constraints) for values in solutions]
    return write_up(decks, solved.proven, problem, variables, constraints, context.notes)


def _suggest(request: BrewRequest, context: Context) -> SuggestionsResult:
    """Offer the commanders that best suit a theme, within the budget and the bracket."""
    pool, notes = context.cards, context.notes
    theme, wallet = read_theme(pool, (request.theme or "").strip()), read_wallet(request, pool, notes)
    if theme is None:
        raise InputError("Give a commander, or a theme such as tokens.")

    def suits(card: Card) -> bool:
        priced = wallet.unit_price(card) is not None or not wallet.to_buy(card)
        affordable = wallet.budget is None or (priced and wallet.cost(card) <= COMMANDERS_SHARE * wallet.budget)
        return affordable and all(
            rule.most >= 0 for rule in bracket_rules(pool, request.bracket or DEFAULT_BRACKET, [card])
        )

    if not (cards := commanders_for(pool, theme, SUGGESTIONS, suits)):
        raise InputError(f"No commander suits {theme.name} at that budget and bracket. Name one, or raise the budget.")
    names = [card.name for card in cards]
    return SuggestionsResult(
        theme=theme.name, suggestions=names, workings=[SuggestedCommander(card, wallet.cost(card)) for card in cards]
    )
