"""The engine for the curve goal with real cards. It decides how many hands and games each figure is given."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from core.tools.mull.exact.hypergeometric import hit_chances
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.hand import Hand, HandCard
from core.tools.mull.game.rules import GameRules, MulliganStage
from core.tools.mull.mulligan_value import Estimate, StageHands
from core.tools.mull.simulation.control_variates import SampledHands, control_variates
from core.tools.mull.simulation.deck_arrays import DeckArrays
from core.tools.mull.simulation.sampler import RunsPerHand, Sampler

# These are for the player's own hand.
KNOWN_HAND_RUNS = RunsPerHand(choosing=2_000, scoring=16_000, scry_cards=200)
ERROR_BATCHES = 100  # Runs cut from one shuffle are not independent, so their error is taken from batches of them.
PARTLY_KNOWN_HANDS = 1_000  # So many ways to fill in the cards that were not named.

# These are the hands sampled at each of the next three stages, for the value of a mulligan.
MULLIGAN_HANDS = (1_200, 200, 50)
COMMANDER_MULLIGAN_HANDS = (1_600, 300, 50)  # Six turns vary more than four.
NO_CHOICE_FACTOR = 3  # With nothing to bottom or scry a hand takes a third as many games, so more hands are dealt.
MIN_HANDS_PER_LAND_COUNT = 2

# These are the hands sampled for the guide, by the cards kept. Three cards are needed only as the mulligan from four.
GUIDE_HANDS = {7: 1_500, 6: 500, 5: 250, 4: 60}
GUIDE_MIN_HANDS_PER_LAND_COUNT = 40
GUIDE_LAST_MULLIGAN_HANDS = 60


class SimulationEngine:
    """This engine values the hands of a list by playing them out."""

    is_sampled: ClassVar[bool] = True

    def __init__(self, deck: PlayerDeck, rules: GameRules) -> None:
        self._deck, self._rules = deck, rules
        self._arrays = DeckArrays(deck, rules.curve_turns)
        self._sampler = Sampler(self._arrays, rules)

    def keep_value(self, hand: Hand, stage: MulliganStage) -> tuple[Estimate, tuple[HandCard, ...]]:
        """Play the hand out, filling in at random any cards that were not named, and bottom what is most often best."""
        hand = sorted(hand, key=lambda held: (held.known_by, held.label))
        allowed = np.array([[held.could_be(card) for card in self._deck.cards] for held in hand])
        is_known = all(len(set(self._arrays.library[cards])) == 1 for cards in allowed)
        if is_known:
            played = self._sampler.play(self._sampler.deal(allowed[None]), stage, KNOWN_HAND_RUNS)
            samples = played.scores.reshape(ERROR_BATCHES, -1).mean(axis=1)
        else:
            dealt = self._sampler.deal(np.broadcast_to(allowed, (PARTLY_KNOWN_HANDS, *allowed.shape)))
            played = self._sampler.play(dealt, stage, RunsPerHand())
            samples = played.scores.mean(axis=1)
        bottoms = Counter(
            tuple(held for place, held in enumerate(hand) if place not in kept) for kept in played.kept_places.tolist()
        )
        commonest_bottom = max(bottoms, key=lambda bottom: bottoms[bottom])
        return Estimate(float(samples.mean()), float(samples.var() / len(samples))), commonest_bottom

    def mulligan_value(self, mulligans_taken: int) -> Estimate:
        hand_counts = COMMANDER_MULLIGAN_HANDS if self._rules.is_commander else MULLIGAN_HANDS
        samples = []
        for stage, hand_count in zip(self._rules.stages[mulligans_taken + 1 :], hand_counts, strict=False):
            factor = 1 if stage.bottomed or stage.scry else NO_CHOICE_FACTOR
            samples.append(self._sample(stage, hand_count * factor, MIN_HANDS_PER_LAND_COUNT))
        value = Estimate(0.0)
        for sample in reversed(samples):
            value = sample.unseen_value(mulligan=value)
        return value

    def hands_by_stage(self) -> Sequence[StageHands]:
        stages = self._rules.stages
        samples = [
            self._sample(stage, GUIDE_HANDS[stage.kept], GUIDE_MIN_HANDS_PER_LAND_COUNT)
            for stage in stages
            if stage.kept in GUIDE_HANDS
        ]
        last_mulligan = self._sample(stages[len(samples)], GUIDE_LAST_MULLIGAN_HANDS, MIN_HANDS_PER_LAND_COUNT)
        return [*samples, last_mulligan]

    def _sample(self, stage: MulliganStage, hand_count: int, min_per_land_count: int) -> SampledHands:
        """Deal and play about so many hands, with land counts in their true proportions but none too rare."""
        land_chances = np.array(hit_chances(self._deck.lands, self._deck.size, stage.dealt))
        hands_per_land_count = np.maximum(min_per_land_count, np.rint(land_chances * hand_count)).astype(np.int64)
        hands_per_land_count[land_chances == 0] = 0
        lands_dealt = np.repeat(np.arange(len(land_chances)), hands_per_land_count)

        is_land = self._arrays.is_land
        place_is_land = np.arange(stage.dealt) < lands_dealt[:, None]
        dealt = self._sampler.deal(place_is_land[..., None] == is_land[self._arrays.library])
        played = self._sampler.play(dealt, stage, RunsPerHand())
        return SampledHands(
            chances=land_chances[lands_dealt] / hands_per_land_count[lands_dealt],
            values=played.scores.mean(axis=1),
            lands_dealt=lands_dealt,
            lands_kept=is_land[np.take_along_axis(dealt.hands, played.kept_places, axis=1)].sum(axis=1),
            control_variates=control_variates(self._arrays, dealt.hands),
        )
