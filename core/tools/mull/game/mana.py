"""This module says what a card costs, what mana it gives in a given deck, and whether some mana pays a cost.

Paying is a matching of pips to mana. By Hall's theorem a cost can be paid when there is enough mana in all and, for
each set of colours, the pips that only those colours can pay do not outnumber the mana of those colours. So a cost is
payable when no figure of its `demand_vector` exceeds that of the summed `supply_vector`s.
"""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from core.cards.card import COLOURS, Card
from core.cards.mana import SYMBOL, can_find, mana_value

ANY_COLOUR = COLOURS
ANY_MANA = COLOURS + "C"
SNOW = "S"  # Snow is treated as one more colour, which a snow source makes besides its own.


class ManaCost(NamedTuple):
    """This is one way to pay for a card."""

    generic: int
    pips: tuple[str, ...]  # For each coloured symbol, the colours that can pay it.

    @property
    def total(self) -> int:
        return self.generic + len(self.pips)


class ManaSupply(NamedTuple):
    """This is the mana that one card gives each turn. The default is a card that gives none."""

    colours: str = ""
    amount: int = 0
    tapped: bool = False


def in_order(colours: str) -> str:
    """Return each of the colours once, in the order WUBRGCS."""
    return "".join(colour for colour in ANY_MANA + SNOW if colour in colours)


def printed_cost(card: Card) -> str:
    """Return the card's cost, or a split card's cheaper half's. It is empty if the card cannot be cast for mana."""
    if card.layout == "split" and card.faces:
        return min((face.cost for face in card.faces), key=mana_value)
    return card.cost


def on_time_turn(card: Card) -> int:
    """Return the first turn on which one land a turn gives enough mana for the card."""
    return max(1, mana_value(printed_cost(card)))


def ways_to_pay(card: Card) -> list[ManaCost]:
    """Return the ways to pay for the card, cheapest first. Either half of a split or Adventure card will do."""
    halves = [face.cost for face in card.faces] if card.layout in ("split", "adventure") else []
    if "Aftermath" in card.keywords:
        halves = halves[:1]
    ways = {way for cost in halves or [card.cost] for way in ways_to_pay_cost(cost)}
    return sorted(ways, key=lambda way: (way.total, way))


def ways_to_pay_cost(cost: str) -> list[ManaCost]:
    """Return the ways to pay a cost, cheapest first, with X as 0. Only symbols such as {2/W} give more than one."""
    symbols = SYMBOL.findall(cost)
    if not symbols:
        return []
    ways = set()
    for parts in product(*map(_ways_to_pay_symbol, symbols)):
        pips = sorted(pip for part in parts for pip in part.pips)
        ways.add(ManaCost(sum(part.generic for part in parts), tuple(pips)))
    return sorted(ways, key=lambda way: (way.total, way))


def _ways_to_pay_symbol(symbol: str) -> list[ManaCost]:
    halves = symbol.split("/")
    if "P" in halves:  # Phyrexian mana is paid with life.
        return [ManaCost(0, ())]
    ways = [ManaCost(int(half), ()) for half in halves if half.isdecimal()]
    if colours := in_order("".join(halves)):
        ways.append(ManaCost(0, (colours,)))
    return ways or [ManaCost(0 if symbol in "XYZ" else 1, ())]


def mana_supply(card: Card, deck_lands: Iterable[Card]) -> ManaSupply:
    """Return the mana that a card gives. One that searches gives the colours of the deck's lands that it can find."""
    source = card.mana
    if not source:
        return ManaSupply()
    lands = [land for land in deck_lands if can_find(source, land)] if source.finds else []
    found = [land.mana for land in lands if land.mana]
    colours = in_order(source.colours + "".join(each.colours for each in found))
    if not colours:
        return ManaSupply()
    if any(is_snow(each) for each in (card, *lands)):
        colours += SNOW
    finds_only_tapped_lands = bool(found) and all(each.tapped for each in found)
    amount = 1 if card.mana_has_catch else source.amount
    return ManaSupply(colours, amount, source.tapped or finds_only_tapped_lands)


def is_snow(card: Card) -> bool:
    return "Snow" in card.type_line.split()


def colour_sets(pips: Iterable[str]) -> list[str]:
    """Return every union of the pips' colours. These are the only sets that Hall's theorem needs checked."""
    sets: set[str] = set()
    for pip in set(pips):
        sets |= {pip, *(in_order(pip + other) for other in sets)}
    return sorted(sets)


def demand_vector(cost: ManaCost, sets: Iterable[str]) -> list[int]:
    """Return the cost's total and then, for each set of colours, how many of its pips only those colours can pay."""
    pips_by_set = [sum(set(pip) <= set(colours) for pip in cost.pips) for colours in sets]
    return [cost.total, *pips_by_set]


def supply_vector(supply: ManaSupply, sets: Iterable[str]) -> list[int]:
    """Return the supply's amount and then, for each set of colours, how much mana of those colours it can make."""
    mana_by_set = [0 if set(colours).isdisjoint(supply.colours) else supply.amount for colours in sets]
    return [supply.amount, *mana_by_set]
