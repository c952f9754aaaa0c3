"""The deck problem: each limit on a deck, and the integer program that holds some and lets others give way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from core.brew.brief import Brief
from core.brew.columns import Columns
from core.brew.defaults import bracket_rules
from core.brew.language.rules import DECK_CARDS, Range
from core.brew.solver.program import Flags, Implication, Integers, Program, Row

CARD = 100  # In hundredths of money: one card short weighs as much as one dollar over.


class Origin(Enum):
    user = auto()
    budget = auto()
    bracket = auto()
    swaps = auto()
    default = auto()


@dataclass(frozen=True, eq=False)
class Limit:
    """least ≤ weights · copies ≤ most, in any deck that holds one of `when`."""

    origin: Origin
    text: str
    weights: Integers
    least: int
    most: int | None
    cost: int | None = None  # None is a must.
    when: Flags | None = None
    rule: Range | None = None

    def missed_by(self, values: Integers) -> int:
        used = np.flatnonzero(values[: len(self.weights)])
        if self.when is not None and not self.when[used].any():
            return 0
        total = int(self.weights[used] @ values[used])
        return max(self.least - total, 0 if self.most is None else total - self.most, 0)


def limits_of(brief: Brief, columns: Columns) -> list[Limit]:
    """Everything asked of a deck besides its size, and what the columns themselves rule out."""
    return [
        *_within_budget(brief, columns),
        *_within_bracket(brief, columns),
        *_within_swaps(brief, columns),
        *_users_rules(brief, columns),
        *_defaults(brief, columns),
    ]


def _within_budget(brief: Brief, columns: Columns) -> Iterator[Limit]:
    if (budget := brief.wallet.budget) is not None:
        cost = brief.budget_rule.cost if brief.budget_rule else None
        text = (
            brief.budget_rule.text
            if brief.budget_rule and cost is not None
            else f"the budget of {brief.wallet.text(budget)}"
        )
        yield Limit(Origin.budget, text, columns.price, 0, budget - brief.commanders_cost, cost)


def _within_bracket(brief: Brief, columns: Columns) -> Iterator[Limit]:
    for rule in bracket_rules(brief.pool, brief.bracket, brief.commanders) if brief.bracket else ():
        yield _counting(
            Origin.bracket, replace(rule, text=f"bracket {brief.bracket} ({rule.body})", cost=None), columns
        )


def _within_swaps(brief: Brief, columns: Columns) -> Iterator[Limit]:
    if start := brief.start:
        text = "keeping every other card" if start.dropped else f"at most {start.additions} swaps"
        yield Limit(Origin.swaps, text, columns.new.view(np.int8), 0, start.additions)


def _users_rules(brief: Brief, columns: Columns) -> Iterator[Limit]:
    return (_counting(Origin.user, rule, columns) for rule in brief.users)


def _defaults(brief: Brief, columns: Columns) -> Iterator[Limit]:
    limits = (_counting(Origin.default, rule, columns) for rule in brief.defaults.all)
    return (limit for limit in limits if limit.when is None or limit.when.any())


def _counting(origin: Origin, rule: Range, columns: Columns) -> Limit:
    when = None if rule.when is None else columns.among(rule.when)
    most = None if rule.most >= DECK_CARDS else rule.most
    return Limit(origin, rule.text, columns.among(rule.cards).view(np.int8), rule.least, most, rule.cost, when, rule)


class Model:
    """After the cards' columns, each soft limit has two: by how much it is missed, and whether it is kept."""

    def __init__(self, columns: Columns, size: int, hard: Sequence[Limit], soft: Sequence[Limit] = ()) -> None:
        self.columns, self.soft = columns, soft
        self._width = len(columns) + 2 * len(soft)
        self.missed = len(columns) + np.arange(len(soft))
        self.kept = self.missed + len(soft)
        self._upper = np.concatenate([columns.upper, list(map(self._worst_miss, soft)), np.ones(len(soft))]).astype(int)
        self._rows: list[Row] = []
        self._implications: list[Implication] = []
        self._exactly(size)
        for limit in hard:
            self._hold(limit)
        for at, limit in enumerate(soft):
            self._hold(limit, self.missed[at])
            if limit.origin is not Origin.default:
                self._kept_means_not_missed(at)
        self.program = Program(self._upper, tuple(self._rows), tuple(self._implications), len(columns))

    def over(self, cards: Integers | None = None, missed: Sequence[int] = (), kept: Sequence[int] = ()) -> Integers:
        """Weights on all the columns, zero where none are given."""
        weights = np.zeros(self._width, np.int64 if cards is None else cards.dtype)
        if cards is not None:
            weights[: len(cards)] = cards
        weights[self.missed[: len(missed)]], weights[self.kept[: len(kept)]] = missed, kept
        return weights

    def completed(self, cards: Integers) -> Integers:
        """A solution, from its cards alone."""
        misses = [limit.missed_by(cards) for limit in self.soft]
        return self.over(cards[: len(self.columns)], misses, [int(not miss) for miss in misses])

    def _exactly(self, size: int) -> None:
        cards = self.over(np.ones(len(self.columns), np.int8))
        self._rows += [Row(cards, size), Row(-cards, -size)]

    def _hold(self, limit: Limit, slack: int | None = None) -> None:
        if limit.most == 0 and limit.when is None and slack is None:
            self._upper[: len(self.columns)][limit.weights > 0] = 0
            return
        for sign, bound in ((1, limit.least or None), (-1, limit.most)):
            if bound is not None:
                row = Row(self.over(sign * limit.weights), sign * bound)
                if slack is not None:
                    row.weights[slack] = 1
                if limit.when is None:
                    self._rows.append(row)
                else:
                    self._implications.append(Implication(self.over(limit.when.view(np.int8)).view(np.bool_), row))

    def _kept_means_not_missed(self, at: int) -> None:
        """The row says it. Where that leaves the relaxation loose, an implication lets the search branch on it."""
        kept, missed = self.over(), self.over()
        kept[self.kept[at]] = missed[self.missed[at]] = 1
        worst = int(self._upper[self.missed[at]])
        self._rows.append(Row(-missed - worst * kept, -worst))
        if worst > 1:
            self._implications.append(Implication(kept > 0, Row(-missed, 0)))

    def _worst_miss(self, limit: Limit) -> int:
        if limit.most is None:
            return limit.least
        counted = np.flatnonzero(limit.weights)
        most = int(np.sort(np.repeat(limit.weights[counted], self.columns.upper[counted]))[-DECK_CARDS:].sum())
        return max(limit.least, most - limit.most, 0)
