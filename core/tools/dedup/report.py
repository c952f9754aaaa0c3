"""This module words /dedup's reply: the field in brief, a menu of its groups, and files with everything."""

from collections.abc import Iterator

from msgspec.structs import replace

from core import limits
from core.cards.names import front_face
from core.decklists.decklist import Decklist
from core.decklists.export import event_text, to_text
from core.decklists.read import skipped_notes
from core.decklists.results import standing
from core.files.tables import write_csv
from core.metagame.share_chart import share_chart
from core.reporting.report import Ask, Block, Bullets, File, FollowUp, Report, Save, Show, Text
from core.reporting.wording import clipped, percent, plural
from core.requests import DedupRequest, SourceKind
from core.tools.dedup.groups import difference, difference_text
from core.tools.dedup.result import DedupResult, Group

GROUPS_LISTED = 10
GROUPS_IN_A_MENU = 25
MENUS = 3
MEMBERS_SHOWN = 12
CHANGES_SHOWN = 10
BYTES_A_LIST = 700  # This is about what one takes as text.


def report(request: DedupRequest, result: DedupResult) -> Report:
    kept = [_titled(result, group.keep) for group in result.groups]
    files = [File("groups.csv", write_csv(_rows(result)), "csv"), File("kept.txt", event_text(kept).encode(), "export")]
    follow_ups: list[FollowUp] = list(_menus(result))
    exports = {}
    better = result.workings.better_rule
    if better and result.decks * BYTES_A_LIST < limits.REPLY_BYTES // 2:
        changes = {"mode": better.mode.value, "shared": better.shared}
        follow_ups.append(Ask(label=f"Use {better.shared} of the main deck", changes=changes))
        exports["lists"] = event_text(result.workings.lists)
    if text := result.workings.names_text:
        label = "Save the names for the server"
        follow_ups.append(Save(label=label, kind=SourceKind.names, text=text, name="Archetypes", server_default=True))
    notes = [*skipped_notes(result.skipped), *result.notes]
    details: list[Block] = [_largest(result), Text(_how_few(result))]
    return Report(_headline(result), _summary(result), notes, files, follow_ups, exports, details)


def _headline(result: DedupResult) -> str:
    skipped = f" ({len(result.skipped):,} skipped)" if result.skipped else ""
    count = plural(len(result.groups), "distinct deck")
    if not result.optimal:
        count = f"At most {count}"
    return f"{count} in {plural(result.decks, 'list')}{skipped}."


def _summary(result: DedupResult) -> list[Block]:
    if result.decks == 1:
        return [Text("Send more lists to compare it with.")]
    if len(result.groups) == result.decks and result.optimal:
        return [Text(f"No two lists share {result.rule}.")]
    largest = result.groups[0]
    reason = (
        f"The largest group is {largest.name}: {_size(largest)}. "
        f"Each group has an example list, with which the others share {result.rule}."
    )
    if not result.optimal:
        reason += f" The search stopped early, so fewer groups may do, but no fewer than {result.lower_bound:,}."
    title = f"Share of {plural(result.decks, 'list')}" + ("" if result.optimal else ", as grouped so far")
    decks = [(group.name, len(group.members)) for group in result.groups]
    return [Text(reason), share_chart(decks, result.decks, title)]


def _how_few(result: DedupResult) -> str:
    """Say whether fewer lists could stand for the rest, and how many the usual way would keep."""
    if result.optimal:
        sentence = "No smaller selection of lists can stand for them all."
    else:
        sentence = f"Any selection that stands for them all has at least {plural(result.lower_bound, 'list')}."
    if result.first_come is None:
        return sentence
    count = "as many" if result.first_come == len(result.groups) else f"{result.first_come:,}"
    return f"{sentence} Taking lists first come, first served would publish {count}."


def _largest(result: DedupResult) -> Bullets:
    items = [
        f"{group.name}: {_size(group)}. Example: {_player(result, group.keep)}"
        for group in result.groups[:GROUPS_LISTED]
    ]
    title = "Largest groups" if len(result.groups) > len(items) else "Groups"
    return Bullets(items, title if result.optimal else f"{title} found so far")


def _menus(result: DedupResult) -> Iterator[Show]:
    shown = result.groups[: MENUS * GROUPS_IN_A_MENU]
    for at, group in enumerate(shown):
        first = at - at % GROUPS_IN_A_MENU
        last = min(first + GROUPS_IN_A_MENU, len(shown))
        span = f" ({first + 1}-{last})" if len(result.groups) > GROUPS_IN_A_MENU else ""
        label = f"{at + 1}. {clipped(group.name, 80)} ({len(group.members):,})"
        yield Show(label=label, menu=f"Open a group{span}", report=_group_report(result, group))


def _group_report(result: DedupResult, group: Group) -> Report:
    lists = result.workings.lists
    kept = result.rule.cards(lists[group.keep])
    others = sorted((at for at in group.members if at != group.keep), key=lambda at: standing(lists[at].result))
    items = []
    for at in others[:MEMBERS_SHOWN]:
        changes = difference(result.rule.cards(lists[at]), kept)
        items.append(f"{_player(result, at)}: {_in_brief(changes) or 'the same cards'}")
    if len(others) > len(items):
        items.append(f"and {len(others) - len(items):,} more, in groups.csv")
    blocks: list[Block] = [Text(_player(result, group.keep), "Example list:")]
    if items:
        blocks.append(Bullets(items, "How the others differ from it"))
    text = File("kept-list.txt", to_text(_titled(result, group.keep)).encode(), attached=True)
    return Report(f"{group.name}: {_size(group)}.", blocks, files=[text])


def _in_brief(changes: list[tuple[int, str]]) -> str:
    """Write the largest changes either way, with front faces for names."""
    largest = set(sorted(changes, key=lambda change: -abs(change[0]))[:CHANGES_SHOWN])
    shown = [(change, clipped(front_face(name), 32)) for change, name in changes if (change, name) in largest]
    more = f" and {len(changes) - len(shown)} more" if len(changes) > len(shown) else ""
    return difference_text(shown) + more


def _rows(result: DedupResult) -> Iterator[list[object]]:
    yield ["Group", "Deck", "Lists", "Share %", "List", "Player", "Result", "Kept", "Shared", "Difference from kept"]
    lists = result.workings.lists
    for number, group in enumerate(result.groups, start=1):
        kept = result.rule.cards(lists[group.keep])
        about = [number, group.name, len(group.members), round(100 * group.share, 2)]
        for at in sorted(group.members, key=lambda at: at != group.keep):
            changes = difference(result.rule.cards(lists[at]), kept)
            shared = kept.total() + sum([change for change, _ in changes if change < 0])
            keep = "yes" if at == group.keep else "no"
            yield [*about, at + 1, result.names[at], lists[at].result, keep, shared, difference_text(changes)]


def _size(group: Group) -> str:
    return f"{plural(len(group.members), 'list')}, {percent(group.share)}"


def _player(result: DedupResult, at: int) -> str:
    name, placing = result.names[at], result.workings.lists[at].result
    return clipped(name, 40) + (f" ({clipped(placing, 20)})" if placing and placing not in name else "")


def _titled(result: DedupResult, at: int) -> Decklist:
    return replace(result.workings.exports[at], name=result.names[at])
