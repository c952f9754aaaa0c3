"""An integer program has whole-number variables from zero up, under inequalities and implications."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]
Reals = NDArray[np.float64]

EPSILON = 1e-6


class Inequality(NamedTuple):
    """One row of a program says that weights · x ≥ least."""

    weights: Integers
    least: int


class Implication(NamedTuple):
    """If any column of `when` is above zero, the row holds."""

    when: Flags
    then: Inequality


class SolverOutcome(NamedTuple):
    """This holds the best solution found, if any. With none, `proven` means that there is none."""

    values: Integers | None
    proven: bool


@dataclass(frozen=True)
class Program:
    """Where columns tie, the search tries earlier ones first.

    The auxiliary variables come last and are always tried.
    """

    upper: Integers
    rows: tuple[Inequality, ...]
    implications: tuple[Implication, ...]
    first_auxiliary: int

    def with_inequality(self, row: Inequality) -> "Program":
        return replace(self, rows=(*self.rows, row))

    def without(self, columns: Flags) -> "Program":
        """Return the program with these columns fixed at zero."""
        return replace(self, upper=np.where(columns, 0, self.upper))

    def violated(self, values: Integers | Reals) -> list[Implication]:
        """Return the implications that these values break."""
        used = np.flatnonzero(values > EPSILON)
        amounts = values[used]
        return [
            each
            for each in self.implications
            if each.when[used].any() and each.then.weights[used] @ amounts < each.then.least - EPSILON
        ]

    def allows(self, values: Integers) -> bool:
        used = np.flatnonzero(values)
        return (
            bool(np.all((values[used] > 0) & (values[used] <= self.upper[used])))
            and all(row.weights[used] @ values[used] >= row.least for row in self.rows)
            and not self.violated(values)
        )
