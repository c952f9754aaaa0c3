"""This module words what /saved says."""

from bot.store.saved import QUOTA, SavedItem
from core import limits
from core.reporting.report import Block, Bullets, Report, Text
from core.reporting.wording import plural
from core.requests import SourceKind

USES = {
    SourceKind.deck: "Give its name as the deck in /mull or /mullguide, or as the upgrade in /brew.",
    SourceKind.collection: "/brew now counts its cards as free.",
    SourceKind.grid: "Give its name as the grid in /game3 or /lineup.",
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
    if item.of_server:
        return Report(f"Saved {item.name} for this server.", [Text(f"{USES[item.kind]} {DEFAULT_HINT}")])
    return Report(f"Saved {item.name}.", [Text(USES[item.kind])])


def list_report(items: list[SavedItem]) -> Report:
    own = [item for item in items if not item.of_server]
    sections = {f"{kind.capitalize()}s": [item.name for item in own if item.kind == kind] for kind in SourceKind}
    sections["This server's grids"] = [
        f"{item.name} (default)" if item.is_default else item.name for item in items if item.of_server
    ]
    blocks: list[Block] = [] if own else [Text("Press Save under a reply, or use /saved add.")]
    blocks += [Bullets(sorted(names, key=str.casefold), title) for title, names in sections.items() if names]
    used = sum(item.bytes for item in own) / limits.MIB
    quota = f"Your quota is {QUOTA}; {used:.2f} MiB is used."
    return Report(f"You have {plural(len(own), 'saved thing')}.", blocks, [quota])
