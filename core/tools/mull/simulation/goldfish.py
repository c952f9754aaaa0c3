"""Plays the first turns of thousands of games at once, with no opponent. This is the one policy of play.

Each turn tries the most useful untapped land and the most useful tapped one, and takes whichever spends more mana.
Accelerants are cast first in the early turns, and then the most expensive spells that can be paid for.

A game has a slot for every card that it will see, the most expensive first, and arrays run by slot and then by game.
A card that is not yet drawn is never looked at.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.simulation.deck_arrays import SECOND_SOURCE_SHIFT, CardIds, DeckArrays, Flags, PackedMana

ColourMasks = NDArray[np.uint16]

GAMES_PER_BATCH = 8_192  # Few enough for their arrays to stay in the processor's cache.
TURN_BITS = 3  # A slot is a card id with the turn of its draw in these low bits, so that the two sort together.
TURN_MASK = (1 << TURN_BITS) - 1
SLOT_BITS = 4  # A land's usefulness carries its slot in these low bits, so that one `max` finds both.
SLOT_MASK = (1 << SLOT_BITS) - 1
RAMP_TURNS = 2
LANDS_TO_CAST_MODAL = 4  # A modal land is cast only while this turn's land and two more are held besides it.

# A land's usefulness adds up these points, and 1 for each colour that it adds.
POINTS_FOR_TRUE_LAND = 1024  # It makes mana, and is not a modal spell.
POINTS_PER_MANA = 96
POINTS_PER_COLOUR_NEEDED_NOW = 64
POINTS_PER_COLOUR_NEEDED_LATER = 8


def mana_spent(deck: DeckArrays, hands: CardIds, draws: CardIds, turns: int) -> NDArray[np.int64]:
    """Return the mana spent in each game. Both arrays have a row a game, and the last draw is the last turn's."""
    commanders = np.broadcast_to(deck.commanders, (len(hands), len(deck.commanders)))
    drawn_on = np.arange(turns - draws.shape[1], turns, dtype=np.int16) + 1
    slots = np.hstack([hands << TURN_BITS, commanders << TURN_BITS, (draws << TURN_BITS) | drawn_on])
    slots.sort()
    batches = (slots[first : first + GAMES_PER_BATCH] for first in range(0, len(slots), GAMES_PER_BATCH))
    return np.concatenate([Games(deck, batch.T.copy()).play(turns) for batch in batches])


class LandChoice(NamedTuple):
    slot: NDArray[np.uint8]
    exists: Flags  # False in the games that have no such land.


@dataclass
class TurnPlay:
    """This is the outcome, in each game, of one way to play a turn."""

    in_hand: Flags  # The cards that are left.
    new_sources: Flags  # The land played and the accelerants cast.
    spent: NDArray[np.uint8]

    def switched_to(self, other: "TurnPlay", games: Flags) -> "TurnPlay":
        """Return the other play in the given games, and this one in the rest."""
        return TurnPlay(
            (other.in_hand & games) | (self.in_hand & ~games),
            (other.new_sources & games) | (self.new_sources & ~games),
            np.where(games, other.spent, self.spent),
        )


class Games:
    """This is a batch of games in progress."""

    def __init__(self, deck: DeckArrays, slots: NDArray[np.int16]) -> None:
        self._deck = deck
        self._games = np.arange(slots.shape[1])

        # These are facts about the card in each slot.
        ids = (slots >> TURN_BITS).astype(np.intp)
        self._drawn_on = (slots & TURN_MASK).astype(np.uint8)
        self._is_land = deck.is_land[ids]
        self._is_castable = deck.is_castable[ids]
        self._enters_tapped = deck.enters_tapped[ids]
        self._total_cost = deck.total_cost[ids]
        self._colours_made = deck.colours_made[ids]
        self._colours_needed = deck.colours_needed[ids]
        self._cost = deck.packed_cost.take(ids, axis=1)
        self._supply = deck.packed_supply.take(ids, axis=1)
        self._is_accelerant = deck.is_accelerant[ids]
        self._taps_at_once = deck.taps_at_once[ids]
        self._pays_for_itself = (deck.taps_at_once & (deck.mana_made >= deck.total_cost))[ids]
        is_true_land = np.array([card.is_land for card in deck.cards]) & (deck.mana_made > 0)
        land_points = 1 + POINTS_FOR_TRUE_LAND * is_true_land + POINTS_PER_MANA * deck.mana_made.astype(int)
        self._land_points = land_points.astype(np.uint16)[ids]

        # These change as the games go on.
        self._mana = np.repeat(deck.guard_bits, slots.shape[1], axis=1)
        self._colours_in_play = np.zeros(slots.shape[1], np.uint16)
        self._in_hand = self._drawn_on == 0

    def play(self, turns: int) -> NDArray[np.int64]:
        """Play every game to the end of that turn, and return the mana that each spent."""
        spent = np.zeros(len(self._games), np.int64)
        for turn in range(1, turns + 1):
            self._in_hand |= self._drawn_on == turn
            play = self._best_play(turn, is_last_turn=turn == turns)
            spent += play.spent
            self._in_hand = play.in_hand
            if turn < turns:
                self._put_into_play(play.new_sources)
        return spent

    def _best_play(self, turn: int, is_last_turn: bool) -> TurnPlay:
        """Return the play with the untapped land or that with the tapped one, which wins a tie."""
        lands = self._in_hand & self._is_land
        lands_to_spare = is_last_turn | (lands.sum(axis=0, dtype=np.uint8) >= LANDS_TO_CAST_MODAL)
        spells = self._is_castable & (~self._is_land | lands_to_spare)
        usefulness = self._land_usefulness()
        untapped_land = _most_useful(usefulness, lands & ~self._enters_tapped)
        untapped_play = self._try_play(turn, untapped_land, spells, untapped=True)
        tapped_lands = lands & self._enters_tapped
        if not tapped_lands.any():
            return untapped_play
        tapped_land = _most_useful(usefulness, tapped_lands)
        tapped_play = self._try_play(turn, tapped_land, spells, untapped=False)
        tapped_is_better = tapped_land.exists & ((tapped_play.spent >= untapped_play.spent) | ~untapped_land.exists)
        return untapped_play.switched_to(tapped_play, tapped_is_better)

    def _land_usefulness(self) -> NDArray[np.uint16]:
        """Return the points that the card in each slot would earn as this turn's land."""
        mana_with_land = self._deck.total_mana(self._mana).astype(np.uint8) + 1
        needed = self._colours_needed * self._in_hand
        needed_later = np.bitwise_or.reduce(needed)
        needed_now = np.bitwise_or.reduce(needed * (self._total_cost <= mana_with_land))
        added = _with_second_sources(self._colours_made, self._colours_in_play) & ~self._colours_in_play
        points_now = np.bitwise_count(added & needed_now) * np.uint16(POINTS_PER_COLOUR_NEEDED_NOW)
        points_later = np.bitwise_count(added & needed_later) * np.uint8(POINTS_PER_COLOUR_NEEDED_LATER)
        usefulness: NDArray[np.uint16] = self._land_points + (points_later + np.bitwise_count(added)) + points_now
        return usefulness

    def _try_play(self, turn: int, land: LandChoice, spells: Flags, untapped: bool) -> TurnPlay:
        """Return what comes of playing that land and casting spells, without changing the games."""
        slots = np.arange(len(self._in_hand), dtype=np.uint8)[:, None]
        played = (slots == land.slot) & land.exists
        in_hand = self._in_hand & ~played
        mana = self._mana.copy()
        if untapped:
            mana += self._supply[:, land.slot, self._games] * land.exists
        ramp = in_hand & spells & (self._is_accelerant if turn <= RAMP_TURNS else self._pays_for_itself)
        for slot in np.flatnonzero(ramp.any(axis=1))[::-1]:  # The cheapest first.
            in_hand[slot] &= ~self._cast(slot, ramp[slot], mana)
        others = in_hand & spells
        for slot in np.flatnonzero(others.any(axis=1)):
            in_hand[slot] &= ~self._cast(slot, others[slot], mana)
        cast = self._in_hand & ~(in_hand | played)
        spent = (self._total_cost * cast).sum(axis=0, dtype=np.uint8)
        return TurnPlay(in_hand, played | (cast & self._is_accelerant), spent)

    def _cast(self, slot: np.intp, wanted: Flags, mana: PackedMana) -> Flags:
        """Take the slot's cost out of `mana` in each game that wants the card and can pay, and return those games."""
        guards, cost = self._deck.guard_bits, self._cost[:, slot]
        cast: Flags = wanted & (((mana - cost) & guards) == guards).all(axis=0)
        mana -= cost * cast
        games_with_rock = np.flatnonzero(cast & self._taps_at_once[slot])
        if len(games_with_rock):
            left = mana[:, games_with_rock]
            left = np.where(self._deck.total_mana(left), left, guards)  # Lands that are all tapped give no colours.
            mana[:, games_with_rock] = left + self._supply[:, slot, games_with_rock]
        return cast

    def _put_into_play(self, sources: Flags) -> None:
        self._mana += (self._supply * sources).sum(axis=1)
        for colours in self._colours_made * sources:
            self._colours_in_play |= _with_second_sources(colours, self._colours_in_play)


def _with_second_sources(colours: ColourMasks, in_play: ColourMasks) -> ColourMasks:
    """Return a source's colours, with those already in play marked as second sources too."""
    return colours | ((colours & in_play) << np.uint16(SECOND_SOURCE_SHIFT))


def _most_useful(usefulness: NDArray[np.uint16], lands: Flags) -> LandChoice:
    slots = np.arange(len(lands), dtype=np.uint16)[:, None]
    best = (((usefulness << SLOT_BITS) | slots) * lands).max(axis=0)
    return LandChoice(slot=(best & SLOT_MASK).astype(np.uint8), exists=best > 0)
