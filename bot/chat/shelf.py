"""Reading things to keep, and saying what is kept."""

from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.respond import work_out
from bot.chat.sources import Uploads, gathered
from bot.store.saved import QUOTA, Thing
from core import limits
from core.errors import InputError
from core.report import Block, Bullets, Report, Save, Text
from core.requests import DeckRequest, GridRequest, Kind, Request, Source
from core.requests.options import build, main_option
from core.wording import plural

USES = {
    Kind.deck: "Give its name as the deck in /mull or /mullguide, or as the upgrade in /brew.",
    Kind.collection: "/brew now counts its cards as free.",
    Kind.grid: "Give its name as the grid in /game3 or /lineup.",
}
DEFAULT_HINT = "With /saved default, players need not even name it."


async def read_one(reply: Reply, kind: Kind, text: str | Source | None, uploads: Uploads) -> tuple[Report, Save]:
    """How one list or grid reads, with no buttons, and the text to keep for it."""
    reader: type[Request] = GridRequest if kind == Kind.grid else DeckRequest
    async with gathered(reply, reader, {main_option(reader).name: text, "file": uploads}) as fields:
        request = build(reader, fields)
        if request.blank:
            raise InputError(f"Paste the {kind} or upload it as a file.")
        report = await work_out(reply, request)
    for follow_up in report.follow_ups:
        if isinstance(follow_up, Save):
            return replace(report, follow_ups=()), replace(follow_up, kind=kind)
    raise InputError("That holds several lists. Give one at a time; /deck shows how it was read.")


def under(heading: Report, report: Report) -> Report:
    """A report below a new headline."""
    return replace(
        report, headline=heading.headline, blocks=[*heading.blocks, Text("", report.headline), *report.blocks]
    )


def saved_report(thing: Thing) -> Report:
    if thing.of_server:
        return Report(f"Saved {thing.name} for this server.", [Text(f"{USES[thing.kind]} {DEFAULT_HINT}")])
    return Report(f"Saved {thing.name}.", [Text(USES[thing.kind])])


def list_report(things: list[Thing]) -> Report:
    own = [thing for thing in things if not thing.of_server]
    shelves = {f"{kind.capitalize()}s": [thing.name for thing in own if thing.kind == kind] for kind in Kind}
    shelves["This server's grids"] = [t.name + " (default)" * t.is_default for t in things if t.of_server]
    blocks: list[Block] = [Bullets(sorted(names, key=str.casefold), title) for title, names in shelves.items() if names]
    used = sum(thing.bytes for thing in own) / limits.MIB
    quota = f"Your quota is {QUOTA}; {used:.2f} MiB is used."
    if not own:
        blocks.insert(0, Text("Press Save under a reply, or use /saved add."))
    return Report(f"You have {plural(len(own), 'saved thing')}.", blocks, [quota])
