"""This module reads the lists, finds the fewest that stand for them all, and groups the rest around those."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.export import for_arena
from core.decklists.unknown import suggestions, unknown_names, with_suggestion
from core.metagame.copies import copies_of
from core.metagame.decks import read_decks
from core.metagame.names.naming import name_groups, told_apart
from core.metagame.names.rules import NameRule, names_by_cards, new_names, read_rules, typed_rules_text
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.requests import DedupRequest
from core.tools.dedup.comparing import compare_lists, distinct_lists
from core.tools.dedup.cover import hurried_cover, minimum_cover
from core.tools.dedup.groups import nearest_kept
from core.tools.dedup.heuristics import first_come
from core.tools.dedup.result import DedupResult, DedupWorkings, Group
from core.tools.dedup.rule import Rule, better_rule

UNKNOWN_SHOWN = 3
REPORT_SECONDS_A_LIST = 1e-4  # This is kept back from the solver, for grouping and for writing the files.


def answer(request: DedupRequest, context: Context) -> DedupResult:
    found = read_decks(request.lists, context)
    lists, rule = found.lists, Rule.of(request)
    name_rules = read_rules(request.names, request.saved_names, lists, context.cards, context.notes)

    # From here to the groups, only distinct lists count. The best-placed comes first, and so wins every tie.
    distinct = distinct_lists(lists, rule)
    copies = copies_of(rule.cards(lists[numbers[0]]) for numbers in distinct.numbers)
    solving = replace(context, deadline=context.deadline - REPORT_SECONDS_A_LIST * len(lists))
    alike = compare_lists(copies, rule.shared, solving)
    uncompared = sum(len(numbers) for numbers, row in zip(distinct.numbers, alike, strict=True) if not row)
    cover = hurried_cover(alike) if uncompared else minimum_cover(alike, solving, distinct.places)
    groups = _by_kept_list(nearest_kept(copies, alike, cover.kept), distinct.numbers)
    input_order = sorted(range(len(alike)), key=lambda each: min(distinct.numbers[each]))

    if uncompared:
        compared = len(lists) - uncompared
        context.notes.append(Doubt(f"Time ran out after {compared:,} of the lists had been compared with the rest."))
    better = better_rule(request, lists, context.notes)
    if not better:
        _note_short_lists(int((copies.sum(axis=1) < rule.shared).sum()), rule, context.notes)
    _note_unknown_cards(lists, context)
    exports = {keep: for_arena(lists[keep], context.cards) for keep in groups}
    return DedupResult(
        decks=len(lists),
        optimal=len(cover.kept) == cover.lower_bound,
        lower_bound=cover.lower_bound,
        groups=_name(groups, lists, name_rules, context),
        first_come=None if uncompared else len(first_come(alike, input_order)),
        rule=rule,
        names=[each.name or f"List {number}" for number, each in enumerate(lists, start=1)],
        skipped=found.skipped,
        workings=DedupWorkings(lists, better, exports, typed_rules_text(name_rules)),
    )


def _by_kept_list(kept_for: Sequence[int], numbers: Sequence[list[int]]) -> dict[int, list[int]]:
    """Return each kept list's members by their `numbers` in the input, the largest group first."""
    members: defaultdict[int, list[int]] = defaultdict(list)
    for kept, its_numbers in zip(kept_for, numbers, strict=True):
        members[kept] += its_numbers
    by_size = sorted(members, key=lambda kept: (-len(members[kept]), kept))
    return {numbers[kept][0]: sorted(members[kept]) for kept in by_size}


def _name(groups: dict[int, list[int]], lists: list[Decklist], rules: list[NameRule], context: Context) -> list[Group]:
    """Name each group as /meta would, and tell apart the groups of one archetype."""
    kept_first = [[lists[keep], *(lists[at] for at in group if at != keep)] for keep, group in groups.items()]
    found = name_groups(kept_first, context.cards)
    chosen = names_by_cards(lists, rules, context.notes)
    names = [chosen.get(keep, name.text) for keep, name in zip(groups, found, strict=True)]
    renamed = new_names(set(names), rules, context.notes)
    names = told_apart([renamed.get(name, name) for name in names], kept_first, context.cards)
    return [
        Group(keep, members, name, each.colours, len(members) / len(lists))
        for (keep, members), name, each in zip(groups.items(), names, found, strict=True)
    ]


def _note_short_lists(short: int, rule: Rule, notes: list[str]) -> None:
    if short:
        verb = "has" if short == 1 else "have"
        notes.append(f"{plural(short, 'list')} {verb} fewer than {rule.shared} cards, too few to be like any other.")


def _note_unknown_cards(lists: list[Decklist], context: Context) -> None:
    names = unknown_names(lists)
    if names and not context.cards.starter:
        suggested = suggestions(names[:UNKNOWN_SHOWN], context.cards)
        shown = listed((with_suggestion(name, suggested) for name in names), most=UNKNOWN_SHOWN)
        context.notes.append(f"Not in the card pool, so compared as typed: {shown}.")
