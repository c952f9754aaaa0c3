"""How fast /mull is, in CPU time, and its games beside a plain loop: python -m tests.bench.mull"""

import random

import numpy as np

from core.context import Context
from core.dispatch import describe, solve
from core.requests import Format, MullRequest, Source
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.simulation.deck_arrays import DeckArrays
from core.tools.mull.simulation.goldfish import mana_spent
from tests.bench.fields import commander_decks, hand_from, tournament_lines
from tests.bench.timing import spread, timed
from tests.shared_data import full_data_folder
from tests.stand_ins import goldfish
from tests.stand_ins.cards import land, spell


def reply(request, data):
    result = solve(request, Context(data))
    describe(request, result)
    return result.standard_error


def games_a_second():
    plain = {
        land(name, *facts): facts for name, facts in {"A": ("G", False), "B": ("U", False), "C": ("UG", True)}.items()
    }
    for value, pips in ((1, "G"), (2, "U"), (2, "GG"), (3, "U"), (4, "G")):
        plain[spell(f"{value}{pips}", "".join(f"{{{each}}}" for each in [value - len(pips), *pips]))] = (value, pips)
    deck = DeckArrays(PlayerDeck(Format.limited, 15, 40, tuple(plain) * 5), 4)
    games = np.random.default_rng(1).permuted(np.tile(deck.library, (100_000, 1)), axis=1)[:, :10]
    looped = [[plain[deck.cards[kind]] for kind in game] for game in games[:10_000]]
    loop_seconds, loop = timed(lambda: [goldfish.mana_spent(game[:7], game[7:], 4) for game in looped])
    seconds, arrays = timed(mana_spent, deck, games[:, :7], games[:, 7:], 4)
    assert abs(np.mean(loop) - arrays[: len(loop)].mean()) < 0.05
    return len(games) / seconds, len(looped) / loop_seconds


def main():
    dice, data = random.Random(1), full_data_folder()
    for title, lines in (("Modern", tournament_lines(41)), ("Commander", commander_decks(41))):
        requests = [
            MullRequest(hand=hand_from(line, dice), deck=Source("", line), mulligans=at % 2)
            for at, line in enumerate(lines)
        ]
        seconds, errors = zip(*[timed(reply, request, data) for request in requests][1:], strict=True)
        print(f"{title} lists: {spread(seconds)}; standard error {np.median(errors):.3f}, at most {max(errors):.3f}")
    for format in Format:
        first, *again = (timed(reply, MullRequest(hand=f"{n} lands", format=format), data)[0] for n in range(6))
        print(f"Counts, {format}: {first:.2f} s, then {1000 * np.mean(again):.1f} ms")
    ours, loop = games_a_second()
    print(f"Games a second: {ours:,.0f}; a plain loop {loop:,.0f}; {ours / loop:.0f} times as many")


if __name__ == "__main__":
    main()
