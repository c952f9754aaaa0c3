"""Made-up lists and tournament files, for tests of /meta and the layer under it."""

import json

from core import Source

BURN = {"Lightning Bolt": 4, "Lava Spike": 4, "Rift Bolt": 4, "Goblin Guide": 4, "Mountain": 44}
ELVES = {"Llanowar Elves": 4, "Elvish Mystic": 4, "Elvish Archdruid": 4, "Priest of Titania": 4, "Forest": 44}
TERROR = {"Tolarian Terror": 4, "Thought Scour": 4, "Brainstorm": 4, "Counterspell": 4, "Island": 44}
DRAFT = {"Grizzly Bears": 23, "Forest": 17}


def tournament(decks, rounds=(), name="event.json", **about):
    """Make a file of (player, cards) pairs and of rounds, each a list of (player, player, result)."""
    document = {
        "Tournament": about,
        "Decks": [{"Player": player, "Mainboard": cards} for player, cards in decks],
        "Rounds": [
            {"RoundName": f"Round {number}", "Matches": [{"Player1": a, "Player2": b, "Result": c} for a, b, c in each]}
            for number, each in enumerate(rounds, start=1)
        ],
    }
    return Source(name, json.dumps(document).encode())


def named_lists(*titles):
    """Make a file with one list under each title."""
    return Source.of("\n".join(json.dumps({"player": title, "main": BURN}) for title in titles))
