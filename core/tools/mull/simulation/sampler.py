"""Deals hands at random, bottoms and scries for them, and scores each by the games that it goes on to play.

A run is one sequence of draws. A choice is made on some runs and scored on fresh ones, since a choice that was scored
on the runs that made it would be credited with their good fortune.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.game.rules import GameRules, MulliganStage
from core.tools.mull.simulation.deck_arrays import CardIds, DeckArrays, Flags
from core.tools.mull.simulation.goldfish import mana_spent

Scores = NDArray[np.float64]

SEED = 1993
MIN_RUNS_TO_CHOOSE_A_SCRY = 8


class RunsPerHand(NamedTuple):
    """This says how much work goes into each hand."""

    choosing: int = 12
    scoring: int = 36
    scry_cards: int = 6  # How many top cards are tried, with the runs shared among them.


class DealtHands(NamedTuple):
    """Both arrays have a row for each hand."""

    hands: CardIds
    libraries: CardIds


class PlayedHands(NamedTuple):
    """Both arrays have a row for each hand."""

    scores: Scores  # The curve score of each run.
    kept_places: NDArray[np.intp]  # Where in the dealt hand the kept cards were.


class Sampler:
    """A sampler owns the random numbers, so the same calls in the same order always give the same figures."""

    def __init__(self, deck: DeckArrays, rules: GameRules) -> None:
        self._deck, self._rules = deck, rules
        self._random = np.random.default_rng(SEED)

    def deal(self, allowed: Flags) -> DealtHands:
        """Deal hands at random. `allowed` says, by hand and by place in it, which cards of the deck may be there."""
        hand_count, hand_size, deck_size = allowed.shape
        undealt = np.ones((hand_count, deck_size), np.bool_)
        positions = np.zeros((hand_count, hand_size), np.intp)
        lots = self._random.random(undealt.shape)
        for place in range(hand_size):
            positions[:, place] = np.where(allowed[:, place] & undealt, lots, np.inf).argmin(axis=1)
            undealt[np.arange(hand_count), positions[:, place]] = False
            lots = self._random.random(undealt.shape)
        deck = self._deck.library
        return DealtHands(deck[positions], np.broadcast_to(deck, undealt.shape)[undealt].reshape(hand_count, -1))

    def play(self, dealt: DealtHands, stage: MulliganStage, runs: RunsPerHand) -> PlayedHands:
        """Bottom or scry for each hand as the stage requires, and score it."""
        kept_places = self._choose_kept(dealt, stage.kept, runs)
        kept = np.take_along_axis(dealt.hands, kept_places, axis=1)
        if stage.scry:
            spent = self._mana_spent_after_scry(kept, dealt.libraries, runs)
        else:
            spent = self._mana_spent(kept[:, None], self._draw_runs(dealt.libraries, runs.scoring))
        return PlayedHands(spent + stage.kept, kept_places)

    def _choose_kept(self, dealt: DealtHands, hand_size: int, runs: RunsPerHand) -> NDArray[np.intp]:
        """Put cards on the bottom one at a time, comparing every option on the same runs."""
        # The most expensive card comes first, so it is the one that goes when options tie.
        kept_places = np.argsort(dealt.hands, axis=1, kind="stable")
        dealt_size = dealt.hands.shape[1]
        if dealt_size == hand_size:
            return kept_places
        draws = self._draw_runs(dealt.libraries, runs.choosing)
        for size in range(dealt_size, hand_size, -1):
            all_but_one = [[place for place in range(size) if place != left_out] for left_out in range(size)]
            options = kept_places[:, all_but_one]
            cards = np.take_along_axis(dealt.hands[:, None], options, axis=2)
            spent = self._mana_spent(cards[:, :, None], draws[:, None])  # By hand, option and run.
            kept_places = options[np.arange(len(options)), spent.sum(axis=2).argmax(axis=1)]
        return kept_places

    def _mana_spent_after_scry(self, hands: CardIds, libraries: CardIds, runs: RunsPerHand) -> Scores:
        """Return, by hand and by top card, the mana spent after the better of leaving it and putting it under."""
        shuffled = self._random.permuted(np.repeat(libraries, runs.scry_cards, axis=0), axis=1)
        top_cards, below = shuffled[:, :1], shuffled[:, 1:]
        choosing = max(runs.choosing // runs.scry_cards * 4, MIN_RUNS_TO_CHOOSE_A_SCRY)
        draws_if_under = self._draw_runs(below, choosing + runs.scoring // runs.scry_cards)
        draws_if_left = np.empty_like(draws_if_under)
        draws_if_left[:, :, 0] = top_cards
        draws_if_left[:, :, 1:] = draws_if_under[:, :, :-1]
        repeated_hands = np.repeat(hands, runs.scry_cards, axis=0)
        spent = self._mana_spent(repeated_hands[:, None], np.stack([draws_if_left, draws_if_under]))
        choices = spent[:, :, :choosing].sum(axis=2).argmax(axis=0)
        scored: Scores = spent[choices, np.arange(len(choices)), choosing:].mean(axis=1)
        return scored.reshape(len(hands), -1)

    def _draw_runs(self, libraries: CardIds, runs: int) -> CardIds:
        """Return draws by library and by run. Each shuffle is cut into several runs, so cards come up equally often."""
        draws = self._rules.draws_by(self._rules.curve_turns)
        runs_per_shuffle = libraries.shape[1] // draws
        copies = np.repeat(libraries[:, None], ceil(runs / runs_per_shuffle), axis=1)
        shuffles = self._random.permuted(copies, axis=2)
        return shuffles[:, :, : runs_per_shuffle * draws].reshape(len(libraries), -1, draws)[:, :runs]

    def _mana_spent(self, hands: CardIds, draws: CardIds) -> Scores:
        """Play each hand with each run. The last axis of both arrays holds cards, and the others are broadcast."""
        shape = np.broadcast_shapes(hands.shape[:-1], draws.shape[:-1])

        def row_per_game(cards: CardIds) -> CardIds:
            return np.broadcast_to(cards, (*shape, cards.shape[-1])).reshape(-1, cards.shape[-1])

        spent = mana_spent(self._deck, row_per_game(hands), row_per_game(draws), self._rules.curve_turns)
        return spent.reshape(shape).astype(float)
