"""Where each list starts, and so what each line with no count is: a title, a category or a card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.decklists.draft import Remark
from core.decklists.results import result_in
from core.decklists.text.lines import Kind
from core.decklists.text.outline import Item, add_cards
from core.decklists.text.tally import Tally
from core.decklists.zones import COMMANDER_DECK, CONSTRUCTED_DECK, DRAFT_DECK, MOST_COMMANDERS, Zone, names_role
from core.errors import quoted

LOOKAHEAD = 60
COMMAND_ZONES = (Zone.COMMANDER, Zone.COMPANION)
CHAT_TIME = re.compile(r" [—–-] (?:Today|Yesterday|\d{1,4}[/.:-]\d).*\d(?: ?[AP]M)?$")


@dataclass
class Page:
    """One list's part of the text, with no BARE line left in it."""

    items: list[Item] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    title: str = ""
    title_item: Item | None = None  # Where the title is only a guess.
    result: str = ""
    caption: str = ""  # A comment above the cards, which names the list if nothing else does.
    has_cards: bool = False
    headings: set[Zone | None] = field(default_factory=set)
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, topic: str, item: Item) -> None:
        self.remarks.append(Remark(topic, f"{quoted(item.line.text, 40)} on line {item.number}"))

    def leave_out(self, item: Item) -> None:
        self.remark("Left out, as not a card", item)


def pages(items: list[Item]) -> Iterator[Page]:
    reader = _Reader(items)
    for at in range(len(items)):
        if reader.starts_list(at):
            yield reader.turn_page(at)
        reader.take(at)
    yield reader.page


class _Reader:
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.page = Page()
        counted = sum(card.counted for item in items for card in item.cards[:10])
        uncounted = sum(not card.counted for item in items for card in item.cards[:10] or [item.line] if card.known)
        self.mostly_counted = counted > uncounted

    def starts_list(self, at: int) -> bool:
        item, page = self.items[at], self.page
        if not page.has_cards:
            return self._follows_link(at)
        match item.kind:
            case Kind.ABOUT:
                return True
            case Kind.NAME:
                return bool(page.title) or page.tally.finished(self._ahead(at))
            case Kind.HEADING:
                return self._heading_starts_list(at)
            case Kind.BARE:
                return self._title_starts_list(at)
            case Kind.LINK:
                return bool(item.line.named.name) and self._opens_block(at) and bool(page.title) and page.tally.full
            case Kind.CARD:
                return self._is_untitled_deck(at)
        return False

    def turn_page(self, at: int) -> Page:
        finished, self.page = self.page, Page()
        if self.items[at].kind is Kind.CARD:
            self.page.remarks.append(Remark("Started a new list at a whole deck with no title"))
        if self._kind(at - 1) is Kind.COMMENT:
            self.page.caption = self.items[at - 1].line.text
        return finished

    def take(self, at: int) -> None:
        item, page = self.items[at], self.page
        if item.kind is Kind.BARE:
            self._take_bare(at)
        elif item.kind is Kind.CARD:
            self._take_cards(item)
        elif item.kind is Kind.NAME:  # A player's name outranks a deck's, and usually comes first.
            page.title, page.title_item = page.title or item.line.text, None
        elif item.kind is Kind.RESULT:
            page.result = item.line.text
        elif item.kind is Kind.PROSE:
            page.leave_out(item)
        else:
            self._take_marker(at)

    def _take_marker(self, at: int) -> None:
        item, page = self.items[at], self.page
        if item.kind is Kind.HEADING:
            page.headings.add(item.line.zone)
        elif item.kind is Kind.COMMENT and not page.has_cards:
            page.caption = page.caption or item.line.text
        elif item.kind is Kind.CATEGORY and item.line.text[0].isdigit() and not self._ahead(at).last_run:
            page.leave_out(item)  # Such as "24 Lands" in place of the lands themselves.
        page.items.append(item)
        page.tally.add(item)

    def _take_cards(self, run: Item) -> None:
        self.page.has_cards = True
        self.page.tally.add(run)
        add_cards(self.page.items, run.number, run.cards)

    def _take_bare(self, at: int) -> None:
        item, page = self.items[at], self.page
        if not page.has_cards and self._is_title(at):
            self._take_title(at)
        elif self._is_category(at):
            if not (names_role(item.line.text) or self._is_archidekt_heading(at)):
                page.remark("Read as a heading, not a card", item)
            item.kind = Kind.CATEGORY
            self._take_marker(at)
        elif item.line.known or self._is_among_cards(at):
            run = Item(item.number, item.line, Kind.CARD)
            run.extend([item.line])
            self._take_cards(run)
        else:
            page.leave_out(item)

    def _take_title(self, at: int) -> None:
        """The first line of the last block above the cards is the title. The others may give the result."""
        item, page = self.items[at], self.page
        text = CHAT_TIME.sub("", item.line.text).rstrip(": ")
        result = result_in(text)
        page.result = page.result or result
        if page.title and not (page.title_item and self._opens_block(at)):
            if result != text:
                page.leave_out(item)
            return
        if page.title_item:
            page.leave_out(page.title_item)
        if item.line.known:
            page.remark("Read as a title, though a card has that name", item)
        page.title, page.title_item = text, item

    def _is_title(self, at: int) -> bool:
        """Whether a line above a list's first card is part of its title."""
        item, page, ahead = self.items[at], self.page, self._ahead(at)
        if page.headings or page.tally.categorised or self._is_archidekt_heading(at):
            return False
        below = self.items[at + 1] if at + 1 < len(self.items) else item
        whole_deck_below = below.kind is not Kind.CARD or below.size >= DRAFT_DECK
        if names_role(item.line.text):
            return whole_deck_below and ahead.deck >= DRAFT_DECK
        if item.line.known:  # A card's name is a title if the deck is whole without it, or follows a finished list.
            follows_list = at > 0 and not page.items and not page.title and ahead.deck >= DRAFT_DECK
            return follows_list or (ahead.full and (self.mostly_counted or not page.title))
        if below.line.known and not below.line.counted:
            return ahead.full or (at > 0 and not page.items)
        if page.title:
            return ahead.deck >= DRAFT_DECK and (whole_deck_below or not self._opens_block(at))
        return ahead.deck + ahead.side > 0 or self._kind(at + 1) is Kind.LINK

    def _is_category(self, at: int) -> bool:
        line = self.items[at].line
        if self._is_archidekt_heading(at):
            return True
        if self._kind(at + 1) is not Kind.CARD or self._is_under_command_heading(at):
            return False
        heads_counts = self._opens_block(at) and self.items[at + 1].line.counted
        if names_role(line.text):
            return heads_counts or not line.known or self.page.tally.categorised
        return heads_counts and (not line.known or (self.page.tally.categorised and self.mostly_counted))

    def _is_archidekt_heading(self, at: int) -> bool:
        return self._kind(at + 1) is Kind.CARD and self.items[at + 1].line.category == self.items[at].line.text

    def _is_under_command_heading(self, at: int) -> bool:
        return self._kind(at - 1) is Kind.HEADING and self.items[at - 1].line.zone in COMMAND_ZONES

    def _is_among_cards(self, at: int) -> bool:
        """Whether an unknown name stands where a card would, and not apart like a greeting."""
        if not self.mostly_counted or self._kind(at - 1) is Kind.HEADING or self._kind(at + 1) is Kind.CARD:
            return True
        return bool(self.page.items) and self.page.items[-1].kind is Kind.CARD

    def _title_starts_list(self, at: int) -> bool:
        line, page, tally = self.items[at].line, self.page, self.page.tally
        if self._is_archidekt_heading(at) or self._kind(at - 1) is Kind.HEADING:
            return False
        if tally.deck < DRAFT_DECK and not tally.side and (line.known or not self._opens_block(at)):
            return False
        ahead = self._ahead(at)
        if tally.completed_by(ahead) or tally.completed_by(ahead, extra=1):
            return False
        heads_cards = self._kind(at + 1) is Kind.CARD
        next_commanders = tally.full and ahead.deck <= MOST_COMMANDERS
        if tally.categorised and tally.singleton and heads_cards and not (ahead.stands_alone or next_commanders):
            return False  # One more category of a Commander pile, which may run far past a hundred.
        if not self._opens_block(at):
            follows_list = tally.full or tally.side > 0
            return follows_list and (ahead.full if line.known else ahead.deck >= DRAFT_DECK)
        if line.known or names_role(line.text):
            return tally.finished(ahead) and ahead.deck >= DRAFT_DECK and (self.mostly_counted or ahead.full)
        if tally.finished(ahead):
            return ahead.deck > 0 or self._kind(at + 1) is Kind.LINK
        both_decks = ahead.deck >= CONSTRUCTED_DECK or (tally.playable and ahead.playable)
        return bool(page.title) and not tally.categorised and (both_decks or self._repeats_deck_heading(at + 1))

    def _heading_starts_list(self, at: int) -> bool:
        zone, tally = self.items[at].line.zone, self.page.tally
        if zone is Zone.MAIN:
            return self._repeats_deck_heading(at) or tally.deck >= DRAFT_DECK
        if zone not in COMMAND_ZONES or tally.deck == tally.commanders:
            return False
        if zone is Zone.COMMANDER and tally.commanders:
            return tally.deck >= DRAFT_DECK or self._deck_heading_follows(at)
        lacks_commander = zone is Zone.COMMANDER and 0 < COMMANDER_DECK - tally.deck <= MOST_COMMANDERS
        return not lacks_commander and self._deck_heading_follows(at)

    def _repeats_deck_heading(self, at: int) -> bool:
        is_deck_heading = self._kind(at) is Kind.HEADING and self.items[at].line.zone is Zone.MAIN
        return is_deck_heading and Zone.MAIN in self.page.headings

    def _deck_heading_follows(self, at: int) -> bool:
        """Arena puts a list's commanders and companion above its Deck heading."""
        for item in self.items[at + 1 : at + LOOKAHEAD]:
            if item.kind is Kind.HEADING and item.line.zone not in COMMAND_ZONES:
                return item.line.zone is Zone.MAIN
            if item.kind in (Kind.ABOUT, Kind.NAME, Kind.BARE) and not item.line.known:
                break
        return False

    def _is_untitled_deck(self, at: int) -> bool:
        """Exports pasted one after another have only a gap or a comment between them."""
        tally = self.page.tally
        apart = self._kind(at - 1) in (Kind.BLANK, Kind.COMMENT) and self._kind(at - 2) is not Kind.HEADING
        deck_sized = CONSTRUCTED_DECK <= self.items[at].size <= COMMANDER_DECK
        return apart and deck_sized and tally.deck >= CONSTRUCTED_DECK and (tally.full or tally.side > 0)

    def _follows_link(self, at: int) -> bool:
        """A player who gave only a link has a page to be skipped under their name."""
        item, page = self.items[at], self.page
        links = [each for each in page.items[-2:] if each.kind is Kind.LINK]
        titled = item.kind in (Kind.BARE, Kind.ABOUT, Kind.NAME) and not item.line.known
        named_link = item.kind is Kind.LINK and item.line.named.name
        return bool(links and (page.title or links[0].line.named.name) and (titled or named_link))

    def _ahead(self, at: int) -> Tally:
        """The cards below a line, as far as the next that could start a list."""
        tally, has_cards = Tally(), False
        for index in range(at + 1, min(at + LOOKAHEAD, len(self.items))):
            item = self.items[index]
            if item.kind is Kind.ABOUT or (has_cards and self._could_start_list(index, tally)):
                break
            if item.kind is Kind.BARE and item.line.known and not (self.mostly_counted and not has_cards):
                item = Item(item.number, item.line, Kind.CARD, [item.line], 1)
            tally.add(item)
            has_cards |= item.kind is Kind.CARD
        return tally

    def _could_start_list(self, at: int, tally: Tally) -> bool:
        item = self.items[at]
        if item.kind is Kind.BARE:
            unsure = not item.line.known or (self.mostly_counted and self._opens_block(at))
            return tally.full or (unsure and not names_role(item.line.text) and self._kind(at - 1) is not Kind.HEADING)
        if item.kind is Kind.HEADING:
            return item.line.zone is Zone.MAIN and tally.deck > tally.commanders
        return item.kind is Kind.NAME or (item.size >= CONSTRUCTED_DECK and tally.deck >= CONSTRUCTED_DECK)

    def _opens_block(self, at: int) -> bool:
        return self._kind(at - 1) in (Kind.BLANK, Kind.COMMENT, Kind.PROSE)

    def _kind(self, at: int) -> Kind:
        return self.items[at].kind if 0 <= at < len(self.items) else Kind.BLANK
