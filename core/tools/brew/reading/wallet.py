"""Work out what the user must pay for cards. Amounts are in hundredths, so that sums are exact."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.cards.card import BASIC_LANDS, Card
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.decklists.decklist import Decklist
from core.decklists.read import read_collection
from core.errors import InputError
from core.requests import BrewRequest, Currency
from core.tools.brew.rules.amounts import money
from core.tools.brew.solver.program import Reals


@dataclass(frozen=True)
class Wallet:
    """This holds the user's currency, budget and collection."""

    currency: Currency
    budget: int | None
    owned: Mapping[str, int]

    def unit_price(self, card: Card) -> int | None:
        """Return what one more copy costs, or None if the card has no price."""
        price = 0 if card.name in BASIC_LANDS else card.price(self.currency)
        return None if price is None else round(100 * price)

    def to_buy(self, card: Card, copies: int = 1) -> int:
        return 0 if card.name in BASIC_LANDS else max(0, copies - self.owned.get(card.name, 0))

    def cost(self, card: Card, copies: int = 1) -> int:
        return self.to_buy(card, copies) * (self.unit_price(card) or 0)

    def prices(self, pool: Pool) -> Reals:
        """Return what a first copy of each card of the pool costs: nothing if it is owned, NaN if it has no price."""
        owned = CardSet.of(pool.position[name] for name in self.owned if name in pool.position)
        return np.where(owned.flags(len(pool.cards)), 0, np.rint(100 * card_index(pool).numbers(self.currency)))

    def text(self, hundredths: int) -> str:
        return money(hundredths, self.currency)


def read_wallet(request: BrewRequest, pool: Pool, notes: list[str], upgrade: Decklist | None = None) -> Wallet:
    """Read the budget and the collection. The cards of a deck to upgrade count as owned."""
    owned = upgrade.cards() if upgrade else Counter[str]()
    if request.collection:
        collection = read_collection(request.collection, pool, notes)
        owned.update(collection)
        unknown = sum(name not in pool.position for name in collection)
        lacking = f" The card pool lacks {unknown:,} of them." if unknown else ""
        notes.append(f"Cards in your collection ({len(collection):,} different) cost nothing.{lacking}")
    if request.budget is not None and not any(card.price(request.currency) for card in pool.cards):
        raise InputError(f"This card pool has no prices in {request.currency}. Use usd, or run: deckhand cards update")
    budget = None if request.budget is None else math.floor(100 * float(request.budget) + 1e-6)
    return Wallet(request.currency, budget, owned)
