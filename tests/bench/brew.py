"""How fast /brew is, in CPU time with scoring included, beside the plain model: python -m tests.bench.brew"""

import random
from itertools import cycle

import numpy as np

from core.cards.leaders import can_lead
from core.context import Context
from core.formats.commanders import leaders
from core.formats.format_rules import COMMANDER
from core.requests import BrewRequest
from core.tools.brew.answer import answer
from core.tools.brew.model.constraints import constraints_of
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import score_cards, state_problem
from core.tools.brew.problem.specification import read_specification
from core.tools.brew.solver.cp_sat import solve_columns
from tests.bench.timing import spread, timed
from tests.shared_data import full_data_folder

BUDGETS = (None, 200, 100, 50, 30)
PLAIN_SAMPLE, PLAIN_SECONDS = 15, 20
RELAXED = "include Mana Vault; include Ancient Tomb; 40+ t:creature cost 5; 0-20 t:creature cost 500"


def plain_score(request, context):
    """CP-SAT with a variable for every legal card. One that is stopped unproven only understates the ratio."""
    asked = read_specification(request, COMMANDER, context)
    problem = state_problem(asked, score_cards(asked, context))
    variables = CardVariables.of(problem)
    program = DeckModel(variables, problem.size, constraints_of(problem, variables)).program
    values, proven = solve_columns(program, variables.objective, np.arange(len(variables)), PLAIN_SECONDS)
    return 0 if values is None else sum(problem.scores[at] * n for at, n in variables.deck(values).items()), proven


def main():
    data = full_data_folder()
    cheap = [card for card in leaders(Context(data).cards) if can_lead(card) and (card.usd or 99) < 10]
    cases = list(zip(random.Random(1).sample(cheap, 100), cycle(BUDGETS), strict=False))

    def run(card, budget, **options):
        return timed(answer, BrewRequest(commander=card.name, budget=budget, **options), Context(data))

    print(f"First answer, loading the model: {run(*cases[0])[0]:.2f} s")
    best = [run(*case) for case in cases]
    print(f"One deck: {spread([s for s, _ in best])}; {sum(result.optimal for _, result in best)} of 100 proven")
    print(f"Three alternatives: {spread([run(*case, alternatives=3)[0] for case in cases])}")
    print(f"A relaxation at $30: {spread([run(card, 30, rules=RELAXED)[0] for card, _ in cases])}")
    ratios = []
    for (card, budget), (seconds, result) in zip(cases[:PLAIN_SAMPLE], best, strict=False):
        plain_seconds, (score, proven) = timed(
            plain_score, BrewRequest(commander=card.name, budget=budget), Context(data)
        )
        ahead = result.decks[0].score - score
        assert ahead > -1 and (ahead < 1 or not proven), card.name
        ratios.append(plain_seconds / seconds)
    print(f"Against the plain model, on {PLAIN_SAMPLE}: {np.median(ratios):.0f} times as fast at the median")


if __name__ == "__main__":
    main()
