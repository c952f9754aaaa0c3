"""Sort a pool's cards by their jobs, which data/lists.toml defines, and by the colours that they need."""

from functools import cache

import msgspec
from msgspec import Struct

from core.cards.card import COLOURS, Card
from core.cards.mana import SYMBOL
from core.cards.pool import Pool, per_pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import data_text

MANA = COLOURS + "C"


class KindQueries(Struct, forbid_unknown_fields=True):
    interchangeable: list[str]
    plain_duals: str
    need_basics: str
    uses_snow: str


class ListsFile(Struct, forbid_unknown_fields=True):
    shape: dict[str, str]
    jobs: dict[str, str]
    side_jobs: dict[str, str]
    company: dict[str, str]
    kinds: KindQueries


@cache
def lists_file() -> ListsFile:
    return msgspec.toml.decode(data_text("lists.toml"), type=ListsFile)


@per_pool
def jobs(pool: Pool, in_sideboard: bool = False) -> dict[str, CardSet]:
    """Return the cards of each job. A card is under the first that it fits."""
    found, taken = {}, CardSet()
    for name, query in (lists_file().side_jobs if in_sideboard else lists_file().jobs).items():
        found[name] = built_in_reader(pool).cards(query) - taken
        taken |= found[name]
    return found


def job_of(pool: Pool, position: int, in_sideboard: bool = False) -> str | None:
    return next((name for name, cards in jobs(pool, in_sideboard).items() if position in cards), None)


@per_pool
def needing(pool: Pool, colour: str) -> CardSet:
    """Return the spells that cannot be cast without this colour of mana. C is colourless mana."""
    symbol = f"{{{colour}}}"
    return card_index(pool).where(lambda card: symbol in card.cost)


@per_pool
def castable(pool: Pool, colours: str) -> CardSet:
    """Return the spells that these colours can pay for, without those that need another colour for an ability."""

    @cache
    def can_pay(cost: str) -> bool:
        choices = (set(symbol).intersection(MANA) for symbol in SYMBOL.findall(cost) if "P" not in symbol)
        return bool(cost) and "{S}" not in cost and all(not each or each.intersection(colours) for each in choices)

    def suits(card: Card) -> bool:
        return not card.is_land and can_pay(card.cost) and all(each in colours + card.cost for each in card.identity)

    return card_index(pool).where(suits)
