"""This module finds the draft decks among Constructed ones, and the rounds that were played with them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from core.decklists.decklist import Decklist
from core.metagame.events.pairings import Pairing

DRAFT_SIZES = range(36, 50)
LEAST_CONSTRUCTED_SHARE = 0.25  # With fewer, it is a Limited event, in which some decks are large.
LIMITED_ROUND = re.compile(r"\b(?:draft|sealed|limited)\b", re.IGNORECASE)
POD_PLAYERS, POD_ROUNDS = 8, 3
LEAST_PODS = 3  # In a smaller event, Swiss rounds can look like pods by chance.


def draft_decks(lists: Sequence[Decklist]) -> set[int]:
    """Return the numbers of the draft decks, or none if the lists are those of a Limited event."""
    sizes = [each.size for each in lists]
    if sum(size >= DRAFT_SIZES.stop for size in sizes) < LEAST_CONSTRUCTED_SHARE * len(lists):
        return set()
    return {number for number, size in enumerate(sizes) if size in DRAFT_SIZES}


def draft_rounds(pairings: Sequence[Pairing], drafters: Collection[str], *, has_draft: bool) -> set[str]:
    """Return the rounds that are called draft, were mostly played by `drafters`, or were played in pods.

    The `drafters` are the players whose only list is a draft deck.
    """
    rounds: dict[str, list[Pairing]] = {}
    for pairing in pairings:
        if pairing.round and pairing.second:
            rounds.setdefault(pairing.round, []).append(pairing)
    named = {name for name in rounds if LIMITED_ROUND.search(name)}
    found = named if len(named) < len(rounds) else set()
    if not has_draft:
        return found
    for name, its_pairings in rounds.items():
        if sum((each.first in drafters) + (each.second in drafters) for each in its_pairings) > len(its_pairings):
            found.add(name)
    names = list(rounds)
    for start in range(len(names) - POD_ROUNDS + 1):
        run = names[start : start + POD_ROUNDS]
        if _are_pods([pairing for name in run for pairing in rounds[name]]):
            found.update(run)
    return found


def _are_pods(pairings: list[Pairing]) -> bool:
    """Tell whether the players of these rounds met only within tables of about eight, and mostly played them all."""
    from scipy.cluster.hierarchy import DisjointSet  # Slow to import, and a Commander brew does without it.

    played = Counter(player for pairing in pairings for player in (pairing.first, pairing.second))
    tables = DisjointSet(played)
    for pairing in pairings:
        tables.merge(pairing.first, pairing.second)
    are_small = max(map(len, tables.subsets())) <= POD_PLAYERS + 2
    return are_small and tables.n_subsets >= LEAST_PODS and played.total() > (POD_ROUNDS - 1) * len(played)
