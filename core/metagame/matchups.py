"""This module estimates how often each deck beats each other, trusting records only as far as the data calls for.

The log-odds that deck a beats deck b are strength[a] - strength[b] + edge[a, b]: the Bradley-Terry model, with a term
for the matchup. Strengths and edges have normal priors. How widely each is spread is not known, so the model is fitted
for a range of spreads, by Laplace's method, and the fits are averaged by how well each explains the results.

A deck's results also hold the mean skill of its pilots, which does not come with the deck. That is fitted as a part of
its strength, and then taken out again. The fewer its pilots, the larger that part.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SPREADS = (0.05, 0.09, 0.15, 0.25, 0.4, 0.7, 1.2)  # These are standard deviations, in log-odds.
USUAL_STRENGTH_SPREAD, USUAL_EDGE_SPREAD = 0.12, 0.35  # At large events: about 3 and 9 points of win rate.
SPREAD_DOUBT = 0.6  # This is the standard deviation of a spread's logarithm.
POPULARITY_SPREAD = 0.05  # A deck that is e times as popular may be about this much stronger, or weaker.
SKILL_SPREAD = 0.5  # Of one player: about one in six wins 62% or more against the average.
LEAST_PILOTS = 5  # A few friends will meet on the same decks again, so their skill is mostly left in.
NEWTON_STEPS = 30
CONVERGED = 1e-5
DRAWS = 2_000


@dataclass(frozen=True)
class GridEstimate:
    chances: Floats  # The chance that the row's deck beats the column's.
    against_field: Floats  # Each deck's chance against the field.
    draws: Floats  # Each row is one plausible `against_field`, drawn from the posterior.


@dataclass(frozen=True)
class Posterior:
    """This is the posterior for one pair of spreads."""

    log_evidence: float
    strengths: Floats  # With the pilots' skill.
    covariance: Floats  # Of the strengths.
    skill_share: Floats  # This matrix takes strengths to the skill that is expected in them.
    skill_covariance: Floats  # Of the skills, given the strengths.
    edge_share: Floats  # The part of a matchup's surprise that is put down to its edge, and not to luck.
    observed: Floats  # The log-odds that each matchup's own record suggests.
    edge_spread: float

    def log_odds(self, strengths: Floats) -> Floats:
        """Return the expected log-odds of each matchup between equal players, given the strengths."""
        edges = self.edge_share * (self.observed - _gaps(strengths))
        return _gaps(strengths - strengths @ self.skill_share.T) + edges

    def draw(self, count: int, random: np.random.Generator) -> Floats:
        """Draw whole grids of log-odds from the posterior."""
        strengths = random.multivariate_normal(self.strengths, self.covariance, count, method="cholesky")
        skills = random.multivariate_normal(np.zeros_like(self.strengths), self.skill_covariance, count)
        noise = np.triu(random.standard_normal((count, *self.observed.shape)), 1)
        edges = (noise - noise.swapaxes(1, 2)) * self.edge_spread * np.sqrt(1 - self.edge_share)
        grids: Floats = self.log_odds(strengths) - _gaps(skills) + edges
        return grids


def estimate_matchups(wins: NDArray[np.integer], pilots: NDArray[np.integer]) -> GridEstimate:
    """Estimate the grid from `wins[a, b]`, the matches that a won against b, and how many players chose each deck."""
    decided = np.where(np.eye(len(wins)), 0.0, wins)
    shares = pilots / pilots.sum()
    popularity = np.log(np.maximum(shares, 1e-4))
    popularity -= popularity.mean()
    skill_prior = np.diag(SKILL_SPREAD**2 / np.maximum(pilots, LEAST_PILOTS))
    fits = [_fit(decided, popularity, skill_prior, *spreads) for spreads in product(SPREADS, SPREADS)]
    weights = np.exp(np.array([fit.log_evidence for fit in fits]) - max(fit.log_evidence for fit in fits))
    weights /= weights.sum()
    chances = np.average([_logistic(fit.log_odds(fit.strengths)) for fit in fits], axis=0, weights=weights)

    random = np.random.default_rng(0)  # The same event always gets the same ranges.
    counts = random.multinomial(DRAWS, weights)
    draws = [_logistic(fit.draw(count, random)) @ shares for fit, count in zip(fits, counts, strict=True) if count]
    return GridEstimate(chances, chances @ shares, np.concatenate(draws))


def _fit(
    wins: Floats, popularity: Floats, skill_prior: Floats, strength_spread: float, edge_spread: float
) -> Posterior:
    """Find the posterior's mode by Newton's method. Each edge has a closed form, so only strengths are solved for."""
    played = wins + wins.T
    deck_prior = strength_spread**2 * np.eye(len(wins)) + POPULARITY_SPREAD**2 * np.outer(popularity, popularity)
    prior = deck_prior + skill_prior
    prior_precision = np.linalg.inv(prior)
    log_odds = np.zeros_like(wins)
    for _ in range(NEWTON_STEPS):
        chances = _logistic(log_odds)
        information = played * chances * (1 - chances)
        observed = log_odds + np.divide(wins - played * chances, information, out=np.zeros_like(wins), where=played > 0)
        weight = information / (1 + edge_spread**2 * information)
        precision = prior_precision + np.diag(weight.sum(axis=1)) - weight
        strengths = np.linalg.solve(precision, (weight * observed).sum(axis=1))
        gaps = _gaps(strengths)
        edges = edge_spread**2 * weight * (observed - gaps)
        step = np.abs(gaps + edges - log_odds).max()
        log_odds = gaps + edges
        if step < CONVERGED:
            break

    # Sums over the grid meet each matchup twice, hence the quarters.
    log_likelihood = -(wins * np.logaddexp(0, -log_odds)).sum()
    log_prior = -strengths @ prior_precision @ strengths / 2 - (edges**2).sum() / (4 * edge_spread**2)
    log_volume = -np.linalg.slogdet(prior @ precision)[1] / 2 - np.log1p(edge_spread**2 * information).sum() / 4
    surprise = np.log([strength_spread / USUAL_STRENGTH_SPREAD, edge_spread / USUAL_EDGE_SPREAD]) / SPREAD_DOUBT
    log_evidence = float(log_likelihood + log_prior + log_volume - surprise @ surprise / 2)
    skill_share = skill_prior @ prior_precision
    return Posterior(
        log_evidence=log_evidence,
        strengths=strengths,
        covariance=np.linalg.inv(precision),
        skill_share=skill_share,
        skill_covariance=skill_share @ deck_prior,
        edge_share=edge_spread**2 * weight,
        observed=observed,
        edge_spread=edge_spread,
    )


def _gaps(strengths: Floats) -> Floats:
    """Return each strength less each other, along a new last axis."""
    return strengths[..., :, None] - strengths[..., None, :]


def _logistic(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances
