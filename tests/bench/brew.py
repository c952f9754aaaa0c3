"""How fast /brew is in CPU time, and how often it plays filler or breaks a bracket: python -m tests.bench.brew"""

import random
from itertools import cycle

import numpy as np

from core.cards.leaders import can_lead
from core.context import Context
from core.formats.commanders import leaders
from core.formats.format_rules import COMMANDER
from core.requests import BrewRequest, Objective
from core.tools.brew.answer import answer
from core.tools.brew.model.constraints import constraints_of
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import score_cards, state_problem
from core.tools.brew.problem.defaults import bracket_rules
from core.tools.brew.reading.specification import read_specification
from core.tools.brew.solver.cp_sat import solve_columns
from tests.bench.timing import spread, timed
from tests.shared_data import full_data_folder

BUDGETS = (None, 200, 100, 50, 30)
SAMPLE, SMALL_SAMPLE = 100, 30
PLAIN_SAMPLE, PLAIN_SECONDS = 4, 15
RELAXED = "include Mana Vault; include Ancient Tomb; 40+ t:creature cost 5; 0-20 t:creature cost 500"


def plain_objective(request, context):
    """CP-SAT with a variable for every legal card. One that is stopped unproven only understates the ratio."""
    asked = read_specification(request, COMMANDER, context)
    problem = state_problem(asked, score_cards(asked, context))
    variables = CardVariables.of(problem)
    program = DeckModel(variables, problem.size, constraints_of(problem, variables)).program
    values, proven = solve_columns(program, variables.objective, np.arange(len(variables)), PLAIN_SECONDS)
    return 0 if values is None else variables.objective @ values, proven, variables


def has_pair(deck, context):
    """Look for each of the file's pairs in turn, apart from the lookup that the product uses."""
    cards = {*deck.cards, *deck.commanders}
    return any(
        cards.issuperset(combo.cards) and set(combo.commanders) <= set(deck.commanders)
        for combo in context.combos.pairs
    )


def main():
    data = full_data_folder()
    pool = Context(data).cards
    cheap = [card for card in leaders(pool) if can_lead(card) and (card.usd or 99) < 10]
    cases = list(zip(random.Random(1).sample(cheap, SAMPLE), cycle(BUDGETS), strict=False))

    barred = {card.name for card in cheap if any(rule.most < 0 for rule in bracket_rules(pool, 2, [card]))}

    def run(card, budget, **options):
        return timed(answer, BrewRequest(commander=card.name, budget=budget, **options), Context(data))

    print(f"First answer, loading the model: {run(*cases[0])[0]:.2f} s")
    best = [run(*case) for case in cases]
    proven = sum(result.optimal for _, result in best)
    print(f"One deck (target: p95 0.5 s): {spread([s for s, _ in best])}; {proven} of {SAMPLE} proven")
    cases = cases[:SMALL_SAMPLE]
    print(f"Three alternatives: {spread([run(*case, alternatives=3)[0] for case in cases])}")
    print(f"A relaxation at $30: {spread([run(card, 30, rules=RELAXED)[0] for card, _ in cases])}")
    for objective in Objective:
        filler = [len(run(card, 30, objective=objective)[1].decks[0].filler) >= 3 for card, _ in cases]
        print(f"Three or more cards of filler at $30, {objective}: {np.mean(filler):.0%} of decks")
    for bracket in (2, 5):
        pairs = [
            has_pair(run(*case, bracket=bracket)[1].decks[0], Context(data))
            for case in cases
            if case[0].name not in barred
        ]
        print(f"A two-card combo at bracket {bracket}: {np.mean(pairs):.0%} of {len(pairs)} decks")
    ratios = []
    for card, budget in cases[:PLAIN_SAMPLE]:
        seconds, result = run(card, budget, bracket=4)  # It bars no combo, so the plain model can state all of it.
        plain_seconds, (objective, proven, variables) = timed(
            plain_objective, BrewRequest(commander=card.name, budget=budget, bracket=4), Context(data)
        )
        ours = {pool.position[name]: copies for name, copies in result.decks[0].cards.items()}
        ahead = variables.objective @ variables.values(ours) - objective
        assert ahead == 0 or (ahead > 0 and not proven), card.name
        ratios.append(plain_seconds / seconds)
    print(f"Against the plain model, on {PLAIN_SAMPLE}: {np.median(ratios):.0f} times as fast at the median")


if __name__ == "__main__":
    main()
