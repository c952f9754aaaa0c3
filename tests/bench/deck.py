"""Checking lists and finding their combos, and fetching combos at the real size: python -m tests.bench.deck"""

import asyncio
import gzip
import json
import os
import resource
import tempfile
import tracemalloc
from pathlib import Path
from random import Random

import numpy as np

from bot import spellbook
from bot.config import Config
from bot.workers.process import Worker
from core import GameFormat, Source
from core.cards.combos import COMBOS_FILE, open_combos
from core.cards.spellbook import import_combos
from core.context import Context
from core.decklists.read import read_lists
from core.formats.format_rules import FORMAT_RULES
from core.formats.legality import check_deck
from core.tools.deck.checks import NEAR_COMBOS
from tests.bench.timing import timed
from tests.shared_data import COMBOS, SHARED, full_data_folder
from tests.stand_ins.spellbook import spellbook_on_loopback, used, variant

REAL_ROWS, REAL_BYTES = 125_000, 636_000_000
IMAGES = ("FrontPng", "FrontLarge", "FrontSmall", "FrontNormal", "FrontArtCrop")


def milliseconds(seconds):
    median, p95, most = np.percentile(seconds, [50, 95, 100]) * 1_000
    return f"median {median:.2f} ms, p95 {p95:.2f} ms, most {most:.2f} ms"


def lookups(folder):
    pool = Context(full_data_folder()).cards
    import_combos(folder, COMBOS)
    tracemalloc.start()
    seconds, combos = timed(open_combos, folder / COMBOS_FILE)
    print(f"Opening {len(combos):,} combos: {seconds:.3f} s, {tracemalloc.get_traced_memory()[0] / 1e6:.0f} MB")
    tracemalloc.stop()
    for name in ("precons", "average-decks"):
        decks = read_lists([Source(name, (SHARED / f"commander/{name}.jsonl.gz").read_bytes())], pool, []).lists
        found = [timed(combos.in_deck, deck.main, deck.commanders)[0] for deck in decks]
        near = [timed(combos.one_card_short, deck.main, deck.commanders, bool, NEAR_COMBOS)[0] for deck in decks]
        rules = FORMAT_RULES[GameFormat.commander]
        checks = [timed(check_deck, pool, rules, deck.main, deck.side, deck.commanders)[0] for deck in decks]
        print(f"{len(decks):,} {name}\n  Combos: {milliseconds(found)}\n  One card short: {milliseconds(near)}")
        print(f"  Legality: {milliseconds(checks)}")


def write_at_real_size(path):
    """Write made-up rows with the real file's count and bytes, and about as many fields as the real rows have."""
    random = Random(1)
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.write(b'{"version": "made up", "variants": [')
        for number in range(REAL_ROWS):
            cards = [_wide_card(card) for card in random.sample(range(7_500), random.choice([2, 3, 3, 4, 4, 4, 5]))]
            results = [f"Infinite thing {result}" for result in random.sample(range(1_000), 5)]
            row = variant(number, *cards, produces=results, popularity=random.randrange(9_999), bracketTag="S")
            row["legalities"] = {f"format{each}": False for each in range(16)}
            padding = REAL_BYTES * (number + 1) // REAL_ROWS - file.tell() - len(json.dumps(row))
            file.write(b"," * bool(number) + json.dumps(row | {"description": "x" * padding}).encode())
        file.write(b'], "aliases": []}')
        return file.tell()


def _wide_card(number):
    entry = used(f"Made-up Card {number}", zoneLocations=["B"], exileCardState="", libraryCardState="")
    entry["card"] |= {f"imageUri{kind}": f"https://example.invalid/{kind}/{number:064}.jpg" for kind in IMAGES}
    entry["card"] |= {f"imageUriBack{kind}": None for kind in IMAGES}
    return entry


def measured_import(folder, variants):
    seconds, imported = timed(import_combos, folder, variants)
    return imported, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1_024


async def at_real_size(folder):
    """Fetch from a stand-in and import in a worker, under its memory cap, as the weekly chore does."""
    unpacked = write_at_real_size(folder / "served.gz")
    os.environ["no_proxy"] = "127.0.0.1"
    worker = Worker(Config())
    async with spellbook_on_loopback() as stand_in:
        stand_in.body, spellbook.VARIANTS = (folder / "served.gz").read_bytes(), stand_in.url
        async with spellbook.variants_file(folder) as variants:
            try:
                imported, seconds, megabytes = await worker.run(measured_import, folder, variants, seconds=600)
            finally:
                await worker.stop()
    assert imported.combos == REAL_ROWS
    print(f"Importing {unpacked / 1e6:.0f} MB: {seconds:.0f} s, in a worker that peaked at {megabytes:.0f} MB")
    print(f"  The file that is kept: {(folder / COMBOS_FILE).stat().st_size / 1e6:.1f} MB")


def main():
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        asyncio.run(at_real_size(Path(first)))
        lookups(Path(second))


if __name__ == "__main__":
    main()
