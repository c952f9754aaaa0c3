"""How like real lists our Duel decks are, and how fast each format is: python -m tests.bench.brew_formats [PART...]

The shipped Duel network was fitted on every list, so this fits another without a sixth of the commanders. That is done
once, and kept in .pool_cache/held-out-duel. Delete that folder after changing the scores.
"""

import random
import shutil
import sys
from collections import defaultdict
from itertools import cycle
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from core.context import Context
from core.formats.commanders import leaders, leads_alone
from core.formats.format_rules import FORMAT_RULES
from core.requests import BrewRequest, GameFormat
from core.tools.brew.answer import answer
from core.tools.brew.scores import network
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.weights_file import WEIGHTS_FOLDER, save_network
from tests.bench.brew_quality import finished, overlap
from tests.bench.timing import spread, timed
from tests.shared_data import PROJECT, SHARED, full_data_folder
from training.decks import read_decks, split_decks
from training.fit import SMALL, fit_network

HELD_OUT_WEIGHTS = PROJECT / ".pool_cache" / "held-out-duel"
TARGET_OVERLAP, TARGET_SECONDS = 0.5, 0.5
SAMPLE = 40
LIMITS = {
    False: [{}, {"budget": 100}, {"budget": 30}],
    True: [{}, {"rules": "at most 8 rare and 2 mythic wildcards"}],
}


def held_out_lists(pool):
    """Return the lists of each commander that is left out, after making sure of a network fitted on all the others."""
    lists = read_decks(SHARED / "commander/duel-commander.jsonl.gz", pool)
    _, examples = split_decks([replace(deck, date=None) for deck in lists])  # Undated, it splits by commander alone.
    left_out = {tuple(deck.commanders) for deck in examples}
    if not (HELD_OUT_WEIGHTS / "duel.npz").exists():
        fitted = fit_network(card_features(pool), [d for d in lists if tuple(d.commanders) not in left_out], SMALL)
        HELD_OUT_WEIGHTS.mkdir(parents=True, exist_ok=True)
        save_network(fitted, HELD_OUT_WEIGHTS / "duel.npz")
    shutil.copy(WEIGHTS_FOLDER / "casual.npz", HELD_OUT_WEIGHTS)
    by_commanders = defaultdict(list)
    for deck in lists:
        if tuple(deck.commanders) in left_out:
            by_commanders[tuple(deck.commanders)].append(deck)
    return by_commanders


def duel(data, pool):
    lists = held_out_lists(pool)
    with patch.object(network, "WEIGHTS_FOLDER", HELD_OUT_WEIGHTS):
        for game_format in (GameFormat.duel, GameFormat.commander):
            built = finished([group[0] for group in lists.values()], data, format=game_format)
            overlaps = [
                [overlap(real.cards, each.cards, pool) for real in lists[tuple(each.real.commanders)]] for each in built
            ]
            print(
                f"Built for {game_format}, {len(built)} commanders left out, {sum(map(len, overlaps))} Duel lists: "
                f"overlap {np.mean(np.concatenate(overlaps)):.1%} a list, "
                f"{np.mean([np.mean(each) for each in overlaps]):.1%} a commander (target {TARGET_OVERLAP:.0%})",
                flush=True,
            )


def speed(data, pool):
    for rules in FORMAT_RULES.values():
        if not rules.has_commanders or rules.has_brackets:
            continue
        cheap = [card for card in leaders(pool, rules) if leads_alone(card) and (card.usd or 99) < 10]
        requests = [
            BrewRequest(commander=card.name, format=rules.name, **limits)
            for card, limits in zip(random.Random(1).sample(cheap, SAMPLE), cycle(LIMITS[rules.on_arena]))
        ]
        answer(requests[-1], Context(data))  # Loads the networks.
        runs = [timed(answer, request, Context(data)) for request in requests]
        proven = sum(result.optimal for _, result in runs)
        print(
            f"{rules.title}: {spread([seconds for seconds, _ in runs])} (target p95 {TARGET_SECONDS} s); "
            f"{proven} of {SAMPLE} proven",
            flush=True,
        )


PARTS = {"duel": duel, "speed": speed}

if __name__ == "__main__":
    folder = full_data_folder()
    for part in sys.argv[1:] or PARTS:
        PARTS[part](folder, Context(folder).cards)
