"""Tables with a card in each row: collections, and decks that name each card's board or player."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.decklists.draft import Draft, check_rows, copies_in
from core.decklists.naming import Names
from core.decklists.tables.columns import cell, find_column, heading_words, result, result_column
from core.decklists.tables.forms import without_addresses
from core.decklists.zones import Zone, zone_named
from core.errors import InputError, quoted
from core.files import Row

NAME = (r"card ?name|english name", r"name|nom|nombre|nome|kartenname", r"cards?|karte|carte|carta|product name|title")
COUNT = (
    r"count|quantity|qty|quantityx",
    r"(total|card) (qty|quantity|count)|amount|copies|owned|(number|no|num) of copies|anzahl|menge|quantité|cantidad",
    r"reg qty|add to quantity|have|how many|(qty|quantity|copies) owned",
)
TOKEN_SET = re.compile(r"\btokens?$|^extras:", re.IGNORECASE)
TOTAL = re.compile(r"(grand |sub ?)?totals?( cards)?|sum")


@dataclass
class CardTable:
    header: Row
    name: int
    count: int | None
    board: int | None
    sideboarded: int | None
    player: int | None
    result: int | None
    edition: int | None

    @classmethod
    def under(cls, header: Row) -> "CardTable | None":
        """The table that a row heads, if it is the header of one."""
        name = find_column(header, *NAME)
        if name is None or any(copies_in(each) is not None for each in header.cells):
            return None
        count = find_column(header, *COUNT)
        if count is None and "#" in header.cells:
            count = header.cells.index("#")
        player = find_column(header, "player( name)?|pilot")
        return cls(
            header,
            name,
            count,
            board=find_column(header, "board|section|zone|main side"),
            sideboarded=find_column(header, "sideboard(ed)?"),
            player=player,
            result=None if player is None else result_column(header),
            edition=find_column(header, "(set|edition) name", "edition|set|expansion"),
        )

    def read(self, rows: Iterable[Row], names: Names) -> Iterator[Draft]:
        drafts: dict[str, Draft] = {}
        player = ""
        for number, row in enumerate(rows, start=1):
            check_rows(number)
            player = cell(row, self.player) or player  # Often written only beside a list's first card.
            if row.cells == self.header.cells:
                continue
            if player not in drafts:
                drafts[player] = Draft(names, without_addresses(player), result(row, self.header, self.result))
            self._add(drafts[player], self._mended(row, names))
        for draft in drafts.values():
            self._finish(draft)
            yield draft

    def _mended(self, row: Row, names: Names) -> Row:
        """A row typed by hand may not quote a name that holds a comma."""
        after = self.name + 1
        joined = f"{cell(row, self.name)}, {cell(row, after)}"
        if len(row.cells) > len(self.header.cells) and cell(row, after):
            found = names.find(joined).card
            if found or (after == len(self.header.cells) and not names.find(cell(row, self.name)).card):
                return Row(row.line, [*row.cells[: self.name], joined, *row.cells[after + 1 :]])
        return row

    def _add(self, draft: Draft, row: Row) -> None:
        name, count, place = cell(row, self.name), cell(row, self.count), f"Line {row.line}"
        if "\n" in name:
            raise InputError(f"{place} has a name that runs over several lines. Look for a lone quotation mark.")
        named = draft.names.find(name)
        is_remark = self.count is not None and not named.card and sum(map(bool, row.cells)) == 1
        if not name or is_remark or TOTAL.fullmatch(heading_words(row.cells[0]) if not named.card else ""):
            written = without_addresses(" ".join(row.cells))
            draft.remark("Left out, as not a card", f"{quoted(written, 40)} on line {row.line}")
        else:
            draft.add_written(self._zone(row), name, count, place)

    def _zone(self, row: Row) -> Zone:
        if TOKEN_SET.search(cell(row, self.edition)):
            return Zone.TOKENS  # Some share their names with cards.
        if cell(row, self.sideboarded).casefold() in ("yes", "true", "y", "1", "x"):
            return Zone.SIDE
        return (self.board is not None and zone_named(cell(row, self.board))) or Zone.MAIN

    def _finish(self, draft: Draft) -> None:
        draft.collection = self.player is None and draft.size(Zone.MAIN) == sum(map(draft.size, DECK_ZONES))
        if self.count is None:
            draft.remark("The table has no column headed Count or Quantity, so each row is one copy")
            if len(draft.unknown) == len(draft.zones[Zone.MAIN]) and not draft.names.pool.starter:
                heading = quoted(cell(self.header, self.name))
                draft.refuse(f"The column {heading} holds no card names. Head the cards Name, and their counts Count.")


DECK_ZONES = (Zone.MAIN, Zone.SIDE, Zone.COMMANDER)
