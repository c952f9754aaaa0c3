"""Refuse, with the reason, a problem that no deck could solve whatever gave way."""

from core.errors import InputError
from core.formats.brackets import least_bracket
from core.reporting.wording import listed, plural
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import bracket_rules


def check_commanders(problem: DeckProblem) -> None:
    """Refuse commanders that are over a firm budget, or barred by the bracket."""
    wallet, names = problem.wallet, listed(card.name for card in problem.commanders)
    leaders = listed(card.name for card in problem.leaders)
    firm = not problem.budget_rule or problem.budget_rule.cost is None
    if wallet.budget is not None and firm and problem.commanders_cost > wallet.budget:
        raise InputError(
            f"{leaders} alone would cost {wallet.text(problem.commanders_cost)}, over the budget of "
            f"{wallet.text(wallet.budget)}. Raise the budget or, if you own it, list it in your collection."
        )
    for rule in bracket_rules(problem.pool, problem.bracket, problem.commanders) if problem.bracket else ():
        if rule.allowance and rule.most < 0:
            what = rule.allowance.one_card
            raise InputError(
                f"{names} counts as {what}, which bracket {problem.bracket} bars. Choose a higher bracket."
            )
    if problem.combos and problem.bracket:
        for combo in problem.combos.in_deck({}, [card.name for card in problem.commanders]):
            if (least := least_bracket(combo)) > problem.bracket:
                raise InputError(f"{names} are a combo that bracket {problem.bracket} bars. Choose bracket {least}.")


def check_swaps(problem: DeckProblem, variables: CardVariables) -> None:
    """Refuse a list that the allowed swaps cannot turn into a whole deck."""
    if problem.start is None or problem.start.is_swap:
        return
    if problem.size < 0:
        raise InputError("Too much of that list is not in the card pool. To see how it is read, use deck.")
    if (
        needed := problem.size - int(variables.upper[~variables.new & ~variables.in_side].sum())
    ) > problem.start.additions:
        raise InputError(
            f"That list is {plural(needed, 'legal card')} short of a whole deck, and only "
            f"{problem.start.additions} may change. Give the whole deck, or set swaps to {needed} or more."
        )
