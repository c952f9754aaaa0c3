"""Read tables with no header, whose columns are told from what they hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median_low, multimode

from core.decklists.readers.builder import parse_count
from core.decklists.readers.card_finder import CardFinder
from core.decklists.readers.tables.columns import cell, rejoin_name
from core.decklists.zones import zone_named
from core.files.tables import Row

# The usual count in a column of counts is no more than this. Ids and collector numbers run higher.
USUAL_COPIES, USUAL_COPIES_BESIDE_NAMES = 4, 99
CONVINCING_ROWS = 4


@dataclass
class HeaderlessTable:
    """This holds which columns seem to have the names, the counts and the boards."""

    width: int
    name: int
    count: int | None
    board: int | None

    @classmethod
    def from_sample(cls, sample: list[Row], finder: CardFinder) -> "HeaderlessTable | None":
        """Return the table that the first rows show, if most have a known card, or if some do and there are counts."""
        rows = [row for row in sample if sum(map(bool, row.cells)) > 1]
        if len(rows) * 2 <= len(sample):
            return None
        width = min(multimode(len(row.cells) for row in rows))
        columns = [[cell(row, at) for row in rows] for at in range(width)]
        known = [[card.name for each in column if (card := finder.pool.find(each))] for column in columns]
        word_columns = [at for at, column in enumerate(columns) if _mostly(each[:1].isalpha() for each in column)]
        if not word_columns:
            return None
        different_cards = [len(set(cards)) for cards in known]
        name = max(word_columns, key=lambda at: different_cards[at])
        if (
            different_cards[name] and different_cards.count(different_cards[name]) > 1
        ):  # Several cards a line, of which none may be lost.
            return None
        count = _count_column(columns, name, finder)
        could_be_cards = bool(known[name]) or finder.pool.starter
        if not could_be_cards or (count is None and len(known[name]) * 2 <= len(rows)):
            return None
        board = next((at for at in word_columns if _mostly(zone_named(each) is not None for each in columns[at])), None)
        return cls(width, name, count, board)

    def as_text(self, rows: Iterable[Row], finder: CardFinder) -> Iterator[Row]:
        """Rewrite each card's row as one line of a decklist. Titles and headings stay as they are."""
        for written in rows:
            row = rejoin_name(written, self.name, self.width, finder)
            if not cell(row, self.name) or sum(map(bool, row.cells)) == 1:
                yield row
                continue
            count = cell(row, self.count)
            if (copies := parse_count(count or "1")) is not None:
                count = str(copies)
            line = f"{count} {cell(row, self.name)}"
            zone = zone_named(cell(row, self.board))
            yield Row(row.line, [f"{zone.value}: {line}" if zone else line])


def _count_column(columns: list[list[str]], name: int, finder: CardFinder) -> int | None:
    """Return the column of small numbers, at best beside the names. Row numbers and mana values are no counts."""
    mana_values = [card.mana_value if (card := finder.pool.find(each)) else None for each in columns[name]]
    ranked = []
    for at, column in enumerate(columns):
        numbers = [number for each in column if (number := parse_count(each)) is not None]
        if len(numbers) * 2 <= len(column):
            continue
        row_numbers = list(range(numbers[0], numbers[0] + len(numbers)))
        if len(numbers) >= CONVINCING_ROWS and len(set(numbers)) > 1 and numbers in (row_numbers, mana_values):
            continue
        beside, usual = abs(at - name) == 1, median_low(numbers)
        if 1 <= usual <= (USUAL_COPIES_BESIDE_NAMES if beside else USUAL_COPIES):
            ranked.append((not beside, usual, at))
    if not ranked:
        return None
    *_, best = min(ranked)
    return best


def _mostly(answers: Iterable[bool]) -> bool:
    """Tell whether more than half of the answers are yes."""
    given = list(answers)
    return sum(given) * 2 > len(given)
