"""A worker makes these plain lists of names, and the gateway's autocomplete filters them."""

from msgspec import Struct, field

SUGGESTIONS_TOOL = "core.tools.brew.suggestions:suggestions"  # Takes a Context and returns Suggestions.


class LeaderNames(Struct, frozen=True):
    commanders: list[str] = field(default_factory=list)  # The most played first.
    partners: dict[str, list[str]] = field(default_factory=dict)  # By commander, for those that can have one.


class Suggestions(Struct, frozen=True):
    leaders: dict[str, LeaderNames] = field(default_factory=dict)  # By format, for those that have commanders.
    themes: list[str] = field(default_factory=list)
