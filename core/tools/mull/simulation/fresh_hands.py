"""Values the hands that a mulligan may deal, by dealing many and playing one game with each.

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
from core.tools.mull.simulation.scoring import Scorer
from core.tools.mull.simulation.traits import Floats, Traits, fit, without_luck


@dataclass(frozen=True)
class Sample:
    """These are games from one stage's hands, stratified by the lands dealt. Each array has a row for each game."""

    land_chances: Floats  # By the count of lands dealt.
    lands_dealt: NDArray[np.int64]
    lands_kept: NDArray[np.int64]
    scores: Floats
    outcomes: Floats
    hand_traits: Floats
    luck_of_hands: Floats
    luck_of_draws: Floats

    def __add__(self, other: "Sample") -> "Sample":
        by_game = zip(list(vars(self).values())[1:], list(vars(other).values())[1:], strict=True)
        return Sample(self.land_chances, *map(np.concatenate, by_game))

    @property
    def weights(self) -> Floats:
        """Return the share of all hands that each game stands for."""
        return self.land_chances[self.lands_dealt] / np.bincount(self.lands_dealt)[self.lands_dealt]


@lru_cache(maxsize=128)
def sample_stage(scorer: Scorer, stage: MulliganStage, games: int, fewest: int, batch: int) -> Sample:
    """Play about so many games, with land counts in their true proportions but `fewest` of each at least."""
    kit, traits = scorer.kit, Traits(scorer)
    dealer = Dealer(kit, stream=(stage.kept, stage.free, batch))
    land_chances = np.array(hit_chances(sum(piece.is_land for piece in kit.library), len(kit.library), stage.dealt))
    counts = np.maximum(fewest, np.rint(land_chances * games)).astype(np.int64) * (land_chances > 0)
    lands_dealt = np.repeat(np.arange(len(counts)), counts)
    deals = dealer.deal_with_lands(lands_dealt, stage.dealt)

    place_of = {piece: place for place, piece in enumerate(kit.pieces)}
    kept_hands, results = [], []
    for hand, library, luck in dealer.games(deals):
        for piece in scorer.usual_bottom(hand, stage.bottomed):
            hand.remove(piece)
            library.insert(0, piece)
        kept_hands.append([place_of[piece] for piece in hand])
        results.append(scorer.play(hand, library, luck, stage))
    kept, (scores, outcomes) = np.array(kept_hands), np.array(results, float).T
    return Sample(
        land_chances,
        lands_dealt,
        lands_kept=dealer.is_land[kept].sum(axis=1),
        scores=scores,
        outcomes=outcomes,
        hand_traits=traits.of_kept(kept),
        luck_of_hands=traits.luck_of_hands(deals.hands),
        luck_of_draws=traits.luck_of_draws(deals),
    )


def value_of_first_stage(samples: Sequence[Sample]) -> Estimate:
    """Return the value of being dealt a hand at the first stage, with the others to mulligan to in turn."""
    value = Estimate(0.0, 0.0, 0.0)
    for sample, expected in reversed(list(zip(samples, _expected_scores(samples), strict=True))):
        is_kept = (expected >= value.value) | (sample is samples[-1])
        weights, luck = sample.weights, np.hstack([sample.luck_of_hands, sample.luck_of_draws * is_kept[:, None]])
        scores, errors = without_luck(np.where(is_kept, sample.scores, value.value), luck, sample.lands_dealt)
        outcomes, _ = without_luck(np.where(is_kept, sample.outcomes, value.outcome or 0), luck, sample.lands_dealt)
        variance = float(np.square(errors * weights).sum() + weights[~is_kept].sum() ** 2 * value.variance)
        value = Estimate(float(weights @ scores), variance, float(weights @ outcomes))
    return value


def as_stage_hands(samples: Sequence[Sample]) -> list[StageHands]:
    """Return each stage's hands with their expected scores, moved so that each land count has its own true mean."""
    stages = []
    for sample, expected in zip(samples, _expected_scores(samples), strict=True):
        lands = sample.lands_dealt
        scores, _ = without_luck(sample.scores, np.hstack([sample.luck_of_hands, sample.luck_of_draws]), lands)
        shortfall = np.bincount(lands, scores - expected)[lands] / np.bincount(lands)[lands]
        stages.append(StageHands(sample.weights, expected + shortfall, lands, sample.lands_kept))
    return stages


def _expected_scores(samples: Sequence[Sample]) -> list[Floats]:
    """Return what each hand of each stage scores on average. The stages share all but their mean."""
    traits = [each.hand_traits - each.hand_traits.mean(axis=0) for each in samples]
    predictors = np.hstack([np.vstack(traits), np.vstack([each.luck_of_draws for each in samples])])
    coefficients = fit(predictors, np.concatenate([each.scores - each.scores.mean() for each in samples]))
    return [
        sample.scores.mean() + centred @ coefficients[: centred.shape[1]]
        for sample, centred in zip(samples, traits, strict=True)
    ]
