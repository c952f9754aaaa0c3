"""Corrects a sample of hands for being better or worse than the deck's average, by control variates.

The deck's true share of accelerants, cheap spells and so on is known. Regressing the hands' values on how far each is
from that share takes out most of the noise, as when a sample was dealt Sol Ring too often.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.mulligan_value import Estimate, StageHands
from core.tools.mull.simulation.deck_arrays import CardIds, DeckArrays


@dataclass(frozen=True)
class SampledHands(StageHands):
    """This is a sample of one stage's hands, stratified by the lands dealt."""

    control_variates: NDArray[np.float64]  # By hand, then by trait.

    def value_with_lands(self, lands: int) -> Estimate:
        values = self.values[self.lands_dealt == lands]
        return Estimate(super().value_with_lands(lands).value, float(values.var() / len(values)))

    def unseen_value(self, mulligan: Estimate) -> Estimate:
        """Estimate the value of being dealt one of these hands, when one that is worse than the mulligan goes back."""
        values = np.maximum(self.values, mulligan.value)
        strata = self.lands_dealt[:, None] == np.unique(self.lands_dealt)
        predictors = np.hstack([self.control_variates, strata])
        coefficients = np.linalg.lstsq(predictors, values)[0]
        corrected = values - self.control_variates @ coefficients[: self.control_variates.shape[1]]
        residuals = (values - predictors @ coefficients) * self.chances
        share_sent_back = float(self.chances[self.values < mulligan.value].sum())
        variance = float(residuals @ residuals) + share_sent_back**2 * mulligan.variance
        return Estimate(float(self.chances @ corrected), variance)


def control_variates(deck: DeckArrays, hands: CardIds) -> NDArray[np.float64]:
    """Return how much more of each trait each hand has than the average hand with as many lands."""
    mana_traits = [deck.is_accelerant, deck.taps_at_once * deck.mana_made, deck.mana_made > 1, deck.enters_tapped]
    cost_traits = [deck.total_cost <= 1, deck.total_cost <= 2, deck.total_cost >= 5, deck.total_cost]
    traits = np.array([*mana_traits, *cost_traits], float).T  # By card id, then by trait.
    for in_group in (deck.is_land, ~deck.is_land):
        copies = deck.library[in_group[deck.library]]
        if len(copies):
            traits[in_group] -= traits[copies].mean(axis=0)
    by_hand: NDArray[np.float64] = traits[hands].sum(axis=1)
    return by_hand
