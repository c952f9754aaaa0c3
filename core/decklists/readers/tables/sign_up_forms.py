"""Read tables with a whole list in each row, as a sign-up form exports them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from core import limits
from core.decklists.readers.builder import DecklistBuilder
from core.decklists.readers.links import LINK
from core.decklists.readers.list_count import too_many_lists
from core.decklists.readers.tables.columns import cell, find_column, heading_words, result, result_column
from core.decklists.readers.text.read import TextReader
from core.decklists.zones import Zone
from core.files.tables import Row

ADDRESS = re.compile(r"[<(]?[^\s@<>(),;\"]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}[>)]?")
COUNTED_CARD = re.compile(r"(?:^|[\s;])\d{1,2}x? [^\W\d]", re.IGNORECASE)
LIST_HEADING = re.compile(r"\b(deck ?lists?|lists?|main|maindeck|mainboard|deck|75|cards)\b")
SIDE_HEADING = r"(?!.*\b(main|deck ?list|including|with|and)\b).*\bside ?(board)?\b.*"
PLAYER_HEADINGS = (
    r"player( s)?( full)?( name)?|(your |full )?name|pilot",
    r"(?!.*\b(deck|e ?mail|team|event|commander|card|last)\b).*\b(player|name)\b.*",
    r"(?!.*\be ?mail\b).*\b(discord|username|user|handle|nickname|ign|participant)\b.*",
)
ARCHETYPE_HEADINGS = (r".*\barchetype\b.*", r"(your )?deck( s)? ?(name|title|type)|name of (your )?deck", r"deck")
LINES_OF_A_LIST = 5
CODE_FENCE = "```"  # It ends a table that was copied from a chat.
NO_HEADER = Row(0, [])


def without_addresses(text: str) -> str:
    """Remove email addresses, which must never reach the output."""
    return ADDRESS.sub("", text).strip() if "@" in text else text


@dataclass
class SignUpForm:
    """This holds which column of a form has which answer. A column that the form lacks is None."""

    header: Row
    cards: int
    side: int | None = None
    commander: int | None = None
    player: int | None = None
    surname: int | None = None
    address: int | None = None
    result: int | None = None
    archetype: int | None = None

    @classmethod
    def from_sample(cls, rows: list[Row]) -> "SignUpForm | None":
        """Return the form that a table's first rows show, or None if they hold no whole lists."""
        for at, header in enumerate(rows):
            if any(map(_is_list_on_several_lines, header.cells)):
                break
            if (cards := _list_column(header, rows[at + 1 :])) is not None:
                return cls._from_header(header, cards)
        columns = Counter(at for row in rows for at, each in enumerate(row.cells) if _is_list_on_several_lines(each))
        if not columns or columns.total() * 3 < len(rows):
            return None
        cards = max(columns, key=lambda at: sum(len(cell(row, at)) for row in rows))
        first = next(at for at, row in enumerate(rows) if _is_list(cell(row, cards)))
        if first and (form := cls._from_header(rows[first - 1], cards)).player is not None:
            return form
        return cls(NO_HEADER, cards, player=0 if cards else 1)

    @classmethod
    def _from_header(cls, header: Row, cards: int) -> "SignUpForm":
        side = find_column(header, SIDE_HEADING, besides=(cards,))
        player = find_column(header, *PLAYER_HEADINGS, besides=(cards, side))
        return cls(
            header,
            cards,
            side,
            commander=find_column(header, r"(your )?commanders?( s)?( name)?", besides=(cards,)),
            player=player,
            surname=find_column(header, "last name|surname|family name", besides=(player,)),
            address=find_column(header, r".*\be ?mail\b.*"),
            result=result_column(header, cards, player),
            archetype=find_column(header, *ARCHETYPE_HEADINGS, besides=(cards, side, player)),
        )

    def read(self, rows: Iterable[Row], reader: TextReader) -> Iterator[DecklistBuilder]:
        """Yield each player's list. Of several rows by one player, the last wins."""
        latest: dict[str | int, Row] = {}
        repeated = set()
        for row in rows:
            if row.cells not in (self.header.cells, [CODE_FENCE]):
                who = self._player(row) or cell(row, self.address)
                key = " ".join(who.casefold().split()) or row.line
                if latest.pop(key, None):
                    repeated.add(key)
                latest[key] = row
            if len(latest) > limits.DEDUP_LISTS:
                raise too_many_lists()
        for key, row in latest.items():
            builder = self._build_list(row, reader)
            if key in repeated:
                builder.remark("Used the last row of a player with several", f"line {row.line}")
            yield builder

    def _player(self, row: Row) -> str:
        return f"{cell(row, self.player)} {cell(row, self.surname)}".strip()

    def _build_list(self, row: Row, reader: TextReader) -> DecklistBuilder:
        lines = reader.lines(without_addresses(cell(row, self.cards)))
        side = _section("Sideboard", cell(row, self.side), reader)
        builder, *others = reader.read_lines(enumerate(chain(lines, side), start=1))
        if others:
            builder.refuse(f"The row on line {row.line} holds {len(others) + 1} lists. Give each a row of its own.")
        elif builder.empty or not builder.zones[Zone.MAIN]:
            builder.refuse(f"The row on line {row.line} has no decklist.")
        for name in re.split(r"\n| \+ |;", without_addresses(cell(row, self.commander))):
            if name.strip() and builder.finder.may_command(name):
                builder.add(Zone.COMMANDER, builder.finder.find(name), 1)
        builder.title = without_addresses(self._player(row)) or builder.title or f"Row {row.line}"
        builder.result = without_addresses(result(row, self.header, self.result)) or builder.result
        archetype = without_addresses(cell(row, self.archetype))
        if not (LINK.search(archetype) or _is_list(archetype)):
            builder.archetype = archetype
        return builder


def _section(heading: str, text: str, reader: TextReader) -> Iterable[str]:
    """Return the lines of a cell under a heading, or none if the cell only says "none" or the like."""
    if heading_words(text) in ("", "none", "n a", "na", "no", "no sideboard"):
        return []
    return chain(["", heading], reader.lines(without_addresses(text)))


def _list_column(header: Row, rows: list[Row]) -> int | None:
    """Return the column that is headed as a list and holds the most lists, or links to them."""
    if any(COUNTED_CARD.match(each) for each in header.cells) or not rows:
        return None
    found = {}
    for column, heading in enumerate(header.cells):
        if LIST_HEADING.search(words := heading_words(heading)) and not re.fullmatch(SIDE_HEADING, words):
            cells = [cell(row, column) for row in rows]
            lists, links = sum(map(_is_list, cells)), sum(bool(LINK.match(each)) for each in cells)
            if len(header.cells) == 1:  # Then the rows could as well be the lines of a single list.
                convincing = any(map(_is_list_on_several_lines, cells))
            else:
                wide_rows = sum(len(row.cells) > 1 for row in rows)
                convincing = (lists + links) * 3 >= len(rows) and wide_rows * 2 >= len(rows)
            if convincing:
                found[column] = lists, links
    return max(found, key=found.__getitem__, default=None)


def _is_list(text: str) -> bool:
    """Tell whether a cell holds several counted cards, or many lines."""
    return len(COUNTED_CARD.findall(text[:500])) > 1 or text.count("\n") >= LINES_OF_A_LIST


def _is_list_on_several_lines(text: str) -> bool:
    return "\n" in text and _is_list(text)
