"""This module says what an equilibrium means at the table: dice, dominated decks, simpler plans and reads."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from core.errors import InputError, quoted
from core.grids import deck_names
from core.grids.minimax import TIE, Equilibrium, Floats, dominance
from core.reporting.result import Doubt
from core.reporting.wording import listed
from core.tools.game3.shares import ROUNDING_ALLOWANCE, read_shares

DICE = (20, 100)
MOST_DIE_ERROR = 0.1  # How far a die's shares may be from the mix, summed over the decks.

Mix = dict[str, float]


class DieRoll(Struct, frozen=True):
    """This is a mix as the faces of one die."""

    sides: int
    faces: dict[str, tuple[int, int]]  # Each deck's lowest and highest roll.


class SimplePlan(Struct, frozen=True):
    """This is a way to choose other than the best mix, and its win chance once they have caught on."""

    deck: str | None  # None is an even mix.
    floor: float
    answer: str


class CutOff(Struct, frozen=True):
    """If they play `theirs` more than `above` of the time, and the others equally, always play `mine`."""

    theirs: str
    above: float
    mine: str


class ReplyToRead(Struct, frozen=True):
    """This is the best deck against a guess at their mix, with what it gains and what it risks."""

    mix: Mix
    best: str
    value: float
    gain: float  # Over the best mix, against the same read.
    floor: float  # If they play `answer` instead.
    answer: str


def most_played(mix: Mix, count: int) -> list[int]:
    """Return the places of the decks with the largest shares, in the mix's own order."""
    shares = list(mix.values())
    return sorted(sorted(range(len(shares)), key=lambda at: -shares[at])[:count])


def die_roll(mix: Mix) -> DieRoll:
    """Share out the faces of the smallest die that suits the mix. Those left over go to the largest remainders."""
    played = {deck: share for deck, share in mix.items() if share > 0}
    shares = np.array(list(played.values()))
    for sides in DICE:
        counts = np.floor(shares * sides + TIE).astype(int)
        by_remainder = np.argsort((counts - shares * sides).round(9), kind="stable")
        counts[by_remainder[: sides - counts.sum()]] += 1
        if counts.all() and np.abs(counts / sides - shares).sum() <= MOST_DIE_ERROR:
            break
    ends = zip(played, counts.tolist(), counts.cumsum().tolist(), strict=True)
    return DieRoll(sides, {deck: (end - count + 1, end) for deck, count, end in ends if count})


def dominated_decks(game: Floats, decks: Sequence[str]) -> dict[str, str]:
    """Map each dominated row's deck to the best of the decks that dominate it."""
    beats = dominance(game)
    better = np.where(beats, game.mean(axis=1)[:, None], -np.inf).argmax(axis=0)
    return {decks[at]: decks[better[at]] for at in np.flatnonzero(beats.any(axis=0)).tolist()}


def simple_plans(game: Floats, mine: Sequence[str], theirs: Sequence[str]) -> list[SimplePlan]:
    """Return the worst cases of choosing evenly at random, and of always playing the safest deck."""
    safest = _argmax_with_tie_break(game.min(axis=1), game.mean(axis=1))
    return [
        SimplePlan(deck, float(chances.min()), theirs[chances.argmin()])
        for deck, chances in ((None, game.mean(axis=0)), (mine[safest], game[safest]))
    ]


def _argmax_with_tie_break(scores: Floats, tie_break: Floats) -> int:
    return int(np.where(scores >= scores.max() - TIE, tie_break, -np.inf).argmax())


def cut_offs(game: Floats, best: Equilibrium, mine: Sequence[str], theirs: Sequence[str]) -> list[CutOff]:
    """Find, for each of their decks from the most played, the share above which one deck of mine is the best reply."""
    found = []
    totals = game.sum(axis=1)
    for column in np.argsort(-best.theirs, kind="stable") if len(theirs) > 1 else ():
        against_it = game[:, column]
        against_rest = (totals - against_it) / (len(theirs) - 1)
        reply = _argmax_with_tie_break(against_it, against_rest)
        # A rival that does better against the rest is overtaken where (1 - share) * behind = share * ahead.
        behind, ahead = against_rest - against_rest[reply], against_it[reply] - against_it
        rivals = behind > TIE
        if rivals.any():
            above = (behind[rivals] / (behind + ahead)[rivals]).max()
            found.append(CutOff(theirs[column], float(above), mine[reply]))
    return found


def best_reply(game: Floats, best: Equilibrium, guess: Mix, mine: Sequence[str]) -> ReplyToRead:
    """Find the deck that wins most against a guess at their mix. Of equals, take the safest."""
    chances = game @ np.array(list(guess.values()))
    reply = _argmax_with_tie_break(chances, game.min(axis=1))
    return ReplyToRead(
        mix=guess,
        best=mine[reply],
        value=float(chances[reply]),
        gain=max(0.0, float(chances[reply] - best.mine @ chances)),
        floor=float(game[reply].min()),
        answer=list(guess)[game[reply].argmin()],
    )


def guessed_mix(text: str, theirs: Sequence[str], playable: Sequence[str], notes: list[str]) -> Mix:
    """Turn a typed read into a mix of the decks that they can play. Those given no share split what is left."""
    example = f"For example: {playable[0]} 60"
    shares: dict[str, float | None] = {}
    for typed, share in read_shares(text, theirs, notes):
        deck = deck_names.find(typed, theirs, "their decks, so it cannot be in the read", notes)
        if deck in shares:
            raise InputError(f"The read names {quoted(deck)} twice. Give each deck one share. {example}")
        shares[deck] = share
    total = sum(share or 0 for share in shares.values())
    if total > 1 + ROUNDING_ALLOWANCE:
        raise InputError(f"The read adds up to {total * 100:g}%, which is more than 100%. {example}")
    banned = [deck for deck in shares if deck not in playable]
    if banned:
        notes.append(f"The read leaves out {listed(banned)}, which the bans remove.")

    mix = {deck: shares.get(deck) or 0.0 for deck in playable}
    left = 1 - sum(mix.values())
    rest = [deck for deck in playable if deck in shares and shares[deck] is None]
    rest = rest or [deck for deck in playable if deck not in shares]
    if rest and left > TIE:
        return mix | dict.fromkeys(rest, left / len(rest))
    if left > 1 - TIE:
        raise InputError(f"The read gives no share to any deck that they can play. {example}")
    if abs(left) > ROUNDING_ALLOWANCE:
        notes.append(Doubt(f"The read adds up to {(1 - left) * 100:g}%, so it was scaled to 100%."))
    return {deck: share / (1 - left) for deck, share in mix.items()}
