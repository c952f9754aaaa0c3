"""Win-loss records, and the win chance that one suggests."""

from collections.abc import Iterable
from typing import NamedTuple

PRIOR_GAMES = 10  # The wins, and the losses, added to each record: the best fit to a season of Standard results.


class Record(NamedTuple):
    """How often one deck beat another, lost to it and drew with it."""

    wins: int
    losses: int
    draws: int = 0

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}-{self.draws}" if self.draws else f"{self.wins}-{self.losses}"

    @property
    def decided(self) -> int:
        """Count the results that were not draws."""
        return self.wins + self.losses

    def reversed(self) -> "Record":
        """Return the same results as the opponent would write them."""
        return Record(self.losses, self.wins, self.draws)

    def win_chance(self, prior_games: int) -> float:
        """Return the share of wins once `prior_games` wins and as many losses are added. Draws are left out."""
        return (self.wins + prior_games) / (self.decided + 2 * prior_games)


NO_GAMES = Record(0, 0)
WIN, LOSS, DRAW = Record(1, 0), Record(0, 1), Record(0, 0, 1)


def add_records(records: Iterable[Record]) -> Record:
    """Return the sum of some records."""
    return Record(*map(sum, zip(NO_GAMES, *records, strict=True)))
