"""This module words /meta's reply: the deck to bring and how sure that is, then the field in detail."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from core import limits
from core.decklists.read import skipped_notes
from core.metagame.share_chart import share_chart
from core.reporting.report import Block, Bullets, Report, Text
from core.reporting.wording import listed, percent, plural
from core.requests import MetaRequest
from core.tools.meta import charts, exports, follow_ups
from core.tools.meta.result import ArchetypeResult, MetaResult
from core.tools.meta.wording import leading, range_text, rate_text, record_text, share_text

LOSING = 0.495  # The best archetype can be below this only if Other is winning.
ARCHETYPES_LISTED = 12
THIN_RECORD = 100  # A deck with fewer matches may be in the equilibrium by luck.
LONGEST_EVENT_NAME = 40
NAMES_IN_A_SENTENCE, MISPLAYED_NAMED = 2, 3
SPARE_BYTES = 32 * 1024
RENAME_BYTES = limits.REPLY_BYTES // 4  # A larger input cannot be stored for the Rename button.


def report(request: MetaRequest, result: MetaResult) -> Report:
    headline, blocks = _advice(result, result.archetype(result.best)) if result.best else _shares_only(result)
    offers = [*follow_ups.archetype_menu(result), *follow_ups.grid_offers(result), *follow_ups.save_names(result)]
    request_bytes = len(msgspec.msgpack.encode(request))
    if request_bytes <= RENAME_BYTES:
        offers.append(follow_ups.rename_form(request))
    notes = [*skipped_notes(result.skipped), *result.notes]
    reply = Report(headline, blocks, notes, exports.files(result), offers, details=_details(result))

    # A reply's buttons are stored together, so the saved lists get the room that the rest leaves.
    used = len(msgspec.msgpack.encode(reply)) + (request_bytes if request_bytes <= RENAME_BYTES else 0)
    room = max(limits.REPLY_BYTES - SPARE_BYTES - used, 0)
    return replace(reply, follow_ups=[*offers, *follow_ups.save_lists(result, room)])


def _advice(result: MetaResult, best: ArchetypeResult) -> tuple[str, list[Block]]:
    rate = f"about {percent(best.against_field or 0)} against this field"
    evidence = f"It went {record_text(best)}. Allowing for luck, its true rate is likely {range_text(best)}."
    if result.too_few:
        headline = "Too few matches to say what to bring."
        evidence = f"{best.name} looks best so far. {evidence}"
    elif (best.against_field or 0) < LOSING:
        headline = f"No archetype beats this field. The best is {best.name}: {rate}."
    elif result.too_close:
        headline = f"Too close to call, but {best.name} is the best guess: {rate}."
        evidence += f" The results cannot tell it from {_some(result.too_close, 'or')}."
    else:
        headline = f"Bring {best.name}: {rate}."
    blocks: list[Block] = [Text(f"{evidence} {_size(result)}")]
    if words := _misplayed(result):
        blocks.append(Text(words))
    return headline, [*blocks, charts.share_and_win_rate(result)]


def _shares_only(result: MetaResult) -> tuple[str, list[Block]]:
    field = result.decks - len(result.set_aside)
    if not result.archetypes:
        advice = "Send more lists, or name decks by their cards with the names option."
        return f"No archetype stands out in {plural(field, 'list')}.", [Text(advice)]
    largest = result.archetypes[0]
    most_played = [each.name for each in result.archetypes if len(each.members) == len(largest.members)]
    verb, each = ("is", "") if len(most_played) == 1 else ("are", " each")
    headline = f"{_some(most_played)} {verb} played most: {percent(largest.share)}{each} of {plural(field, 'list')}."
    if result.matches:
        reason = "No match between two different decks had a winner, so there is no advice on what to bring."
    else:
        reason = "With no results, there is no advice on what to bring. Add a results sheet, or send a tournament file."
    decks = [(archetype.name, len(archetype.members)) for archetype in result.archetypes]
    return headline, [Text(reason), share_chart(decks, field, f"Share of {plural(field, 'list')}")]


def _details(result: MetaResult) -> list[Block]:
    shown = leading(result, ARCHETYPES_LISTED)
    items = [_summary_line(each) for each in shown]
    if smaller := len(result.archetypes) - len(shown):
        items.append(f"{plural(smaller, 'smaller archetype')}, in archetypes.csv")
    if other := len(result.other) - len(result.set_aside):
        items.append(f"Other: {percent(result.other_share)} ({plural(other, 'list')})")
    archetypes = Bullets(items, "Archetypes")
    return [charts.heat_map(result), archetypes, *_equilibrium(result)] if len(result.grid) > 1 else [archetypes]


def _equilibrium(result: MetaResult) -> Iterator[Block]:
    if not result.mix_is_known:
        yield Text("There are too few matches to say which decks are over- or underplayed.")
        return
    mix = sorted((name for name in result.mix if result.mix[name] >= 0.005), key=lambda name: -result.mix[name])
    lines = []
    for archetype in map(result.archetype, mix):
        thin = ", on few matches" if sum(archetype.record) < THIN_RECORD else ""
        lines.append(f"{archetype.name}: {percent(result.mix[archetype.name])} (now {percent(archetype.share)}){thin}")
    yield Bullets(lines, "Equilibrium: the field that no deck would beat")
    yield Text("Take it as rough: a few other results would move it a lot.")


def _misplayed(result: MetaResult) -> str:
    kinds = {"Overplayed": result.overplayed, "Underplayed": result.underplayed}
    return " ".join(f"{kind}: {listed(names, most=MISPLAYED_NAMED)}." for kind, names in kinds.items() if names)


def _summary_line(archetype: ArchetypeResult) -> str:
    if archetype.against_field is None:
        return f"{archetype.name}: {share_text(archetype)}"
    results = f"went {record_text(archetype)}, expect {rate_text(archetype)}"
    return f"{archetype.name}: {percent(archetype.share)} of lists, {results}"


def _size(result: MetaResult) -> str:
    lists = plural(result.decks - len(result.set_aside), "list")
    skipped = f" ({len(result.skipped):,} more skipped)" if result.skipped else ""
    events = {(each.event, each.date) for each in result.workings.lists}
    name = min(events)[0]
    where = f"{len(events):,} events" if len(events) > 1 else name if len(name) <= LONGEST_EVENT_NAME else ""
    counts = f"{lists}{skipped} and {plural(result.matches, 'match', 'matches')}"
    return f"{where}: {counts}." if where else f"This is from {counts}."


def _some(names: list[str], conjunction: str = "and") -> str:
    return listed(names, conjunction, most=NAMES_IN_A_SENTENCE)
