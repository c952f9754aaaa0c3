"""The chance that lands alone pay for a card on time, played in the best order for that card."""

from collections import Counter
from collections.abc import Sequence
from math import comb

import numpy as np

from core.cards.card import Card
from core.cards.mana import in_order
from core.mull.costs import Supply, colour_sets, demands, offers, on_time, ways_to_pay
from core.mull.odds import LAST_TURN, Counts, Floats, chance_of, handfuls
from core.mull.rules import Rules

MOST_EXACT_ROWS = 8_000  # Beyond it, as for a five-colour seven-drop, the draws are sampled.
SAMPLES = 20_000
SEED = 1993


def castable(card: Card, held: Sequence[Supply], library: Sequence[Supply], rules: Rules) -> float:
    """`held` and `library` say what each card gives as a land: nothing, for a spell."""
    ways, turn = ways_to_pay(card), on_time(card)
    pips = [pip for way in ways for pip in way.pips]
    sets, wanted = colour_sets(pips), set("".join(pips))

    def kind(source: Supply) -> Supply:
        return source._replace(colours=in_order("".join(wanted.intersection(source.colours))))

    in_hand, to_draw = Counter(map(kind, held)), Counter(map(kind, library))
    kinds = list(in_hand | to_draw)
    untapped = np.array([not each.tapped for each in kinds])
    supply = np.array([offers(each, sets) for each in kinds], np.float32)  # Products of floats are far quicker.
    hand, deck = np.array([in_hand[each] for each in kinds]), np.array([to_draw[each] for each in kinds])

    def pays(rows: Counts) -> Floats:
        lands, paid = rows.T.astype(np.float32), np.zeros(len(rows), np.bool_)
        for way in ways:
            # When it takes a land from every turn, the last must be untapped. Any that can pay a symbol will do.
            helps = np.array([each.amount * bool(way.generic or each.colours) for each in kinds])
            last = ((helps > 1) | (helps > 0) & untapped).astype(np.float32)
            enough = (supply.T @ lands >= np.array(demands(way, sets), np.float32)[:, None]).all(axis=0)
            paid |= enough & ((way.total < turn) | (last @ lands > 0))
        return paid.astype(float)

    draws = min(rules.draws(turn), len(library))
    if not draws:
        return float(pays((hand * untapped)[None])[0] if turn == 1 else pays(hand[None])[0])
    early, chances = _drawn(deck, draws - 1)
    before = hand * untapped + early if turn == 1 else hand + early
    last_draws = np.eye(len(kinds), dtype=np.int64) * untapped  # A tapped land drawn on the turn is too late.
    by_last = [pays(before + last) * left for last, left in zip(last_draws, (deck - early).T, strict=True)]
    return min(1.0, round(float(chances @ sum(by_last)) / (len(library) - draws + 1), 12))


def _drawn(deck: Counts, draws: int) -> tuple[Counts, Floats]:
    if draws <= LAST_TURN and comb(draws + len(deck) - 1, draws) <= MOST_EXACT_ROWS:
        rows = handfuls(draws, len(deck))
        return rows, chance_of(rows, deck)
    rows = np.random.default_rng(SEED).multivariate_hypergeometric(deck, draws, SAMPLES, method="count")
    return rows, np.full(SAMPLES, 1 / SAMPLES)
