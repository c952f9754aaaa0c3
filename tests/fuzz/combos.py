"""Fuzz the reader of Commander Spellbook's file: python -m tests.fuzz.combos -max_total_time=120

The input is tried as a whole file, and as one value in an otherwise sound row, which gets past the JSON parser.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["core"]):
    from core.cards.spellbook import import_combos
    from core.context import Context
    from core.errors import InputError
    from tests.stand_ins.spellbook import used, variant, variants_json

HOLE = "hole"
ROWS = [
    variant(1, "A", HOLE),
    variant(1, "A", used("B", quantity=HOLE)),
    variant(1, "A", "B", produces=[HOLE]),
    variant(1, "A", "B", requires=[{"template": {"name": HOLE}}]),
    *(variant(1, "A", "B") | {key: HOLE} for key in ("id", "uses", "requires", "produces", "bracketTag", "popularity")),
]
TEMPLATES = [
    f'"{HOLE}"'.encode(),
    *(variants_json([row]) for row in ROWS),
    *(variants_json([row]).replace(f'"{HOLE}"'.encode(), f'""{HOLE}""'.encode()) for row in ROWS),
]


def one_input(data):
    template = TEMPLATES[data[0] % len(TEMPLATES)] if data else b""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "variants.json").write_bytes(template.replace(f'"{HOLE}"'.encode(), data[1:]))
        try:
            imported = import_combos(folder, folder / "variants.json")
        except InputError:
            assert Context(folder).combos is None
            return
        combos = Context(folder).combos
        assert len(combos) == imported.combos
        for combo in [*combos.pairs, *combos.named_in_deck({"A": 4, "B": 4})]:
            assert combo in combos.named_in_deck(dict.fromkeys(combo.cards, len(combo.cards)), combo.commanders)


if __name__ == "__main__":
    os.fsync = lambda _: None  # Waiting for the disk would take most of the time.
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
