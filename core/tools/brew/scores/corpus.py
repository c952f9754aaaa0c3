"""The corpus holds the operator's own Commander decks, which refine the network's estimates.

The file is JSON Lines, one `{"commanders": [...], "cards": [...]}` a deck, by card name, so it outlives any pool.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np

from core.cards.pool import Pool
from core.errors import InputError
from core.files.atomic import file_version, replace_file
from core.tools.brew.scores.card_features import CardFeatures, card_features
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.term_index import Floats, Positions

CORPUS_FILE = "corpus.jsonl"
NEIGHBOURS = 30
SIMILARITY_POWER = 4  # A neighbour's weight is its similarity to this power.
NETWORK_WEIGHT = 0.02  # The network counts as one more neighbour, of this weight.
NEIGHBOURS_SHARE = 0.4  # Of a score. They know less than the network does, but their mistakes are different.
PRIOR_DECKS = 3  # Against the commander's own decks, everything else counts as this many.


class CorpusDeck(msgspec.Struct, frozen=True):
    """This is one line of the corpus file."""

    commanders: tuple[str, ...]
    cards: tuple[str, ...]


def read_corpus(path: Path) -> list[CorpusDeck]:
    """Return the decks in a corpus file, or none if there is no such file."""
    if not path.exists():
        return []
    try:
        return msgspec.json.Decoder(CorpusDeck).decode_lines(path.read_bytes())
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{CORPUS_FILE} in the data folder is damaged ({error}). Fix it or remove it.") from None


def write_corpus(path: Path, decks: Iterable[CorpusDeck]) -> None:
    """Replace the corpus file with these decks."""
    replace_file(path, msgspec.json.Encoder().encode_lines(decks))


class Corpus:
    """This is a table with a row for each commander or pair, which holds the share of its decks that play each card."""

    def __init__(self, cards: CardFeatures, decks: Sequence[CorpusDeck]) -> None:
        from scipy.sparse import csr_array  # Slow to import, and most data folders have no corpus.

        self._cards = cards
        self._rows: dict[frozenset[int], int] = {}  # By the commanders' positions in the pool.
        deck_rows: list[int] = []
        rows: list[int] = []
        columns: list[int] = []
        for deck in decks:
            commanders = _positions(cards.pool, deck.commanders)
            if not commanders or len(commanders) < len(deck.commanders):
                continue
            row = self._rows.setdefault(commanders, len(self._rows))
            played = _positions(cards.pool, deck.cards)
            deck_rows.append(row)
            rows += [row] * len(played)
            columns += played
        self._deck_counts = np.bincount(deck_rows, minlength=len(self._rows))
        share_of_one_deck = (1 / self._deck_counts[rows]).astype(np.float32)
        self.shares = csr_array((share_of_one_deck, (rows, columns)), shape=(len(self._rows), len(cards.pool.cards)))
        self._squared_shares: csr_array[np.float32] = self.shares.power(2)
        identities = [cards.identity[:, list(commanders)].max(axis=1) for commanders in self._rows]
        self._identities: Floats = np.array(identities, np.float32).reshape(-1, len(cards.identity))
        # Staples and lands say little about what a deck is for.
        self._importance: Floats = (np.log1p(cards.rank / 100) * ~cards.is_land * cards.is_scored).astype(np.float32)

    def blend(self, commander: CommanderFeatures, predicted: Floats) -> Floats:
        """Refine the network's shares with the decks of similar commanders, and then with this commander's own."""
        prior = self.blend_with_neighbours(commander, predicted)
        row = self._rows.get(_positions(self._cards.pool, [card.name for card in commander.commanders]))
        if row is None:
            return prior
        observed = self.shares[[row]].toarray()[0, commander.candidates]
        deck_count = self._deck_counts[row]
        blended: Floats = (deck_count * observed + PRIOR_DECKS * prior) / (deck_count + PRIOR_DECKS)
        return blended

    def blend_with_neighbours(self, commander: CommanderFeatures, predicted: Floats) -> Floats:
        """Average each spell's share over the network and the most similar commanders whose colours allow it."""
        candidates = commander.candidates
        similarity = self._similarity(candidates, predicted)
        nearest = np.argsort(-similarity, kind="stable")[:NEIGHBOURS]
        weights = similarity[nearest] ** SIMILARITY_POWER
        may_play = (1 - self._identities[nearest]) @ self._cards.identity[:, candidates] == 0
        weighted_shares = (weights @ self.shares[nearest])[candidates] + NETWORK_WEIGHT * predicted
        blended = weighted_shares / (weights @ may_play + NETWORK_WEIGHT)
        blended = predicted + NEIGHBOURS_SHARE * (blended - predicted)
        # Another commander's lands suit its colours, not ours.
        return np.where(self._cards.is_land[candidates], predicted, blended.clip(max=1))

    def _similarity(self, candidates: Positions, predicted: Floats) -> Floats:
        """Return the cosine of each row with the predicted shares, with cards weighted by their importance."""
        importance = np.zeros_like(self._importance)
        importance[candidates] = self._importance[candidates]
        weighted_prediction = np.zeros_like(importance)
        weighted_prediction[candidates] = predicted * importance[candidates]
        # A row's cards in other colours count half against it.
        row_norms = np.sqrt(self._squared_shares @ ((self._importance**2 + importance**2) / 2).astype(np.float32))
        products = self.shares @ (weighted_prediction * importance)
        cosines: Floats = products / (row_norms * np.linalg.norm(weighted_prediction) + 1e-9)
        return cosines


def open_corpus(folder: Path | None, pool: Pool) -> Corpus | None:
    """Return the data folder's corpus, if it has one. It is read again only when the file or the pool has changed."""
    if folder is None:
        return None
    version = file_version(folder / CORPUS_FILE)
    return _load_corpus(folder / CORPUS_FILE, version, pool) if version else None


@lru_cache(maxsize=1)
def _load_corpus(path: Path, version: object, pool: Pool) -> Corpus:
    return Corpus(card_features(pool), read_corpus(path))


def _positions(pool: Pool, names: Iterable[str]) -> frozenset[int]:
    """Return the positions of the named cards, leaving out any that the pool lacks."""
    return frozenset(pool.position[card.name] for card in map(pool.find, names) if card)
