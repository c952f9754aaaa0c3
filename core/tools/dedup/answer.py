"""Read the lists, find the fewest that stand for them all, and group the rest around those."""

from collections import defaultdict
from dataclasses import replace

from msgspec import Struct, field

from core import limits
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.export import for_arena
from core.decklists.read import FoundLists, read_lists
from core.decklists.results import standing
from core.decklists.unknown import suggestions, unknown_names, with_suggestion
from core.errors import InputError, quoted
from core.metagame.copies import copies_of
from core.reporting.result import Doubt, Result
from core.reporting.wording import listed, plural
from core.requests import DedupRequest
from core.tools.dedup.comparing import compare_lists
from core.tools.dedup.cover import hurried_cover, minimum_cover
from core.tools.dedup.groups import nearest_kept
from core.tools.dedup.heuristics import first_come
from core.tools.dedup.naming import name_groups
from core.tools.dedup.rule import Rule, better_rule

UNKNOWN_SHOWN = 3
REPORT_SECONDS_A_LIST = 1e-4  # Kept back from the solver, for grouping and writing the files.


class Group(Struct):
    keep: int
    members: list[int]  # In input order, `keep` among them.
    name: str
    colours: str
    share: float


class Workings(Struct):
    lists: list[Decklist]
    better_rule: Rule | None
    exports: dict[int, Decklist]  # The kept lists by their numbers, under Arena's names for their cards.


class DedupResult(Result, kw_only=True):
    decks: int
    optimal: bool
    lower_bound: int
    groups: list[Group]  # Largest first.
    first_come: int | None  # How many lists are kept by taking each that is unlike those kept before it.
    rule: Rule
    names: list[str]
    skipped: list[str] = field(default_factory=list)
    workings: Workings


def answer(request: DedupRequest, context: Context) -> DedupResult:
    list_notes: list[str] = []
    reading = _decks_only(read_lists(request.lists, context.cards, list_notes, context.progress))
    lists, rule = reading.lists, Rule.of(request)
    placed = sorted(range(len(lists)), key=lambda at: standing(lists[at].result))
    copies = copies_of(rule.cards(lists[at]) for at in placed)
    solving = replace(context, deadline=context.deadline - REPORT_SECONDS_A_LIST * len(lists))
    alike = compare_lists(copies, rule.shared, solving)
    uncompared = alike.count(0)
    cover = hurried_cover(alike) if uncompared else minimum_cover(alike, solving)
    homes: defaultdict[int, list[int]] = defaultdict(list)
    for place, home in enumerate(nearest_kept(copies, alike, cover.kept)):
        homes[home].append(placed[place])
    by_size = sorted(homes, key=lambda home: (-len(homes[home]), home))
    input_order = sorted(range(len(lists)), key=placed.__getitem__)
    better, advice = better_rule(request, lists) or (None, "")
    short = 0 if better else int((copies.sum(axis=1) < rule.shared).sum())
    notes = [Doubt(advice), _short_note(short, rule), _unknown_note(lists, context), *list_notes]
    if uncompared:
        notes.insert(0, f"Time ran out after {len(lists) - uncompared:,} of the lists had been compared with the rest.")
    exports = {placed[home]: for_arena(lists[placed[home]], context.cards) for home in homes}
    return DedupResult(
        decks=len(lists),
        optimal=len(cover.kept) == cover.lower_bound,
        lower_bound=cover.lower_bound,
        groups=_named({placed[home]: sorted(homes[home]) for home in by_size}, lists, context),
        first_come=None if uncompared else len(first_come(alike, input_order)),
        rule=rule,
        names=[each.name or f"List {number}" for number, each in enumerate(lists, start=1)],
        skipped=reading.skipped,
        notes=list(filter(None, notes)),
        workings=Workings(lists, better, exports),
    )


def _decks_only(reading: FoundLists) -> FoundLists:
    decks, total = [], 0
    for number, each in enumerate(reading.lists, start=1):
        if (cards := each.size + each.side_size) <= limits.DEDUP_LIST_CARDS:
            decks.append(each)
            total += cards
        else:
            fault = f"It has {cards:,} cards, and the limit for one deck is {limits.DEDUP_LIST_CARDS:,}."
            reading.skipped.append(f"{quoted(each.name or f'List {number}')}: {fault}")
    if not decks:
        raise InputError(f"{reading.skipped[-1]} Put a line that says Deck above each list.")
    if total > limits.DEDUP_CARDS:
        raise InputError(f"These lists hold {total:,} cards, and the limit is {limits.DEDUP_CARDS:,}. Send fewer.")
    return FoundLists(decks, reading.skipped)


def _named(groups: dict[int, list[int]], lists: list[Decklist], context: Context) -> list[Group]:
    kept_first = [[lists[keep], *(lists[at] for at in group if at != keep)] for keep, group in groups.items()]
    return [
        Group(keep, group, name, colours, len(group) / len(lists))
        for (keep, group), (name, colours) in zip(groups.items(), name_groups(kept_first, context.cards), strict=True)
    ]


def _short_note(short: int, rule: Rule) -> str:
    if not short:
        return ""
    verb = "has" if short == 1 else "have"
    return f"{plural(short, 'list')} {verb} fewer than {rule.shared} cards, too few to be like any other."


def _unknown_note(lists: list[Decklist], context: Context) -> str:
    names = unknown_names(lists)
    if not names or context.cards.starter:
        return ""
    suggested = suggestions(names[:UNKNOWN_SHOWN], context.cards)
    shown = listed((with_suggestion(name, suggested) for name in names), most=UNKNOWN_SHOWN)
    return f"Not in the card pool, so compared as typed: {shown}."
