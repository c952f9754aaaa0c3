"""Choose the lists to learn from. Where those that fit are several decks, one is chosen and the others are offered."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.metagame import clustering
from core.metagame.names.naming import name_groups, told_apart
from core.reporting.result import Doubt
from core.reporting.wording import listed
from core.tools.brew.lists.selection.around import Around, other_choices
from core.tools.brew.lists.selection.list_tables import ListTables
from core.tools.brew.solver.program import Integers

SAME_DECK = 0.62  # Lists that share fewer of their spells, on average, are different decks.
MOST_LISTS = 100  # Of one deck. Any more add nothing, and follow-ups carry these.
DECKS_WEIGHED = 16
ESTABLISHED = 3  # Lists.
OTHERS_OFFERED = 3
WORTH_OFFERING = 0.1  # Of the chosen deck's weight.
NEAR_ENOUGH = 0.3  # The share of its spells that a deck to upgrade must have in common with some list.
NEARLY_AS_NEAR = 0.8
TELLING = 0.5  # By how much two decks' shares of a card must differ for it to tell them apart.


@dataclass(frozen=True)
class Deck:
    """This holds the lists that are one deck."""

    name: str
    rows: Integers  # The newest and best placed of them.
    size: int
    weight: float


@dataclass(frozen=True)
class Choice:
    chosen: Deck
    others: list[Deck]


def fitting_rows(field: ListTables, around: Around, notes: list[str]) -> Integers:
    """Return the lists that play the cards or, if none plays them all, those that play the rarest of them."""
    fits = np.array([not around.archetypes or name in around.archetypes for name in field.archetypes])
    main, side = (board[:, list(around.cards)].toarray().T > 0 for board in (field.main, field.side))
    names = [field.pool.cards[at].front_name for at in around.cards]
    missing = []
    for at in np.argsort((main | side).sum(axis=1), kind="stable"):
        holders = fits & main[at] if (fits & main[at]).any() else fits & side[at]
        if holders.any():
            fits = holders
        else:
            missing.append(names[at])
    if missing and len(missing) == len(names) and not around.archetypes:
        advice = f"Give lists that do, or name a deck too, as in around: {_largest(field)}{missing[0]}."
        raise other_choices(field, f"None of these lists plays {listed(missing, 'or')}. {advice}")
    if missing:
        notes.append(Doubt(f"No list of this deck plays {listed(missing, 'or')}, so nothing shows that it fits."))
    return np.flatnonzero(fits)


def nearest_rows(field: ListTables, rows: Integers, deck: Mapping[int, int]) -> Integers:
    """Return those of the lists that are most like a player's own deck."""
    spells = {at: copies for at, copies in deck.items() if not field.pool.cards[at].is_land}
    shared = np.minimum(field.main[rows][:, list(spells)].toarray(), list(spells.values())).sum(axis=1)
    if not spells or shared.max() < NEAR_ENOUGH * sum(spells.values()):
        advice = "Give lists of your deck, or name the one to move toward in around."
        raise other_choices(field, f"None of these lists is much like yours. {advice}")
    nearest: Integers = rows[shared >= NEARLY_AS_NEAR * shared.max()]
    return nearest


def choose_deck(field: ListTables, rows: Integers, merit: Callable[[Deck], float]) -> Choice:
    """Part the lists into decks, and choose the one of most merit among the most played."""
    groups = [rows[group] for group in clustering.cluster(field.spells[rows], SAME_DECK)]
    groups = sorted(groups, key=lambda group: -field.weights[group].sum())[:DECKS_WEIGHED]
    decks = [
        Deck(name, heaviest(field, group, MOST_LISTS), len(group), float(field.weights[group].sum()))
        for name, group in zip(_names(field, groups), groups, strict=True)
    ]
    chosen = max((deck for deck in decks if deck.size >= min(decks[0].size, ESTABLISHED)), key=merit)
    others = [deck for deck in decks if deck is not chosen and deck.weight >= WORTH_OFFERING * chosen.weight]
    return Choice(chosen, others[:OTHERS_OFFERED])


def telling_card(field: ListTables, deck: Deck, rows: Integers) -> int | None:
    """Return the spell that best picks a deck out of these lists, if any does."""
    rest = np.setdiff1d(rows, deck.rows)
    gap = (field.main[deck.rows] > 0).mean(axis=0) - (field.main[rest] > 0).mean(axis=0)
    best_first = sorted(np.flatnonzero(gap >= TELLING).tolist(), key=lambda at: -gap[at])
    allowed = (at for at in best_first if field.rules.legality(field.pool.cards[at]) in ("legal", "unknown"))
    return min(allowed, key=lambda at: field.pool.cards[at].is_land, default=None)


def heaviest(field: ListTables, rows: Integers, count: int) -> Integers:
    """Return so many of the lists, those that count most, in their order."""
    return np.sort(rows[np.argsort(-field.weights[rows], kind="stable")[:count]])


def _names(field: ListTables, groups: Sequence[Integers]) -> list[str]:
    """Name each group for the archetype of most of its lists, or else for its cards."""
    typical = [[field.lists[clustering.most_typical(field.spells, group.tolist())]] for group in groups]
    known = [field.archetype_of(group) for group in groups]
    made_up = name_groups(typical, field.pool)
    return told_apart([name or each.text for name, each in zip(known, made_up, strict=True)], typical, field.pool)


def _largest(field: ListTables) -> str:
    return "".join(f"{name}, " for name, _ in Counter(filter(None, field.archetypes)).most_common(1))
