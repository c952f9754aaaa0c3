"""Find where each list in a text starts, and so whether a line with no count is a title, a category or a card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.decklists.readers.builder import Remark
from core.decklists.readers.text.card_counts import CardCounts
from core.decklists.readers.text.lines import LineKind
from core.decklists.readers.text.outline import Segment, add_cards
from core.decklists.results import result_in
from core.decklists.zones import COMMANDER_DECK, CONSTRUCTED_DECK, LIMITED_DECK, MOST_COMMANDERS, Zone, is_role_heading
from core.errors import quoted

LOOKAHEAD = 60  # In segments.
SAMPLED_CARDS = 10  # From each run.
COMMAND_ZONES = (Zone.COMMANDER, Zone.COMPANION)
CHAT_TIME = re.compile(r" [—–-] (?:Today|Yesterday|\d{1,4}[/.:-]\d).*\d(?: ?[AP]M)?$")


@dataclass
class ListText:
    """This holds one list's part of a text, in which every line with no count has been classified."""

    segments: list[Segment] = field(default_factory=list)
    counts: CardCounts = field(default_factory=CardCounts)
    title: str = ""
    guessed_title: Segment | None = None  # The line that gave the title, unless it was marked as a name.
    result: str = ""
    caption: str = ""  # A comment above the cards, which names the list if nothing else does.
    has_cards: bool = False
    headings: set[Zone | None] = field(default_factory=set)
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, topic: str, segment: Segment) -> None:
        self.remarks.append(Remark(topic, f"{quoted(segment.line.text, 40)} on line {segment.number}"))

    def leave_out(self, segment: Segment) -> None:
        self.remark("Left out, as not a card", segment)


def split_into_lists(segments: list[Segment]) -> Iterator[ListText]:
    """Yield each list's part of an outline. There is always one at least, though it may hold no cards."""
    reader = _ListSplitter(segments)
    for at in range(len(segments)):
        if reader.starts_list(at):
            yield reader.start_next_list(at)
        reader.take(at)
    yield reader.current


def _is_mostly_counted(segments: list[Segment]) -> bool:
    """Tell whether the writer gives cards their counts. If so, a line with none is less likely to be a card."""
    counted = uncounted = 0
    for segment in segments:
        sample = segment.cards[:SAMPLED_CARDS]
        counted += sum(card.counted for card in sample)
        uncounted += sum(card.known and not card.counted for card in sample or [segment.line])
    return counted > uncounted


class _ListSplitter:
    """This walks down an outline and fills the current list. Its methods take a segment's position, `at`."""

    def __init__(self, segments: list[Segment]) -> None:
        self.segments = segments
        self.current = ListText()
        self.mostly_counted = _is_mostly_counted(segments)

    def starts_list(self, at: int) -> bool:
        """Tell whether the segment belongs to a new list rather than to the current one."""
        segment, current = self.segments[at], self.current
        if not current.has_cards:
            return self._follows_link(at)
        match segment.kind:
            case LineKind.ABOUT:
                return True
            case LineKind.NAME:
                return bool(current.title) or current.counts.finished(self._count_ahead(at))
            case LineKind.HEADING:
                return self._heading_starts_list(at)
            case LineKind.UNCOUNTED:
                return self._title_starts_list(at)
            case LineKind.LINK:
                return (
                    bool(segment.line.mention.name)
                    and self._opens_block(at)
                    and bool(current.title)
                    and current.counts.full
                )
            case LineKind.CARD:
                return self._is_untitled_deck(at)
        return False

    def start_next_list(self, at: int) -> ListText:
        """Begin a new list at the segment, and return the list that has ended."""
        finished, self.current = self.current, ListText()
        if self.segments[at].kind is LineKind.CARD:
            self.current.remarks.append(Remark("Started a new list at a whole deck with no title"))
        if self._kind(at - 1) is LineKind.COMMENT:
            self.current.caption = self.segments[at - 1].line.text
        return finished

    def take(self, at: int) -> None:
        """Add the segment to the current list."""
        segment, current = self.segments[at], self.current
        if segment.kind is LineKind.UNCOUNTED:
            self._take_uncounted(at)
        elif segment.kind is LineKind.CARD:
            self._take_cards(segment)
        elif segment.kind is LineKind.NAME:  # A player's name outranks a deck's, and usually comes first.
            current.title, current.guessed_title = current.title or segment.line.text, None
        elif segment.kind is LineKind.RESULT:
            current.result = segment.line.text
        elif segment.kind is LineKind.PROSE:
            current.leave_out(segment)
        else:
            self._take_marker(at)

    def _take_marker(self, at: int) -> None:
        """Add a segment that holds no cards: a heading, a comment, a gap or a link."""
        segment, current = self.segments[at], self.current
        if segment.kind is LineKind.HEADING:
            current.headings.add(segment.line.zone)
        elif segment.kind is LineKind.COMMENT and not current.has_cards:
            current.caption = current.caption or segment.line.text
        elif (
            segment.kind is LineKind.CATEGORY and segment.line.text[0].isdigit() and not self._count_ahead(at).last_run
        ):
            current.leave_out(segment)  # Such as "24 Lands" in place of the lands themselves.
        current.segments.append(segment)
        current.counts.add(segment)

    def _take_cards(self, run: Segment) -> None:
        self.current.has_cards = True
        self.current.counts.add(run)
        add_cards(self.current.segments, run.number, run.cards)

    def _take_uncounted(self, at: int) -> None:
        """Decide whether a line with no count is a title, a category, a card or chat, and add it as that."""
        segment, current = self.segments[at], self.current
        if not current.has_cards and self._is_title(at):
            self._take_title(at)
        elif self._is_category(at):
            if not (is_role_heading(segment.line.text) or self._is_archidekt_heading(at)):
                current.remark("Read as a heading, not a card", segment)
            segment.kind = LineKind.CATEGORY
            self._take_marker(at)
        elif segment.line.known or self._is_among_cards(at):
            run = Segment(segment.number, segment.line, LineKind.CARD)
            run.extend([segment.line])
            self._take_cards(run)
        else:
            current.leave_out(segment)

    def _take_title(self, at: int) -> None:
        """Take the first line of the last block above the cards as the title. The others may give the result."""
        segment, current = self.segments[at], self.current
        text = CHAT_TIME.sub("", segment.line.text).rstrip(": ")
        result = result_in(text)
        current.result = current.result or result
        if current.title and not (current.guessed_title and self._opens_block(at)):
            if result != text:
                current.leave_out(segment)
            return
        if current.guessed_title:
            current.leave_out(current.guessed_title)
        if segment.line.known:
            current.remark("Read as a title, though a card has that name", segment)
        current.title, current.guessed_title = text, segment

    def _is_title(self, at: int) -> bool:
        """Tell whether a line above a list's first card is part of its title."""
        segment, current, ahead = self.segments[at], self.current, self._count_ahead(at)
        if current.headings or current.counts.categorised or self._is_archidekt_heading(at):
            return False
        below = self.segments[at + 1] if at + 1 < len(self.segments) else segment
        whole_deck_below = below.kind is not LineKind.CARD or below.size >= LIMITED_DECK
        if is_role_heading(segment.line.text):
            return whole_deck_below and ahead.deck >= LIMITED_DECK
        if segment.line.known:  # A card's name is a title if the deck is whole without it, or follows a finished list.
            follows_list = at > 0 and not current.segments and not current.title and ahead.deck >= LIMITED_DECK
            return follows_list or (ahead.full and (self.mostly_counted or not current.title))
        if below.line.known and not below.line.counted:
            return ahead.full or (at > 0 and not current.segments)
        if current.title:
            return ahead.deck >= LIMITED_DECK and (whole_deck_below or not self._opens_block(at))
        return ahead.deck + ahead.side > 0 or self._kind(at + 1) is LineKind.LINK

    def _is_category(self, at: int) -> bool:
        """Tell whether a line with no count heads the cards below it, as "Ramp" does."""
        line = self.segments[at].line
        if self._is_archidekt_heading(at):
            return True
        if self._kind(at + 1) is not LineKind.CARD or self._is_under_command_heading(at):
            return False
        heads_counts = self._opens_block(at) and self.segments[at + 1].line.counted
        if is_role_heading(line.text):
            return heads_counts or not line.known or self.current.counts.categorised
        return heads_counts and (not line.known or (self.current.counts.categorised and self.mostly_counted))

    def _is_archidekt_heading(self, at: int) -> bool:
        """Tell whether the next card bears this line's words as its [category]."""
        return (
            self._kind(at + 1) is LineKind.CARD and self.segments[at + 1].line.category == self.segments[at].line.text
        )

    def _is_under_command_heading(self, at: int) -> bool:
        return self._kind(at - 1) is LineKind.HEADING and self.segments[at - 1].line.zone in COMMAND_ZONES

    def _is_among_cards(self, at: int) -> bool:
        """Tell whether an unknown name stands where a card would, and not apart like a greeting."""
        if not self.mostly_counted or self._kind(at - 1) is LineKind.HEADING or self._kind(at + 1) is LineKind.CARD:
            return True
        return bool(self.current.segments) and self.current.segments[-1].kind is LineKind.CARD

    def _title_starts_list(self, at: int) -> bool:
        """Tell whether a line with no count, below some cards, is the title of the next list."""
        line, current, counts = self.segments[at].line, self.current, self.current.counts
        if self._is_archidekt_heading(at) or self._kind(at - 1) is LineKind.HEADING:
            return False
        if counts.deck < LIMITED_DECK and not counts.side and (line.known or not self._opens_block(at)):
            return False
        ahead = self._count_ahead(at)
        if counts.completed_by(ahead) or counts.completed_by(ahead, extra=1):
            return False
        heads_cards = self._kind(at + 1) is LineKind.CARD
        next_commanders = counts.full and ahead.deck <= MOST_COMMANDERS
        if counts.categorised and counts.singleton and heads_cards and not (ahead.stands_alone or next_commanders):
            return False  # One more category of a Commander pile, which may run far past a hundred.
        if not self._opens_block(at):
            follows_list = counts.full or counts.side > 0
            return follows_list and (ahead.full if line.known else ahead.deck >= LIMITED_DECK)
        if line.known or is_role_heading(line.text):
            return counts.finished(ahead) and ahead.deck >= LIMITED_DECK and (self.mostly_counted or ahead.full)
        if counts.finished(ahead):
            return ahead.deck > 0 or self._kind(at + 1) is LineKind.LINK
        both_decks = ahead.deck >= CONSTRUCTED_DECK or (counts.playable and ahead.playable)
        return bool(current.title) and not counts.categorised and (both_decks or self._repeats_deck_heading(at + 1))

    def _heading_starts_list(self, at: int) -> bool:
        """Tell whether a Deck, Commander or Companion heading opens the next list."""
        zone, counts = self.segments[at].line.zone, self.current.counts
        if zone is Zone.MAIN:
            return self._repeats_deck_heading(at) or counts.deck >= LIMITED_DECK
        if zone not in COMMAND_ZONES or counts.deck == counts.commanders:
            return False
        if zone is Zone.COMMANDER and counts.commanders:
            return counts.deck >= LIMITED_DECK or self._deck_heading_follows(at)
        lacks_commander = zone is Zone.COMMANDER and 0 < COMMANDER_DECK - counts.deck <= MOST_COMMANDERS
        return not lacks_commander and self._deck_heading_follows(at)

    def _repeats_deck_heading(self, at: int) -> bool:
        is_deck_heading = self._kind(at) is LineKind.HEADING and self.segments[at].line.zone is Zone.MAIN
        return is_deck_heading and Zone.MAIN in self.current.headings

    def _deck_heading_follows(self, at: int) -> bool:
        """Tell whether a Deck heading comes next, as it does below the commanders and companion in Arena's text."""
        for segment in self.segments[at + 1 : at + LOOKAHEAD]:
            if segment.kind is LineKind.HEADING and segment.line.zone not in COMMAND_ZONES:
                return segment.line.zone is Zone.MAIN
            if segment.kind in (LineKind.ABOUT, LineKind.NAME, LineKind.UNCOUNTED) and not segment.line.known:
                break
        return False

    def _is_untitled_deck(self, at: int) -> bool:
        """Tell whether a whole deck follows another with only a gap or a comment between, as in pasted exports."""
        counts = self.current.counts
        apart = self._kind(at - 1) in (LineKind.BLANK, LineKind.COMMENT) and self._kind(at - 2) is not LineKind.HEADING
        deck_sized = CONSTRUCTED_DECK <= self.segments[at].size <= COMMANDER_DECK
        return apart and deck_sized and counts.deck >= CONSTRUCTED_DECK and (counts.full or counts.side > 0)

    def _follows_link(self, at: int) -> bool:
        """Tell whether the next player starts here, below one who gave only a link and is skipped by name."""
        segment, current = self.segments[at], self.current
        links = [each for each in current.segments[-2:] if each.kind is LineKind.LINK]
        titled = segment.kind in (LineKind.UNCOUNTED, LineKind.ABOUT, LineKind.NAME) and not segment.line.known
        named_link = segment.kind is LineKind.LINK and segment.line.mention.name
        return bool(links and (current.title or links[0].line.mention.name) and (titled or named_link))

    def _count_ahead(self, at: int) -> CardCounts:
        """Count the cards below a segment, as far as the next segment that could start a list."""
        counts, has_cards = CardCounts(), False
        for index in range(at + 1, min(at + LOOKAHEAD, len(self.segments))):
            segment = self.segments[index]
            if segment.kind is LineKind.ABOUT or (has_cards and self._could_start_list(index, counts)):
                break
            if (
                segment.kind is LineKind.UNCOUNTED
                and segment.line.known
                and not (self.mostly_counted and not has_cards)
            ):
                segment = Segment(segment.number, segment.line, LineKind.CARD, cards=[segment.line], size=1)
            counts.add(segment)
            has_cards |= segment.kind is LineKind.CARD
        return counts

    def _could_start_list(self, at: int, counts: CardCounts) -> bool:
        """Tell whether a segment might start a list after the cards counted, which ends the look ahead."""
        segment = self.segments[at]
        if segment.kind is LineKind.UNCOUNTED:
            unsure = not segment.line.known or (self.mostly_counted and self._opens_block(at))
            return counts.full or (
                unsure and not is_role_heading(segment.line.text) and self._kind(at - 1) is not LineKind.HEADING
            )
        if segment.kind is LineKind.HEADING:
            return segment.line.zone is Zone.MAIN and counts.deck > counts.commanders
        return segment.kind is LineKind.NAME or (segment.size >= CONSTRUCTED_DECK and counts.deck >= CONSTRUCTED_DECK)

    def _opens_block(self, at: int) -> bool:
        """Tell whether a gap, a comment or chat stands right above the segment."""
        return self._kind(at - 1) in (LineKind.BLANK, LineKind.COMMENT, LineKind.PROSE)

    def _kind(self, at: int) -> LineKind:
        """Return a segment's kind. Beyond either end of the text there is a gap."""
        return self.segments[at].kind if 0 <= at < len(self.segments) else LineKind.BLANK
