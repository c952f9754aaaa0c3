"""This module names the match formats, and says how many decks and bans each allows."""

from dataclasses import dataclass

from core import limits
from core.errors import InputError
from core.reporting.wording import plural
from core.requests import MatchFormat

TITLES = {
    MatchFormat.game: "One game",
    MatchFormat.duo: "Duo Standard",
    MatchFormat.conquest: "Conquest",
    MatchFormat.lhs: "Last Hero Standing",
}


@dataclass(frozen=True)
class MatchRules:
    """These are a match's format, and how many decks each side bans first."""

    format: MatchFormat
    bans: int = 0

    @property
    def title(self) -> str:
        return TITLES[self.format] + (f" with {plural(self.bans, 'ban')}" if self.bans else "")

    @property
    def eliminates(self) -> bool:
        """Tell whether decks drop out as the match goes on."""
        return self.format in (MatchFormat.conquest, MatchFormat.lhs)

    def check(self, mine: int, theirs: int, remedy: str) -> None:
        """Refuse a match that cannot be played with so many decks a side."""
        have = f"not {mine}" if mine == theirs else f"not {mine} against {theirs}"
        if self.bans and not self.eliminates:
            raise InputError("Bans belong to the conquest and lhs formats. Choose one of those, or leave out bans.")
        if self.format is MatchFormat.duo and (mine, theirs) != (2, 2):
            raise InputError(f"The duo format is 2 decks a side, {have}. {remedy}")
        if not self.eliminates:
            return
        if mine != theirs:
            raise InputError(f"In {TITLES[self.format]} both sides bring equally many decks, {have}. {remedy}")
        if mine > limits.MATCH_DECKS:
            raise InputError(f"A match has a limit of {limits.MATCH_DECKS} decks a side, {have}. {remedy}")
        if self.bans >= mine:
            raise InputError(
                f"With {plural(mine, 'deck')} a side, {plural(self.bans, 'ban')} would leave nothing to play. "
                f"Set bans to {mine - 1} at most."
            )
