"""This module says what a pairing is, and reads its outcome from a score or from words."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from core import limits
from core.cards.names import name_key
from core.errors import LimitError
from core.grids.records import RESULT_WORDS, read_game_by_game
from core.metagame.events.players import name_words

SEPARATOR = r" ?[-–—−:/_x] ?"
SCORE = re.compile(rf"(?<![\w./:-])[(\[]?(\d){SEPARATOR}(\d)(?:{SEPARATOR}(\d))?[)\]]?(?![\w/:-]|\.\d)")
BYE = re.compile(r"[\W_]*(?:bye|n/?a|none|null|nobody|no opponent|no one)?[\W_]*", re.IGNORECASE)
NOT_PLAYED = re.compile(
    r"[\W_]*|n/?a|tb[ad]|pending|in progress|not (?:reported|played)|unplayed|unreported|no result|drop(?:ped)?"
    r"|(?:double )?(?:match )?loss for both|double (?:match )?loss|.*\b(?:bye|forfeit\w*|no[ -]?show)\b.*"
)
MOST_GAMES = 5  # A larger number is someone's record or points, and not a match's score.


class Outcome(IntEnum):
    """This is how a match went for its first player."""

    loss = -1
    draw = 0
    win = 1

    @property
    def reversed(self) -> "Outcome":
        return Outcome(-self)


WORDS = {
    **{word: Outcome(record.wins - record.losses) for word, record in RESULT_WORDS.items()},
    **dict.fromkeys(("wins", "winner"), Outcome.win),
    **dict.fromkeys(("loses", "loser"), Outcome.loss),
    **dict.fromkeys(("drawn", "intentional draw"), Outcome.draw),
    **dict.fromkeys(("1⁄2-1⁄2", "1/2-1/2", "0.5-0.5", "1⁄2", "0.5"), Outcome.draw),
}
SEATS = {
    **dict.fromkeys(("p1", "player 1", "player1", "player a", "player", "home", "me"), Outcome.win),
    **dict.fromkeys(("p2", "player 2", "player2", "player b", "opponent", "opp", "away", "they", "them"), Outcome.loss),
}


class Pairing(NamedTuple):
    """This is a match as an event's files give it, by its players' names."""

    round: str
    first: str
    second: str  # It is empty for a bye.
    outcome: Outcome | None  # It is None if the match has no result.


class UnclearResultError(Exception):
    """The text is not a result, or says two things."""


def is_bye(player: str) -> bool:
    """Tell whether a name stands for no player. Any sign but a dash or a star may be someone's whole name."""
    return bool(BYE.fullmatch(player)) and (any(map(str.isalpha, player)) or not player.strip(" -–—*_.?"))


def check_match_count(count: int) -> None:
    if count > limits.META_MATCHES:
        raise LimitError(f"That is more than the limit of {limits.META_MATCHES:,} matches. Send fewer events.")


def by_games(won: int, lost: int, drawn: int = 0) -> Outcome | None:
    """Return the outcome of a match with this score. One of 0-0 was not played, though 0-0-3 is an agreed draw."""
    if max(won, lost) > MOST_GAMES:
        raise UnclearResultError
    if not (won or lost or drawn):
        return None
    return Outcome((won > lost) - (won < lost))


def read_result(text: str, first: str, second: str) -> tuple[Outcome | None, Outcome | None]:
    """Return what a result's words say and what its score says, as in "2-1", "L", "Lost 1-2" or "Ana won 2-0"."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().lstrip("'=").strip("*").replace('"', "").split())
    if name_key(text) not in (name_key(first), name_key(second)):
        text = re.sub(r"^(?:i|we) (?=won|lost|drew|tied)", "", text.rstrip(".!"))
    if text in WORDS:
        return WORDS[text], None
    if named := named_player(text, first, second):
        return named, None
    if games := read_game_by_game(text):
        return None, by_games(*games)
    if NOT_PLAYED.fullmatch(text) and not SCORE.search(text):
        return None, None
    text = re.sub(r"^([wld])(?=\d)", r"\1 ", text)
    scores = list(SCORE.finditer(text))
    score = by_games(*map(int, scores[-1].groups("0"))) if scores else None
    words = (text[: scores[-1].start()] + text[scores[-1].end() :] if scores else text).strip(" ,:()-")
    if not words:
        return None, score
    if words in WORDS:
        return WORDS[words], score
    if named := named_player(re.sub(r"^winner:? | (?:won|wins|win)$", "", words), first, second):
        return named, None if score else score  # Beside the winner's name, the score may be from either side.
    if NOT_PLAYED.fullmatch(words):
        return None, None
    raise UnclearResultError


def agreed(said: Outcome | None, score: Outcome | None) -> Outcome | None:
    """Return the outcome that words and a score give together. Many people write a loss as 2-1 too."""
    if said is None or score is None:
        return score if said is None else said
    if said is score or (said is Outcome.loss and score is Outcome.win):
        return said
    raise UnclearResultError


def named_player(text: str, first: str, second: str) -> Outcome | None:
    """Return a win if the text names the first player and a loss if the second, by name, seat or part of a name."""
    if not text:
        return None
    players = {name_key(second): Outcome.loss, name_key(first): Outcome.win}
    if named := players.get(name_key(text)) or SEATS.get(text):
        return named
    if not any(map(str.isalpha, text)):
        return None
    fits = [outcome for name, outcome in players.items() if set(name_words(name)) >= set(name_words(text))]
    return fits[0] if len(fits) == 1 else None
