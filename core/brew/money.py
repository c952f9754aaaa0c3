"""Prices, in hundredths so that sums are exact."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.cards.card import BASIC_LANDS, Card
from core.requests import Currency

PATTERNS = {Currency.usd: "${}", Currency.eur: "€{}", Currency.tix: "{} tix"}


@dataclass(frozen=True)
class Wallet:
    currency: Currency
    budget: int | None
    owned: Mapping[str, int]

    def each(self, card: Card) -> int | None:
        """What one more copy costs; None if it has no price."""
        price = 0 if card.name in BASIC_LANDS else card.price(self.currency)
        return None if price is None else round(100 * price)

    def to_buy(self, card: Card, copies: int = 1) -> int:
        return 0 if card.name in BASIC_LANDS else max(0, copies - self.owned.get(card.name, 0))

    def cost(self, card: Card, copies: int = 1) -> int:
        return self.to_buy(card, copies) * (self.each(card) or 0)

    def text(self, hundredths: int) -> str:
        return PATTERNS[self.currency].format(f"{hundredths / 100:,.2f}".removesuffix(".00"))
