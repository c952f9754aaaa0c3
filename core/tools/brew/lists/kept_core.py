"""Decide how much of a deck's core the player's rules and budget let it keep."""

from collections import Counter

from core.cards.search.card_set import CardSet
from core.tools.brew.lists.target_deck import TargetDeck
from core.tools.brew.reading.specification import Specification

# Of a budget that is too small for the whole core, the most that is spent once each of these is bought.
NAMED_SHARE, CORE_SHARE = 0.85, 0.75


def core_to_keep(asked: Specification, target: TargetDeck, candidates: CardSet) -> dict[int, int]:
    """Return the core that the rules allow or, if that is over the budget, its most telling copies."""
    wallet, cards = asked.wallet, asked.pool.cards
    core = Counter({at: copies for at, copies in target.core.items() if at in candidates - asked.unwanted})
    if wallet.budget is None:
        return core

    def cost(deck: Counter[int]) -> int:
        return sum(wallet.cost(cards[at], copies) for at, copies in deck.items())

    for at in [at for at in core if wallet.unit_price(cards[at]) is None and wallet.to_buy(cards[at], core[at])]:
        del core[at]
    if cost(core) <= wallet.budget:
        return core
    # The cards that it is built around or named after are bought a copy of each in turn. Any other is all or none.
    named = [at for at in core if at in target.around.cards or at in target.profile.namesakes]
    turns = range(max(core.values()))
    purchases = [(Counter([at]), NAMED_SHARE) for turn in turns for at in named if turn < core[at]]
    purchases += [(Counter({at: copies}), CORE_SHARE) for at, copies in core.items() if at not in named]
    kept = Counter[int]()
    for more, share in purchases:
        if cost(kept + more) <= max(share * wallet.budget, cost(kept)):
            kept += more
    return kept
