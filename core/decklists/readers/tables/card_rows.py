"""Read tables with a card in each row: collections, and decks that name each card's board or player."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from core import limits
from core.decklists.readers.builder import DecklistBuilder, check_row_count, parse_count
from core.decklists.readers.card_finder import CardFinder, CardMention
from core.decklists.readers.tables.columns import cell, find_column, heading_words, rejoin_name, result, result_column
from core.decklists.readers.tables.sign_up_forms import without_addresses
from core.decklists.readers.text.commanders import are_pair
from core.decklists.readers.text.lines import Line, LineKind, read_line
from core.decklists.zones import MOST_COMMANDERS, Zone, zone_named
from core.errors import InputError, quoted
from core.files.tables import Row

NAME_HEADINGS = (
    r"card ?name|english name",
    r"name|nom|nombre|nome|kartenname",
    r"cards?|karte|carte|carta|product name|title",
)
COUNT_HEADINGS = (
    r"count|quantity|qty|quantityx",
    r"(total|card) (qty|quantity|count)|amount|copies|owned|(number|no|num) of copies|anzahl|menge|quantité|cantidad",
    r"reg qty|add to quantity|have|how many|(qty|quantity|copies) owned",
)
SET_CODE_HEADINGS = (r"(set|edition|expansion) ?(code|id)|code", r"set|[eé]dition|expansion|extension|edición")
NUMBER_HEADINGS = (
    r"(collectors?|collector s|card) ?(number|no|num)",
    r"collector|number|no|cn|num[eé]ro|número|nummer",
)
TOKEN_SET = re.compile(r"\btokens?$|^extras:", re.IGNORECASE)
TOTAL = re.compile(r"(grand |sub ?)?totals?( cards)?|sum")
FLAG_HEADING = re.compile(r"(?:is |in )?(side ?board|maybe ?board|commander|companion)(?:ed)?")
DIVIDER_CELLS = 2  # A heading, and perhaps its count.
TICKS = ("yes", "true", "y", "1", "x")
DECK_ZONES = (Zone.MAIN, Zone.SIDE, Zone.COMMANDER)


@dataclass
class CardTable:
    """This holds which column of a table has which fact about a card. A column that the table lacks is None."""

    header: Row
    name: int
    count: int | None
    board: int | None
    category: int | None
    flags: dict[int, Zone]  # The columns in which a tick puts the card in a zone.
    player: int | None
    result: int | None
    edition: int | None
    set_code: int | None
    collector_number: int | None

    @classmethod
    def from_header(cls, header: Row) -> "CardTable | None":
        """Return the table that a row heads, or None if the row is not a header."""
        name = find_column(header, *NAME_HEADINGS)
        if name is None or any(parse_count(each) is not None for each in header.cells):
            return None
        count = find_column(header, *COUNT_HEADINGS)
        if count is None and "#" in header.cells:
            count = header.cells.index("#")
        player = find_column(header, "player( name)?|pilot")
        return cls(
            header,
            name,
            count,
            board=find_column(header, "board( type| name)?|section|zone|main side"),
            category=find_column(header, "category|categories"),
            flags=_flag_columns(header),
            player=player,
            result=None if player is None else result_column(header),
            edition=find_column(header, "(set|edition) name", "edition|set|expansion"),
            set_code=find_column(header, *SET_CODE_HEADINGS),
            collector_number=find_column(header, *NUMBER_HEADINGS, besides=(name, count)),
        )

    def read(self, rows: Iterable[Row], finder: CardFinder) -> Iterator[DecklistBuilder]:
        """Yield a list for each player, or a single one if the table names no players."""
        body = list(islice(rows, limits.COLLECTION_ROWS + 1))
        check_row_count(len(body))
        builders: dict[str, DecklistBuilder] = {}
        player, section = "", Zone.MAIN
        for written in body:
            if cell(written, self.name).casefold() == cell(self.header, self.name).casefold():
                continue  # The header again, above another part of the table.
            if cell(written, self.player) not in ("", player):  # Often written only beside a list's first card.
                player, section = cell(written, self.player), Zone.MAIN
            if player not in builders:
                builders[player] = DecklistBuilder(
                    finder, without_addresses(player), result(written, self.header, self.result)
                )
            row = rejoin_name(written, self.name, len(self.header.cells), finder)
            section = self._read_row(builders[player], row, section)
        for builder in builders.values():
            self._finish(builder)
            yield builder

    def _read_row(self, builder: DecklistBuilder, row: Row, section: Zone) -> Zone:
        """Add a row's card to the list, and return the section that the next row is in."""
        name, count, place = cell(row, self.name), cell(row, self.count), f"Line {row.line}"
        if "\n" in name:
            raise InputError(f"{place} has a name that runs over several lines. Look for a lone quotation mark.")
        set_code = cell(row, self.set_code)
        number = cell(row, self.collector_number).removesuffix(".0")  # Some programs write whole numbers so.
        mention = builder.finder.find_printed(name, set_code, number)
        if not mention.card:
            filled = [each for each in row.cells if each]
            divider = Line(LineKind.CARD)
            if len(filled) <= DIVIDER_CELLS:
                divider = read_line(" ".join(filled), builder.finder)
            if divider.kind is LineKind.HEADING:
                return divider.zone or Zone.MAIN
            lacks_count = self.count is not None and len(filled) == 1
            is_remark = lacks_count or divider.kind in (LineKind.CATEGORY, LineKind.BLANK)
            if not name or is_remark or TOTAL.fullmatch(heading_words(row.cells[0])):
                written = without_addresses(" ".join(row.cells))
                builder.remark("Left out, as not a card", f"{quoted(written, 40)} on line {row.line}")
                return section
        if _deck_has_begun(section, mention, builder):
            section = Zone.MAIN
        if self.count is not None and not count:
            builder.remark("Read as one copy, since its count is empty", f"{mention.name} on line {row.line}")
        builder.add_written(self._marked_zone(row) or section, name, count, place, set_code, number)
        return section

    def _marked_zone(self, row: Row) -> Zone | None:
        """Return the zone that a row's own cells put its card in, if they do."""
        if TOKEN_SET.search(cell(row, self.edition)):
            return Zone.TOKENS  # Some share their names with cards.
        for column, zone in self.flags.items():
            if cell(row, column).casefold() in TICKS:
                return zone
        if self.board is not None:
            return zone_named(cell(row, self.board))
        if self.category is None:
            return None
        first = zone_named(cell(row, self.category).partition(",")[0])
        return None if first is Zone.TOKENS else first  # That category holds the cards that make tokens.

    def _finish(self, builder: DecklistBuilder) -> None:
        """Decide whether the table is a collection, and refuse one whose names are plainly not cards."""
        if builder.size(Zone.COMMANDER) > MOST_COMMANDERS:  # In a collection, that is only a way to sort the cards.
            for name, copies in builder.zones[Zone.COMMANDER].items():
                builder.add(Zone.MAIN, builder.finder.find(name), copies)
            builder.zones[Zone.COMMANDER].clear()
        builder.collection = self.player is None and builder.size(Zone.MAIN) == sum(map(builder.size, DECK_ZONES))
        if self.count is None:
            builder.remark("The table has no column headed Count or Quantity, so each row is one copy")
            if len(builder.unknown) == len(builder.zones[Zone.MAIN]) and not builder.finder.pool.starter:
                heading = quoted(cell(self.header, self.name))
                builder.refuse(
                    f"The column {heading} holds no card names. Head the cards Name, and their counts Count."
                )


def _flag_columns(header: Row) -> dict[int, Zone]:
    """Return the columns, such as Sideboard, in which a tick puts a card in a zone."""
    flags = {}
    for column, heading in enumerate(header.cells):
        match = FLAG_HEADING.fullmatch(heading_words(heading))
        if match and (zone := zone_named(match[1])):
            flags[column] = zone
    return flags


def _deck_has_begun(section: Zone, mention: CardMention, builder: DecklistBuilder) -> bool:
    """Tell whether the deck has begun, with no divider of its own, below its commanders or its companion."""
    above = builder.zones[section]
    if section not in (Zone.COMMANDER, Zone.COMPANION) or not above:
        return False
    return len(above) > 1 or not are_pair(builder.finder.pool.find(next(iter(above))), mention.card)
