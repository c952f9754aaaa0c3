"""Outline a text as a row of segments: runs of cards, and the single lines between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, islice

from core import limits
from core.decklists.readers.builder import check_row_count
from core.decklists.readers.card_finder import CardFinder
from core.decklists.readers.text.flattened import LONGEST_FLAT_TEXT, split_cards
from core.decklists.readers.text.lines import Line, LineKind, read_line
from core.decklists.zones import Zone

REMEMBERED_LINES = 50_000
LONGEST_PREAMBLE = 3  # More lines than this with no counts are cards.
DOUBLE_SPACED_CARDS = 6

NAME_AFTER_ABOUT = re.compile(r"\s*name\b[: ]?(.*)", re.IGNORECASE)
INNER_COUNT = re.compile(r"\S\s+\d+x?\s+[^\W\d]|\s[x×]\d+,?\s+\w")
COMMENT = re.compile(r"\s#|^\s*(?:#|//)")
SIDEBOARD_BEFORE = re.compile(r"\s*side ?board\s*:", re.IGNORECASE)


@dataclass(slots=True)
class Segment:
    """This holds one line, or a run of cards together with its first line."""

    number: int  # Of its line in the file.
    line: Line
    kind: LineKind
    cards: list[Line] = field(default_factory=list)
    size: int = 0  # The copies in a run. For a gap it is 1, or 2 for any wider one.

    def extend(self, cards: list[Line]) -> None:
        self.kind = LineKind.CARD
        self.cards += cards
        self.size += sum([card.copies for card in cards])
        check_row_count(len(self.cards))


class Outliner:
    """This outlines the texts of one job, and remembers the lines that it has read, since most come up again."""

    def __init__(self, finder: CardFinder) -> None:
        self.finder = finder
        self._classify = lru_cache(REMEMBERED_LINES)(lambda written: _classify(written, finder))

    def outline(self, lines: Iterable[tuple[int, str]]) -> list[Segment]:
        """Turn numbered lines into segments."""
        segments: list[Segment] = []
        for kind, numbered in groupby(self._classify_lines(lines), key=_kind_of):
            if kind in (LineKind.CARD, LineKind.UNCOUNTED):
                self._add_cards(segments, kind, numbered)
            elif kind is LineKind.BLANK:
                (number, line), *wider = islice(numbered, 2)
                segments.append(Segment(number, line, kind, size=2 if wider else 1))
            else:
                segments += [Segment(number, line, kind) for number, line in numbered]
        return _single_spaced(segments)

    def is_one_card(self, written: str) -> bool:
        """Tell whether a text is a single card whose name holds a semicolon."""
        line = read_line(written, self.finder)
        return line.known and ";" in line.mention.name and not line.mention.marks

    def _classify_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Line]]:
        """Classify each line. The "Name" line under "About" is taken as it stands."""
        about = False
        for number, written in lines:
            if about and (name := NAME_AFTER_ABOUT.match(written)):
                about = False
                yield number, Line(LineKind.NAME, name[1].strip())
                continue
            for line in self._classify(written):
                about = line.kind is LineKind.ABOUT or (about and line.kind is LineKind.BLANK)
                yield number, line

    def _add_cards(self, segments: list[Segment], kind: LineKind, numbered: Iterator[tuple[int, Line]]) -> None:
        """Add adjacent card lines as one run. A few lines with no count stay apart, since they may be titles."""
        group = list(islice(numbered, limits.COLLECTION_ROWS + 1))
        check_row_count(len(group))
        if kind is LineKind.UNCOUNTED:
            plausible = self.finder.pool.starter or any(line.known for _, line in group)
            kept_apart = 1 if plausible and len(group) > LONGEST_PREAMBLE else len(group)  # The first may be a title.
            segments += [Segment(number, line, kind) for number, line in group[:kept_apart]]
            del group[:kept_apart]
        if group:
            first_number, _ = group[0]
            add_cards(segments, first_number, [line for _, line in group])


def _kind_of(numbered: tuple[int, Line]) -> LineKind:
    _, line = numbered
    return line.kind


def add_cards(segments: list[Segment], number: int, cards: list[Line]) -> None:
    """Add cards to the last segment if that is a run of cards, or else start a run."""
    if not segments or segments[-1].kind is not LineKind.CARD:
        segments.append(Segment(number, cards[0], LineKind.CARD))
    segments[-1].extend(cards)


def _classify(written: str, finder: CardFinder) -> tuple[Line, ...]:
    """Classify a written line, which becomes several lines if it holds several cards."""
    line = read_line(written, finder)
    if len(written) <= LONGEST_FLAT_TEXT and INNER_COUNT.search(uncommented := COMMENT.split(written, 1)[0]):
        pieces = tuple(read_line(piece, finder) for piece in split_cards(uncommented, finder))
        known, counted = sum(piece.known for piece in pieces), sum(piece.counted for piece in pieces)
        if known > 1 or (finder.pool.starter and pieces[0].counted and counted > 1):
            return pieces
    if line.kind is LineKind.CARD and SIDEBOARD_BEFORE.match(written):  # Unlike "SB:", it heads the next lines too.
        return Line(LineKind.HEADING, zone=Zone.SIDE), line._replace(zone=None)
    return (line,)


def _single_spaced(segments: list[Segment]) -> list[Segment]:
    """Close the gaps in a paste that has a blank line after every card. There, only a wider gap parts blocks."""
    cards = [segment for segment in segments if segment.cards or segment.line.known]
    gaps = sum(segment.kind is LineKind.BLANK for segment in segments)
    if len(cards) < DOUBLE_SPACED_CARDS or gaps < len(cards) - 1 or any(len(segment.cards) > 1 for segment in cards):
        return segments
    kept: list[Segment] = []
    for segment in segments:
        if segment.cards:
            add_cards(kept, segment.number, segment.cards)
        elif segment.kind is not LineKind.BLANK or segment.size > 1:
            kept.append(segment)
    return kept
