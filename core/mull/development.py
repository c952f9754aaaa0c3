"""Mana development, averaged over games that are played by a table of keeps. The scry is left out."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.mull.deals import Deal
from core.mull.deck import Deck
from core.mull.odds import at_least, hits_drawn
from core.mull.rules import Rules


@dataclass(frozen=True)
class Development:
    openings: Counter[tuple[int, int, int]]  # Chances, by lands kept, lands in the library, and its size.
    hand_sizes: list[float]  # The chance of ending at each stage.
    rules: Rules

    @classmethod
    def of(cls, deck: Deck, rules: Rules, deals: Sequence[Deal], keeps: Sequence[Collection[int]]) -> "Development":
        """The last table must keep every hand."""
        openings: Counter[tuple[int, int, int]] = Counter()
        hand_sizes: list[float] = []
        for stage, deal, kept_counts in zip(rules.stages, deals, keeps, strict=False):
            reached = 1 - sum(hand_sizes)
            hand_sizes.append(0)
            for lands, kept in set(zip(deal.lands.tolist(), deal.kept_lands.tolist(), strict=True)):
                if lands in kept_counts:
                    chance = reached * deal.chances[(deal.lands == lands) & (deal.kept_lands == kept)].sum()
                    openings[kept, deck.lands - lands, deck.size - stage.dealt] += chance.item()
                    hand_sizes[-1] += chance.item()
        return cls(openings, hand_sizes, rules)

    def lands_by(self, turn: int) -> float:
        return sum(
            chance * odds * min(turn, kept + drawn)
            for (kept, lands, cards), chance in self.openings.items()
            for drawn, odds in enumerate(hits_drawn(lands, cards, self.rules.draws(turn)))
        )

    def library_land_share(self) -> float:
        return sum(chance * lands / cards for (_, lands, cards), chance in self.openings.items())

    def land_played_by(self, nth: int, turn: int) -> float:
        draws, openings = self.rules.draws(turn), self.openings.items()
        if turn < nth:
            return 0.0
        return sum(chance * at_least(nth - kept, lands, cards, draws) for (kept, lands, cards), chance in openings)


def first_to(nth: int, first: Development, second: Development, deck: Deck) -> float:
    """The chance that the first player's nth land comes on the same turn as the second player's, or an earlier one."""
    total, theirs = 0.0, 0.0
    turns = range(nth - 1, deck.size + nth)
    for turn, (before, by) in zip(turns[1:], pairwise(first.land_played_by(nth, each) for each in turns), strict=True):
        total += (by - before) * (1 - theirs)
        if (theirs := second.land_played_by(nth, turn)) > 1 - 1e-10:
            break
    return total
