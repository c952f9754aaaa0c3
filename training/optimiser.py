"""This is AdamW, with a learning rate that warms up and then falls to zero.

autograd's Adam has no decay or schedule.
"""

from collections.abc import Mapping

import numpy as np

from core.tools.brew.scores.weights_file import Weights

PEAK_RATE = 0.012
WARM_UP_STEPS = 50
BETA_1, BETA_2 = 0.9, 0.995
EPSILON = 0.02  # Far above the usual, so that a term seen in a few decks moves only a little.


class AdamW:
    """This optimiser changes the weights in place. `decay` gives each layer's weight decay."""

    def __init__(self, weights: Weights, decay: Mapping[str, float], total_steps: int) -> None:
        self._weights = weights
        self._decay = decay
        self._total_steps = total_steps
        self._steps = 0
        self._means = {layer: np.zeros_like(values) for layer, values in weights.items()}
        self._mean_squares = {layer: np.zeros_like(values) for layer, values in weights.items()}

    def step(self, gradients: Weights) -> None:
        """Move the weights one step against these gradients."""
        remaining = 1 - self._steps / self._total_steps
        self._steps += 1
        rate = PEAK_RATE * min(1, self._steps / WARM_UP_STEPS) * remaining
        warm = (1 - BETA_2**self._steps) ** 0.5  # The mean squares start from zero, so at first they are too small.
        for layer, values in self._weights.items():
            gradient, mean, mean_square = gradients[layer], self._means[layer], self._mean_squares[layer]
            # The tables of vectors are large, so all of this is done in place.
            mean *= BETA_1
            mean += (1 - BETA_1) * gradient
            mean_square *= BETA_2
            mean_square += (1 - BETA_2) * np.square(gradient)
            step = np.sqrt(mean_square)
            step += EPSILON * warm
            np.divide(mean, step, out=step)
            step *= rate * warm
            values *= 1 - rate * self._decay[layer]
            values -= step
