"""The figures that the network reads: about a card, about the commander, and about how the two fit."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from core.brew.scores.terms import Floats, Kind, index_terms, singular
from core.cards.card import BASIC_LANDS, COLOUR_NAMES, COLOURS, Card, ManaSource
from core.cards.pool import Pool, per_pool

Indexes = NDArray[np.intp]

UNRANKED = 16_000  # A card too new to have a rank is taken to be of middling popularity.
USUAL_PRICE = 0.3
NO_MANA = ManaSource(amount=0)
RARITIES = {"common": -1.0, "rare": 0.5, "mythic": 1.0}
SUBTYPE_LINKS = ("subtype", "names", "makes", "typal")
# A commander's term of the first kind, met again in a card's terms of the second.
LINKS = (
    *product(SUBTYPE_LINKS, repeat=2),
    ("word", "type"),
    ("type", "word"),
    ("word", "keyword"),
    ("keyword", "word"),
    ("keyword", "keyword"),
)
COMPARED = ("tag", "word", "phrase")


class CardTable:
    """What the model needs of a pool. Arrays have a column for each card."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.kinds = index_terms(pool)
        cards = pool.cards
        mana = [card.mana or NO_MANA for card in cards]
        self.playable = np.array([card.commander_legality == "legal" and not card.is_basic for card in cards])
        self.is_land = np.array([card.is_land for card in cards])
        self.rank = np.array([card.rank or UNRANKED for card in cards], dtype=np.float32)
        self.identity = _by_colour([card.identity for card in cards])
        self.pips = _by_colour([card.cost for card in cards])
        self.makes = _by_colour([source.colours for source in mana])
        self.finds = _by_colour(["".join(BASIC_LANDS.get(kind, "") for kind in source.finds) for source in mana])
        self.figures = np.array(list(self._figures(cards, mana)), dtype=np.float32)

    def _figures(self, cards: Sequence[Card], mana: Sequence[ManaSource]) -> Iterator[object]:
        price = np.log(np.array([card.usd or USUAL_PRICE for card in cards]) + 0.1)
        yield (8 - np.log(self.rank + 5)) / 2
        yield self.rank / 10_000 - 1
        yield np.exp(-self.rank / 100)
        yield price / 2
        yield np.maximum(price - 2, 0)
        yield np.minimum([card.mana_value for card in cards], 10) / 3 - 1
        yield _numbers([card.power for card in cards]) / 4
        yield _numbers([card.toughness for card in cards]) / 4
        yield [RARITIES.get(card.rarity, 0) for card in cards]
        yield [card.game_changer for card in cards]
        yield self.is_land
        yield self.identity.sum(axis=0) / 2
        yield self.pips.sum(axis=0) / 3
        yield self.makes.sum(axis=0) / 3
        yield [min(source.amount, 3) for source in mana]
        yield [source.tapped for source in mana]
        yield [bool(source.finds) for source in mana]
        for kind in (*COMPARED, *SUBTYPE_LINKS):
            yield np.log1p(self.kinds[kind].lengths)

    @cached_property
    def speaks_of(self) -> Floats:
        """The colours that each card's text names, by word or by basic land."""
        named = np.zeros_like(self.identity)
        for row, colour, land in zip(named, COLOURS, BASIC_LANDS, strict=False):
            for word in (COLOUR_NAMES[colour], singular(land.lower())):
                row[self.kinds["word"].cards_with(word)] = 1
        return named


card_table = per_pool(CardTable)


class Command:
    """A commander or a pair, and the cards that its deck may hold. `like` lends it another's text and types."""

    def __init__(self, table: CardTable, commanders: Sequence[Card], like: Card | None = None) -> None:
        self.table = table
        self.commanders = commanders
        self.positions = [table.pool.position[commander.name] for commander in ([like] if like else commanders)]
        self.terms = {name: kind.terms_of(self.positions) for name, kind in table.kinds.items()}
        self.colours = _by_colour(["".join(commander.identity for commander in commanders)])[:, 0].clip(max=1)
        allowed = table.playable & ((1 - self.colours) @ table.identity == 0)
        allowed[[table.pool.position[commander.name] for commander in commanders]] = False
        self.candidates: Indexes = np.flatnonzero(allowed)

    def figures(self) -> Floats:
        """The commander's own figures, and its number of colours."""
        colour_count = np.arange(len(COLOURS)) < self.colours.sum()
        return np.append(self.table.figures[:, self.positions].mean(axis=1), colour_count).astype(np.float32)

    def fits(self) -> Floats:
        """A row for each figure about a card or its fit to the commander, and a column for each candidate."""
        rows = [*self.table.figures, *self._colour_fits(), *self._likenesses(), *self._links()]
        fits = np.empty((len(rows), len(self.candidates)), dtype=np.float32)
        for row, fit in zip(rows, fits, strict=True):
            row.take(self.candidates, out=fit, mode="clip")
        return fits

    def _colour_fits(self) -> Iterator[Floats]:
        table, ours = self.table, self.colours
        colour_count = max(ours.sum(), 1)
        for colours in (table.makes, table.finds, table.speaks_of):
            inside = ours @ colours
            yield inside / colour_count
            yield (inside >= 2).astype(np.float32)
            yield np.minimum((1 - ours) @ colours, 2) / 2
        yield ours @ table.identity / colour_count
        yield ours @ table.pips * (colour_count - 1) / 6
        pips = _by_colour([commander.cost for commander in self.commanders]).sum(axis=1)
        yield pips / max(pips.sum(), 1) @ table.identity

    def _likenesses(self) -> Iterator[Floats]:
        """The cosine of each card's terms with the commander's, and the rarest term that they share."""
        for name in COMPARED:
            kind, terms = self.table.kinds[name], self.terms[name]
            shared = np.zeros_like(kind.lengths)
            for term in terms:
                shared[kind.cards_with(term)] += kind.rarity_of(term) ** 2
            length = sum(kind.rarity_of(term) ** 2 for term in terms) ** 0.5
            yield 5 * shared / (kind.lengths * length + 0.1)
            yield _rarest(kind, terms) ** 2 * 2

    def _links(self) -> Iterator[Floats]:
        for ours, theirs in LINKS:
            yield 2 * _rarest(self.table.kinds[theirs], self.terms[ours])
        mana_values = self.table.figures[5]
        yield np.abs(mana_values - mana_values[self.positions].mean())


def _rarest(kind: Kind, terms: Sequence[str]) -> Floats:
    """For each card, the rarity of the rarest of these terms that it has."""
    rarest = np.zeros_like(kind.lengths)
    for term in sorted(terms, key=kind.rarity_of):
        rarest[kind.cards_with(term)] = kind.rarity_of(term)
    return rarest


def _by_colour(texts: Sequence[str]) -> Floats:
    """How often each colour's letter is in each text."""
    distinct = {text: number for number, text in enumerate(set(texts))}
    counts = np.array([[text.count(colour) for text in distinct] for colour in COLOURS], dtype=np.float32)
    return counts.take([distinct[text] for text in texts], axis=1)


def _numbers(printed: Sequence[str | None]) -> Floats:
    """Powers or toughnesses up to 10, with 0 for such as "*"."""
    return np.array([int(text) if text and text.isdecimal() else 0 for text in printed], dtype=np.float32).clip(max=10)
