"""Work out the defaults for a deck's lands that depend on its spells and its budget."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from core.cards.search.card_set import CardSet
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.parser import built_in_reader


class LandCount(Struct, forbid_unknown_fields=True):
    """The count of lands is a straight line in the spells' mean mana value and the count of cheap ramp."""

    base: float
    per_mana_value: float
    per_ramp: float
    ramp: str
    most_ramp: int
    least: int
    most: int
    rule: str


class Luxury(Struct, forbid_unknown_fields=True):
    """A deck wants `count` of these cards, or as many as `share` of its budget buys."""

    cards: str
    words: str
    count: int
    share: float


def land_rule(line: LandCount, asked: Specification, likely: CardSet, extra: int) -> str:
    """Return the range of lands for a deck of the commanders and the likely spells."""
    pool = asked.pool
    spells = [*asked.commanders, *(pool.cards[at] for at in likely.positions())]
    ramp = min(len(built_in_reader(pool).cards(line.ramp) & likely), line.most_ramp)
    lands = line.base + line.per_mana_value * np.mean([card.mana_value for card in spells]) + line.per_ramp * ramp
    least = int(np.clip(lands, line.least, line.most - 1)) + extra
    return line.rule.format(least=least, most=least + 1)


def luxury_rules(luxuries: Sequence[Luxury], asked: Specification, ours: str) -> Iterator[str]:
    """Yield a range for each luxury, as high as the budget allows. `ours` is a query for the deck's colours."""
    pool, wallet = asked.pool, asked.wallet
    for luxury in luxuries:
        query = luxury.cards.format(ours=ours)
        cards = (built_in_reader(pool).cards(query) & asked.playable) - asked.unwanted
        count = min(luxury.count, len(cards))
        if wallet.budget is not None:
            running_totals = np.cumsum(np.sort(wallet.prices(pool)[cards.positions()]))
            count = min(count, int(np.sum(running_totals <= luxury.share * (wallet.budget - asked.commanders_cost))))
        if count:
            yield f"{count}+ {query} cost 1 # {luxury.words}"
