"""This module names groups of lists: as the lists name themselves, else from the table, else by colours and cards."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.cards.card import Card
from core.cards.names import front_face, name_key
from core.cards.pool import Pool
from core.decklists.colours import colours_name, deck_colours
from core.decklists.decklist import Decklist
from core.metagame.names.known import known_name
from core.reporting.wording import clipped

SAMPLE = 30  # This many of a group's lists tell its core cards from one player's.
CARDS_IN_A_NAME = 2
LAND_WEIGHT = 0.2
LABELLED_SHARE = 0.25  # One player's pet name for a deck does not name a whole group.
NOT_NAMES = {"deck", "decklist", "unknown", "other", "others", "none", "na", "n/a", "?", "untitled", "rogue"}

Group = Sequence[Decklist]  # The list that stands for the group comes first.


class DeckName(NamedTuple):
    text: str
    colours: str
    in_use: bool = False  # Players use this name, so two groups that have it may be one archetype.
    own: bool = False  # The lists give it themselves.


def name_groups(groups: Sequence[Group], pool: Pool) -> list[DeckName]:
    """Return a name for each group. Several may get the same one."""
    holders: Counter[str] = Counter()  # This counts the lists in groups whose first list plays each card.
    for group in groups:
        holders.update(dict.fromkeys(group[0].main, len(group)))
    field = sum(map(len, groups))
    return [_name(group, holders, field, pool) for group in groups]


def told_apart(names: Sequence[str], groups: Sequence[Group], pool: Pool) -> list[str]:
    """Make names differ. A later group of the same name adds the card that most sets it apart, or else a number."""
    first_of_name: dict[str, Decklist] = {}
    used: set[str] = set()
    distinct = []
    for name, group in zip(names, groups, strict=True):
        first = first_of_name.setdefault(name_key(name), group[0])
        variants = (f"{name} with {_short(card)}" for card in _added_spells(group[0], first, pool))
        text = next((each for each in variants if name_key(each) not in used), name)
        number = 1
        while name_key(text) in used:
            number += 1
            text = f"{name} ({number})"
        used.add(name_key(text))
        distinct.append(text)
    return distinct


def colours_of(decklist: Decklist, pool: Pool) -> str:
    return deck_colours(_known_cards(decklist, pool))


def own_name_key(decklist: Decklist) -> str:
    """Return one spelling of a list's own name for its archetype, or nothing if it has no real one."""
    key = decklist.archetype and name_key(decklist.archetype.replace("-", " "))
    return "" if key in NOT_NAMES else key


def _known_cards(decklist: Decklist, pool: Pool) -> list[tuple[Card, int]]:
    return [(card, copies) for name, copies in decklist.cards(side=False).items() if (card := pool.find(name))]


def _name(group: Group, holders: Counter[str], field: int, pool: Pool) -> DeckName:
    first = group[0]
    colours = colours_of(first, pool)
    # Colours would be a guess where the pool lacks most of the spells.
    colours_are_sure = sum(not card.is_land for card, _ in _known_cards(first, pool)) > len(first.unknown)
    colours_word = colours_name(colours) if colours_are_sure else ""
    if own := _own_name(group):
        return DeckName(own, colours, in_use=True, own=True)
    if first.commanders:
        return DeckName(" + ".join(map(_short, sorted(first.commanders))), colours)
    copies = _average_copies(group)
    if lasting := known_name(copies, colours_word):
        return DeckName(lasting, colours, in_use=True)
    rarity = {name: _rarity(holders[name] - len(group), field - len(group), field) for name in first.main}
    cards = " + ".join(map(_short, _most_distinctive(copies, rarity, pool))) or "Sideboard only"
    return DeckName(f"{colours_word} {cards}".strip(), colours)


def _own_name(group: Group) -> str:
    """Return the name that most of the group's lists give themselves, in its commonest spelling."""
    spellings: dict[str, list[str]] = {}
    for each in group:
        if key := own_name_key(each):
            spellings.setdefault(key, []).append(each.archetype)
    most = max(spellings.values(), key=len, default=[])
    return Counter(most).most_common(1)[0][0] if len(most) >= LABELLED_SHARE * len(group) else ""


def _average_copies(group: Group) -> dict[str, float]:
    sample = group[:: math.ceil(len(group) / SAMPLE)]
    total: dict[str, int] = {}
    for each in sample:
        for name, copies in each.main.items():
            total[name] = total.get(name, 0) + copies
    return {name: copies / len(sample) for name, copies in total.items()}


def _rarity(other_holders: int, others: int, field: int) -> float:
    """Return a card's inverse document frequency among the lists outside a group."""
    return math.log(2 + others / (other_holders + 1 + field / 20))


def _most_distinctive(copies: Mapping[str, float], rarity: Mapping[str, float], pool: Pool) -> list[str]:
    """Return the cards that a group plays in numbers and the rest of the field does not, by tf-idf."""
    scores = {name: min(copies[name], 4) ** 2 * rarity[name] * _weight(name, pool) for name in rarity}
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:CARDS_IN_A_NAME]
    return [name for name in best if scores[name]] or best


def _weight(name: str, pool: Pool) -> float:
    """Weigh a card as players do, who name a deck for its payoffs rather than for its lands or cheap commons."""
    card = pool.find(name)
    if card is None:
        return 1.0
    if card.is_land:
        return 0 if card.is_basic else LAND_WEIGHT
    return (1.3 if card.rarity in ("rare", "mythic") else 1.0) + 0.05 * min(card.mana_value, 4)


def _added_spells(decklist: Decklist, other: Decklist, pool: Pool) -> list[str]:
    """Return the spells of which a main deck has two copies or more and the other has none, the most telling first."""
    added = [name for name, copies in decklist.main.items() if copies > 1 and name not in other.main]
    weights = {name: weight for name in added if (weight := _weight(name, pool)) > LAND_WEIGHT}
    return sorted(weights, key=lambda name: -weights[name] * decklist.main[name])


def _short(name: str) -> str:
    return clipped(front_face(name).partition(", ")[0], 30)
