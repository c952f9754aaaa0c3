"""Where Deckhand keeps its files."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("DECKHAND_DATA") or platformdirs.user_data_dir("deckhand", appauthor=False))
