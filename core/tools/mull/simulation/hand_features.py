"""This module describes hands and draws by a few figures, such as their lands and cheap spells, for `regression`."""

import numpy as np

from core.tools.mull.simulation.dealer import CardIds, Deals
from core.tools.mull.simulation.play.game_card import CHEAP, SECOND_SOURCE, GameCard
from core.tools.mull.simulation.play.goal_progress import Step
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.regression import Floats
from core.tools.mull.simulation.scoring import GameScorer


class HandFeatures:
    """These are the features of one deck's cards, for one goal."""

    def __init__(self, scorer: GameScorer) -> None:
        deck, self._scorer = scorer.deck, scorer
        self._steps = scorer.goal.steps if scorer.goal else []
        self._copies = np.array([deck.distinct_cards.index(card) for card in deck.library])
        self._is_land = np.array([card.is_land for card in deck.distinct_cards])
        self._in_step = np.array([[card in step.cards for step in self._steps] for card in deck.distinct_cards], float)
        self._finds = np.array([_finds_goal_card(card, self._steps) for card in deck.distinct_cards], float)
        self._helps = np.array([_helps_with_mana(card) for card in deck.distinct_cards], float)
        self._made = np.array([card.colours_within_reach * card.is_land for card in deck.distinct_cards])
        self._needed = np.array([card.colours_needed % (1 << SECOND_SOURCE) for card in deck.distinct_cards])
        plain = np.array([_plain_features(card) for card in deck.distinct_cards], float)
        self._of_card = np.column_stack([plain, self._helps, self._finds, self._in_step])

    def draw_controls(self, deals: Deals) -> Floats:
        """Return the control variates of each game's draws, the earlier ones counting for more."""
        draws = min(max(1, self._scorer.rules.draws_by(self._scorer.last_turn)), deals.libraries.shape[1])
        weights = np.linspace(1, 0.5, draws)
        of_card = np.column_stack([self._is_land, self._of_card])
        in_library = (of_card[self._copies].sum(axis=0) - of_card[deals.hands].sum(axis=1)) / deals.libraries.shape[1]
        controls: Floats = weights @ of_card[deals.libraries[:, :draws]] - weights.sum() * in_library
        return controls

    def hand_controls(self, hands: CardIds) -> Floats:
        """Return the control variates of each hand, beside the average hand with as many lands."""
        centred = self._of_card.copy()
        for group in (self._is_land, ~self._is_land):
            if len(copies := self._copies[group[self._copies]]):
                centred[group] -= centred[copies].mean(axis=0)
        controls: Floats = centred[hands].sum(axis=1)
        return controls

    def of_kept(self, hands: CardIds) -> Floats:
        """Return what a player would look at to judge each kept hand."""
        lands, helpers = self._is_land[hands].sum(axis=1), self._helps[hands].sum(axis=1)
        by_lands = np.minimum(lands, 5)[:, None] == np.arange(6)
        colours = np.bitwise_or.reduce(self._made[hands], axis=1)
        stranded = (self._needed[hands] & ~colours[:, None] > 0).sum(axis=1) * (lands > 0)
        of_cards = self._of_card[hands].sum(axis=1)
        figures = [
            by_lands,
            by_lands[:, :3] * np.minimum(helpers, 2)[:, None],
            stranded,
            of_cards * (lands > 1)[:, None],
        ]
        if self._steps:
            wanted = [step.wanted for step in self._steps]
            missing = np.maximum(0, wanted - self._in_step[hands].sum(axis=1)).sum(axis=1)
            beyond_finding = np.maximum(0, missing - self._finds[hands].sum(axis=1))
            has_mana = lands + (helpers > 0) * (lands > 0) > 1
            figures += [
                missing == 0,
                *((gaps <= most) & has_mana for gaps in (missing, beyond_finding) for most in (0, 1)),
            ]
        return np.column_stack(figures).astype(float)


def _plain_features(card: GameCard) -> list[float]:
    if card.is_land:
        return [0, 0, 0, 0, (card.supply & TOTAL > 1) or bool(card.restricted), card.script.enters_tapped]
    ramps = any(option.ramps and option.total <= CHEAP + 1 for option in card.options)
    return [card.cost == 1, card.cost <= CHEAP, card.cost > 4, ramps, ramps and card.cost <= 1, 0]


def _helps_with_mana(card: GameCard) -> bool:
    """Return whether a spell gives or finds mana for at most one."""
    helps = (
        each.total <= 1 and (each.ramps or each.digs or each.finds_land or each.is_ritual) for each in card.options
    )
    return not card.is_land and any(helps)


def _finds_goal_card(card: GameCard, steps: list[Step]) -> bool:
    if any(not step.cards.isdisjoint(card.finds_on_entering) for step in steps):
        return True
    finders = [option for option in card.options if option.total <= CHEAP + 1]
    return any(
        not step.cards.isdisjoint(option.finds | option.buries)
        for option in finders
        for step in steps
        if step.wanted < 3
    )
