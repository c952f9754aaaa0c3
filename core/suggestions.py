"""Plain lists of names, which a worker makes and the gateway's autocomplete filters."""

from msgspec import Struct, field

SUGGESTIONS_TOOL = "core.brew.suggestions:suggestions"  # Takes a Context and returns Suggestions.


class Suggestions(Struct, frozen=True):
    commanders: list[str] = field(default_factory=list)  # The most played first.
    partners: dict[str, list[str]] = field(default_factory=dict)  # By commander, for those that can have one.
    themes: list[str] = field(default_factory=list)
