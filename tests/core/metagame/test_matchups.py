"""The estimated grid, against numerical integration and against simulated events."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.metagame import matchups
from core.metagame.matchups import estimate_matchups


def logistic(log_odds):
    return 1 / (1 + np.exp(-log_odds))


@pytest.mark.parametrize(("won", "lost"), [(2, 1), (14, 6), (80, 20), (0, 30), (510, 490)])
def test_two_decks_agree_with_the_exact_posterior(won, lost):
    log_odds = np.linspace(-8, 8, 4001)
    prior = np.zeros_like(log_odds)
    for strength in matchups.SPREADS:
        for edge in matchups.SPREADS:
            surprise = np.log([strength / matchups.USUAL_STRENGTH_SPREAD, edge / matchups.USUAL_EDGE_SPREAD])
            variance = 2 * strength**2 + edge**2
            weight = np.exp(-(surprise**2).sum() / 2 / matchups.SPREAD_DOUBT**2)
            prior += weight * np.exp(-(log_odds**2) / 2 / variance) / np.sqrt(variance)
    posterior = prior * logistic(log_odds) ** won * logistic(-log_odds) ** lost
    estimate = estimate_matchups(np.array([[0, won], [lost, 0]]), np.array([10**6, 10**6]))
    assert estimate.chances[0, 1] == pytest.approx(np.average(logistic(log_odds), weights=posterior), abs=0.006)


def test_a_record_counts_for_less_when_few_pilots_made_it():
    few, many = (estimate_matchups(np.array([[0, 70], [30, 0]]), np.array([count, 100])) for count in (5, 100))
    assert 0.55 < few.chances[0, 1] < many.chances[0, 1] - 0.01


@settings(max_examples=12)
@given(st.lists(st.sampled_from([0, 0, 1, 3, 40, 100_000]), min_size=9, max_size=9))
def test_any_records_give_a_grid_that_agrees_with_its_reverse(wins):
    chances = estimate_matchups(np.reshape(wins, (3, 3)), np.array([6, 4, 0])).chances
    assert np.allclose(chances + chances.T, 1) and (chances > 0).all()


def test_on_simulated_events_the_ranges_hold_and_the_grid_beats_a_flat_prior():
    random, decks = np.random.default_rng(1), 12
    shares = 1 / np.arange(1, decks + 1)
    shares /= shares.sum()
    inside, ours, flat = [], [], []
    for _ in range(20):
        strengths, edges = random.normal(0, 0.15, decks), np.triu(random.normal(0, 0.3, (decks, decks)), 1)
        truth = logistic(strengths[:, None] - strengths + edges - edges.T)
        pilots = (500 * shares).round().astype(int)
        skills = random.normal(0, 0.5 / np.sqrt(pilots))
        as_played = logistic(np.log(truth / (1 - truth)) + skills[:, None] - skills)
        played = np.triu(random.poisson(4_000 * np.outer(shares, shares)), 1)
        won = random.binomial(played, as_played)
        wins = won + (played - won).T
        estimate = estimate_matchups(wins, pilots)
        low, high = np.quantile(estimate.draws, [0.05, 0.95], axis=0)
        inside += list((low < truth @ shares) & (truth @ shares < high))
        ours.append((estimate.chances - truth) ** 2)
        flat.append(((wins + 10) / (wins + wins.T + 20) - truth) ** 2)
    assert 0.85 < np.mean(inside) < 0.95 and np.mean(ours) < np.mean(flat)
