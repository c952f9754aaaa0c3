"""State what is asked of a deck, with one function for each family of constraints."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from core.cards.search.card_set import CardSet
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import bracket_rules, defaults_file
from core.tools.brew.problem.ways_to_win import ways_to_win
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Boards, Range
from core.tools.brew.solver.program import Flags, Integers

PARTNER_COST = 5  # Less than that of the default bracket, which a lone piece does not break.
WAY_TO_WIN_COST = 5
SIDEBOARD_COST = 2  # For each card short. A tight budget gives up the sideboard before the deck's core.


class Origin(Enum):
    user = auto()
    budget = auto()
    bracket = auto()
    swaps = auto()
    companion = auto()
    default = auto()


@dataclass(frozen=True, eq=False)
class Constraint:
    """A constraint says that least ≤ weights · copies ≤ most, in any deck that holds one of `when`."""

    origin: Origin
    text: str
    weights: Integers
    least: int
    most: int | None
    cost: int | None = None  # None is a must.
    when: Flags | None = None
    rule: Range | None = None
    if_missed: str = ""  # What to tell the user, for one that is not a range of theirs.

    def total(self, values: Integers) -> int:
        used = np.flatnonzero(values[: len(self.weights)])
        return int(self.weights[used] @ values[used])

    def missed_by(self, values: Integers) -> int:
        """Return how far a solution is outside the bounds, which is zero if it meets them."""
        if self.when is not None and not values[: len(self.when)][self.when].any():
            return 0
        total = self.total(values)
        return max(self.least - total, 0 if self.most is None else total - self.most, 0)


def constraints_of(problem: DeckProblem, variables: CardVariables) -> list[Constraint]:
    """Return everything that is asked of a deck, besides its size and what the variables rule out."""
    return [
        *_within_budget(problem, variables),
        *_within_bracket(problem, variables),
        *_within_swaps(problem, variables),
        *_companion_condition(problem, variables),
        *_user_rules(problem, variables),
        *_full_sideboard(variables),
        *_combo_pieces(problem, variables),
        *_ways_to_win(problem, variables),
        *_defaults(problem, variables),
    ]


def _within_budget(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    if (budget := problem.wallet.budget) is not None:
        cost = problem.budget_rule.cost if problem.budget_rule else None
        text = (
            problem.budget_rule.text
            if problem.budget_rule and cost is not None
            else f"the budget of {problem.wallet.text(budget)}"
        )
        yield Constraint(Origin.budget, text, variables.price, 0, budget - problem.commanders_cost, cost)


def _within_bracket(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    for rule in bracket_rules(problem.pool, problem.bracket, problem.commanders) if problem.bracket else ():
        kind = rule.allowance.kind if rule.allowance else rule.query
        yield _range_constraint(
            Origin.bracket, replace(rule, text=f"bracket {problem.bracket}'s limit on {kind}", cost=None), variables
        )


def _within_swaps(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    if start := problem.start:
        text = "keeping every other card" if start.is_swap else f"at most {start.additions} swaps"
        yield Constraint(Origin.swaps, text, variables.new.view(np.int8), 0, start.additions)


def _companion_condition(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    if companion := problem.companion:
        text = f"{companion.card.front_name} as the companion"
        yield Constraint(Origin.companion, text, variables.among(companion.barred).view(np.int8), 0, 0)


def _combo_pieces(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    """Play a card that is good only in a combo with a partner. One that the deck came with may stay without."""
    if not problem.commanders:  # Its lists show what a card is played with.
        return
    leading = CardSet.of(problem.pool.position[card.name] for card in problem.commanders)
    held = CardSet.of(problem.start.cards if problem.start else ())
    for rule in map(built_in_reader(problem.pool).range, defaults_file().combo_pieces):
        pieces = variables.among((rule.when or CardSet()) - held)
        if pieces.any() and not rule.cards & leading:
            partners, missed = variables.among(rule.cards).view(np.int8), "a combo piece has no partner"
            yield Constraint(Origin.default, rule.text, partners, 1, None, PARTNER_COST, pieces, if_missed=missed)


def _ways_to_win(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    """Keep the finishers and the combos of a deck that is being upgraded."""
    if problem.start and not problem.start.dropped and problem.commanders:
        kept = variables.among(ways_to_win(problem, problem.start.cards) - problem.unwanted) & ~variables.new
        text, missed = "keeping the deck's ways to win", "one of the deck's ways to win was cut"
        if count := int(kept.sum()):
            yield Constraint(Origin.default, text, kept.view(np.int8), count, None, WAY_TO_WIN_COST, if_missed=missed)


def _user_rules(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    return (_range_constraint(Origin.user, rule, variables) for rule in problem.user_ranges)


def _full_sideboard(variables: CardVariables) -> Iterator[Constraint]:
    if size := variables.side_size:
        cards, missed = variables.in_side.view(np.int8), "the sideboard is not full"
        yield Constraint(Origin.default, "a full sideboard", cards, size, None, SIDEBOARD_COST, if_missed=missed)


def _defaults(problem: DeckProblem, variables: CardVariables) -> Iterator[Constraint]:
    on_offer = CardSet.of(variables.position.tolist())
    binding = (rule for rule in problem.defaults.all if rule.when is None or rule.when & on_offer)
    return (_range_constraint(Origin.default, rule, variables) for rule in binding)


def _range_constraint(origin: Origin, rule: Range, variables: CardVariables) -> Constraint:
    when = None if rule.when is None else variables.among(rule.when, Boards.both)
    most = None if rule.most >= LARGEST_DECK else rule.most - (rule.spent or 0)
    counted = variables.among(rule.cards, rule.boards)
    if rule.spent is not None:
        counted &= ~variables.owned
    return Constraint(origin, rule.text, counted.view(np.int8), rule.least, most, rule.cost, when, rule)
