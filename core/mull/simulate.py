"""Play the first turns of thousands of games at once. Arrays run by slot, then by game.

A game's slots hold every card that it will see, dearest first. One that is not yet drawn is never looked at.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.mull.odds import Flags
from core.mull.packed import SECOND_PIP, Packed, PackedDeck

Kinds = NDArray[np.int16]
Small = NDArray[np.uint8]

BATCH = 8_192  # Games whose arrays fit in the processor's cache.
TURN_BITS = 3
SLOT_BITS = 4
RAMP_TURNS = 2
# A land's usefulness: any true land, then a colour wanted this turn, more mana, a colour wanted later, a new colour.
TRUE_LAND, WANTED_NOW, EACH_MANA, WANTED_LATER = 1024, 64, 96, 8


def mana_spent(deck: PackedDeck, hands: Kinds, draws: Kinds, turns: int) -> NDArray[np.int64]:
    """The mana spent in each game. A row of `draws` ends with the last turn's."""
    commanders = np.broadcast_to(deck.commanders, (len(hands), len(deck.commanders)))
    drawn_on = np.arange(turns - draws.shape[1], turns, dtype=np.int16) + 1
    slots = np.hstack([hands << TURN_BITS, commanders << TURN_BITS, draws << TURN_BITS | drawn_on])
    slots.sort()
    batches = (Games(deck, slots[first : first + BATCH].T.copy()) for first in range(0, len(slots), BATCH))
    return np.concatenate([games.play(turns) for games in batches])


@dataclass
class Turn:
    """One way to play a turn."""

    held: Flags  # The cards left in hand.
    sources: Flags  # The land played and the accelerants cast.
    spent: Small

    def replaced(self, games: Flags, other: "Turn") -> "Turn":
        held, sources = other.held & games | self.held & ~games, other.sources & games | self.sources & ~games
        return Turn(held, sources, np.where(games, other.spent, self.spent))


class Games:
    def __init__(self, deck: PackedDeck, slots: Kinds) -> None:
        self._deck = deck
        kinds = (slots >> TURN_BITS).astype(np.intp)
        self._drawn_on = (slots & (1 << TURN_BITS) - 1).astype(np.uint8)
        self._games = np.arange(slots.shape[1])
        self._is_land, self._is_spell, self._tapped = deck.is_land[kinds], deck.is_spell[kinds], deck.tapped[kinds]
        self._value, self._makes, self._wants = deck.value[kinds], deck.makes[kinds], deck.wants[kinds]
        self._cost, self._supply = deck.cost.take(kinds, axis=1), deck.supply.take(kinds, axis=1)
        self._accelerates, self._at_once = deck.accelerates[kinds], deck.at_once[kinds]
        self._pays_for_itself = (deck.at_once & (deck.amount >= deck.value))[kinds]
        true_land = np.array([card.is_land for card in deck.cards]) & (deck.amount > 0)
        self._land_worth = (1 + TRUE_LAND * true_land + EACH_MANA * deck.amount.astype(int)).astype(np.uint16)[kinds]
        self._mana = np.repeat(deck.guards, slots.shape[1], axis=1)
        self._colours = np.zeros(slots.shape[1], np.uint16)
        self._held = self._drawn_on == 0

    def play(self, turns: int) -> NDArray[np.int64]:
        spent = np.zeros(len(self._games), np.int64)
        for turn in range(1, turns + 1):
            self._held |= self._drawn_on == turn
            lands = self._held & self._is_land
            usefulness = self._usefulness()
            # A modal card is cast only while two more lands are held besides this turn's.
            spells = self._is_spell & (~self._is_land | (turn == turns) | (lands.sum(0, np.uint8) > 3))
            land, found = _best(usefulness, lands & ~self._tapped)
            best = self._turn(turn, land, found, spells, untapped=True)
            if (tapped := lands & self._tapped).any():
                other_land, other_found = _best(usefulness, tapped)
                other = self._turn(turn, other_land, other_found, spells, untapped=False)
                better = other_found & ((other.spent >= best.spent) | ~found)
                best = best.replaced(better, other)
            spent += best.spent
            if turn < turns:
                self._enter(best.sources)
            self._held = best.held
        return spent

    def _usefulness(self) -> NDArray[np.uint16]:
        next_mana = (self._mana[0] & self._deck.total_field).astype(np.uint8) + 1
        wants = self._wants * self._held
        later, now = np.bitwise_or.reduce(wants), np.bitwise_or.reduce(wants * (self._value <= next_mana))
        new = (self._makes | (self._makes & self._colours) << SECOND_PIP) & ~self._colours
        counted = np.bitwise_count(new & later) * np.uint8(WANTED_LATER) + np.bitwise_count(new)
        usefulness: NDArray[np.uint16] = (
            self._land_worth + counted + np.bitwise_count(new & now) * np.uint16(WANTED_NOW)
        )
        return usefulness

    def _turn(self, turn: int, land: Small, found: Flags, spells: Flags, untapped: bool) -> Turn:
        played = (np.arange(len(self._held), dtype=np.uint8)[:, None] == land) & found
        held = self._held & ~played
        mana = self._mana.copy()
        if untapped:
            mana += self._supply[:, land, self._games] * found
        castable = held & spells
        first = castable & (self._accelerates if turn <= RAMP_TURNS else self._pays_for_itself)
        for slot in np.flatnonzero(first.any(axis=1))[::-1]:
            held[slot] &= ~self._cast(slot, first[slot], mana)
        castable &= held
        for slot in np.flatnonzero(castable.any(axis=1)):
            held[slot] &= ~self._cast(slot, castable[slot], mana)
        cast = self._held & ~(held | played)
        return Turn(held, played | cast & self._accelerates, (self._value * cast).sum(0, np.uint8))

    def _cast(self, slot: np.intp, wanted: Flags, mana: Packed) -> Flags:
        """Pay for the card in that slot, in the games where it is wanted and there is the mana."""
        guards, cost = self._deck.guards, self._cost[:, slot]
        cast: Flags = wanted & ((mana - cost) & guards == guards).all(axis=0)
        mana -= cost * cast
        if len(rocks := np.flatnonzero(cast & self._at_once[slot])):
            # Lands that all went on the rock have no colours left to give.
            left = np.where(mana[0, rocks] & self._deck.total_field, mana[:, rocks], guards)
            mana[:, rocks] = left + self._supply[:, slot, rocks]
        return cast

    def _enter(self, sources: Flags) -> None:
        self._mana += (self._supply * sources).sum(axis=1)
        for makes in self._makes * sources:
            self._colours |= makes | (makes & self._colours) << SECOND_PIP


def _best(usefulness: NDArray[np.uint16], among: Flags) -> tuple[Small, Flags]:
    """The slot of the most useful land in each game, and whether there is one."""
    slots = np.arange(len(among), dtype=np.uint16)[:, None]
    best = ((usefulness << SLOT_BITS | slots) * among).max(axis=0)
    return (best & (1 << SLOT_BITS) - 1).astype(np.uint8), best > 0
