"""Lists to benchmark with."""

import gzip
import json
import random

from tests.shared_data import SHARED


def tournament_lines(count=None):
    lines = gzip.decompress((SHARED / "tournament/modern.jsonl.gz").read_bytes()).splitlines()
    return random.Random(1).sample(lines, count) if count else lines


def near_identical_lines(count):
    """Copies of one list, each with up to 16 of its 75 cards changed."""
    dice, base = random.Random(1), json.loads(tournament_lines(1)[0])
    cards = [name for zone in ("main", "side") for name, copies in base[zone].items() for _ in range(copies)]
    lines = []
    for number in range(count):
        changed = dice.randint(0, 16)
        names = dice.sample(cards, len(cards) - changed) + [f"Flex {dice.randrange(40)}" for _ in range(changed)]
        lines.append(json.dumps({"id": number, "main": {name: names.count(name) for name in names}}).encode())
    return lines


def commander_decks(count):
    lines = gzip.decompress((SHARED / "commander/average-decks.jsonl.gz").read_bytes()).splitlines()
    return random.Random(1).sample(lines, count)


def hand_from(line, dice):
    deck = json.loads(line)
    cards = deck.get("main") or deck["cards"]
    return "; ".join(dice.sample(list(cards), 7, counts=cards.values()))
