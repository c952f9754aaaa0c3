"""State the rules on combos, each only once a solution breaks it.

There are thousands of combos that a bracket bars, and a deck comes near only a few. Leaving the others unstated loses
nothing: the best deck under some of the constraints, if it meets them all, is the best under all.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from core.cards.combos import Combo
from core.cards.search.card_set import CardCounts, CardSet
from core.formats.brackets import least_bracket
from core.tools.brew.model.constraints import Constraint, Origin
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import DEFAULT_BRACKET
from core.tools.brew.problem.ways_to_win import combos_in
from core.tools.brew.reading.typed_options import CEDH_BRACKET
from core.tools.brew.rules.statements import DEFAULT_COST, TOP_SCORE, ComboRule
from core.tools.brew.solver.program import Integers

LIKELY_CARDS = 130  # Once a deck has one barred combo, those among this many best scored cards are stated with it.
COMBO_SHARE = 0.4  # Of the budget, at most, for a combo that is added.
WANTED_COST = 4


@dataclass(frozen=True, eq=False)
class Demand:
    """Someone asks that a deck have a combo, or that it have none of those that `bars`."""

    origin: Origin
    text: str
    cost: int | None
    bars: Callable[[Combo], bool] = lambda _: False


class ComboConstraints:
    """This hands out each constraint on combos once, when a solution first breaks it."""

    def __init__(self, problem: DeckProblem, variables: CardVariables) -> None:
        self._problem, self._variables = problem, variables
        self._leading = {card.name for card in problem.leaders}
        self._bans = list(_bans(problem))
        self._wish = _wish(problem)
        self._stated: set[tuple[Demand, frozenset[str]]] = set()

    def broken_by(self, values: Integers) -> list[Constraint]:
        """Return constraints not yet stated, of which the solution breaks some, or none if it breaks none."""
        if self._problem.combos is None or not (self._bans or self._wish):
            return []
        deck = self._variables.deck(values)
        held = combos_in(self._problem, deck)
        if broken := list(self._bar(held)):
            likely = dict.fromkeys(self._variables.position[:LIKELY_CARDS].tolist(), 1)
            return [*broken, *self._bar([each for each in combos_in(self._problem, likely | deck) if each.is_pair])]
        if self._wish and not any(combo.is_pair for combo in held):
            wish, self._wish = self._wish, None
            return self._require_best_pair(wish, deck)
        return []

    def _bar(self, combos: list[Combo]) -> Iterator[Constraint]:
        for ban in self._bans:
            for combo in filter(ban.bars, combos):
                pieces = Counter(combo.cards) - Counter(self._leading)
                if pieces and (key := (ban, frozenset(pieces))) not in self._stated:
                    self._stated.add(key)
                    yield self._not_together(ban, combo, pieces)

    def _not_together(self, ban: Demand, combo: Combo, pieces: Counter[str]) -> Constraint:
        """Keep out at least one of a combo's pieces."""
        missed = f"the deck has the combo {' + '.join(combo.cards)}"
        pool, rules = self._problem.pool, self._problem.format_rules
        repeatable = [name for name in pieces if rules.most_copies(pool.cards[pool.position[name]]) != 1]
        when = None
        if repeatable and len(pieces) > 1:  # Its copies would add up as if they were the other pieces.
            when = self._weights(Counter(repeatable[:1])).view(np.bool_)
            del pieces[repeatable[0]]
        return Constraint(
            ban.origin, ban.text, self._weights(pieces), 0, pieces.total() - 1, ban.cost, when, if_missed=missed
        )

    def _weights(self, pieces: Counter[str]) -> Integers:
        """Return weights that count these cards in a solution."""
        position = self._problem.pool.position
        return self._variables.among(CardSet.of(position[name] for name in pieces)).view(np.int8)

    def _require_best_pair(self, wish: Demand, deck: CardCounts) -> list[Constraint]:
        """Ask for the pair that the deck gives up least for, of those that its rules and budget leave."""
        problem = self._problem
        assert problem.combos is not None
        position, budget, prices = problem.pool.position, problem.wallet.budget, problem.wallet.prices(problem.pool)
        names = {problem.pool.cards[at].name for at in (problem.playable - problem.unwanted).positions()}
        names |= self._leading

        def pieces(combo: Combo) -> list[int]:
            return [position[name] for name in combo.cards if name not in self._leading]

        def fits(combo: Combo) -> bool:
            if not (names.issuperset(combo.cards) and self._leading.issuperset(combo.commanders)):
                return False
            affordable = (
                budget is None or sum(prices[at] for at in pieces(combo) if at not in deck) <= COMBO_SHARE * budget
            )
            return affordable and len(set(combo.cards)) == 2 and not any(ban.bars(combo) for ban in self._bans)

        def merit(combo: Combo) -> float:
            return math.prod(1 if at in deck else problem.scores[at] / TOP_SCORE for at in pieces(combo))

        best = max(filter(fits, problem.combos.pairs), key=merit, default=None)
        wanted = Counter(best.cards if best else ()) - Counter(self._leading)
        missed = "no two-card combo fits these colours, rules and budget"
        # Where cards repeat, two copies of one piece would pass for both.
        groups = [Counter([name]) for name in wanted] if wanted and problem.format_rules.copies != 1 else [wanted]
        return [
            Constraint(wish.origin, wish.text, self._weights(each), len(each) or 1, None, wish.cost, if_missed=missed)
            for each in groups
        ]


def _bans(problem: DeckProblem) -> Iterator[Demand]:
    rules = [rule for rule in problem.user_rules if isinstance(rule, ComboRule)]
    for rule in rules:
        if not rule.wanted:
            # A combo whose results the file does not give may well be a loop.
            yield Demand(Origin.user, rule.text, rule.cost, lambda combo: combo.loops_or_wins or not combo.produces)
    if bracket := problem.bracket:
        text = f"bracket {bracket}'s limit on combos"
        yield Demand(Origin.bracket, text, None, lambda combo: least_bracket(combo) > bracket)
    if bracket or not problem.format_rules.has_brackets:
        return
    # Only a bracket that was asked for takes a combo out of the deck that the user came with.
    kept = {combo.id for combo in combos_in(problem, problem.start.cards)} if problem.start else set()
    yield Demand(
        Origin.default,
        f"bracket {DEFAULT_BRACKET}'s limit on combos",
        DEFAULT_COST,
        lambda combo: least_bracket(combo) > DEFAULT_BRACKET and combo.id not in kept,
    )


def _wish(problem: DeckProblem) -> Demand | None:
    """Return the demand for a combo: the user's own, or that of a tournament deck."""
    rules = [rule for rule in problem.user_rules if isinstance(rule, ComboRule)]
    if rule := next((rule for rule in rules if rule.wanted), None):
        return Demand(Origin.user, rule.text, rule.cost)
    is_swap = problem.start and problem.start.dropped
    if problem.bracket == CEDH_BRACKET and not (rules or is_swap):
        return Demand(Origin.default, "a combo", WANTED_COST)
    return None
