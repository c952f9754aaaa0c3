"""This module words what /saved says."""

from bot.store.saved import NOUNS, QUOTA, SavedItem
from core import limits
from core.reporting.report import Block, Bullets, Report, Text
from core.reporting.wording import plural
from core.requests import SourceKind

USES = {
    SourceKind.deck: "Give its name as the deck in /mull or /mullguide, or as the upgrade in /brew.",
    SourceKind.collection: "/brew now counts its cards as free.",
    SourceKind.grid: "Give its name as the grid in /game3 or /lineup.",
    SourceKind.names: "Give its name as the saved_names in /meta or /dedup.",
    SourceKind.lists: "Give its name as the lists in /brew.",
}
DEFAULT_USES = {
    SourceKind.grid: "Players can now leave out the grid, and name only their decks and their opponent's.",
    SourceKind.names: "/meta and /dedup now use these names here.",
    SourceKind.lists: "/brew now learns sixty-card decks from these lists here.",
}
TITLES = {
    SourceKind.deck: "decks",
    SourceKind.collection: "collections",
    SourceKind.grid: "grids",
    SourceKind.names: "archetype names",
    SourceKind.lists: "event lists",
}
DEFAULT_HINT = "With /saved default, players need not even name it."
FORGET_QUESTION = Report(
    "Erase everything that the bot stores about you?",
    [
        Text(
            "That is your saved things, the lists that you submitted, your picks, the buttons under your replies, and "
            "the events that you organise with their lists. There is no undo: /saved export gives you a copy first."
        )
    ],
)


def saved_report(item: SavedItem) -> Report:
    if item.is_default:
        return Report(f"{item.name} is this server's default {NOUNS[item.kind]}.", [Text(DEFAULT_USES[item.kind])])
    if item.of_server:
        return Report(f"Saved {item.name} for this server.", [Text(f"{USES[item.kind]} {DEFAULT_HINT}")])
    return Report(f"Saved {item.name}.", [Text(USES[item.kind])])


def list_report(items: list[SavedItem]) -> Report:
    own = [item for item in items if not item.of_server]
    sections: dict[str, list[str]] = {}
    for item in sorted(items, key=lambda item: (item.of_server, list(TITLES).index(item.kind))):
        title = f"This server's {TITLES[item.kind]}" if item.of_server else TITLES[item.kind].capitalize()
        sections.setdefault(title, []).append(f"{item.name} (default)" if item.is_default else item.name)
    blocks: list[Block] = [] if own else [Text("Press Save under a reply, or use /saved add.")]
    blocks += [Bullets(sorted(names, key=str.casefold), title) for title, names in sections.items()]
    used = sum(item.bytes for item in own) / limits.MIB
    quota = f"Your quota is {QUOTA}; {used:.2f} MiB is used."
    return Report(f"You have {plural(len(own), 'saved thing')}.", blocks, [quota])
