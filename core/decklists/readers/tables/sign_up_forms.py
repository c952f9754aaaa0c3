"""Tables with a whole list in each row, as a sign-up form exports them."""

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
PLAYER = (
    r"player( s)?( full)?( name)?|(your |full )?name|pilot",
    r"(?!.*\b(deck|e ?mail|team|event|commander|card|last)\b).*\b(player|name)\b.*",
    r"(?!.*\be ?mail\b).*\b(discord|username|user|handle|nickname|ign|participant)\b.*",
)
LINES_OF_A_LIST = 5


def without_addresses(text: str) -> str:
    """Email addresses never reach the output."""
    return ADDRESS.sub("", text).strip() if "@" in text else text


@dataclass
class SignUpForm:
    header: Row  # Line 0, with no cells, where there is none.
    cards: int
    side: int | None
    commander: int | None
    player: int | None
    surname: int | None
    address: int | None
    result: int | None

    @classmethod
    def among(cls, rows: list[Row]) -> "SignUpForm | None":
        """The form that a table's first rows show, if they do."""
        for at, header in enumerate(rows):
            if any(map(_holds_lines, header.cells)):
                break
            if (cards := _list_column(header, rows[at + 1 :])) is not None:
                return cls._headed(header, cards)
        columns = Counter(at for row in rows for at, each in enumerate(row.cells) if _holds_lines(each))
        if not columns or columns.total() * 3 < len(rows):
            return None
        cards = max(columns, key=lambda at: sum(len(cell(row, at)) for row in rows))
        first = next(at for at, row in enumerate(rows) if _is_list(cell(row, cards)))
        if first and (form := cls._headed(rows[first - 1], cards)).player is not None:
            return form
        return cls(Row(0, []), cards, None, None, 0 if cards else 1, None, None, None)

    @classmethod
    def _headed(cls, header: Row, cards: int) -> "SignUpForm":
        side = find_column(header, SIDE_HEADING, besides=(cards,))
        player = find_column(header, *PLAYER, besides=(cards, side))
        return cls(
            header,
            cards,
            side,
            commander=find_column(header, r"(your )?commanders?( s)?( name)?", besides=(cards,)),
            player=player,
            surname=find_column(header, "last name|surname|family name", besides=(player,)),
            address=find_column(header, r".*\be ?mail\b.*"),
            result=result_column(header, cards, player),
        )

    def read(self, rows: Iterable[Row], reader: TextReader) -> Iterator[DecklistBuilder]:
        latest: dict[str, tuple[Row, int]] = {}
        for row in rows:
            if row.cells != self.header.cells:
                key = " ".join((self._player(row) or cell(row, self.address) or f"\n{row.line}").casefold().split())
                latest[key] = row, latest.pop(key, (row, 0))[1] + 1
            if len(latest) > limits.DEDUP_LISTS:
                raise too_many_lists()
        for row, entries in latest.values():
            builder = self._build_list(row, reader)
            if entries > 1:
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
        return builder


def _section(heading: str, text: str, reader: TextReader) -> Iterable[str]:
    if heading_words(text) in ("", "none", "n a", "na", "no", "no sideboard"):
        return []
    return chain(["", heading], reader.lines(without_addresses(text)))


def _list_column(header: Row, rows: list[Row]) -> int | None:
    """The column that is headed as a list and holds the most of them, or of links to them."""
    if any(COUNTED_CARD.match(each) for each in header.cells) or not rows:
        return None
    found = {}
    for column, heading in enumerate(header.cells):
        if LIST_HEADING.search(words := heading_words(heading)) and not re.fullmatch(SIDE_HEADING, words):
            cells = [cell(row, column) for row in rows]
            lists, links = sum(map(_is_list, cells)), sum(bool(LINK.match(each)) for each in cells)
            # With one column, the rows could as well be the lines of a single list.
            enough = any(map(_holds_lines, cells)) if len(header.cells) == 1 else (lists + links) * 3 >= len(rows)
            as_wide = len(header.cells) == 1 or sum(len(row.cells) > 1 for row in rows) * 2 >= len(rows)
            if enough and as_wide:
                found[column] = lists, links
    return max(found, key=found.__getitem__, default=None)


def _is_list(text: str) -> bool:
    return len(COUNTED_CARD.findall(text[:500])) > 1 or text.count("\n") >= LINES_OF_A_LIST


def _holds_lines(text: str) -> bool:
    return "\n" in text and _is_list(text)
