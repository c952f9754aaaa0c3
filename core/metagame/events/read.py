"""This module reads events. Each tournament file is one, and all other lists make one with the results sheet."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.read import FoundLists
from core.errors import InputError, quoted
from core.files.unpacking import describe_source
from core.metagame.decks import read_decks
from core.metagame.events.draft import draft_decks
from core.metagame.events.joining import NAMES_SHOWN, LeftOut, Match, join
from core.metagame.events.pairings import Pairing, check_match_count
from core.metagame.events.players import plainer_names
from core.metagame.events.sheets.read import is_sheet, read_sheet
from core.metagame.events.tournament import Tournament, read_tournament
from core.reporting.result import Doubt
from core.reporting.wording import clipped, listed, plural
from core.requests import Source


class EventResults(Struct):
    """These are the lists of one or more events, and the matches between them."""

    lists: list[Decklist]
    matches: list[Match]
    set_aside: list[int]  # These are the draft decks among Constructed ones.
    skipped: list[str]  # Each unreadable file or list, and why.
    format: str  # It is the one that the tournament files name, in lower case, or else empty.


def read_events(sources: Sequence[Source], results: Source | None, context: Context) -> EventResults:
    """Read lists and pairings, and join them. What cannot be joined is counted and named in the notes."""
    sheets = [source for source in sources if is_sheet(source)]
    if len(sheets) == len(sources):
        raise InputError("These are results with no decklists. Send the lists too, each under its player's name.")
    found = read_decks([source for source in sources if source not in sheets], context)
    draft, left_out = draft_decks(found.lists), LeftOut()
    tournaments = [(numbers, each) for file, numbers in found.files if (each := read_tournament(file))]
    check_match_count(sum(len(each.pairings) for _, each in tournaments))
    paired = [(numbers, each.pairings) for numbers, each in tournaments if each.pairings]

    def titles(numbers: Sequence[int]) -> dict[int, str]:
        return {number: found.lists[number].name for number in numbers}

    matches: list[Match] = []
    if sheets := [results, *sheets] if results else sheets:
        loose = sorted(set(range(len(found.lists))).difference(*(numbers for numbers, _ in paired)))
        if not loose:
            loose = list(_only_event([numbers for numbers, _ in paired], context.notes))
            paired = []
        pairings = [pairing for sheet in sheets for pairing in read_sheet(sheet, context.notes)]
        pairings = _with_plainer_names(pairings, titles(loose), context.notes)
        matches = join(pairings, titles(loose), draft, left_out, typed=True)
        _check_sheet_fits(matches, [found.lists[number].name for number in loose], pairings[0].first, left_out)
        context.notes += _idle_note(titles([number for number in loose if number not in draft]), matches)
    for numbers, pairings in paired:
        matches += join(pairings, titles(numbers), draft, left_out, typed=False)

    if draft:
        players = listed([clipped(found.lists[number].name, 40) for number in sorted(draft)], most=NAMES_SHOWN)
        context.notes.append(f"Set aside {plural(len(draft), 'draft deck')} among the Constructed ones: {players}.")
    context.notes += [*left_out.notes(len(matches)), *_repeated_files(found)]
    return EventResults(
        found.lists, matches, sorted(draft), found.skipped, _format([each for _, each in tournaments], context)
    )


def _with_plainer_names(pairings: list[Pairing], titles: dict[int, str], notes: list[str]) -> list[Pairing]:
    names = plainer_names(dict.fromkeys(name for each in pairings for name in (each.first, each.second)), titles)
    if names:
        changes = (f"{quoted(written, 40)} as {clipped(name, 40)}" for written, name in names.items())
        notes.append(f"In the results, read {listed(changes, most=NAMES_SHOWN)}.")
    return [
        each._replace(first=names.get(each.first, each.first), second=names.get(each.second, each.second))
        for each in pairings
    ]


def _only_event(events: list[range], notes: list[str]) -> range:
    """Return the lists that a sheet is for, when every list is in a file that has pairings of its own."""
    if len(events) > 1:
        raise InputError(
            "Each of these events has its own pairings, so it is not clear whose the results are. "
            "Leave the results out, or send them with just their own event."
        )
    notes.append("The results sheet was used in place of the pairings in the event's file.")
    return events[0]


def _check_sheet_fits(matches: list[Match], titles: list[str], player: str, left_out: LeftOut) -> None:
    if not matches and left_out.counts.keys() - {"bye", "repeat"} == {"no_list"}:
        called = listed([clipped(title, 30) for title in titles if title], most=3)
        raise InputError(
            f"No match in the results is between two of the lists. The results name {clipped(player, 30)}, and the "
            f"lists {f'are called {called}' if called else 'have no names'}. Put each player's name above their list."
        )


def _idle_note(titles: dict[int, str], matches: list[Match]) -> list[str]:
    played = {number for match in matches for number in (match.first, match.second)}
    idle = [clipped(title, 40) or f"List {number + 1}" for number, title in titles.items() if number not in played]
    return [f"No match counts for {plural(len(idle), 'list')}: {listed(idle, most=NAMES_SHOWN)}."] if idle else []


def _repeated_files(found: FoundLists) -> list[str]:
    """Warn of an event that was sent twice, which would make its results look surer than they are."""
    events = [file for file, numbers in found.files if len(numbers) > 1]
    copies = Counter(file.data for file in events)
    repeated = [describe_source(file) for file in events if copies[file.data] > 1]
    return [Doubt(f"{listed(repeated, most=3)} hold the same event, which was counted each time.")] if repeated else []


def _format(tournaments: list[Tournament], context: Context) -> str:
    formats = sorted({each.format for each in tournaments} - {""})
    if len(formats) > 1:
        names = listed([clipped(name, 20).title() for name in formats], most=4)
        context.notes.append(Doubt(f"These events mix {names}, whose decks never meet. Send one format at a time."))
    return formats[0] if len(formats) == 1 else ""
