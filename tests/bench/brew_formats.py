"""How like real lists our Modern and Duel decks are, and how fast: python -m tests.bench.brew_formats [PART...]

The shipped Duel network was fitted on every list, so this fits another without a sixth of the commanders. That is done
once, and kept in .pool_cache/held-out-duel. Delete that folder after changing the scores.
"""

import json
import random
import shutil
import sys
from collections import Counter, defaultdict
from itertools import cycle

import numpy as np
from msgspec.structs import replace

from core.context import Context
from core.formats.commanders import leaders, leads_alone
from core.formats.format_rules import FORMAT_RULES
from core.requests import BrewRequest, GameFormat, Source
from core.tools.brew.answer import answer
from core.tools.brew.lists.selection.list_tables import read_field
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.weights_file import WEIGHTS_FOLDER, save_network
from tests.bench.brew_quality import finished, overlap, scored_by
from tests.bench.fields import tournament_lines
from tests.bench.timing import spread, timed
from tests.shared_data import PROJECT, SHARED, full_data_folder
from training.decks import read_decks, split_decks
from training.fit import SMALL, fit_network

HELD_OUT_WEIGHTS = PROJECT / ".pool_cache" / "held-out-duel"
TARGET_OVERLAP, TARGET_SECONDS = 0.5, 0.5
TARGET_SHARED = 49
MONTHS = ("2026-06", "2026-07")
SAMPLE, JULY_LISTS, ARCHETYPES = 24, 150, 12
EVENTS = {  # With no budget, a fair one and a tight one.
    GameFormat.modern: ("modern-2025-01-25-prague.json.gz", (None, 400, 150)),
    GameFormat.standard: ("standard-2025-11-01-liverpool.json.gz", (None, 200, 80)),
    GameFormat.pauper: ("pauper-2026-03-21-paupergeddon.json.gz", (None, 50, 20)),
}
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
    with scored_by(HELD_OUT_WEIGHTS, data) as apart:
        examples = [group[0] for group in lists.values()]
        for game_format in (GameFormat.duel, GameFormat.commander):
            built = finished(examples, apart, format=game_format)
            examples = [each.real for each in built]  # Some commanders have since been banned in Duel.
            overlaps = [
                [overlap(real.cards, each.cards, pool) for real in lists[tuple(each.real.commanders)]] for each in built
            ]
            print(
                f"Built for {game_format}, {len(built)} commanders left out, {sum(map(len, overlaps))} Duel lists: "
                f"overlap {np.mean(np.concatenate(overlaps)):.1%} a list, "
                f"{np.mean([np.mean(each) for each in overlaps]):.1%} a commander (target {TARGET_OVERLAP:.0%})",
                flush=True,
            )


def modern(data, pool):
    """Build from June's lists around two spells of a July list, and count the cards that the two decks share."""
    lines = tournament_lines()
    june, july = ([line for line in lines if json.loads(line)["date"].startswith(month)] for month in MONTHS)
    source, junes = Source("june.jsonl", b"\n".join(june)), [main_deck(line, pool) for line in june]
    for way in ("its two least played playsets", "any two of its playsets"):
        dice, played = random.Random(1), Counter(name for deck in junes for name in deck)
        shared, refused = [], 0
        for real in (main_deck(line, pool) for line in dice.sample(july, JULY_LISTS)):
            spells = [name for name in real if played[name] and is_allowed_spell(name, pool)]
            playsets = [name for name in spells if real[name] >= min(4, sorted(map(real.get, spells))[-2])]
            two = sorted(playsets, key=played.get)[:2] if "least" in way else dice.sample(playsets, 2)
            holders = [deck for deck in junes if all(name in deck for name in two)]
            if not holders:
                refused += 1
                continue
            request = BrewRequest(format=GameFormat.modern, lists=(source,), around="; ".join(two))
            ours = Counter(answer(request, Context(data)).decks[0].cards)
            shared.append([(real & deck).total() for deck in (ours, most_typical(holders), dice.choice(holders))])
        ours, typical, any_one = np.mean(shared, axis=0)
        print(
            f"Around {way}, {len(shared)} July lists: {ours:.1f} of 60 shared (target {TARGET_SHARED}); the most "
            f"typical June list with both {typical:.1f}, a random one {any_one:.1f}. "
            f"No June list had both for {refused}.",
            flush=True,
        )


def main_deck(line, pool):
    return Counter(
        {card.name if (card := pool.find(name)) else name: n for name, n in json.loads(line)["main"].items()}
    )


def is_allowed_spell(name, pool):
    card = pool.find(name)
    return card and not card.is_land and card.legality("modern") in ("legal", "unknown")


def most_typical(decks):
    copies = Counter((name, number) for deck in decks for name in deck for number in range(deck[name]))
    return max(decks, key=lambda deck: sum(copies[name, number] for name in deck for number in range(deck[name])))


def sixty_card_speed(data):
    every_run = []
    for game_format, (event, budgets) in EVENTS.items():
        path = SHARED / "tournament/events" / event
        plain = BrewRequest(format=game_format, lists=(Source(path.name, path.read_bytes()),))
        answer(plain, Context(data))  # Reads the lists.
        field = read_field(plain.lists, FORMAT_RULES[game_format], Context(data))
        names = [name for name, _ in Counter(filter(None, field.archetypes)).most_common(ARCHETYPES)]
        for budget in budgets:
            runs = [timed(answer, replace(plain, around=name, budget=budget), Context(data)) for name in names]
            print_speed(f"{field.rules.title}, budget {budget}", runs)
            every_run += runs
    print_speed("All sixty-card decks", every_run)


def print_speed(title, runs):
    times, proven = spread([seconds for seconds, _ in runs]), sum(result.optimal for _, result in runs)
    print(f"{title}: {times} (target p95 {TARGET_SECONDS} s); {proven} of {len(runs)} proven", flush=True)


def speed(data, pool):
    sixty_card_speed(data)
    for rules in FORMAT_RULES.values():
        if not rules.has_commanders or rules.has_brackets:
            continue
        cheap = [card for card in leaders(pool, rules) if leads_alone(card) and (card.usd or 99) < 10]
        requests = [
            BrewRequest(commander=card.name, format=rules.name, **limits)
            for card, limits in zip(random.Random(1).sample(cheap, SAMPLE), cycle(LIMITS[rules.on_arena]))
        ]
        answer(requests[-1], Context(data))  # Loads the networks.
        print_speed(rules.title, [timed(answer, request, Context(data)) for request in requests])


PARTS = {"modern": modern, "duel": duel, "speed": speed}

if __name__ == "__main__":
    folder = full_data_folder()
    for part in sys.argv[1:] or PARTS:
        PARTS[part](folder, Context(folder).cards)
