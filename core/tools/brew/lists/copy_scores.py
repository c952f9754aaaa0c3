"""Score each further copy of a card, in the main deck and in the sideboard."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.cards.search.card_set import CardSet
from core.tools.brew.lists.selection.list_tables import Board, holders
from core.tools.brew.lists.tally import Tally
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.statements import TOP_SCORE, Rule, ScoreEdit
from core.tools.brew.solver.program import Reals

CopyScores = dict[int, Reals]  # By position in the pool: a score for each copy, which never rises.

EXTRA_COPY = 0.3  # Of a substitute's score, for a copy beyond the number that other lists play.
OWN_CARD = 1.5  # The least for a further copy of a card that every list of the deck plays.
OWNED = 0.5  # How far toward the top score an owned copy is lifted.
WORTH_OWNING = 2  # The least score for that.


def copy_scores(asked: Specification, tally: Tally, board: Board, substitutes: Reals, cards: CardSet) -> CopyScores:
    """Score each copy of these cards by its share of the deck's lists or, if that is higher, as a substitute."""
    rules = asked.format_rules
    lists, totals = holders(board), np.bincount(board.indices, board.data, minlength=board.shape[1])
    scores = {}
    for at in cards.positions():
        card = asked.pool.cards[at]
        copies = np.arange(rules.most_copies(card) or rules.deck_size)
        usual = len(copies) if card.is_basic or not lists[at] else round(totals[at] / lists[at])
        scores[at] = substitutes[at] * np.where(copies < usual, 1, EXTRA_COPY)
        if at in tally.shares:
            shares = tally.shares[at][: len(copies)]
            further = 0 if card.is_land or "Legendary" in card.front_type else OWN_CARD * shares[0]
            scores[at] = np.maximum(scores[at], further)
            scores[at][: len(shares)] = np.maximum(scores[at][: len(shares)], TOP_SCORE * shares)
    return scores


def with_owned_lifted(scores: CopyScores, asked: Specification) -> CopyScores:
    """Prefer a sound card that the player owns to one that fewer than about half of the lists play."""
    lifted = {}
    for at, each in scores.items():
        card = asked.pool.cards[at]
        owned = 0 if card.is_basic else asked.wallet.owned.get(card.name, 0)
        lifted[at] = each + OWNED * (TOP_SCORE - each) * ((np.arange(len(each)) < owned) & (each >= WORTH_OWNING))
    return lifted


def with_edits(scores: Mapping[int, Reals], rules: Sequence[Rule]) -> CopyScores:
    """Apply each `score` rule, in order, to every copy of its cards."""
    edited = dict(scores)
    for rule in rules:
        if isinstance(rule, ScoreEdit):
            for at in filter(rule.cards.__contains__, scores):
                edited[at] = (edited[at] * rule.times + rule.plus).clip(0, TOP_SCORE)
    return edited
