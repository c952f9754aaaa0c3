"""A name for each group, from its colours and the cards that set it apart."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from core.cards.names import front_face
from core.cards.pool import Pool
from core.decklists.colours import colours_name, deck_colours
from core.decklists.decklist import Decklist
from core.reporting.wording import clipped

SAMPLE = 30  # Enough of a group's lists to tell its core cards from one player's.
CARDS_IN_A_NAME = 2
LAND_WEIGHT = 0.2


def name_groups(groups: Sequence[Sequence[Decklist]], pool: Pool) -> Iterator[tuple[str, str]]:
    """Each group's name and colours. A group's kept list comes first in it."""
    holders: Counter[str] = Counter()  # The lists in groups whose kept list plays each card.
    for group in groups:
        holders.update(dict.fromkeys(group[0].main, len(group)))
    field = sum(map(len, groups))
    used: Counter[str] = Counter()
    for group in groups:
        kept = group[0]
        known = [(card, copies) for name, copies in kept.cards(side=False).items() if (card := pool.find(name))]
        colours = deck_colours(known)
        signature = kept.commanders or _most_distinctive(group, holders, field, pool)
        name = " + ".join(map(_short, signature)) or "Sideboard only"
        # Colours would be a guess where the pool lacks most of the spells.
        if sum(not card.is_land for card, _ in known) > len(kept.unknown):
            name = f"{colours_name(colours)} {name}"
        used[name] += 1
        yield name if used[name] == 1 else f"{name} ({used[name]})", colours


def _most_distinctive(group: Sequence[Decklist], holders: Counter[str], field: int, pool: Pool) -> list[str]:
    """Cards that the group plays in numbers and the rest of the field does not: tf-idf, leaning to payoffs."""
    sample = group[:SAMPLE]

    def distinction(name: str) -> float:
        card = pool.find(name)
        if card and card.is_basic:
            return 0
        copies = sum([min(each.main.get(name, 0), 4) for each in sample]) / len(sample)
        rarity = math.log(2 + (field - len(group)) / (holders[name] - len(group) + 1 + field / 20))
        weight = 1.0 if card is None else LAND_WEIGHT if card.is_land else _spell_weight(card.rarity, card.mana_value)
        return copies**2 * rarity * weight

    scores = {name: distinction(name) for name in group[0].main}
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:CARDS_IN_A_NAME]
    return [name for name in best if scores[name]] or best


def _spell_weight(rarity: str, mana_value: float) -> float:
    """Players name a deck for its payoffs rather than for its cheap commons."""
    return (1.3 if rarity in ("rare", "mythic") else 1.0) + 0.05 * min(mana_value, 4)


def _short(name: str) -> str:
    return clipped(front_face(name).partition(", ")[0], 30)
