"""Public data for measuring. It is not part of the project, so whatever reads it must be able to do without."""

import hashlib
import os
from pathlib import Path

from core.cards.bulk import import_cards
from core.cards.combos import COMBOS_FILE
from core.cards.pool import POOL_FILE
from core.cards.spellbook import import_combos

PROJECT = Path(__file__).resolve().parents[1]
SHARED = Path(os.environ.get("DECKHAND_MEASURING_DATA", PROJECT.parent / "shared" / "data"))
CARDS, TAGS = SHARED / "scryfall/default-cards.jsonl.gz", SHARED / "scryfall/oracle-tags.jsonl.gz"
COMBOS = SHARED / "spellbook/variants.json.gz"


def full_data_folder():
    """A data folder with the full pool and the combos, imported again whenever the code that builds it has changed."""
    code = b"".join(path.read_bytes() for path in sorted((PROJECT / "core/cards").glob("*.py")))
    folder = PROJECT / ".pool_cache" / hashlib.sha256(code).hexdigest()[:12]
    if not (folder / POOL_FILE).exists():
        import_cards(folder, CARDS, TAGS)
    if not (folder / COMBOS_FILE).exists():
        import_combos(folder, COMBOS)
    return folder
