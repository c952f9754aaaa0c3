"""A source of scores is a body of decks that a network was fitted to, with the ranges that such decks keep to."""

from collections.abc import Mapping
from functools import cache

import msgspec
from msgspec import Struct

from core.tools.brew.rules.theme_definitions import data_text

CASUAL = "casual"  # Average Commander decks, whose ranges are the usual defaults.
Mix = Mapping[str, float]  # Shares that add up to 1, by the source's name.


class ScoreSource(Struct, frozen=True, forbid_unknown_fields=True):
    plan: str  # How its decks win.
    rules: tuple[str, ...]  # Each range replaces the usual one on the same cards.
    basics: tuple[int, ...]  # The fewest basic lands, by the number of colours.
    least_budget: int = 0  # A smaller one cannot buy the cards that make these ranges work.
    share_by_bracket: dict[int, float] = {}


@cache
def score_sources() -> dict[str, ScoreSource]:
    return msgspec.toml.decode(data_text("sources.toml"), type=dict[str, ScoreSource])


def mix_for(bracket: int | None) -> Mix:
    """Return how much each source counts in a bracket."""
    sources = score_sources().items()
    mix = {name: source.share_by_bracket[bracket] for name, source in sources if bracket in source.share_by_bracket}
    return mix | {CASUAL: 1 - sum(mix.values())}


def leading_source(mix: Mix) -> ScoreSource | None:
    """Return the source that counts most, or None if that is the casual one."""
    return score_sources().get(max(mix, key=lambda name: mix[name]))
