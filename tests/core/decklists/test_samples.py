"""Each file in samples/ is read as the .toml file beside it says.

That file gives the `refusal`'s words, or else the `lists` in full, with words from each of the `notes` and `skipped`.
The samples are made up in the shape of each site's export, and their readings are model-labelled.
"""

import tomllib
from pathlib import Path

import msgspec
import pytest

from core import InputError, Source
from core.cards.card import Card, Face
from core.cards.pool import Pool
from core.cards.starter import starter_pool
from core.decklists.decklist import Decklist
from core.decklists.export import event_text, for_arena
from core.decklists.read import read_lists

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted(path for path in FOLDER.glob("*/*") if path.suffix != ".toml")


def two_faced(front, back, layout):
    return Card(f"{front} // {back}", "Sorcery", layout=layout, faces=(Face(front, "", ""), Face(back, "", "")))


POOL = Pool.of(
    [
        *starter_pool().cards,
        Card("Haunted One", "Legendary Enchantment — Background", identity="B"),
        Card("Lurrus of the Dream-Den", "Legendary Creature — Cat Nightmare", identity="WB"),
        Card("Conspiracy", "Enchantment", identity="B"),
        two_faced("Delver of Secrets", "Insectile Aberration", "transform"),
        two_faced("Bonecrusher Giant", "Stomp", "adventure"),
        two_faced("Akki Lavarunner", "Tok-Tok, Volcano Born", "flip"),
        two_faced("Opt", "Out", "transform"),
    ],
    tags={},
    tokens=["Treasure"],
)


def read(data, notes=None):
    return read_lists([Source("", data)], POOL, [] if notes is None else notes)


def assert_each_mentions(sentences, words):
    assert len(sentences) == len(words), sentences
    for sentence, part in zip(sentences, words, strict=True):
        assert part in sentence


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sample_is_read_as_expected(sample):
    expected = tomllib.loads(sample.with_suffix(".toml").read_text(encoding="utf-8"))
    if "refusal" in expected:
        with pytest.raises(InputError, match=expected["refusal"]):
            read(sample.read_bytes())
        return
    notes = []
    reading = read(sample.read_bytes(), notes)
    assert reading.lists == msgspec.convert(expected["lists"], list[Decklist])
    assert_each_mentions(notes, expected.get("notes", []))
    assert_each_mentions(reading.skipped, expected.get("skipped", []))

    again = read(event_text(for_arena(each, POOL) for each in reading.lists).encode()).lists
    assert list(map(zones, again)) == list(map(zones, reading.lists))


def zones(decklist):
    return decklist.main, decklist.side, decklist.commanders, decklist.companion


def test_an_export_names_two_faced_cards_as_arena_does():
    (deck,) = read(b"Fire/Ice; Stomp; Insectile Aberration; Akki Lavarunner; Bala Ged Sanctuary; Opt // Out").lists
    assert list(for_arena(deck, POOL).main) == [
        "Fire // Ice",
        "Bonecrusher Giant",
        "Delver of Secrets",
        "Akki Lavarunner",
        "Bala Ged Recovery",
        "Opt // Out",  # Its front face alone would be another card.
    ]
