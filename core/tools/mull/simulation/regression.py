"""Regression lets a few hundred games do the work of thousands.

A control variate is how much more of some feature a game was dealt than is usual. Its true mean is 0, so whatever a
regression on it explains of the scores is chance, and can be taken out.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RIDGE = 0.5  # This keeps a feature that few games had from being given a wild coefficient.


def fit(predictors: Floats, values: Floats) -> Floats:
    """Return the coefficients of a ridge regression, whose predictors and values must be centred."""
    gram = predictors.T @ predictors + RIDGE * np.eye(predictors.shape[1])
    return np.asarray(np.linalg.solve(gram, predictors.T @ values), float)


def controlled(values: Floats, controls: Floats, strata: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Return the values less what control variates explain of them, and then their errors within each stratum."""
    in_stratum = strata[:, None] == np.unique(strata)

    def centred(figures: Floats) -> Floats:
        means: Floats = in_stratum @ ((in_stratum / in_stratum.sum(axis=0)).T @ figures)
        return figures - means

    corrected = values - controls @ fit(centred(controls), centred(values))
    fitted = in_stratum.shape[1] + np.count_nonzero(controls.any(axis=0))
    return corrected, centred(corrected) * np.sqrt(len(values) / max(1, len(values) - fitted))
