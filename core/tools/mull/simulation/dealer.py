"""This module deals hands and shuffles libraries, many at a time. A card is its place among a deck's distinct cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.game.hand import Hand
from core.tools.mull.simulation.play.game_card import GameCard
from core.tools.mull.simulation.play.game_deck import GameDeck

CardIds = NDArray[np.intp]
Flags = NDArray[np.bool_]

SEED = 1993
EVENED_DRAWS = 7  # Lands come among so many top cards in their true proportions, and not just on average.
GOLDEN_RATIO = (5**0.5 - 1) / 2  # Its multiples fill the range from 0 to 1 evenly, however few are taken.


class Deals(NamedTuple):
    """Each array has a row for each game. A library's top card comes first."""

    hands: CardIds
    libraries: CardIds
    random_numbers: NDArray[np.int64]


class Dealer:
    """A dealer owns its random numbers, so the same stream and the same calls always give the same games."""

    def __init__(self, deck: GameDeck, stream: Sequence[int]) -> None:
        self._deck = deck
        self._random = np.random.default_rng([SEED, *stream])
        self._cards = np.array(deck.distinct_cards, object)
        self.copies = np.array([deck.distinct_cards.index(card) for card in deck.library])
        self.is_land = np.array([card.is_land for card in deck.distinct_cards])

    def deal_like(self, hand: Hand, games: int) -> Deals:
        """Deal a player's hand, with each unnamed card filled in at random. The vaguest must come last."""
        allowed = np.array([[held.could_be(card.printed) for card in self._deck.distinct_cards] for held in hand])[
            :, self.copies
        ]
        return self._deal(np.broadcast_to(allowed, (games, *allowed.shape)))

    def deal_with_lands(self, lands: NDArray[np.int64], size: int) -> Deals:
        """Deal a hand for each count of lands."""
        return self._deal((np.arange(size) < lands[:, None])[..., None] == self.is_land[self.copies])

    def games(self, deals: Deals) -> Iterator[tuple[list[GameCard], list[GameCard], int]]:
        """Yield each game's hand, library and random number as a GameState takes them."""
        hands, libraries = self._cards[deals.hands], self._cards[deals.libraries[:, ::-1]]
        return zip(hands.tolist(), libraries.tolist(), deals.random_numbers.tolist(), strict=True)

    def _deal(self, allowed: Flags) -> Deals:
        """Deal games. `allowed` says, by game and by place in the hand, which cards of the deck may be there."""
        games, hand_size, deck_size = allowed.shape
        undealt = np.ones((games, deck_size), np.bool_)
        positions = np.zeros((games, hand_size), np.intp)
        for place in range(hand_size):
            lots = self._random.random(undealt.shape, np.float32) + 2 * ~allowed[:, place] + 4 * ~undealt
            positions[:, place] = lots.argmin(axis=1)
            undealt[np.arange(games), positions[:, place]] = False
        libraries = np.broadcast_to(self.copies, undealt.shape)[undealt].reshape(games, -1)
        return Deals(
            self.copies[positions], self._shuffled(libraries), np.asarray(self._random.integers(2**62, size=games))
        )

    def _shuffled(self, libraries: CardIds) -> CardIds:
        """Shuffle each library fairly, but give the games together each order of lands and spells in proportion.

        Every game gets a point between 0 and 1, which is decoded into "land" or "spell" for each of the top cards.
        """
        games, size = libraries.shape
        rows = np.arange(games)
        libraries = self._random.permuted(libraries, axis=1)
        lands_first = np.take_along_axis(libraries, np.argsort(~self.is_land[libraries], axis=1, kind="stable"), axis=1)
        lands = self.is_land[libraries].sum(axis=1)
        points = (self._random.random() + GOLDEN_RATIO * rows) % 1
        order = self._random.random(libraries.shape)
        lands_drawn = np.zeros(games, np.intp)
        for draw in range(min(EVENED_DRAWS, size)):
            chance = (lands - lands_drawn) / (size - draw)
            is_land = (points < chance) | (chance == 1)
            points = np.where(is_land, points, points - chance) / np.where(is_land, chance, 1 - chance)
            order[rows, np.where(is_land, lands_drawn, size - 1 - (draw - lands_drawn))] = draw - EVENED_DRAWS
            lands_drawn += is_land
        return np.take_along_axis(lands_first, order.argsort(axis=1), axis=1)
