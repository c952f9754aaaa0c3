"""The variables of the model say how many copies of each card to play."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.cards.card import BASIC_LANDS
from core.cards.pool import Pool, per_pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardCounts, CardSet
from core.formats.format_rules import FormatRules
from core.tools.brew.model.objective import objective_of
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.solver.program import Flags, Integers

LATER_COPY_SCORE = 8  # Or one well-scored Rat would fill the deck.


class CopyGroup(NamedTuple):
    """These copies of one card are alike in price, score and novelty, and so share a variable."""

    position: int
    upper: int
    price: float  # NaN if there is none.
    score: float
    is_new: bool


@per_pool
def _repeatable_by_format(pool: Pool) -> dict[FormatRules, CardSet]:
    return {}


def _repeatable(pool: Pool, rules: FormatRules) -> CardSet:
    """Return the cards of which a deck may hold more than one copy."""
    known = _repeatable_by_format(pool)
    if rules not in known:
        known[rules] = card_index(pool).where(lambda card: rules.most_copies(card) != 1)
    return known[rules]


@dataclass(frozen=True)
class CardVariables:
    """These arrays have an entry for each variable, the best scored first.

    A card has one variable, or several if its copies differ in price, score or novelty.
    """

    pool_size: int
    position: Integers
    upper: Integers
    price: Integers
    objective: Integers
    new: Flags  # Not in the starting deck.

    @classmethod
    def of(cls, problem: DeckProblem) -> "CardVariables":
        """Make the variables for every card that could be played, and under a budget has a price."""
        pool, wallet = problem.pool, problem.wallet
        held = problem.start.cards if problem.start else {}
        size, cards = len(pool.cards), problem.playable
        repeatable = _repeatable(pool, problem.format_rules)
        single = np.flatnonzero((cards - repeatable).flags(size))
        groups = [
            group for at in (cards & repeatable).positions() for group in _copy_groups(problem, at, held.get(at, 0))
        ]
        position = np.append(single, [group.position for group in groups]).astype(np.int64)
        upper = np.append(np.ones(len(single)), [group.upper for group in groups]).astype(np.int64)
        price = np.append(wallet.prices(pool)[single], [group.price for group in groups])
        score = np.append(problem.scores[single], [group.score for group in groups])
        is_new = np.append(~CardSet.of(held).flags(size)[single], [group.is_new for group in groups]).astype(bool)
        # Of two equal cards, the one that is already in the deck stays.
        objective = objective_of(score, problem.request.objective) + ~is_new
        order = np.argsort(-score, kind="stable")
        if wallet.budget is not None:
            order = order[~np.isnan(price[order])]
        whole_price = np.nan_to_num(price).astype(np.int64)
        return cls(size, position[order], upper[order], whole_price[order], objective[order], is_new[order])

    def __len__(self) -> int:
        return len(self.position)

    def among(self, cards: CardSet) -> Flags:
        """Tell for each variable whether its card is in the set."""
        return cards.flags(self.pool_size).take(self.position)

    def deck(self, values: Integers) -> dict[int, int]:
        """Return the deck that a solution stands for."""
        deck: dict[int, int] = {}
        for variable in np.flatnonzero(values[: len(self)]):
            deck[int(self.position[variable])] = deck.get(int(self.position[variable]), 0) + int(values[variable])
        return deck

    def values(self, deck: CardCounts) -> Integers:
        """Return the solution that stands for a deck."""
        values, left = np.zeros(len(self), np.int64), dict(deck)
        for variable in np.flatnonzero(self.among(CardSet.of(deck))):
            values[variable] = min(self.upper[variable], left[self.position[variable]])
            left[self.position[variable]] -= values[variable]
        return values


def _copy_groups(problem: DeckProblem, position: int, held: int) -> list[CopyGroup]:
    """Split the copies of a repeatable card into groups that are alike."""
    card = problem.pool.cards[position]
    most = problem.format_rules.most_copies(card) or problem.format_rules.deck_size
    owned, unit_price = problem.wallet.owned.get(card.name, 0), problem.wallet.unit_price(card)
    ends = {0, most, min(held, most)}
    if card.name not in BASIC_LANDS:
        ends |= {1, min(owned, most)}
    groups: list[CopyGroup] = []
    for first, end in pairwise(sorted(ends)):
        score = problem.scores[position]
        if card.is_basic and problem.start:  # A basic is no upgrade, and no worse for being snow-covered.
            score = problem.scores[problem.pool.position.get(card.name.split()[-1], position)] if end <= held else 0
        elif end > max(1, held) and not card.is_basic:
            score = min(score, LATER_COPY_SCORE)
        price = np.nan if unit_price is None else unit_price
        groups.append(CopyGroup(position, end - first, 0 if end <= owned else price, score, is_new=end > held))
    return groups
