"""This module works out how lands come into play, on average, in games whose mulligans follow a table of keeps.

The scry is left out.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from core.tools.mull.exact.hypergeometric import chance_of_at_least, hit_chances
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.rules import GameRules
from core.tools.mull.mulligan_value import StageHands

ALMOST_CERTAIN = 1 - 1e-10


class Opening(NamedTuple):
    """This is where a game's lands are once its hand has been kept."""

    lands_kept: int
    lands_in_library: int
    library_size: int


@dataclass(frozen=True)
class ManaDevelopment:
    """This is the distribution of one seat's openings, from which each figure follows by drawing cards."""

    opening_chances: Counter[Opening]
    stage_chances: list[float]  # The chance of keeping at each stage.
    rules: GameRules

    @classmethod
    def of(
        cls, deck: PlayerDeck, rules: GameRules, stage_hands: Sequence[StageHands], keeps: Sequence[Collection[int]]
    ) -> Self:
        """Follow the table `keeps`, which gives each stage's land counts to keep. Its last stage must keep them all."""
        opening_chances: Counter[Opening] = Counter()
        stage_chances: list[float] = []
        for stage, hands, land_counts in zip(rules.stages, stage_hands, keeps, strict=False):
            chance_reached = 1 - sum(stage_chances)
            chance_kept: float = 0
            for dealt, kept in set(zip(hands.lands_dealt.tolist(), hands.lands_kept.tolist(), strict=True)):
                if dealt in land_counts:
                    matching = (hands.lands_dealt == dealt) & (hands.lands_kept == kept)
                    chance = chance_reached * hands.chances[matching].sum().item()
                    opening_chances[Opening(kept, deck.lands - dealt, deck.size - stage.dealt)] += chance
                    chance_kept += chance
            stage_chances.append(chance_kept)
        return cls(opening_chances, stage_chances, rules)

    def mean_lands_in_play(self, turn: int) -> float:
        return sum(
            opening_chance * draw_chance * min(turn, kept + drawn)
            for (kept, lands, cards), opening_chance in self.opening_chances.items()
            for drawn, draw_chance in enumerate(hit_chances(lands, cards, self.rules.draws_by(turn)))
        )

    def library_land_share(self) -> float:
        """Return the mean share of lands among the cards left to draw."""
        return sum(chance * each.lands_in_library / each.library_size for each, chance in self.opening_chances.items())

    def chance_land_played_by(self, nth: int, turn: int) -> float:
        """Return the chance that the nth land is played on that turn or an earlier one."""
        if turn < nth:
            return 0.0
        return sum(
            chance * chance_of_at_least(nth - kept, lands, cards, self.rules.draws_by(turn))
            for (kept, lands, cards), chance in self.opening_chances.items()
        )


def chance_first_to_land(nth: int, first: ManaDevelopment, second: ManaDevelopment, deck: PlayerDeck) -> float:
    """Return the chance that the first player's nth land comes on the same turn as the second's, or an earlier one."""
    total = first_by_last_turn = second_by_last_turn = 0.0
    for turn in range(nth, deck.size + nth):
        first_by_now = first.chance_land_played_by(nth, turn)
        total += (first_by_now - first_by_last_turn) * (1 - second_by_last_turn)
        first_by_last_turn, second_by_last_turn = first_by_now, second.chance_land_played_by(nth, turn)
        if second_by_last_turn > ALMOST_CERTAIN:
            break
    return total
