"""A card pool that knows every format, and made-up Modern lists, for tests of /brew beyond Commander.

The cards are the starter cards. Their rarities follow their prices, and their legalities are invented.
"""

import json

from msgspec.structs import replace

from core import Source
from core.cards.card import OTHER_FORMATS
from core.cards.starter import starter_pool
from tests.stand_ins.cards import context_with, legal_in

KRENKO, TATYOVA = "Krenko, Mob Boss", "Tatyova, Benthic Druid"
BANNED, UNKNOWN, REBALANCED = "Goblin Grenade", "Hobgoblin Bandit Lord", "Goblin Warchief"
OLD_CARDS = ["Goblin Guide", "Lava Spike", "Rift Bolt", "Searing Blaze"]
RARITY_UP_TO = {"c": 0.45, "u": 1.2, "r": 9, "m": float("inf")}

BURN = dict.fromkeys(
    ["Goblin Guide", "Monastery Swiftspear", "Eidolon of the Great Revel", "Lightning Bolt", "Lava Spike"], 4
)
BURN |= dict.fromkeys(["Rift Bolt", "Skewer the Critics", "Searing Blaze", "Light Up the Stage"], 4)
BURN |= {"Abrade": 4, "Scalding Tarn": 4, "Mountain": 16}
GOBLINS = dict.fromkeys(
    ["Goblin Matron", "Goblin Ringleader", "Goblin Chieftain", "Goblin King", "Skirk Prospector"], 4
)
GOBLINS |= dict.fromkeys(["Mogg War Marshal", "Conspicuous Snoop", "Goblin Instigator", "Lightning Bolt"], 4)
GOBLINS |= {"Siege-Gang Commander": 2, "Cavern of Souls": 2, "Mountain": 20}
SIDEBOARD = {"Vandalblast": 4, "Chain Reaction": 4, "Goblin Cratermaker": 4, "Nevinyrral's Disk": 3}


def changed(deck, out, into):
    """Return a deck with all of one card replaced by another."""
    return {into if name == out else name: copies for name, copies in deck.items()}


def lists(*groups, **about):
    """Make a file of lists from (how many, main deck) pairs, each with a dictionary of further keys if it likes."""
    rows = [
        {"main": main, "side": SIDEBOARD, **about, **(more[0] if more else {})}
        for count, main, *more in groups
        for _ in range(count)
    ]
    return (Source.of("\n".join(map(json.dumps, rows))),)


FIELD = lists((8, BURN, {"archetype": "Burn"}), (5, GOBLINS, {"archetype": "Goblins"}))


def every_format(folder):
    """Return a Context whose pool has these cards."""
    starter = starter_pool()
    cards = [_in_every_format(card) for card in starter.cards]
    original = next(card for card in cards if card.name == REBALANCED)
    cards.append(
        replace(original, name=f"A-{REBALANCED}", legalities=legal_in("brawl"), commander_legality="not_legal")
    )
    tags = {slug: [starter.cards[at].name for at in starter.tagged(slug)] for slug in starter.contents.tags}
    return context_with(folder, cards, tags)


def _in_every_format(card):
    rarity = "u" if card.name == TATYOVA else next(each for each, most in RARITY_UP_TO.items() if card.usd <= most)
    formats = " ".join(name for name in OTHER_FORMATS if rarity == "c" or not name.startswith("pauper"))
    exceptions = {
        BANNED: {"modern": "banned"},
        UNKNOWN: {"modern": ""},
        REBALANCED: {"brawl": "not_legal"},
        "Sol Ring": {"duel": "banned", "brawl": "not_legal", "standardbrawl": "not_legal", "modern": "not_legal"},
        "Lightning Bolt": {"vintage": "restricted"},
    }
    exceptions |= {name: {"standard": "not_legal", "pioneer": "not_legal"} for name in OLD_CARDS}
    legalities = legal_in(formats, **exceptions.get(card.name, {}))
    return replace(card, legalities=legalities, rarities=rarity, tix=round(card.usd / 2, 2))
