"""What it takes to cast a card, and what mana a card gives in a given deck."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from core.cards.card import COLOURS, Card
from core.cards.mana import SYMBOL, can_find, in_order, mana_value

ANY_MANA = COLOURS + "C"
ACCELERANT_COST = 2


class Cost(NamedTuple):
    generic: int
    pips: tuple[str, ...]  # For each coloured symbol, the colours that can pay it.

    @property
    def total(self) -> int:
        return self.generic + len(self.pips)


class Supply(NamedTuple):
    colours: str = ""
    amount: int = 0
    tapped: bool = False


def printed_cost(card: Card) -> str:
    """Of a split card, the cheaper half's. Empty for a card that cannot be cast for mana."""
    if card.layout == "split" and card.faces:
        return min((face.cost for face in card.faces), key=mana_value)
    return card.cost


def on_time(card: Card) -> int:
    """The turn on which a card is cast on time."""
    return max(1, mana_value(printed_cost(card)))


def ways_to_pay(card: Card, x: int = 0) -> list[Cost]:
    """Cheapest first. Only symbols such as {2/W} give more than one; Phyrexian ones are paid with life."""
    if not (symbols := SYMBOL.findall(printed_cost(card))):
        return []
    ways = {
        Cost(sum(part.generic for part in parts), tuple(sorted(pip for part in parts for pip in part.pips)))
        for parts in product(*(_symbol_costs(symbol, x) for symbol in symbols))
    }
    return sorted(ways, key=lambda way: (way.total, way))


def _symbol_costs(symbol: str, x: int) -> list[Cost]:
    parts = symbol.split("/")
    if "P" in parts:
        return [Cost(0, ())]
    colours = in_order("".join(parts))
    numbers = [Cost(int(part), ()) for part in parts if part.isdecimal()]
    return [Cost(0, (colours,))] * bool(colours) + numbers or [Cost(x if symbol in "XYZ" else 1, ())]


def supply(card: Card, lands: Iterable[Card]) -> Supply:
    """A search gives the colours of the lands that it can find. A source with a catch counts for one mana."""
    if not (source := card.mana):
        return Supply()
    found = [land.mana for land in lands if land.mana and can_find(source, land)] if source.finds else []
    colours = in_order(source.colours + "".join(each.colours for each in found))
    tapped = source.tapped or (bool(found) and all(each.tapped for each in found))
    return Supply(colours, 1 if card.mana_has_catch else source.amount, tapped) if colours else Supply()


def is_accelerant(card: Card) -> bool:
    return bool(card.mana and card.cost) and not card.plays_as_land and card.mana_value <= ACCELERANT_COST


def colour_sets(pips: Iterable[str]) -> list[str]:
    """Every union of the pips' colours.

    By Hall's theorem, costs can be paid when there is mana enough in all and, for each of these sets, the pips that
    only its colours can pay do not outnumber the mana of those colours.
    """
    sets: set[str] = set()
    for pip in set(pips):
        sets |= {pip, *(in_order(pip + other) for other in sets)}
    return sorted(sets)


def demands(cost: Cost, sets: Iterable[str]) -> list[int]:
    """The total, then the pips within each set."""
    return [cost.total, *(sum(set(pip) <= set(colours) for pip in cost.pips) for colours in sets)]


def offers(source: Supply, sets: Iterable[str]) -> list[int]:
    """The total, then the mana that it can make within each set."""
    return [source.amount, *(source.amount * (not set(colours).isdisjoint(source.colours)) for colours in sets)]
