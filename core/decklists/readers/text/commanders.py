"""Find commanders that nothing marks, from where they stand in the list."""

from collections.abc import Sequence
from itertools import pairwise

from core.cards.card import Card
from core.cards.leaders import can_lead, is_background
from core.cards.names import name_key
from core.decklists.readers.builder import DecklistBuilder
from core.decklists.zones import COMMANDER_DECK, Zone

NEAR_A_HUNDRED = range(90, 111)
SORTED_SHARE = 0.9  # Sites differ in how they sort punctuation and accents.
SORTED_NAMES = 5  # Fewer are often in order by chance.


def are_pair(first: Card | None, second: Card | None) -> bool:
    """Tell whether two cards look like a deck's two commanders. Whether they are legal together is another matter."""
    if first is None or second is None:
        return False
    both_lead = all(can_lead(card) or is_background(card) for card in (first, second))
    return both_lead and (_takes_a_second(first, second) or _takes_a_second(second, first))


def _takes_a_second(card: Card, other: Card) -> bool:
    """Tell whether a card has an ability that lets the other one be its second commander."""
    if _has_ability(card, "choose a background"):
        return is_background(other)
    if _has_ability(card, "doctor's companion"):
        return "Doctor" in other.front_type
    return any(
        _has_ability(card, ability) and _has_ability(other, ability) for ability in ("partner", "friends forever")
    )


def _has_ability(card: Card, ability: str) -> bool:
    return ability in " ".join([card.text, *card.keywords]).casefold()


def take_commanders_from_an_end(builder: DecklistBuilder) -> None:
    """Move to the command zone the cards that open or close a hundred, if they are plainly its commanders."""
    main, size = builder.zones[Zone.MAIN], builder.size(Zone.MAIN)
    if size not in NEAR_A_HUNDRED or builder.zones[Zone.COMMANDER] or builder.could_command(builder.zones[Zone.SIDE]):
        return
    names = list(main)
    cards = {name: card for name in names if (card := builder.finder.pool.find(name))}
    singles = {name: card for name, card in cards.items() if main[name] == 1}
    at_the_top = _opening_commanders(names, singles)
    at_the_bottom = _opening_commanders(names[::-1], singles)[::-1]
    ends = [end for end in (at_the_top, at_the_bottom) if end]
    chosen = [end for end in ends if _breaks_the_order(end, names)]
    if not chosen and size == COMMANDER_DECK:
        colours = {colour for card in cards.values() for colour in card.identity}
        chosen = [end for end in ends if colours <= {colour for card in end for colour in card.identity}]
        could_lead = [card for card in singles.values() if can_lead(card) and colours <= set(card.identity)]
        if _is_sorted(names) and len(could_lead) > 1:  # The alphabet put it there, and another may be the commander.
            return
    if not chosen:
        return
    for card in chosen[0]:
        builder.zones[Zone.COMMANDER][card.name] = main.pop(card.name)
        builder.remark("Read as a commander, from its place in the list", card.name)


def _opening_commanders(names: Sequence[str], singles: dict[str, Card]) -> list[Card]:
    """Return the first two cards if they are a pair of commanders, or the first if it can lead alone."""
    top = [singles.get(name) for name in names[:2]]
    if len(top) == 2 and are_pair(*top):
        return [card for card in top if card]
    return [top[0]] if top[0] and can_lead(top[0]) else []


def _breaks_the_order(end: list[Card], names: list[str]) -> bool:
    """Tell whether those cards stand outside the alphabetical order of the rest, as Moxfield writes commanders."""
    apart = [card.name for card in end]
    rest = [name for name in names if name not in apart]
    if not _is_sorted(rest):
        return False
    if names[0] in apart:
        return max(map(name_key, apart)) > name_key(rest[0])
    return min(map(name_key, apart)) < name_key(rest[-1])


def _is_sorted(names: list[str]) -> bool:
    rising = sum(one <= other for one, other in pairwise(map(name_key, names)))
    return len(names) >= SORTED_NAMES and rising >= SORTED_SHARE * (len(names) - 1)
