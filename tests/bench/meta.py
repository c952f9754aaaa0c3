"""/meta's archetypes against the community's, its forecasts against later events, and its speed.

Run it with: python -m tests.bench.meta
"""

import gzip
import json
import random
import resource
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from multiprocessing import get_context

import numpy as np

import core
from core import MetaRequest, Source
from core.context import Context
from core.dispatch import describe, solve
from core.metagame.matchups import estimate_matchups
from core.metagame.metagame import read_metagame
from tests.bench.fields import tournament_lines
from tests.bench.timing import timed
from tests.shared_data import SHARED, full_data_folder

EVENTS = SHARED / "tournament/events"
FLAT_PRIORS = (0, 10, 20)
PLAYERS_AN_EVENT, ROUNDS = 1_000, 8


def community_names():
    return json.loads(gzip.decompress((EVENTS / "community-names.json.gz").read_bytes()))


def event_file(name):
    return Source(name, (EVENTS / f"{name}.json.gz").read_bytes())


def archetypes(name, labels, data):
    """Print how well one event's archetypes agree with the community's. Lists that it leaves unnamed do not count."""
    decks = json.loads(gzip.decompress(event_file(name).data))["Decks"]
    labels = [label for label, deck in zip(labels, decks, strict=True) if deck["Mainboard"] or deck["Sideboard"]]
    result = core.answer(MetaRequest(lists=(event_file(name),)), data=data)
    assert result.decks == len(labels)
    votes = [Counter(filter(None, (labels[number] for number in each.members))) for each in result.archetypes]
    purity = sum(max(each.values(), default=0) for each in votes) / sum(each.total() for each in votes)
    theirs = len(set(labels) - {None})
    placed = 1 - len(result.other) / result.decks
    print(f"{name}: purity {purity:.1%}, {len(votes) / theirs:.2f} archetypes for each of theirs, {placed:.1%} placed")


def surprise(chances):
    return -np.log(chances.clip(0.01, 0.99))


def split_wins(names, data):
    """Return the wins and pilots of all but the last event, and the wins of the last, under the same archetypes."""
    metagame = read_metagame([event_file(name) for name in names], Context(data))
    lists, places = metagame.events.lists, len(metagame.shares)
    deck = np.full(len(lists), places - 1)
    for place, archetype in enumerate(metagame.archetypes):
        deck[archetype.members] = place
    is_later = np.array([each.event == lists[-1].event for each in lists])
    wins = np.zeros((2, places, places))
    for first, second, outcome in metagame.events.matches:
        if outcome and deck[first] != deck[second]:
            winner, loser = (first, second)[::outcome]
            wins[int(is_later[first]), deck[winner], deck[loser]] += 1
    later = wins[1]
    later[-1] = later[:, -1] = 0  # Other is not in the grid.
    return wins[0], np.bincount(deck[~is_later], minlength=places), later


def forecast(format_name, names, data):
    """Print the log loss on a format's last event, of grids made from its earlier ones."""
    earlier, pilots, later = split_wins(names, data)
    grids = {"ours": estimate_matchups(earlier, pilots).chances, "a coin": np.full(later.shape, 0.5)}
    for prior in FLAT_PRIORS:
        grids[f"{prior} a side"] = (earlier + prior + 1e-9) / (earlier + earlier.T + 2 * prior + 2e-9)
    losses = ", ".join(f"{name} {np.average(surprise(grid), weights=later):.4f}" for name, grid in grids.items())
    gaps = np.repeat(surprise(grids["ours"]) - surprise(grids["10 a side"]), later.astype(int).ravel())
    error = gaps.std() / np.sqrt(len(gaps))
    print(f"{format_name}, {len(gaps):,} matches: {losses}; ours less 10 a side {gaps.mean():+.4f} ± {error:.4f}")


def made_up_events(count):
    """Return tournament files of real lists, paired at random."""
    dice, decks = random.Random(1), [json.loads(line) for line in tournament_lines(count)]
    files = []
    for start in range(0, count, PLAYERS_AN_EVENT):
        players = [f"Player {number}" for number in range(PLAYERS_AN_EVENT)]
        event = {"Decks": [], "Rounds": []}
        for number, player in enumerate(players, start):
            zones = {"Mainboard": decks[number]["main"], "Sideboard": decks[number]["side"]}
            cards = {zone: [{"Count": n, "CardName": name} for name, n in each.items()] for zone, each in zones.items()}
            event["Decks"].append({"Player": player, **cards})
        for _ in range(ROUNDS):
            dice.shuffle(players)
            pairs = zip(players[::2], players[1::2], strict=True)
            event["Rounds"].append({"Matches": [{"Player1": a, "Player2": b, "Result": "2-1-0"} for a, b in pairs]})
        files.append(Source(f"{start}.json", json.dumps(event).encode()))
    return tuple(files)


def speed(files):
    data = full_data_folder()
    warm_up = MetaRequest(lists=(event_file("standard-2025-10-25-baltimore"),))
    describe(warm_up, solve(warm_up, Context(data)))
    request = MetaRequest(lists=files)
    seconds, result = timed(solve, request, Context(data))
    report = timed(describe, request, result)[0]
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    size = f"{result.decks:,} lists, {result.matches:,} matches, {len(result.archetypes)} archetypes"
    print(f"{size}: {seconds:.2f} s, {report:.1f} s more for the report, {memory:,.0f} MB", flush=True)


def alone(work, *arguments):
    """Run in a fresh process, so that the peak memory is that of the work."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def quality():
    data, labels = full_data_folder(), community_names()
    for name in labels:
        archetypes(name, labels[name], data)
    for format_name, names in groupby(sorted(labels), key=lambda name: name.split("-")[0]):
        forecast(format_name, list(names), data)


def main():
    alone(quality)
    alone(speed, (event_file("modern-2025-01-25-prague"),))
    alone(speed, alone(made_up_events, 20_000))


if __name__ == "__main__":
    main()
