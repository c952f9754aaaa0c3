"""Read what a plain rule is about: one card, or a kind of card with any limit on its price or mana value."""

import math
import re

from core.cards.card import Card
from core.cards.names import name_key
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.requests import Currency
from core.tools.brew.rules.amounts import AMOUNT, SIGN, amount_of, currency_of, money
from core.tools.brew.rules.vocabulary import ANY_CARD, CardKind, find_kind

COMPARISONS = {
    ">": r"over|above|more than|greater than|higher than|more expensive than|>",
    "<": r"under|below|less than|lower than|cheaper than|<",
    ">=": r"at least|>=",
    "<=": r"at most|up to|<=",
}
ENDINGS = {">=": r"\+|or (?:more|higher|greater|above)|and up", "<=": r"or (?:less|lower|below|under|fewer)"}
PHRASES = {">": "over {}", "<": "under {}", ">=": "{} or more", "<=": "{} or less", "=": "{}"}
MANA = r"mana value|mana cost|mana|cmc|mv"
MEASURED = re.compile(
    rf"(?P<kind>.*?) ?(?:\b(?:that costs?|which costs?|costing|costs?|with|at|priced|worth) )?(?P<mana>\b(?:{MANA}) ?)?"
    rf"(?:(?P<comparison>{'|'.join(COMPARISONS.values())}) ?)?(?P<mana_later>(?:{MANA}) )?"
    rf"(?:(?P<sign>{SIGN}) ?)?(?<![\d.,])(?P<amount>{AMOUNT})(?P<plus>\+)?"
    rf"(?: ?(?:(?P<sign_after>{SIGN})|(?P<mana_after>{MANA})))?"
    rf"(?: ?(?P<ending>{'|'.join(ENDINGS.values())}))?(?: each| apiece)?",
    re.IGNORECASE,
)
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = rf"(?a:\d{{1,3}}|{'|'.join(NUMBER_WORDS)})"
DROPS = re.compile(rf"(?P<amount>{NUMBER})(?P<plus>\+)?[ -]?(?:drops?|(?:mana|cmc|mv) (?P<kind>.+))", re.IGNORECASE)
EXCEPTION = re.compile(r"(.+?) (?:except(?: for)?|other than|besides|apart from) (.+)", re.IGNORECASE)
QUERY = re.compile(r"[-(]*(?:[a-z]+(?::\S|[<>=]|!=)|!\S).*", re.IGNORECASE)
SHORTEST_START = 4  # Letters of a card's name that may stand for all of it.


def read_kind(pool: Pool, typed: str) -> CardKind | None:
    """Return the kind of card that the words mean. A query stands for itself."""
    if kind := find_kind(pool, typed):
        return None if kind is ANY_CARD else kind
    if match := DROPS.fullmatch(typed):
        kind = find_kind(pool, match["kind"] or "spells")
        return kind and _by_mana_value(kind, ">=" if match["plus"] else "=", whole_number(match["amount"]))
    if (match := MEASURED.fullmatch(typed)) and (kind := find_kind(pool, match["kind"] or "cards")):
        return _measured(kind, match)
    if (match := EXCEPTION.fullmatch(typed)) and (card := read_card(pool, match[2])):
        kind = read_kind(pool, match[1])
        return kind and kind.narrowed(f'-!"{card.name}"', f"{kind.name} but {card.name}")
    return CardKind(typed, (typed,)) if QUERY.fullmatch(typed) else None


def read_card(pool: Pool, typed: str) -> Card | None:
    """Return the card of that name, or the only one whose name starts with those words."""
    words = typed.strip('"')
    if card := pool.find(words) or pool.find(re.sub(r"^(?:an?|the|my) ", "", words, flags=re.IGNORECASE)):
        return card
    starting = cards_starting(pool, words)
    return starting[0] if len(starting) == 1 else None


def cards_starting(pool: Pool, words: str) -> list[Card]:
    """Return the cards whose names start with these whole words, the most played first."""
    if len(key := name_key(words)) < SHORTEST_START:
        return []
    start = f"{key} "
    holding = (pool.cards[at] for at in card_index(pool).with_name(start).positions())
    found = [card for card in holding if name_key(card.name).startswith(start)]
    return sorted(found, key=lambda card: card.rank or math.inf)


def whole_number(typed: str) -> int:
    """Return the number that text of the form NUMBER stands for."""
    return int(typed) if typed.isdecimal() else NUMBER_WORDS.index(typed.lower())


def _measured(kind: CardKind, match: re.Match[str]) -> CardKind | None:
    """Narrow a kind by price or by mana value. A number with no unit could be either, so it is not read."""
    comparison = _which(COMPARISONS, match["comparison"]) or _which(ENDINGS, match["plus"] or match["ending"]) or "="
    sign, amount = match["sign"] or match["sign_after"], amount_of(match["amount"])
    is_mana = match["mana"] or match["mana_later"] or match["mana_after"]
    if bool(sign) == bool(is_mana):
        return None
    return _by_price(kind, comparison, amount, currency_of(sign)) if sign else _by_mana_value(kind, comparison, amount)


def _which(patterns: dict[str, str], typed: str | None) -> str | None:
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, typed or "", re.IGNORECASE)), None)


def _by_mana_value(kind: CardKind, comparison: str, amount: float) -> CardKind:
    spells = "" if "is:spell" in kind.query else "is:spell "
    name = f"{kind.name} costing {PHRASES[comparison].format(f'{amount:g} mana')}"
    return kind.narrowed(f"{spells}mv{comparison}{amount:g}", name)


def _by_price(kind: CardKind, comparison: str, amount: float, currency: Currency) -> CardKind:
    """Narrow a kind by price. A card with no price counts as expensive, as most such cards are."""
    figure = f"{amount:.2f}".removesuffix(".00")
    opposite = {">": "<=", ">=": "<"}.get(comparison)
    query = f"-{currency}{opposite}{figure} -t:basic" if opposite else f"{currency}{comparison}{figure}"
    return kind.narrowed(query, f"{kind.name} {PHRASES[comparison].format(money(round(100 * amount), currency))}")
