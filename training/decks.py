"""The decks that the network learns from, and the ones held out to measure it."""

import gzip
import random
from collections.abc import Sequence
from pathlib import Path

import msgspec

from core.cards.pool import Pool
from core.tools.brew.scores.card_features import CardFeatures
from core.tools.brew.scores.commander_features import CommanderFeatures

HELD_OUT = 150
SPLIT_SEED = 7


class AverageDeck(msgspec.Struct):
    """The typical deck of one commander or pair, as copies by card name."""

    commanders: list[str]
    cards: dict[str, int]

    def commander_features(self, cards: CardFeatures) -> CommanderFeatures:
        """Return the features of this deck's commanders."""
        pool = cards.pool
        return CommanderFeatures(cards, [pool.cards[pool.position[name]] for name in self.commanders])


def read_decks(path: Path, pool: Pool) -> list[AverageDeck]:
    """Read gzipped JSON Lines into decks with the pool's spellings.

    A card that the pool lacks is left out, and so is a whole deck if the pool lacks one of its commanders.
    """
    decks = []
    for deck in msgspec.json.Decoder(AverageDeck).decode_lines(gzip.decompress(path.read_bytes())):
        commanders = [card.name for card in map(pool.find, deck.commanders) if card]
        copies = {card.name: count for name, count in deck.cards.items() if (card := pool.find(name))}
        if len(commanders) == len(deck.commanders):
            decks.append(AverageDeck(commanders, copies))
    return decks


def split_decks(decks: Sequence[AverageDeck], held_out: int = HELD_OUT) -> tuple[list[AverageDeck], list[AverageDeck]]:
    """Return the decks to fit on and the decks to measure with. The same decks always split the same way."""
    shuffled = random.Random(SPLIT_SEED).sample(decks, len(decks))
    return shuffled[held_out:], shuffled[:held_out]
