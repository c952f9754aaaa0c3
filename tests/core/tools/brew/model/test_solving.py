"""The fast search against the plain model, and relaxation and conflicts against brute force."""

import random
import time
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core import InputError, Objective
from core.tools.brew.model.conflicts import smallest_conflict
from core.tools.brew.model.constraints import Constraint, Origin
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.giving_way import best_deck
from core.tools.brew.model.objective import UNITS_PER_POINT, objective_of
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.solver import search
from core.tools.brew.solver.cp_sat import solve_columns

SIZE = 5
SEEDS = st.integers(0, 10_000)


def soon():
    return time.monotonic() + 60


def random_variables(count, dice):
    """Single cards, and last a free one that may be repeated."""
    upper, price = np.array([1] * (count - 1) + [SIZE]), np.append(dice.integers(1, 400, count - 1), 0)
    objective = np.append(dice.integers(0, 40, count - 1) ** 2 + price[:-1], 0)
    return CardVariables(count, np.arange(count), upper, price, objective, *np.zeros((3, count), bool))


def rule(count, dice, cost, most_cards=SIZE):
    weights = (dice.random(count) < 0.4).astype(np.int8)
    least, most = sorted(dice.integers(0, most_cards + 1, 2).tolist())
    when = dice.random(count) < 0.1 if dice.random() < 0.25 else None
    return Constraint(Origin.user, "rule", weights, least, most, cost, when)


def every_deck(variables):
    choices = product(*(range(most + 1) for most in variables.upper))
    return [np.array(deck) for deck in choices if sum(deck) == SIZE]


@settings(max_examples=40)
@given(SEEDS)
def test_the_fast_search_finds_the_plain_models_optimum(seed):
    dice, count = np.random.default_rng(seed), 400
    variables = random_variables(count, dice)
    constraints = [Constraint(Origin.budget, "budget", variables.price, 0, int(dice.integers(300, 3_000)))]
    program = DeckModel(variables, 20, constraints + [rule(count, dice, None, 14) for _ in range(4)]).program
    with pytest.MonkeyPatch.context() as patch:  # Small enough that widening, narrowing and dominance all take part.
        patch.setattr(search, "CORE_COLUMNS", 22)
        patch.setattr(search, "MANY_COLUMNS", 30)
        patch.setattr(search, "MOST_NARROWINGS", seed % 6)
        fast = search.maximise(program, variables.objective, soon())
    plain = solve_columns(program, variables.objective, np.arange(count), 60)
    assert fast.proven and plain.proven and (fast.values is None) == (plain.values is None)
    if fast.values is not None:
        assert program.allows(fast.values) and variables.objective @ fast.values == variables.objective @ plain.values


@given(SEEDS)
def test_relaxation_agrees_with_brute_force(seed):
    dice, count = np.random.default_rng(seed), 9
    variables = random_variables(count, dice)
    budget = Constraint(Origin.budget, "budget", variables.price, 0, 500, random.Random(seed).choice([None, 7]))
    constraints = [budget, *(rule(count, dice, int(dice.choice([0, 5, 5, 10]))) for _ in range(seed % 5))]
    defaults = [replace(rule(count, dice, int(dice.integers(1, 4))), origin=Origin.default) for _ in range(4)]

    def merit(deck):
        misses = [constraint.missed_by(deck) for constraint in constraints]
        cost = sum(
            999 if constraint.cost is None else constraint.cost
            for constraint, miss in zip(constraints, misses, strict=True)
            if miss
        )
        from_defaults = sum(constraint.cost * constraint.missed_by(deck) for constraint in defaults)
        return -cost, -misses[0] - 100 * sum(misses[1:]), -from_defaults, variables.objective @ deck

    solved = best_deck(variables, SIZE, constraints + defaults, soon())
    assert solved.proven and merit(solved.values[:count]) == max(map(merit, every_deck(variables)))


@given(SEEDS)
def test_a_conflict_is_a_smallest_one(seed):
    dice, count = np.random.default_rng(seed), 8
    variables = random_variables(count, dice)
    constraints, decks = [rule(count, dice, None) for _ in range(6)], every_deck(variables)

    def conflicts(some):
        return all(any(constraint.missed_by(deck) for constraint in some) for deck in decks)

    assume(conflicts(constraints))
    found = smallest_conflict(variables, SIZE, constraints, soon())
    assert conflicts(found) and not any(map(conflicts, combinations(constraints, len(found) - 1)))
    with pytest.raises(InputError):
        best_deck(variables, SIZE, constraints, soon())


@settings(max_examples=40)
@given(SEEDS, st.sampled_from(Objective))
def test_each_objective_agrees_with_brute_force(seed, objective):
    dice, count = np.random.default_rng(seed), 10
    scores = np.append(100 * dice.random(count - 1) ** 3, 0)
    variables = replace(random_variables(count, dice), objective=objective_of(scores, objective))
    budget = Constraint(Origin.budget, "budget", variables.price, 0, 600)
    worth = 10 * np.sqrt(scores) if objective is Objective.balanced else scores
    best = max(worth @ deck for deck in every_deck(variables) if variables.price @ deck <= 600)
    solved = best_deck(variables, SIZE, [budget], soon())
    assert solved.proven and worth @ solved.values == pytest.approx(best, abs=SIZE / UNITS_PER_POINT)


@settings(max_examples=40)
@given(SEEDS)
def test_constraints_stated_only_when_broken_agree_with_brute_force(seed):
    dice, count = np.random.default_rng(seed), 9
    variables = random_variables(count, dice)
    cost = None if seed % 2 else 7
    pairs = [np.isin(np.arange(count), dice.choice(count - 1, 2, replace=False)).astype(np.int8) for _ in range(6)]
    barred = [Constraint(Origin.user, "pair", weights, 0, 1, cost) for weights in pairs]
    own, unstated = [rule(count, dice, 10) for _ in range(2)], list(barred)

    def broken_by(values):
        first = [each for each in unstated if each.missed_by(values)][:1]
        unstated[:] = [each for each in unstated if each not in first]
        return first

    def merit(deck):
        misses = {each: each.missed_by(deck) for each in own + barred}
        costs = sum(each.cost or 999 for each, miss in misses.items() if miss)
        return -costs, -sum(misses.values()), variables.objective @ deck

    solved = best_deck(variables, SIZE, own, soon(), broken_by)
    assert solved.proven and merit(solved.values[:count]) == max(map(merit, every_deck(variables)))
