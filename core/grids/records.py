"""This module defines a win-loss record, the chance that it suggests, and the words for a result."""

import re
from collections.abc import Iterable
from typing import NamedTuple

PRIOR_GAMES = 10  # The wins, and the losses, added to each record: the best fit to a season of Standard results.


class Record(NamedTuple):
    """A Record counts how often one deck beat another, lost to it and drew with it."""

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
RESULT_WORDS = {
    **dict.fromkeys(("w", "win", "won", "victory"), WIN),
    **dict.fromkeys(("l", "loss", "lose", "lost", "defeat"), LOSS),
    **dict.fromkeys(("d", "t", "id", "draw", "drew", "tie", "tied"), DRAW),
}
GAME_BY_GAME = re.compile(r"[wld](?:[-, ]?[wld]){1,4}")


def read_game_by_game(text: str) -> Record | None:
    """Return the score of a match that is written as its games in lower case, such as "wlw", or else None."""
    return Record(text.count("w"), text.count("l"), text.count("d")) if GAME_BY_GAME.fullmatch(text) else None


def add_records(records: Iterable[Record]) -> Record:
    """Return the sum of some records."""
    return Record(*map(sum, zip(NO_GAMES, *records, strict=True)))
