"""Read sums of money as people type them: $50, 40 euros, 1,000 or 12,50 €."""

import re

from core.requests import Currency

AMOUNT = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:[.,]\d{1,2})?"
CURRENCY_SIGNS = {
    Currency.usd: r"\$|usd|dollars?|bucks?",
    Currency.eur: r"€|eur|euros?",
    Currency.tix: r"tix|tickets?",
}
SIGN = "|".join(CURRENCY_SIGNS.values())
PATTERNS = {Currency.usd: "${}", Currency.eur: "€{}", Currency.tix: "{} tix"}


def amount_of(digits: str) -> float:
    """Return the number that text of the form AMOUNT stands for."""
    return float(re.sub(r",(?=\d{3})", "", digits).replace(",", "."))


def currency_of(sign: str) -> Currency:
    """Return the currency that text of the form SIGN stands for."""
    return next(each for each, pattern in CURRENCY_SIGNS.items() if re.fullmatch(pattern, sign, re.IGNORECASE))


def money(hundredths: int, currency: Currency) -> str:
    """Write an amount with its currency's sign."""
    return PATTERNS[currency].format(f"{hundredths / 100:,.2f}".removesuffix(".00"))
