"""A text as a row of items: runs of cards, and the single lines between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, islice

from core import limits
from core.decklists.draft import check_rows
from core.decklists.naming import Names
from core.decklists.text.flattened import LONGEST_FLAT_TEXT, split_cards
from core.decklists.text.lines import Kind, Line, read_line
from core.decklists.zones import Zone

REMEMBERED_LINES = 50_000
LONGEST_PREAMBLE = 3  # More lines than this with no counts are cards.
DOUBLE_SPACED_CARDS = 6

NAME_AFTER_ABOUT = re.compile(r"\s*name\b[: ]?(.*)", re.IGNORECASE)
INNER_COUNT = re.compile(r"\S\s+\d+x?\s+[^\W\d]|\s[x×]\d+,?\s+\w")
COMMENT = re.compile(r"\s#|^\s*(?:#|//)")
SIDEBOARD_BEFORE = re.compile(r"\s*side ?board\s*:", re.IGNORECASE)


@dataclass(slots=True)
class Item:
    """One line, or a run of cards that stands under its first line."""

    number: int
    line: Line
    kind: Kind
    cards: list[Line] = field(default_factory=list)
    size: int = 0

    def extend(self, cards: list[Line]) -> None:
        self.kind = Kind.CARD
        self.cards += cards
        self.size += sum([card.copies for card in cards])
        check_rows(len(self.cards))


class Outliner:
    def __init__(self, names: Names) -> None:
        self.names = names
        self._read = lru_cache(REMEMBERED_LINES)(lambda written: _read(written, names))

    def outline(self, lines: Iterable[tuple[int, str]]) -> list[Item]:
        items: list[Item] = []
        for kind, numbered in groupby(self._lines(lines), key=lambda each: each[1].kind):
            if kind in (Kind.CARD, Kind.BARE):
                self._add_cards(items, kind, numbered)
            elif kind is Kind.BLANK:
                gap = list(islice(numbered, 2))  # Its size is 1, or 2 for any wider.
                items.append(Item(*gap[0], kind, size=len(gap)))
            else:
                items += [Item(number, line, kind) for number, line in numbered]
        return _single_spaced(items)

    def is_one_card(self, written: str) -> bool:
        line = read_line(written, self.names)
        return line.known and ";" in line.named.name and not line.named.marks

    def _lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Line]]:
        about = False
        for number, written in lines:
            if about and (name := NAME_AFTER_ABOUT.match(written)):
                about = False
                yield number, Line(Kind.NAME, name[1].strip())
                continue
            for line in self._read(written):
                about = line.kind is Kind.ABOUT or (about and line.kind is Kind.BLANK)
                yield number, line

    def _add_cards(self, items: list[Item], kind: Kind, numbered: Iterator[tuple[int, Line]]) -> None:
        group = list(islice(numbered, limits.COLLECTION_ROWS + 1))
        check_rows(len(group))
        if kind is Kind.BARE:
            plausible = self.names.pool.starter or any(line.known for _, line in group)
            doubtful = 1 if plausible and len(group) > LONGEST_PREAMBLE else len(group)  # The first may be a title.
            items += [Item(number, line, kind) for number, line in group[:doubtful]]
            del group[:doubtful]
        if group:
            add_cards(items, group[0][0], [line for _, line in group])


def add_cards(items: list[Item], number: int, cards: list[Line]) -> None:
    """Carry on the last run, or start one."""
    if not items or items[-1].kind is not Kind.CARD:
        items.append(Item(number, cards[0], Kind.CARD))
    items[-1].extend(cards)


def _read(written: str, names: Names) -> tuple[Line, ...]:
    """One line, unless it holds several cards."""
    lines = (read_line(written, names),)
    if len(written) <= LONGEST_FLAT_TEXT and INNER_COUNT.search(uncommented := COMMENT.split(written, 1)[0]):
        pieces = tuple(read_line(piece, names) for piece in split_cards(uncommented, names))
        known, counted = sum(piece.known for piece in pieces), sum(piece.counted for piece in pieces)
        if known > 1 or (names.pool.starter and pieces[0].counted and counted > 1):
            return pieces
    if lines[0].kind is Kind.CARD and SIDEBOARD_BEFORE.match(written):  # Unlike "SB:", it heads the next lines too.
        return Line(Kind.HEADING, zone=Zone.SIDE), lines[0]._replace(zone=None)
    return lines


def _single_spaced(items: list[Item]) -> list[Item]:
    """Where a blank line follows every card, as in some pastes, only a wider gap parts blocks."""
    cards = [item for item in items if item.cards or item.line.known]
    gaps = sum(item.kind is Kind.BLANK for item in items)
    if len(cards) < DOUBLE_SPACED_CARDS or gaps < len(cards) - 1 or any(len(item.cards) > 1 for item in cards):
        return items
    kept: list[Item] = []
    for item in items:
        if item.cards:
            add_cards(kept, item.number, item.cards)
        elif item.kind is not Kind.BLANK or item.size > 1:
            kept.append(item)
    return kept
