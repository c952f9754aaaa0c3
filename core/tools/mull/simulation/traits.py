"""Figures that describe hands and draws, by which a few hundred games can do the work of thousands.

A control variate is how much more of some trait a game was dealt than is usual. Its true mean is 0, so whatever a
regression on it explains of the scores is luck, and can be taken out.
"""

import numpy as np
from numpy.typing import NDArray

from core.tools.mull.simulation.dealer import CardIds, Deals
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.pieces import SECOND_SOURCE, Piece
from core.tools.mull.simulation.scoring import Scorer

Floats = NDArray[np.float64]

RIDGE = 0.5  # This keeps a trait that few games had from being given a wild coefficient.
CHEAP = 2


class Traits:
    """These are the traits of one deck's cards, for one goal."""

    def __init__(self, scorer: Scorer) -> None:
        kit, self._scorer = scorer.kit, scorer
        self._deck = np.array([kit.pieces.index(piece) for piece in kit.library])
        self._is_land = np.array([piece.is_land for piece in kit.pieces])
        self._in_step = np.array([[piece in step.pieces for step in scorer.steps] for piece in kit.pieces], float)
        self._finds = np.array([_finds_goal_card(piece, scorer) for piece in kit.pieces], float)
        self._helps = np.array([_helps_with_mana(piece) for piece in kit.pieces], float)
        self._made = np.array([piece.colours_within_reach * piece.is_land for piece in kit.pieces])
        self._needed = np.array([piece.colours_needed % (1 << SECOND_SOURCE) for piece in kit.pieces])
        plain = np.array([_plain_traits(piece) for piece in kit.pieces], float)
        self._of_card = np.column_stack([plain, self._helps, self._finds, self._in_step])

    def luck_of_draws(self, deals: Deals) -> Floats:
        """Return the control variates of each game's draws, the earlier ones counting for more."""
        draws = min(max(1, self._scorer.rules.draws_by(self._scorer.last_turn)), deals.libraries.shape[1])
        weights = np.linspace(1, 0.5, draws)
        of_card = np.column_stack([self._is_land, self._of_card])
        in_library = (of_card[self._deck].sum(axis=0) - of_card[deals.hands].sum(axis=1)) / deals.libraries.shape[1]
        luck: Floats = weights @ of_card[deals.libraries[:, :draws]] - weights.sum() * in_library
        return luck

    def luck_of_hands(self, hands: CardIds) -> Floats:
        """Return the control variates of each hand, beside the average hand with as many lands."""
        centred = self._of_card.copy()
        for group in (self._is_land, ~self._is_land):
            if len(copies := self._deck[group[self._deck]]):
                centred[group] -= centred[copies].mean(axis=0)
        luck: Floats = centred[hands].sum(axis=1)
        return luck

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
        if self._scorer.steps:
            wanted = [step.wanted for step in self._scorer.steps]
            missing = np.maximum(0, wanted - self._in_step[hands].sum(axis=1)).sum(axis=1)
            beyond_finding = np.maximum(0, missing - self._finds[hands].sum(axis=1))
            has_mana = lands + (helpers > 0) * (lands > 0) > 1
            figures += [
                missing == 0,
                *((gaps <= most) & has_mana for gaps in (missing, beyond_finding) for most in (0, 1)),
            ]
        return np.column_stack(figures).astype(float)


def fit(predictors: Floats, values: Floats) -> Floats:
    """Return the coefficients of a ridge regression, whose predictors and values must be centred."""
    gram = predictors.T @ predictors + RIDGE * np.eye(predictors.shape[1])
    return np.asarray(np.linalg.solve(gram, predictors.T @ values), float)


def without_luck(values: Floats, luck: Floats, strata: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Return the values less what control variates explain of them, and then their errors within each stratum."""
    in_stratum = strata[:, None] == np.unique(strata)

    def centred(figures: Floats) -> Floats:
        means: Floats = in_stratum @ ((in_stratum / in_stratum.sum(axis=0)).T @ figures)
        return figures - means

    corrected = values - luck @ fit(centred(luck), centred(values))
    fitted = in_stratum.shape[1] + np.count_nonzero(luck.any(axis=0))
    return corrected, centred(corrected) * np.sqrt(len(values) / max(1, len(values) - fitted))


def _plain_traits(piece: Piece) -> list[float]:
    if piece.is_land:
        return [0, 0, 0, 0, (piece.supply & TOTAL > 1) or bool(piece.restricted), piece.script.enters_tapped]
    ramps = any(option.ramps and option.total <= CHEAP + 1 for option in piece.options)
    return [piece.cost == 1, piece.cost <= CHEAP, piece.cost > 4, ramps, ramps and piece.cost <= 1, 0]


def _helps_with_mana(piece: Piece) -> bool:
    """Return whether a spell gives or finds mana for at most one."""
    helps = (
        each.total <= 1 and (each.ramps or each.digs or each.finds_land or each.is_ritual) for each in piece.options
    )
    return not piece.is_land and any(helps)


def _finds_goal_card(piece: Piece, scorer: Scorer) -> bool:
    if any(not step.pieces.isdisjoint(piece.finds_on_entering) for step in scorer.steps):
        return True
    finders = [option for option in piece.options if option.total <= CHEAP + 1]
    return any(
        not step.pieces.isdisjoint(option.finds | option.buries)
        for option in finders
        for step in scorer.steps
        if step.wanted < 3
    )
