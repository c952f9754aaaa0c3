"""This module parts a cluster into the decks that players tell apart by their names, key cards or colours."""

import math
from collections.abc import Callable, Sequence

from core.cards.pool import Pool
from core.decklists.colours import colours_name
from core.decklists.decklist import Decklist
from core.metagame import clustering
from core.metagame.clustering import Vectors
from core.metagame.names.known import known_name
from core.metagame.names.naming import colours_of, own_name_key

SAMPLE = 150  # This many of a cluster's lists show its large variants.
LEAST_SHARE_OF_CLUSTER = 0.1
LEAST_NAMED_LISTS = 2
LEAST_UNNAMED_LISTS = 5
SAME_DECK_SHARE = 0.65  # Lists that share this many spells are one deck, whatever they splash or try out.


def split_variants(members: list[int], lists: Sequence[Decklist], vectors: Vectors, pool: Pool) -> list[list[int]]:
    """Return the cluster whole, or as its large variants. Its other lists join whichever variant is nearest."""
    variants = _large_parts(members, LEAST_NAMED_LISTS, lambda number: own_name_key(lists[number]))
    if not variants:
        sample = members[:: math.ceil(len(members) / SAMPLE)]
        variants = _large_parts(sample, LEAST_UNNAMED_LISTS, lambda number: _kind(lists[number], pool))
        if len(variants) > 1:
            means = clustering.means(vectors, variants)
            shared = (means @ means.T).toarray()
            variants = [each for at, each in enumerate(variants) if (shared[at, :at] < SAME_DECK_SHARE).all()]
    if len(variants) < 2:
        return [members]
    placed = {number for each in variants for number in each}
    clustering.join_nearest(vectors, variants, [number for number in members if number not in placed], 0)
    return variants


def _kind(decklist: Decklist, pool: Pool) -> str:
    colours = colours_name(colours_of(decklist, pool))
    return known_name(decklist.main, colours) or colours


def _large_parts(members: list[int], least: int, key: Callable[[int], str]) -> list[list[int]]:
    """Group the members that have a key by it, and return the groups that are large enough, the largest first."""
    if len(members) < 2 * least:
        return []
    parts: dict[str, list[int]] = {}
    for number in members:
        parts.setdefault(key(number), []).append(number)
    enough = max(least, LEAST_SHARE_OF_CLUSTER * len(members))
    return clustering.largest_first([part for name, part in parts.items() if name and len(part) >= enough])
