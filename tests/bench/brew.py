"""How fast /brew is, in CPU time with scoring included, beside the plain model: python -m tests.bench.brew"""

import random
from itertools import cycle

import numpy as np

from core.brew.answer import answer
from core.brew.brief import read_brief
from core.brew.columns import Columns
from core.brew.commanders import leaders
from core.brew.model import Model, limits_of
from core.brew.solver.cp_sat import solve_columns
from core.cards.leaders import can_lead
from core.context import Context
from core.requests import BrewRequest
from tests.bench.timing import spread, timed
from tests.shared_data import full_data_folder

BUDGETS = (None, 200, 100, 50, 30)
PLAIN_SAMPLE, PLAIN_SECONDS = 15, 20
RELAXED = "include Mana Vault; include Ancient Tomb; 40+ t:creature cost 5; 0-20 t:creature cost 500"


def plain_score(request, context):
    """CP-SAT with a variable for every legal card. One that is stopped unproven only understates the ratio."""
    brief = read_brief(request, context, [])
    columns = Columns.of(brief)
    program = Model(columns, brief.size, limits_of(brief, columns)).program
    values, proven = solve_columns(program, columns.worth, np.arange(len(columns)), PLAIN_SECONDS)
    return 0 if values is None else sum(brief.scores[at] * n for at, n in columns.deck(values).items()), proven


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
