"""This module sorts a field of lists into archetypes, with no rules kept by hand.

A user's names come first. The other lists are clustered and the clusters named, and clusters that players call by one
name are merged. The lists of a cluster that is still small join an archetype that is near, or else go to Other.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct

from core import limits
from core.cards.names import name_key
from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.metagame import clustering
from core.metagame.clustering import Vectors
from core.metagame.names.naming import DeckName, colours_of, name_groups, told_apart
from core.metagame.names.rules import NameRule, names_by_cards, new_names
from core.metagame.variants import split_variants

OTHER = "Other"
LEAST_LISTS, LEAST_SHARE = 5, 0.005  # An archetype this large always stands.
OTHER_SHARE = 0.135  # While Other is larger than this, smaller archetypes stand too, down to two lists.
SMALL_FIELD = 16  # Among so few friends, if most play a deck of their own, every deck is an archetype.
SAME_NAME_SHARE = 0.25  # Decks with one name that share less are from other formats or other years.
STRAY_SHARE = 0.45


class Archetype(Struct):
    name: str
    colours: str
    members: list[int]  # These number the lists, in input order.
    typical: int  # This is the member that shares the most with the others.


class Cluster(Struct):
    name: DeckName
    members: list[int]
    chosen: bool = False  # The user gave the name, so it stands however few its lists are.


def find_archetypes(
    lists: Sequence[Decklist], pool: Pool, notes: list[str], rules: Sequence[NameRule] = (), least: int | None = None
) -> list[Archetype]:
    """Return the archetypes, largest first. The lists in none of them are Other.

    With `least`, every archetype of that many lists stands, and no smaller one.
    """
    vectors = clustering.spell_vectors(lists, pool)
    chosen = names_by_cards(lists, rules, notes)
    groups = _group(lists, vectors, [number for number in range(len(lists)) if number not in chosen], pool)
    clusters = _merge_namesakes(_name_clusters(groups, lists, vectors, pool), vectors)
    texts = told_apart([each.name.text for each in clusters], [[lists[each.members[0]]] for each in clusters], pool)
    for each, text in zip(clusters, texts, strict=True):
        each.name = each.name._replace(text=text)
    clusters = _with_chosen_names(clusters, chosen, rules, notes)

    standing, small = _split_by_size(clusters, len(lists), least)
    # A user's name stands for exactly the lists that fit it, and a commander for exactly the decks that it leads.
    open_to_strays = [each.members for each in standing if each.members[0] not in chosen]
    strays = [number for each in small for number in each.members if not lists[number].commanders]
    clustering.join_nearest(vectors, open_to_strays, strays, STRAY_SHARE)

    standing = [each for each in standing if name_key(each.name.text) != name_key(OTHER)]
    standing.sort(key=lambda each: (-len(each.members), min(each.members)))
    members = [sorted(each.members) for each in standing]
    typical = [clustering.most_typical(vectors, numbers) for numbers in members]
    colours = [colours_of(lists[number], pool) for number in typical]
    return list(map(Archetype, [each.name.text for each in standing], colours, members, typical))


def _group(lists: Sequence[Decklist], vectors: Vectors, numbers: list[int], pool: Pool) -> list[list[int]]:
    """Group lists by their commanders if they have any, and else by their spells."""
    by_commanders: dict[frozenset[str], list[int]] = {}
    for number in numbers:
        by_commanders.setdefault(frozenset(lists[number].commanders), []).append(number)
    rest = by_commanders.pop(frozenset(), [])
    clusters = [[rest[row] for row in rows] for rows in clustering.cluster(vectors[np.array(rest, dtype=int)])]
    variants = [variant for members in clusters for variant in split_variants(members, lists, vectors, pool)]
    return clustering.largest_first([*by_commanders.values(), *variants])


def _name_clusters(groups: list[list[int]], lists: Sequence[Decklist], vectors: Vectors, pool: Pool) -> list[Cluster]:
    """Name each group, with its most typical list moved to the front to stand for it."""
    for group in groups:
        if len(group) > 2:
            group.insert(0, group.pop(group.index(clustering.most_typical(vectors, group))))
    names = name_groups([[lists[number] for number in group] for group in groups], pool)
    return list(map(Cluster, names, groups))


def _merge_namesakes(clusters: list[Cluster], vectors: Vectors) -> list[Cluster]:
    """Merge each cluster into the largest that players call by the same name, if the two have enough in common."""
    namesakes: dict[str, list[Cluster]] = {}
    merged = []
    for each in clusters:
        if each.name.in_use:
            namesakes.setdefault(name_key(each.name.text), []).append(each)
        else:
            merged.append(each)
    for largest, *smaller in namesakes.values():
        merged.append(largest)
        if not smaller:
            continue
        means = clustering.means(vectors, [each.members for each in (largest, *smaller)])
        for each, shared in zip(smaller, (means[1:] @ means[:1].T).toarray()[:, 0], strict=True):
            if shared >= SAME_NAME_SHARE or each.name.own:
                largest.members += each.members
            else:
                merged.append(each)
    return _largest_first(merged)


def _with_chosen_names(
    clusters: list[Cluster], chosen: dict[int, str], rules: Sequence[NameRule], notes: list[str]
) -> list[Cluster]:
    """Add the lists that the user named by their cards, and rename and merge as the user asked."""
    by_cards = [Cluster(DeckName(name, ""), [number], chosen=True) for number, name in sorted(chosen.items())]
    renamed = new_names(dict.fromkeys(each.name.text for each in [*by_cards, *clusters]), rules, notes)
    taken = {name_key(name) for name in chosen.values()}
    by_name: dict[str, Cluster] = {}
    for each in [*by_cards, *clusters]:
        text = each.name.text
        if text in renamed:
            text, each.chosen = renamed[text], True
        elif not each.chosen and name_key(text) in taken:
            text = f"Other {text}"  # These lists lack the cards by which the user knows the deck.
        each.name = each.name._replace(text=text)
        if (first := by_name.setdefault(name_key(text), each)) is not each:
            first.members += each.members
            first.chosen |= each.chosen
    return _largest_first(by_name.values())


def _split_by_size(clusters: list[Cluster], field: int, least: int | None) -> tuple[list[Cluster], list[Cluster]]:
    """Return the clusters that stand as archetypes, and those that are too small."""
    standing = [each for each in clusters if each.chosen]
    small: list[Cluster] = []
    unplaced = field - sum(len(each.members) for each in standing)
    always = least or max(LEAST_LISTS, math.ceil(LEAST_SHARE * field))
    singles = sum(len(each.members) == 1 and not each.chosen for each in clusters)
    singles_stand = field <= SMALL_FIELD and singles > field / 2
    for each in clusters:
        if each.chosen:
            continue
        size = len(each.members)
        is_needed = least is None and (unplaced > OTHER_SHARE * field if size > 1 else singles_stand)
        if (size >= always or is_needed) and len(standing) < limits.META_ARCHETYPES:
            standing.append(each)
            unplaced -= size
        else:
            small.append(each)
    return standing, small


def _largest_first(clusters: Iterable[Cluster]) -> list[Cluster]:
    """Sort clusters by size. Of equals, one with a name that players know comes first."""
    return sorted(clusters, key=lambda each: (-len(each.members), not each.name.in_use, min(each.members)))
