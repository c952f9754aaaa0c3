"""This module says when two lists count as the same deck, and whether that suits the lists at hand."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from msgspec import Struct

from core.decklists.decklist import Decklist
from core.reporting.result import Doubt
from core.reporting.wording import plural
from core.requests import DedupRequest, Mode

DEFAULT_SHARED = {Mode.bo3: 55, Mode.bo1: 45}
USUAL_SHARE = 0.75  # 45 of 60.
CONSTRUCTED_SIZES = range(55, 90)


class Rule(Struct, frozen=True):
    mode: Mode
    shared: int

    @classmethod
    def of(cls, request: DedupRequest) -> "Rule":
        return cls(request.mode, request.shared or DEFAULT_SHARED[request.mode])

    def cards(self, decklist: Decklist) -> Counter[str]:
        """Return the cards that the rule compares."""
        return decklist.cards(side=self.mode is Mode.bo3)

    def __str__(self) -> str:
        if self.mode is Mode.bo3:
            return f"at least {plural(self.shared, 'card')}, main deck and sideboard together"
        return f"at least {plural(self.shared, 'card')} of the main deck"


def better_rule(request: DedupRequest, lists: Sequence[Decklist], notes: list[str]) -> Rule | None:
    """Return a rule that suits the lists if the one asked for does not, and add a doubt that says why."""
    rule = Rule.of(request)
    size, side = median_low(each.size for each in lists), median_low(each.side_size for each in lists)
    compared = size + side if rule.mode is Mode.bo3 else size
    if request.shared and request.shared <= compared:
        return None
    if size not in CONSTRUCTED_SIZES or rule.shared > compared:
        why = f"Most of these decks have {plural(size, 'card')}"
    elif rule.mode is Mode.bo3 and not side:
        why = "Most of these lists have no sideboard"
    else:
        return None
    better = Rule(Mode.bo1, max(1, round(USUAL_SHARE * size)))
    if better == rule:
        return None
    advice = f"For {better.shared} of the main deck, use mode bo1 with shared {better.shared}."
    notes.append(Doubt(f"{why}, which this rule does not suit. {advice}"))
    return better
