"""The fewest lists such that every list is alike to one of them: a minimum dominating set, by row generation.

Lists are numbered best-placed first. Each family of lists that likeness connects is solved by itself. The solver is
asked to cover only the hardest lists, and those that its answer leaves out join them for the next round. An answer
that leaves none out is a minimum, since covering all of them cannot take fewer lists than covering some.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from core.cards.bitset import lowest, members
from core.context import Context
from core.tools.dedup.heuristics import covered_by, first_come, greedy, packing

PREFERENCE_ROUNDS = 12
LEAST_NEW_WITNESSES = 40


@dataclass(frozen=True)
class Cover:
    kept: list[int]
    lower_bound: int


def minimum_cover(alike: Sequence[int], context: Context, places: Sequence[int] = ()) -> Cover:
    """Return the best cover found by the deadline. It is proven minimal when it is as small as its bound.

    The lists' `places`, if they are not just their numbers, choose among equally small covers.
    """
    kept: list[int] = []
    families: list[Family] = []
    for lists in _connected(alike):
        if common := reduce(and_, (alike[each] for each in members(lists).tolist())):
            kept.append(lowest(common))
        else:
            families.append(Family(alike, lists))
    families.sort(key=lambda family: family.lists.bit_count())
    while context.seconds_left and (unproven := [family for family in families if family.can_shrink]):
        for done, family in enumerate(unproven, start=len(families) - len(unproven)):
            context.progress("Proving the minimum", done, len(families))
            family.shrink(context.seconds_left / min(len(unproven), 3))
    for done, family in enumerate(families):
        context.progress("Preferring better-placed lists", done, len(families))
        family.prefer_better_placed(places or range(len(alike)), context)
    bound = len(kept) + sum(family.bound for family in families)
    return Cover(sorted(kept + [each for family in families for each in family.kept]), bound)


def hurried_cover(alike: Sequence[int]) -> Cover:
    """Return a cover when some lists were never compared. Those that no kept list covers stand alone."""
    compared = [each for each, row in enumerate(alike) if row]
    hardest = sorted(compared, key=lambda each: alike[each].bit_count())
    return Cover(first_come(alike, range(len(alike))), max(1, len(packing(alike, hardest))))


def _connected(alike: Sequence[int]) -> Iterator[int]:
    """Yield each connected component, as a set of lists."""
    left = (1 << len(alike)) - 1
    while left:
        family, fresh = 0, alike[lowest(left)]
        while fresh:
            family |= fresh
            fresh = covered_by(alike, members(fresh).tolist()) & ~family
        yield family
        left ^= family


class Family:
    """A Family holds lists that likeness connects, with the best cover of them so far and a bound on it."""

    def __init__(self, alike: Sequence[int], lists: int) -> None:
        self._alike, self.lists = alike, lists
        self._degree = {each: alike[each].bit_count() for each in members(lists).tolist()}
        self._witnesses = packing(alike, self._hardest_first(lists))
        self._stuck = False
        self.bound = max(2, len(self._witnesses))  # No one list covers a Family.
        self.kept = min(greedy(alike, lists), first_come(alike, self._degree), key=len)
        self._add_witnesses(lists & ~sum(1 << each for each in self._witnesses))

    @property
    def can_shrink(self) -> bool:
        return len(self.kept) > self.bound and not self._stuck

    def shrink(self, seconds: float) -> None:
        """Run one round, which may find a smaller cover or a higher bound."""
        if not seconds:
            return
        from core.tools.dedup.set_cover import fewest  # SciPy is slow to load, and most events never need it.

        found = fewest(self._alike, self._witnesses, seconds)
        self.bound = max(self.bound, found.bound)
        if found.kept is None:
            self._stuck = True
            return
        self.kept = min(self.kept, greedy(self._alike, self.lists, found.kept), key=len)
        self._add_witnesses(self.lists & ~covered_by(self._alike, found.kept))

    def prefer_better_placed(self, places: Sequence[int], context: Context) -> None:
        """Exchange the cover for the best-placed one of its size or, if that is hard to find, improve it by swaps."""
        for _ in range(PREFERENCE_ROUNDS):
            if not context.seconds_left or len(self.kept) > self.bound:
                break
            from core.tools.dedup.set_cover import best_placed

            found = best_placed(self._alike, self._witnesses, places, len(self.kept), context.seconds_left).kept
            if found is None:
                break
            if not (left := self.lists & ~covered_by(self._alike, found)):
                self.kept = found
                break
            self._add_witnesses(left)
        while self._swap_upwards() and context.seconds_left:
            pass

    def _swap_upwards(self) -> bool:
        """Replace each kept list by the best-placed one that covers all that it alone covers."""
        alike, before = self._alike, list(self.kept)
        later = [0]
        for each in reversed(before):
            later.append(later[-1] | alike[each])
        self.kept, earlier = [], 0
        for at, each in enumerate(before, start=2):
            if own := alike[each] & ~(earlier | later[-at]):
                self.kept.append(lowest(reduce(and_, (alike[one] for one in members(own).tolist()))))
                earlier |= alike[self.kept[-1]]
        return self.kept != before

    def _hardest_first(self, lists: int) -> list[int]:
        return sorted(members(lists).tolist(), key=self._degree.__getitem__)

    def _add_witnesses(self, uncovered: int) -> None:
        """Add the hardest lists to the witnesses, but for any that are covered whenever a harder one is."""
        alike, added = self._alike, 0
        room = max(LEAST_NEW_WITNESSES, len(self._witnesses))
        for each in self._hardest_first(uncovered):
            row = alike[each]
            if not any(alike[other] & row == alike[other] for other in members(row & added).tolist()):
                self._witnesses.append(each)
                added |= 1 << each
                if not (room := room - 1):
                    break
