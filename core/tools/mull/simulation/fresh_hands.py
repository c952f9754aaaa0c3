"""This module values the hands that a mulligan may deal, by dealing many and playing one game with each.

One game says little about one hand, so whether a hand is kept goes by a regression of all the scores on what the hands
hold. The value of a stage is then the mean score of the hands kept, with the next stage's value for the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.exact.hypergeometric import hit_chances
from core.tools.mull.game.rules import MulliganStage
from core.tools.mull.mulligan_value import Estimate, StageHands
from core.tools.mull.simulation.dealer import Dealer
from core.tools.mull.simulation.hand_features import HandFeatures
from core.tools.mull.simulation.regression import Floats, controlled, fit
from core.tools.mull.simulation.scoring import GameScorer


@dataclass(frozen=True)
class Sample:
    """These are games from one stage's hands, stratified by the lands dealt. Each array has a row for each game."""

    land_chances: Floats  # By the count of lands dealt.
    lands_dealt: NDArray[np.int64]
    lands_kept: NDArray[np.int64]
    scores: Floats
    outcomes: Floats
    hand_features: Floats
    hand_controls: Floats
    draw_controls: Floats

    def __add__(self, other: "Sample") -> "Sample":
        by_game = zip(list(vars(self).values())[1:], list(vars(other).values())[1:], strict=True)
        return Sample(self.land_chances, *map(np.concatenate, by_game))

    @property
    def weights(self) -> Floats:
        """Return the share of all hands that each game stands for."""
        return self.land_chances[self.lands_dealt] / np.bincount(self.lands_dealt)[self.lands_dealt]


@lru_cache(maxsize=128)
def sample_stage(scorer: GameScorer, stage: MulliganStage, games: int, fewest: int, batch: int) -> Sample:
    """Play about so many games, with land counts in their true proportions but `fewest` of each at least."""
    deck, features = scorer.deck, HandFeatures(scorer)
    dealer = Dealer(deck, stream=(stage.kept, stage.free, batch))
    land_chances = np.array(hit_chances(sum(card.is_land for card in deck.library), len(deck.library), stage.dealt))
    counts = np.maximum(fewest, np.rint(land_chances * games)).astype(np.int64) * (land_chances > 0)
    lands_dealt = np.repeat(np.arange(len(counts)), counts)
    deals = dealer.deal_with_lands(lands_dealt, stage.dealt)

    place_of = {card: place for place, card in enumerate(deck.distinct_cards)}
    kept_hands, results = [], []
    for hand, library, random_number in dealer.games(deals):
        for card in scorer.usual_bottom(hand, stage.bottomed):
            hand.remove(card)
            library.insert(0, card)
        kept_hands.append([place_of[card] for card in hand])
        results.append(scorer.play(hand, library, random_number, stage))
    kept, (scores, outcomes, _) = np.array(kept_hands), np.array(results, float).T
    return Sample(
        land_chances,
        lands_dealt,
        lands_kept=dealer.is_land[kept].sum(axis=1),
        scores=scores,
        outcomes=outcomes,
        hand_features=features.of_kept(kept),
        hand_controls=features.hand_controls(deals.hands),
        draw_controls=features.draw_controls(deals),
    )


def value_of_first_stage(samples: Sequence[Sample]) -> Estimate:
    """Return the value of being dealt a hand at the first stage, with the others to mulligan to in turn."""
    value = Estimate(0.0, 0.0, 0.0)
    for sample, expected in reversed(list(zip(samples, _expected_scores(samples), strict=True))):
        is_kept = (expected >= value.value) | (sample is samples[-1])
        weights, controls = sample.weights, np.hstack([sample.hand_controls, sample.draw_controls * is_kept[:, None]])
        scores, errors = controlled(np.where(is_kept, sample.scores, value.value), controls, sample.lands_dealt)
        outcomes, _ = controlled(np.where(is_kept, sample.outcomes, value.outcome or 0), controls, sample.lands_dealt)
        variance = float(np.square(errors * weights).sum() + weights[~is_kept].sum() ** 2 * value.variance)
        value = Estimate(float(weights @ scores), variance, float(weights @ outcomes))
    return value


def as_stage_hands(samples: Sequence[Sample]) -> list[StageHands]:
    """Return each stage's hands with their expected scores, moved so that each land count has its own true mean."""
    stages = []
    for sample, expected in zip(samples, _expected_scores(samples), strict=True):
        lands = sample.lands_dealt
        scores, _ = controlled(sample.scores, np.hstack([sample.hand_controls, sample.draw_controls]), lands)
        shortfall = np.bincount(lands, scores - expected)[lands] / np.bincount(lands)[lands]
        stages.append(StageHands(sample.weights, expected + shortfall, lands, sample.lands_kept))
    return stages


def _expected_scores(samples: Sequence[Sample]) -> list[Floats]:
    """Return what each hand of each stage scores on average. The stages share all but their mean."""
    features = [each.hand_features - each.hand_features.mean(axis=0) for each in samples]
    predictors = np.hstack([np.vstack(features), np.vstack([each.draw_controls for each in samples])])
    coefficients = fit(predictors, np.concatenate([each.scores - each.scores.mean() for each in samples]))
    return [
        sample.scores.mean() + centred @ coefficients[: centred.shape[1]]
        for sample, centred in zip(samples, features, strict=True)
    ]
