"""One hand against one goal: exactly wherever that can be done, else by sampling."""

from collections import Counter
from math import sqrt

import numpy as np

from core.mull import exact
from core.mull.chance import ChanceScorer, Kind
from core.mull.curve import CurveScorer
from core.mull.deals import Judgement, fresh_worth, usual
from core.mull.deck import Deck
from core.mull.goals import ChanceGoal, Goal
from core.mull.hand import LAND, SPELL, Hand, Held, lands_in
from core.mull.rules import Rules, Stage
from core.mull.sampled import Sampler

MULLIGAN_SAMPLES = (1_200, 200, 50)  # Hands of the next three sizes.
COMMANDER_SAMPLES = (1_600, 300, 50)  # Six turns vary more than four.
PLAIN_FACTOR = 3  # With nothing to bottom or scry, a hand takes a third as many games.
CURVE_CLOSE = 0.25
CHANCE_CLOSE = 1 / 8
STANDARD_ERRORS = 2


def judge(hand: Hand, goal: Goal, deck: Deck, rules: Rules, mulligans: int) -> Judgement:
    stage = rules.stages[mulligans]
    if len(hand) < stage.dealt:  # Typed after bottoming.
        stage = Stage(len(hand), len(hand))
    if isinstance(goal, ChanceGoal):
        scorer = ChanceScorer.of(goal, deck, rules)
        keep, bottom = _chance(hand, goal, scorer, stage)
        return Judgement(keep, fresh_worth(exact.deals(scorer, rules, mulligans + 1)), bottom)
    if deck.cards:
        return _with_a_list(hand, deck, rules, stage, mulligans)
    curve = CurveScorer.of(deck, rules)
    mulligan = fresh_worth(exact.deals(curve, rules, mulligans + 1))
    if known := [held.card for held in hand if held.card]:
        keep, variance, bottom = Sampler(deck.holding(known), rules).hand(hand, stage)
        return Judgement(keep, mulligan, bottom, sqrt(variance))
    deal = exact.deal(curve, stage)
    like = deal.lands == lands_in(hand)
    lands_under = lands_in(hand) - usual(deal.kept_lands[like], deal.chances[like])
    bottom = (LAND,) * lands_under + (SPELL,) * (stage.bottomed - lands_under)
    return Judgement(float(np.average(deal.worth[like], weights=deal.chances[like])), mulligan, bottom)


def is_close(judgement: Judgement, goal: Goal) -> bool:
    larger, gap = max(judgement.keep, judgement.mulligan), abs(judgement.keep - judgement.mulligan)
    if isinstance(goal, ChanceGoal):
        return gap < CHANCE_CLOSE * larger
    return gap < max(CURVE_CLOSE, STANDARD_ERRORS * judgement.error)


def _chance(hand: Hand, goal: ChanceGoal, scorer: ChanceScorer, stage: Stage) -> tuple[float, tuple[Held, ...]]:
    kind_of = {held: scorer.kinds.index(Kind.of_held(goal, held)) for held in hand}
    counts = np.bincount([kind_of[held] for held in hand], minlength=len(scorer.kinds))
    deal = exact.deal(scorer, stage)
    row = np.flatnonzero((deal.hands == counts).all(axis=1))[0]
    copies = Counter(hand)
    # The goal cannot choose within a kind, so the dearest spell goes, or the land held most often.
    spare_first = sorted(hand, key=lambda held: (-(held.card.mana_value if held.card else 0), -copies[held]))
    bottom = [
        held
        for kind, under in enumerate(counts - deal.kept[row])
        for held in [each for each in spare_first if kind_of[each] == kind][:under]
    ]
    return float(deal.worth[row]), tuple(bottom)


def _with_a_list(hand: Hand, deck: Deck, rules: Rules, stage: Stage, mulligans: int) -> Judgement:
    sampler = Sampler(deck, rules)
    later = rules.stages[mulligans + 1 :]
    samples = COMMANDER_SAMPLES if rules.commander else MULLIGAN_SAMPLES
    sizes = [
        size * (1 if each.bottomed or each.scry else PLAIN_FACTOR) for each, size in zip(later, samples, strict=False)
    ]
    keep, variance, bottom = sampler.hand(hand, stage)
    worth, worth_variance = 0.0, 0.0
    for deal in reversed(sampler.deals(later, sizes)):
        sent_back = float(deal.chances[deal.worth < worth].sum())
        worth, own_variance = deal.estimate(worth)
        worth_variance = own_variance + sent_back**2 * worth_variance
    return Judgement(keep, worth, bottom, sqrt(variance + worth_variance))
