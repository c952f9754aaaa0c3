"""This module makes the buttons under a /meta reply: open an archetype, save things, or go on to another command."""

from collections.abc import Iterator
from itertools import accumulate, takewhile

from msgspec.structs import asdict, replace

from core.decklists.export import json_line, to_text
from core.formats.format_rules import COMMANDER, CONSTRUCTED
from core.reporting.report import Ask, Block, Bullets, Code, Field, FollowUp, Form, Report, Save, Show, Text
from core.reporting.wording import clipped, percent, plural
from core.requests import MetaRequest, SourceKind
from core.requests.brew import SIXTY_CARD_FORMATS
from core.requests.lists import EXAMPLE_NAMES
from core.tools.meta import exports
from core.tools.meta.result import ArchetypeResult, MetaResult
from core.tools.meta.wording import leading, matchup_text, range_text, record_text, share_text

MENU_CHOICES = 25
LINEUP_DECKS = 12
SAVE_MENU = "Save"


def archetype_menu(result: MetaResult) -> Iterator[Show]:
    for archetype in leading(result, MENU_CHOICES):
        label = f"{clipped(archetype.name, 80)} ({percent(archetype.share)})"
        yield Show(label=label, menu="Open an archetype", report=_archetype_page(result, archetype))


def grid_offers(result: MetaResult) -> Iterator[FollowUp]:
    """Offer to save the grid, and to open /game3 or /lineup on it."""
    names = list(result.grid)
    if len(names) < 2:
        return
    text = exports.estimated_grid(result, names).text
    save = Save(menu=SAVE_MENU, kind=SourceKind.grid, text=text, name=_title(result), mine=names, theirs=names)
    yield replace(save, label="Save the grid")
    yield replace(save, label="Save the grid as the server's default", server_default=True)
    decks = ", ".join(names[:2])
    fields = [
        Field("mine", "My decks, with commas between", hint=clipped(decks, 100), required=True),
        Field("theirs", "Their decks, with commas between", hint=clipped(decks, 100), required=True),
    ]
    yield Form(
        label="Open /game3", title="Which deck do I play?", fields=fields, command="game3", changes={"grid": text}
    )
    if result.too_few:
        return  # /lineup would give the advice that this reply withholds.
    shares = {each.name: each.share for each in leading(result, LINEUP_DECKS)}
    field = ", ".join(f"{name} {share / sum(shares.values()):.2%}" for name, share in shares.items())
    changes = {"grid": exports.estimated_grid(result, list(shares)).text, "field": field}
    yield Ask(label="Open /lineup", command="lineup", changes=changes)


def rename_form(request: MetaRequest) -> Form:
    hint = f"{EXAMPLE_NAMES}; Energy = Boros Energy + Mardu Energy"
    box = Field("names", "A name a line: by cards, or New = Old + Old", request.names or "", hint, long=True)
    return Form(label="Rename", title="Name the archetypes", fields=[box])


def save_names(result: MetaResult) -> Iterator[Save]:
    if text := result.workings.names_text:
        label = "Save the names for the server"
        yield Save(
            label=label, menu=SAVE_MENU, kind=SourceKind.names, text=text, name="Archetypes", server_default=True
        )


def save_lists(result: MetaResult, room: int) -> Iterator[Save]:
    """Offer to keep the lists for /brew. If they take more than `room` bytes, keep the newest and best-placed."""
    lists, names = result.workings.lists, exports.archetype_of_each(result)
    numbers = exports.newest_and_best_first(result, set(range(result.decks)).difference(result.set_aside))
    lines = [json_line(lists[number], names.get(number, "")) for number in numbers[: max(0, room) // 100]]
    count = sum(1 for _ in takewhile(lambda size: size <= room, accumulate(len(line.encode()) for line in lines)))
    if count:
        which = "the lists" if count == len(numbers) else f"the top {count:,} lists"
        label = f"Save {which} for the server's /brew"
        text = "".join(lines[:count])
        yield Save(
            label=label,
            menu=SAVE_MENU,
            kind=SourceKind.lists,
            text=text,
            name=f"{_title(result)} lists",
            server_default=True,
        )


def _archetype_page(result: MetaResult, archetype: ArchetypeResult) -> Report:
    headline = f"{archetype.name}: {share_text(archetype)}."
    blocks: list[Block] = []
    if archetype.against_field is not None:
        rate = f"about {percent(archetype.against_field)} against this field, likely {range_text(archetype)}"
        blocks.append(Text(f"It went {record_text(archetype)} against other decks. Expect {rate}."))
    for title, names in (("Best matchups", archetype.best_matchups), ("Worst matchups", archetype.worst_matchups)):
        if names:
            blocks.append(Bullets([matchup_text(result, archetype.name, name) for name in names], title))
    typical = result.workings.typical[result.archetypes.index(archetype)]
    player = clipped(typical.name, 40) + (f", {clipped(typical.result, 20)}" if typical.result else "")
    title = f"Most typical of {plural(len(archetype.members), 'list')}" + (f" ({player})" if player else "")
    blocks.append(Code(to_text(replace(typical, name="")).strip(), title))
    return Report(headline, blocks, follow_ups=list(_build_button(result, archetype)))


def _build_button(result: MetaResult, archetype: ArchetypeResult) -> Iterator[Ask]:
    """Offer /brew for a sixty-card archetype. If the event names no format, /brew tells it from the lists."""
    typical, game_format = result.workings.lists[archetype.typical], result.format.lower()
    is_sixty = not typical.commanders and CONSTRUCTED.deck_size <= typical.size < COMMANDER.deck_size - 2
    if is_sixty and game_format in ("", *SIXTY_CARD_FORMATS):
        lists = exports.lists_to_build_from(result, archetype, leading(result, MENU_CHOICES))
        changes = {"around": archetype.name, "format": game_format or None, "lists": [asdict(lists)]}
        yield Ask(label="Build", command="brew", changes=changes)


def _title(result: MetaResult) -> str:
    """Suggest a name for what is saved, such as "Modern 2025-01-25"."""
    day = max(each.date for each in result.workings.lists)
    return f"{clipped(result.format, 20).title() or 'Metagame'} {day}".strip()
