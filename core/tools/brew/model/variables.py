"""The variables of the model say how many copies of each card to play, in the main deck and in any sideboard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.cards.card import BASIC_LANDS
from core.cards.pool import Pool, kept
from core.cards.search.card_set import CardCounts, CardSet
from core.formats.format_rules import FormatRules
from core.tools.brew.model.objective import objective_of
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.rules.statements import Boards
from core.tools.brew.solver.program import Flags, Integers

LATER_COPY_SCORE = 8  # Or one well-scored Rat would fill the deck.
SIDEBOARD_WEIGHT = 0.4  # A sideboard card is in few of the games, so money goes to the main deck first.


class Copy(NamedTuple):
    """Copies that are alike in all of this share a variable."""

    position: int
    score: float
    is_new: bool
    in_side: bool
    is_owned: bool = False


class Limit(NamedTuple):
    """The rules of the game allow at most this many of these copies together."""

    counted: Flags
    most: int


@kept
def _most_copies(pool: Pool, rules: FormatRules) -> Integers:
    return np.array([rules.most_copies(card) or rules.deck_size for card in pool.cards])


@dataclass(frozen=True)
class CardVariables:
    """These arrays have an entry for each variable, the best scored first.

    A card has one variable, or several if its copies differ in price, score, novelty or board.
    """

    pool_size: int
    position: Integers
    upper: Integers
    price: Integers
    objective: Integers
    new: Flags  # Not in the starting deck.
    owned: Flags
    in_side: Flags
    side_size: int = 0
    limits: Sequence[Limit] = ()

    @classmethod
    def of(cls, problem: DeckProblem) -> "CardVariables":
        """Make the variables for every card that could be played, and under a budget has a price."""
        pool, wallet, rules = problem.pool, problem.wallet, problem.format_rules
        size, most = len(pool.cards), _most_copies(pool, rules)
        held = CardSet.of(problem.start.cards if problem.start else ())
        varied = _varied(problem, most, held)
        plain = np.flatnonzero((problem.playable - varied).flags(size))
        groups = Counter(copy for at in varied.positions() for copy in _copies(problem, at, int(most[at])))
        position = np.append(plain, [copy.position for copy in groups]).astype(np.int64)
        upper = np.append(most[plain], list(groups.values())).astype(np.int64)
        price = np.append(wallet.prices(pool)[plain], [_price(problem, copy) for copy in groups])
        score = np.append(problem.scores[plain], [copy.score for copy in groups])
        is_new = np.append(~held.flags(size)[plain], [copy.is_new for copy in groups]).astype(bool)
        is_owned = np.append(_owned(problem).flags(size)[plain], [copy.is_owned for copy in groups]).astype(bool)
        in_side = np.append(np.zeros(len(plain)), [copy.in_side for copy in groups]).astype(bool)
        # Of two equal cards, the one that is already in the deck stays.
        objective = objective_of(score, problem.request.objective, np.where(in_side, SIDEBOARD_WEIGHT, 1)) + ~is_new
        order = np.argsort(-score, kind="stable")
        if wallet.budget is not None:
            order = order[~np.isnan(price[order])]
        position, upper, in_side = position[order], upper[order], in_side[order]
        return cls(
            pool_size=size,
            position=position,
            upper=upper,
            price=np.nan_to_num(price[order]).astype(np.int64),
            objective=objective[order],
            new=is_new[order],
            owned=is_owned[order],
            in_side=in_side,
            side_size=problem.side_size,
            limits=list(_limits(position, upper, in_side, most, problem.side_size)),
        )

    def __len__(self) -> int:
        return len(self.position)

    def among(self, cards: CardSet, boards: Boards = Boards.main) -> Flags:
        """Tell for each variable whether its card is in the set, and it is in one of these boards."""
        return cards.flags(self.pool_size).take(self.position) & self._in(boards)

    def deck(self, values: Integers, boards: Boards = Boards.main) -> dict[int, int]:
        """Return the cards that a solution has in these boards."""
        deck: dict[int, int] = {}
        for variable in np.flatnonzero(values[: len(self)] * self._in(boards)):
            deck[int(self.position[variable])] = deck.get(int(self.position[variable]), 0) + int(values[variable])
        return deck

    def values(self, deck: CardCounts, side: CardCounts | None = None) -> Integers:
        """Return the solution that stands for a deck."""
        values = np.zeros(len(self), np.int64)
        for board, left in ((Boards.main, dict(deck)), (Boards.side, dict(side or {}))):
            for variable in np.flatnonzero(self.among(CardSet.of(left), board)):
                values[variable] = min(self.upper[variable], left[self.position[variable]])
                left[self.position[variable]] -= values[variable]
        return values

    def _in(self, boards: Boards) -> Flags | bool:
        return True if boards is Boards.both else self.in_side if boards is Boards.side else ~self.in_side


def _owned(problem: DeckProblem) -> CardSet:
    position = problem.pool.position
    return CardSet.of(position[name] for name in problem.wallet.owned if name in position)


def _varied(problem: DeckProblem, most: Integers, held: CardSet) -> CardSet:
    """Return the playable cards whose copies may differ from one another."""
    unusual = CardSet.where(most > (problem.format_rules.copies or 0))
    scored = CardSet.of([*problem.copy_scores, *problem.side_scores])
    return (unusual | scored | ((_owned(problem) | held) & CardSet.where(most > 1))) & problem.playable


def _copies(problem: DeckProblem, position: int, most: int) -> list[Copy]:
    """List every copy of a card that could be played. Those that the player owns go where they are wanted most."""
    start = problem.start
    held = start.cards.get(position, 0) if start else 0
    held_in_side = start.side.cards.get(position, 0) if start and start.side else 0
    main, side = _main_scores(problem, position, most, held), problem.side_scores.get(position, ())
    copies = [Copy(position, score, number >= held, in_side=False) for number, score in enumerate(main)]
    copies += [Copy(position, score, number >= held_in_side, in_side=True) for number, score in enumerate(side)]
    if owned := problem.wallet.owned.get(problem.pool.cards[position].name, 0):
        copies.sort(key=lambda copy: (copy.is_new, -copy.score))
        end = len(copies) if owned >= most else owned
        copies[:end] = [copy._replace(is_owned=True) for copy in copies[:end]]
    return copies


def _main_scores(problem: DeckProblem, position: int, most: int, held: int) -> list[float]:
    card, score = problem.pool.cards[position], float(problem.scores[position])
    if position in problem.copy_scores:
        return list(problem.copy_scores[position].tolist())
    if card.is_basic and problem.start:  # A basic is no upgrade, and no worse for being snow-covered.
        score = problem.scores[problem.pool.position.get(card.name.split()[-1], position)]
        return [score if number < held else 0 for number in range(most)]
    later = score if card.is_basic else min(score, LATER_COPY_SCORE)
    return [score if number < max(1, held) else later for number in range(most)]


def _price(problem: DeckProblem, copy: Copy) -> float:
    """Return what a copy costs, or NaN if it has no price."""
    card = problem.pool.cards[copy.position]
    price = 0 if copy.is_owned or card.name in BASIC_LANDS else problem.wallet.unit_price(card)
    return np.nan if price is None else price


def _limits(position: Integers, upper: Integers, in_side: Flags, most: Integers, side_size: int) -> Iterator[Limit]:
    """Yield the size of the sideboard, and the limit on each card whose copies are counted over both boards."""
    if in_side.any():
        yield Limit(in_side, side_size)
    for at in np.unique(position[in_side]):
        if upper[copies := position == at].sum() > most[at]:
            yield Limit(copies, int(most[at]))
