"""The curve goal with real cards: what hands are worth, by playing them out. The seed is fixed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.mull.deals import Deal
from core.mull.deck import Deck
from core.mull.hand import Hand, Held
from core.mull.odds import Counts, Flags, Floats, hits_drawn
from core.mull.packed import PackedDeck
from core.mull.rules import Rules, Stage
from core.mull.simulate import Kinds, mana_spent

SEED = 1993


class Effort(NamedTuple):
    hands: int
    choosing_runs: int = 12
    scoring_runs: int = 36  # Fresh ones, or a lucky choice would be scored on its luck.
    scries: int = 6


KNOWN_HAND = Effort(1, 2_000, 16_000, 200)
PARTLY_KNOWN_HAND = Effort(1_000)
BATCHES = 100  # Runs cut from one shuffle are not independent, so their error is taken from batches of them.


@dataclass(frozen=True)
class SampledDeal(Deal):
    luck: Floats  # By hand: how much more of each trait it has than the mean hand with as many lands.

    def estimate(self, floor: float) -> tuple[float, float]:
        """The deal's worth and its variance, where hands worth less than the floor are sent back.

        The traits are control variates: a sample that was dealt Sol Ring too often is corrected for it.
        """
        worth = np.maximum(self.worth, floor)
        strata = self.lands[:, None] == np.unique(self.lands)
        terms = np.hstack([self.luck, strata])
        effects = np.linalg.lstsq(terms, worth)[0]
        unexplained = (worth - terms @ effects) * self.chances
        corrected = worth - self.luck @ effects[: self.luck.shape[1]]
        return float(self.chances @ corrected), float(unexplained @ unexplained)


class Sampler:
    def __init__(self, deck: Deck, rules: Rules) -> None:
        self._deck, self._rules = deck, rules
        self._packed = PackedDeck(deck, rules.curve_turns)
        self._random = np.random.default_rng(SEED)

    def deals(self, stages: Sequence[Stage], sizes: Sequence[int], least: int = 2) -> list[SampledDeal]:
        """A sample of each stage, with land counts in their true proportions, but at least `least` of each."""
        return [self._deal(stage, size, least) for stage, size in zip(stages, sizes, strict=False)]

    def hand(self, hand: Hand, stage: Stage) -> tuple[float, float, tuple[Held, ...]]:
        """Its worth, the variance of that estimate, and what to put under. Unnamed cards are dealt at random."""
        hand = sorted(hand, key=lambda held: (held.vagueness, held.label))
        fits = np.array([[held.fits(card) for card in self._deck.cards] for held in hand])
        known = all(len(set(self._packed.library[row])) == 1 for row in fits)
        effort = KNOWN_HAND if known else PARTLY_KNOWN_HAND
        runs, kept = self._play(*self._dealt(np.broadcast_to(fits, (effort.hands, *fits.shape))), stage, effort)
        samples = (runs.reshape(BATCHES, -1) if known else runs).mean(axis=1)
        bottoms = Counter(tuple(held for at, held in enumerate(hand) if at not in row) for row in kept.tolist())
        return float(samples.mean()), float(samples.var() / len(samples)), bottoms.most_common(1)[0][0]

    def _deal(self, stage: Stage, size: int, least: int) -> SampledDeal:
        chances = np.array(hits_drawn(self._deck.lands, self._deck.size, stage.dealt))
        counts = np.where(chances > 0, np.maximum(least, np.rint(chances * size)), 0).astype(np.int64)
        lands = np.repeat(np.arange(len(chances)), counts)
        is_land = self._packed.is_land
        hands, libraries = self._dealt(
            (np.arange(stage.dealt) < lands[:, None])[..., None] == is_land[self._packed.library]
        )
        runs, kept = self._play(hands, libraries, stage, Effort(len(hands)))
        kept_lands = is_land[np.take_along_axis(hands, kept, axis=1)].sum(axis=1)
        return SampledDeal(chances[lands] / counts[lands], runs.mean(axis=1), lands, kept_lands, self._luck(hands))

    def _luck(self, hands: Kinds) -> Floats:
        deck = self._packed
        ramp = [deck.accelerates, deck.at_once * deck.amount, deck.amount > 1, deck.tapped]
        traits = np.array([*ramp, deck.value <= 1, deck.value <= 2, deck.value >= 5, deck.value], float).T
        for group in (deck.is_land, ~deck.is_land):
            if len(cards := deck.library[group[deck.library]]):
                traits[group] -= traits[cards].mean(axis=0)
        luck: Floats = traits[hands].sum(axis=1)
        return luck

    def _dealt(self, fits: Flags) -> tuple[Kinds, Kinds]:
        """Hands and their libraries. `fits` says, by hand and by place in it, which cards of the deck may be there."""
        count, size, cards = fits.shape
        keys, left = self._random.random((count, cards)), np.ones((count, cards), np.bool_)
        places = np.zeros((count, size), np.intp)
        for place in range(size):
            places[:, place] = np.where(fits[:, place] & left, keys, 2).argmin(axis=1)
            left[np.arange(count), places[:, place]] = False
            keys = self._random.random((count, cards))
        library = self._packed.library
        return library[places], np.broadcast_to(library, left.shape)[left].reshape(count, -1)

    def _play(self, hands: Kinds, libraries: Kinds, stage: Stage, effort: Effort) -> tuple[Floats, Counts]:
        """Independent scores of each hand, and the places in it of the cards that were kept."""
        kept = np.argsort(hands, axis=1, kind="stable")  # Dearest first, and the first of equal options goes under.
        if kept.shape[1] > stage.kept:
            draws = self._draws(libraries, effort.choosing_runs)
        while (size := kept.shape[1]) > stage.kept:
            options = kept[:, [[at for at in range(size) if at != out] for out in range(size)]]
            cards = np.take_along_axis(hands[:, None], options, axis=2)
            kept = options[np.arange(len(kept)), self._spent(cards[:, :, None], draws[:, None]).sum(axis=2).argmax(1)]
        cards = np.take_along_axis(hands, kept, axis=1)
        if stage.scry:
            return self._scried(cards, libraries, effort) + stage.kept, kept
        return self._spent(cards[:, None], self._draws(libraries, effort.scoring_runs)) + stage.kept, kept

    def _scried(self, hands: Kinds, libraries: Kinds, effort: Effort) -> Floats:
        """For each of several top cards, the mana spent after the better of leaving it there and putting it under."""
        shuffled = self._random.permuted(np.repeat(libraries, effort.scries, axis=0), axis=1)
        choosing = max(effort.choosing_runs // effort.scries * 4, 8)
        under = self._draws(shuffled[:, 1:], choosing + effort.scoring_runs // effort.scries)
        left = under.copy()
        left[:, :, 0], left[:, :, 1:] = shuffled[:, :1], under[:, :, :-1]
        spent = self._spent(np.repeat(hands, effort.scries, axis=0)[:, None], np.stack([left, under]))
        choice = spent[:, :, :choosing].sum(axis=2).argmax(axis=0)
        scores: Floats = spent[choice, np.arange(len(choice)), choosing:].mean(axis=1).reshape(len(hands), -1)
        return scores

    def _draws(self, libraries: Kinds, runs: int) -> Kinds:
        """By library, by run. A shuffle is cut into several runs, so that every card is drawn about as often."""
        draws = self._rules.draws(self._rules.curve_turns)
        in_a_shuffle = libraries.shape[1] // draws
        shuffles = self._random.permuted(np.repeat(libraries[:, None], -(-runs // in_a_shuffle), axis=1), axis=2)
        return shuffles[:, :, : in_a_shuffle * draws].reshape(len(libraries), -1, draws)[:, :runs]

    def _spent(self, hands: Kinds, draws: Kinds) -> Floats:
        """The last axis of each holds cards; the others are broadcast."""
        shape = np.broadcast_shapes(hands.shape[:-1], draws.shape[:-1])
        flat = [np.broadcast_to(each, (*shape, each.shape[-1])).reshape(-1, each.shape[-1]) for each in (hands, draws)]
        return mana_spent(self._packed, flat[0], flat[1], self._rules.curve_turns).reshape(shape).astype(float)
