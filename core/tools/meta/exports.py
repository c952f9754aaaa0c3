"""This module writes /meta's files, and the texts that its buttons save or hand to other commands."""

import gzip
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.decklists.export import event_text, json_line
from core.decklists.results import standing
from core.files.tables import write_csv
from core.grids.grid import Grid
from core.metagame.archetypes import OTHER
from core.reporting.report import File
from core.requests import Source
from core.tools.meta.result import ArchetypeResult, MetaResult

GRID_PLACES = 3
OWN_LISTS, OTHER_LISTS = 60, 3  # Every archetype's Build button stores its own copy.


def files(result: MetaResult) -> list[File]:
    named = zip(result.workings.typical, result.archetypes, strict=True)
    typical = event_text(replace(decklist, name=archetype.name) for decklist, archetype in named)
    made = [File("archetypes.csv", write_csv(_archetype_rows(result)), "csv")]
    if result.grid:
        made.append(File("grid.csv", write_csv(estimated_grid(result, list(result.grid)).table())))
    made.append(File("lists.csv", write_csv(_list_rows(result))))
    return [*made, File("typical-lists.txt", typical.encode(), "export")] if typical else made


def estimated_grid(result: MetaResult, names: Sequence[str]) -> Grid:
    """Return the estimates among some archetypes as chances, which other commands use without shrinking again."""
    cells = tuple(tuple(round(result.grid[mine][theirs], GRID_PLACES) for theirs in names) for mine in names)
    return Grid(tuple(names), tuple(names), cells)


def archetype_of_each(result: MetaResult) -> dict[int, str]:
    """Return the name of each placed list's archetype."""
    return {number: archetype.name for archetype in result.archetypes for number in archetype.members}


def newest_and_best_first(result: MetaResult, numbers: Iterable[int]) -> list[int]:
    lists = result.workings.lists
    best_first = sorted(numbers, key=lambda number: standing(lists[number].result))
    return sorted(best_first, key=lambda number: lists[number].date, reverse=True)


def lists_to_build_from(result: MetaResult, archetype: ArchetypeResult, field: Sequence[ArchetypeResult]) -> Source:
    """Pack an archetype's best lists, and a few of each other in the field, from which /brew takes substitutes."""
    lines = [
        json_line(result.workings.lists[number], each.name)
        for each in field
        for number in newest_and_best_first(result, each.members)[: OWN_LISTS if each is archetype else OTHER_LISTS]
    ]
    return Source("lists.jsonl.gz", gzip.compress("".join(lines).encode(), compresslevel=5, mtime=0))


def _archetype_rows(result: MetaResult) -> Iterator[list[object]]:
    figures = ["Against the field %", "Low %", "High %", "Chance best %", "Equilibrium %"]
    yield ["Archetype", "Lists", "Share %", "Won", "Lost", "Drawn", *figures, "Best matchups", "Worst matchups"]
    for each in result.archetypes:
        in_mix = result.mix[each.name] if result.mix_is_known else None
        chances = [each.against_field, *(each.range or (None, None)), each.chance_best, in_mix]
        matchups = ["; ".join(each.best_matchups), "; ".join(each.worst_matchups)]
        yield [each.name, len(each.members), _percent(each.share), *each.record, *map(_percent, chances), *matchups]


def _list_rows(result: MetaResult) -> Iterator[list[object]]:
    yield ["List", "Player", "Event", "Result", "Archetype"]
    names = archetype_of_each(result) | dict.fromkeys(result.set_aside, "Draft deck")
    for number, each in enumerate(result.workings.lists):
        yield [number + 1, each.name, each.event, each.result, names.get(number, OTHER)]


def _percent(share: float | None) -> float | str:
    return "" if share is None else round(100 * share, 1)
