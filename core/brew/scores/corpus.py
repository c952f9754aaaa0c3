"""The operator's own Commander lists, and what they add to the network's scores.

The file is JSON Lines, one `{"commanders": [...], "cards": [...]}` a deck, by card name, so it outlives any pool.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
from scipy.sparse import csr_array

from core.brew.scores.features import CardTable, Command, card_table
from core.brew.scores.terms import Floats
from core.cards.pool import Pool
from core.errors import InputError
from core.storage import file_version, replace_file

CORPUS_FILE = "corpus.jsonl"
NEIGHBOURS = 30
SHARPNESS = 4  # A neighbour counts as its likeness to this power.
NETWORK_WEIGHT = 0.02  # The network counts as a neighbour whose likeness is the fourth root of this.
PRIOR_DECKS = 3  # Against the commander's own decks, everything else counts as this many.


class CorpusDeck(msgspec.Struct, frozen=True):
    commanders: tuple[str, ...]
    cards: tuple[str, ...]


def read_corpus(path: Path) -> list[CorpusDeck]:
    try:
        return msgspec.json.Decoder(CorpusDeck).decode_lines(path.read_bytes()) if path.exists() else []
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{CORPUS_FILE} in the data folder is damaged ({error}). Mend it or remove it.") from None


def write_corpus(path: Path, decks: Iterable[CorpusDeck]) -> None:
    replace_file(path, msgspec.json.Encoder().encode_lines(decks))


class Corpus:
    """A row for each commander or pair, holding the share of its decks that play each card."""

    def __init__(self, table: CardTable, decks: Sequence[CorpusDeck]) -> None:
        pool = table.pool
        self._table, self._rows = table, dict[frozenset[str], int]()
        leads, rows, columns = [], list[int](), list[int]()
        for deck in decks:
            commanders = frozenset(card.name for name in deck.commanders if (card := pool.find(name)))
            if len(commanders) == len(deck.commanders) > 0:
                leads.append(row := self._rows.setdefault(commanders, len(self._rows)))
                cards = {pool.position[card.name] for name in deck.cards if (card := pool.find(name))}
                columns += cards
                rows += [row] * len(cards)
        self._decks = np.bincount(leads, minlength=len(self._rows))
        each = (1 / self._decks[rows]).astype(np.float32)
        self.shares = csr_array((each, (rows, columns)), shape=(len(self._rows), len(pool.cards)))
        self._squares: csr_array[np.float32] = self.shares.power(2)
        led_by = [table.identity[:, [pool.position[name] for name in names]].max(axis=1) for names in self._rows]
        self.identities: Floats = np.array(led_by, np.float32).reshape(-1, len(table.identity))
        # Staples and lands say little about what a deck is for.
        self._telling: Floats = (np.log1p(table.rank / 100) * ~table.is_land * table.playable).astype(np.float32)

    def blend(self, command: Command, predicted: Floats) -> Floats:
        shares = self.by_neighbours(command, predicted)
        if (row := self._rows.get(frozenset(card.name for card in command.commanders))) is not None:
            own, decks = self.shares[[row]].toarray()[0, command.candidates], self._decks[row]
            shares = (decks * own + PRIOR_DECKS * shares) / (decks + PRIOR_DECKS)
        return shares

    def by_neighbours(self, command: Command, predicted: Floats) -> Floats:
        """The mean over the commanders whose decks are most like the predicted one, of those that may play a card."""
        ours, telling = np.zeros_like(self._telling), np.zeros_like(self._telling)
        ours[command.candidates], telling[command.candidates] = predicted, self._telling[command.candidates]
        # A deck's cards in other colours count half against it.
        lengths = np.sqrt(self._squares @ (self._telling * (self._telling + telling) / 2).astype(np.float32))
        likeness = self.shares @ (ours * telling**2) / (lengths * np.linalg.norm(ours * telling) + 1e-9)
        nearest = np.argsort(-likeness, kind="stable")[:NEIGHBOURS]
        weights = likeness[nearest] ** SHARPNESS
        may_play = (1 - self.identities[nearest]) @ self._table.identity[:, command.candidates] == 0
        plays = (weights @ self.shares[nearest])[command.candidates]
        blended: Floats = ((plays + NETWORK_WEIGHT * predicted) / (weights @ may_play + NETWORK_WEIGHT)).clip(max=1)
        # Another commander's lands suit its colours, not ours.
        return np.where(self._table.is_land[command.candidates], predicted, blended)


def open_corpus(folder: Path | None, pool: Pool) -> Corpus | None:
    """Read again only when the file or the pool has changed."""
    version = file_version(folder / CORPUS_FILE) if folder else None
    return _read(folder / CORPUS_FILE, version, pool) if folder and version else None


@lru_cache(maxsize=1)
def _read(path: Path, version: object, pool: Pool) -> Corpus:
    return Corpus(card_table(pool), read_corpus(path))
