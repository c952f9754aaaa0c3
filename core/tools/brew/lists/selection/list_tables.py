"""Read the lists to learn from into tables, once for as long as the same lists keep coming."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from core import limits
from core.cards.card import Legality
from core.cards.pool import Pool, per_pool
from core.cards.search.card_set import CardSet
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.read import skipped_notes
from core.decklists.results import BY_PLACE, BY_POINTS, WIN_POINTS, standing
from core.formats.format_rules import FormatRules
from core.metagame import clustering
from core.metagame.archetypes import find_archetypes
from core.metagame.decks import read_decks
from core.requests import Source
from core.tools.brew.lists.selection.formats import lists_of_format
from core.tools.brew.solver.program import Integers, Reals

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Board: TypeAlias = "csr_array[np.int16]"  # Copies, with a row for each list and a column for each card of the pool.

HALF_LIFE_DAYS = 21
NEWEST = 0.98  # As a quantile of the dates, so that one mistyped year does not make every other list old.
OLDEST_DAYS = 365  # An older list counts as this old.
TOP_FINISH = 2.0  # How many ordinary lists a winner's is worth.
BEFORE_A_BAN = 0.1  # The weight of a list that relies on a card since banned.
RELIED_ON = 3  # Copies.
OFTEN = 0.3  # Of an archetype's lists.
SMALL_ARCHETYPE = 5
FIELDS_KEPT = 3


@dataclass(frozen=True)
class ListTables:
    """This holds lists of one format. Each table has a row for each list."""

    pool: Pool
    rules: FormatRules
    lists: list[Decklist]
    archetypes: list[str]  # Empty for a list that is in none.
    weights: Reals
    main: Board
    side: Board
    spells: clustering.Vectors
    notes: list[str]  # On how they were read.

    def archetype_of(self, rows: Integers) -> str:
        """Return the commonest archetype among these lists, which is empty if that is to be in none."""
        names: Counter[str] = Counter(self.archetypes[row] for row in rows)
        return names.most_common(1)[0][0]

    @cached_property
    def both(self) -> Board:
        return self.main + self.side

    @cached_property
    def played(self) -> CardSet:
        return CardSet.of(self.both.indices.tolist())

    @cached_property
    def archetype_sizes(self) -> Integers:
        """This gives, for each list, how many lists its archetype has. One in no archetype counts as one of a few."""
        sizes = Counter(self.archetypes)
        return np.array([sizes[name] if name else SMALL_ARCHETYPE for name in self.archetypes])

    @cached_property
    def spread(self) -> Integers:
        """This gives, for each card, the number of archetypes that often play it in the main deck."""
        return self._spread(self.main)

    @cached_property
    def side_spread(self) -> Integers:
        return self._spread(self.side)

    def _spread(self, board: Board) -> Integers:
        names, spread = np.array(self.archetypes), np.zeros(board.shape[1], np.int64)
        for name in set(self.archetypes) - {""}:
            rows = np.flatnonzero(names == name)
            spread += holders(board[rows]) >= OFTEN * len(rows)
        return spread


def holders(board: Board, weights: Reals | None = None) -> Reals:
    """Count, for each card, the lists that play it, each by its weight if any are given."""
    each_entry = None if weights is None else np.repeat(weights, np.diff(board.indptr))
    return np.bincount(board.indices, each_entry, minlength=board.shape[1]).astype(float)


@per_pool
def _fields_read(pool: Pool) -> dict[tuple[object, ...], ListTables]:
    return {}


def read_field(sources: Sequence[Source], rules: FormatRules | None, context: Context) -> ListTables:
    """Return the lists of this format in the sources. With no format given, it is told from the lists."""
    known = _fields_read(context.cards)
    key = (rules, *(sha256(source.data).digest() for source in sources))
    known[key] = known.pop(key) if key in known else _read(sources, rules, replace(context, notes=[]))
    while len(known) > FIELDS_KEPT or sum(len(each.lists) for each in known.values()) > limits.BREW_LISTS:
        del known[next(iter(known))]
    return known[key]


def _read(sources: Sequence[Source], rules: FormatRules | None, context: Context) -> ListTables:
    found = read_decks(sources, context)
    return field_of(found.lists, rules, context.cards, [*context.notes, *_skipped_note(found.skipped)])


def _skipped_note(skipped: Sequence[str]) -> list[str]:
    if len(skipped) > 1:
        return [f"Skipped {len(skipped):,} lists that could not be read. The first is {skipped[0]}"]
    return skipped_notes(list(skipped))


def field_of(lists: Sequence[Decklist], rules: FormatRules | None, pool: Pool, notes: list[str]) -> ListTables:
    """Set aside the lists of other formats, and weigh and sort the rest."""
    rules, kept = lists_of_format(lists, rules, pool, notes)
    if len(kept) > limits.BREW_LISTS:
        notes.append(f"Of {len(kept):,} lists, the newest {limits.BREW_LISTS:,} were used.")
        kept = sorted(kept, key=lambda each: each.date)[-limits.BREW_LISTS :]
    main = _board((each.main for each in kept), pool)
    banned = np.zeros(len(pool.cards))
    banned[[at for at in np.unique(main.indices) if rules.legality(pool.cards[at]) is Legality.banned]] = 1
    return ListTables(
        pool=pool,
        rules=rules,
        lists=kept,
        archetypes=_archetypes(kept, pool),
        weights=_recency(kept) * _success(kept) * np.where(np.asarray(main @ banned) >= RELIED_ON, BEFORE_A_BAN, 1),
        main=main,
        side=_board((each.side for each in kept), pool),
        spells=clustering.spell_vectors(kept, pool),
        notes=notes,
    )


def _board(decks: Iterable[Mapping[str, int]], pool: Pool) -> Board:
    from scipy.sparse import csr_array  # Slow to import, and a Commander brew does without it.

    positions: list[int] = []
    copies: list[int] = []
    ends = [0]
    for deck in decks:
        known = [name for name in deck if name in pool.position]
        positions += map(pool.position.__getitem__, known)
        copies += map(deck.__getitem__, known)
        ends.append(len(positions))
    entries = np.array(copies, np.int16), np.array(positions, np.int32), np.array(ends, np.int32)
    return csr_array(entries, shape=(len(ends) - 1, len(pool.cards)))


def _archetypes(lists: Sequence[Decklist], pool: Pool) -> list[str]:
    """Name each list's archetype. Lists that mostly have names, as those from /meta do, keep them."""
    names = [each.archetype for each in lists]
    if Counter(names)[""] > len(lists) / 2:
        for archetype in find_archetypes(lists, pool, []):
            for number in archetype.members:
                names[number] = archetype.name
    return names


def _recency(lists: Sequence[Decklist]) -> Reals:
    """Halve a list's weight for each half-life by which it is older than the newest. One with no date is new."""
    days = [_day_number(each.date) for each in lists]
    newest = np.quantile([day for day in days if day] or [0], NEWEST, method="lower")
    ages = np.array([newest - (day or newest) for day in days])
    weights: Reals = 0.5 ** (ages.clip(0, OLDEST_DAYS) / HALF_LIFE_DAYS)
    return weights


def _day_number(day: str) -> int | None:
    try:
        return date.fromisoformat(day).toordinal()
    except ValueError:
        return None


def _success(lists: Sequence[Decklist]) -> Reals:
    """Weigh a list by its finish: from 1 for the last of its event, or for no wins, up to that of a winner."""
    standings = [standing(each.result) for each in lists]
    worst: dict[tuple[str, str, int], int] = {}
    best = worst.copy()
    for each, (tier, rank, _) in zip(lists, standings, strict=True):
        event = (each.event, each.date, tier)
        worst[event], best[event] = max(worst.get(event, rank), rank), min(best.get(event, rank), rank)
    merits = []
    for each, (tier, rank, losses) in zip(lists, standings, strict=True):
        event = (each.event, each.date, tier)
        if tier == BY_PLACE:
            merits.append(1 - np.log(max(rank, 1)) / np.log(max(worst[event], 1) + 1))
        else:
            perfect = max(-best[event], -rank + WIN_POINTS * losses, 1)
            merits.append((rank / perfect) ** 2 if tier == BY_POINTS else 0)
    weights: Reals = 1 + (TOP_FINISH - 1) * np.array(merits, float)
    return weights
