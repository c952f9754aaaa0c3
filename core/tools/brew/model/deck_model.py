"""Turn the variables and constraints into an integer program, in which some hold and others may give way."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.tools.brew.model.constraints import Constraint, Origin
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.solver.program import Implication, Inequality, Integers, Program


class DeckModel:
    """Besides the copies of each card, there are two kinds of auxiliary variable, each keyed by its constraint.

    `shortfall` is by how much a soft constraint is missed. `is_kept` says that it is not missed at all; a default
    has none, since defaults are weighed only by their shortfalls.
    """

    def __init__(
        self, variables: CardVariables, size: int, hard: Sequence[Constraint], soft: Sequence[Constraint] = ()
    ) -> None:
        self.variables = variables
        self._upper = variables.upper.copy()
        self._copies = slice(len(variables))
        self.shortfall = {
            constraint: self._new_variable(self._worst_shortfall(constraint, size)) for constraint in soft
        }
        self.is_kept = {
            constraint: self._new_variable(1) for constraint in soft if constraint.origin is not Origin.default
        }
        self._rows: list[Inequality] = []
        self._implications: list[Implication] = []
        self._add_deck_size(size)
        for constraint in hard:
            self._add_hard(constraint)
        for constraint in soft:
            self._add_bounds(constraint)
            if constraint in self.is_kept:
                self._add_kept_means_no_shortfall(constraint)
        self.program = Program(self._upper, tuple(self._rows), tuple(self._implications), len(variables))

    def weighted_sum(
        self,
        copies: Integers | None = None,
        shortfall: Mapping[Constraint, int] | None = None,
        is_kept: Mapping[Constraint, int] | None = None,
    ) -> Integers:
        """Return a coefficient for every variable, which is zero where none is given."""
        weights = np.zeros(len(self._upper), np.int64 if copies is None else copies.dtype)
        if copies is not None:
            weights[self._copies] = copies
        for constraint, weight in (shortfall or {}).items():
            weights[self.shortfall[constraint]] = weight
        for constraint, weight in (is_kept or {}).items():
            weights[self.is_kept[constraint]] = weight
        return weights

    def completed(self, values: Integers) -> Integers:
        """Return the solution of this model that plays the same cards as a solution of any other."""
        shortfall = {constraint: constraint.missed_by(values) for constraint in self.shortfall}
        is_kept = {constraint: int(shortfall[constraint] == 0) for constraint in self.is_kept}
        return self.weighted_sum(values[self._copies], shortfall, is_kept)

    def holding(self, program: Program, constraint: Constraint) -> Program:
        """Return a program over this model's variables with one more constraint held."""
        rows, implications = self._bounds(constraint)
        return replace(program, rows=(*program.rows, *rows), implications=(*program.implications, *implications))

    def _new_variable(self, upper: int) -> int:
        self._upper = np.append(self._upper, upper)
        return len(self._upper) - 1

    def _add_deck_size(self, size: int) -> None:
        cards = self.weighted_sum((~self.variables.in_side).view(np.int8))
        self._rows += [Inequality(cards, size), Inequality(-cards, -size)]
        for counted, most in self.variables.limits:
            self._rows.append(Inequality(self.weighted_sum(-counted.view(np.int8)), -most))

    def _add_hard(self, constraint: Constraint) -> None:
        """Hold a constraint. A plain ban needs no row, as it fixes its cards at zero."""
        if constraint.most == 0 and constraint.when is None:
            self._upper[self._copies][constraint.weights > 0] = 0
        else:
            self._add_bounds(constraint)

    def _add_bounds(self, constraint: Constraint) -> None:
        """Keep a constraint's total within its bounds, but for its shortfall if it is soft."""
        rows, implications = self._bounds(constraint)
        self._rows += rows
        self._implications += implications

    def _bounds(self, constraint: Constraint) -> tuple[list[Inequality], list[Implication]]:
        slack = {constraint: 1} if constraint in self.shortfall else {}
        rows = []
        if constraint.least:
            rows.append(Inequality(self.weighted_sum(constraint.weights, slack), constraint.least))
        if constraint.most is not None:
            rows.append(Inequality(self.weighted_sum(-constraint.weights, slack), -constraint.most))
        if constraint.when is None:
            return rows, []
        triggers = self.weighted_sum(constraint.when.view(np.int8)).view(np.bool_)
        return [], [Implication(triggers, row) for row in rows]

    def _add_kept_means_no_shortfall(self, constraint: Constraint) -> None:
        """Link the two by a big-M row. Where that is loose, an implication lets the search branch on it too."""
        is_kept, shortfall = self.weighted_sum(is_kept={constraint: 1}), self.weighted_sum(shortfall={constraint: 1})
        worst = int(self._upper[self.shortfall[constraint]])
        self._rows.append(Inequality(-shortfall - worst * is_kept, -worst))
        if worst > 1:
            self._implications.append(Implication(is_kept > 0, Inequality(-shortfall, 0)))

    def _worst_shortfall(self, constraint: Constraint, size: int) -> int:
        if constraint.most is None:
            return constraint.least
        counted = np.flatnonzero(constraint.weights)
        heaviest_first = np.sort(np.repeat(constraint.weights[counted], self.variables.upper[counted]))[::-1]
        return max(constraint.least, int(heaviest_first[: size + self.variables.side_size].sum()) - constraint.most, 0)
