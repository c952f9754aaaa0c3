"""Measure the rows of a deck sheet, and share them among columns of about equal height."""

from collections.abc import Sequence
from typing import NamedTuple

from core.decklists.sheet.contents import DeckSheet, SheetCard, price_figure
from core.decklists.sheet.lettering import Font, drawable, mana_symbols

# Sizes are in pixels. Two columns make a picture 1,080 wide, as a phone's screen is.
MARGIN, GUTTER, COLUMN_WIDTH = 20, 24, 508
ROW_HEIGHT, EXTRA_LINE_HEIGHT, HEADING_HEIGHT = 36, 29, 52
GAP = 8
NAME_FONTS = (Font(28), Font(26), Font(24))  # A long name takes a smaller font before it takes a second line.
LEADER_FONTS = (Font(30, bold=True), Font(26, bold=True))
COUNT_FONT, PRICE_FONT = Font(26, bold=True), Font(23)
PIP_SIZE, WIDEST_COST = 26, 160
MOST_ROWS_IN_TWO_COLUMNS = 130
SPLIT_SECTION_COST = 3 * ROW_HEIGHT  # Columns may differ by this much, to keep a section in one piece.


class Heading(NamedTuple):
    title: str
    size: int | None  # None where a section carries on from the column before.

    @property
    def height(self) -> int:
        return HEADING_HEIGHT


class CardRow(NamedTuple):
    card: SheetCard
    name_lines: list[str]
    font: Font
    symbols: list[str]
    pip_size: int

    @property
    def height(self) -> int:
        return ROW_HEIGHT + EXTRA_LINE_HEIGHT * (len(self.name_lines) - 1)


class RowWidths(NamedTuple):
    """These are the widths of a whole row, and of the counts on its left and the prices on its right."""

    whole: int
    copies: float
    price: float


SheetRow = Heading | CardRow


def price_label(card: SheetCard, sheet: DeckSheet) -> str:
    """Return what stands in a card's price column: its price or wildcard, a tick if it is owned, or else a dash."""
    if not card.to_buy:
        return "✓" if sheet.partly_owned else ""
    if card.wildcard:
        return card.wildcard[0].upper()
    if card.price is None:
        return "–" if sheet.price or sheet.partly_owned else ""
    return price_figure(card.price)


def row_widths(sheet: DeckSheet, whole: int) -> RowWidths:
    cards = [card for section in (*sheet.leaders, *sheet.sections) for card in section.cards]
    count = max((COUNT_FONT.width(str(card.copies)) for card in cards), default=0)
    price = max((PRICE_FONT.width(price_label(card, sheet)) for card in cards), default=0)
    return RowWidths(whole, count + 2 * GAP, price + 2 * GAP)


def card_row(card: SheetCard, sheet: DeckSheet, widths: RowWidths, fonts: Sequence[Font] = NAME_FONTS) -> CardRow:
    """Fit a card's whole name into the room that its count, cost and price leave."""
    name = drawable(card.name) or "(a name in another script)"
    if sheet.partly_owned and 0 < card.to_buy < card.copies:
        name += f" (buy {card.to_buy})"
    symbols = mana_symbols(card.cost)
    pip_size = min(PIP_SIZE, WIDEST_COST // max(1, len(symbols)))
    room = widths.whole - widths.copies - widths.price - pip_size * len(symbols) - GAP
    font = next((font for font in fonts if font.width(name) <= room), fonts[1])
    return CardRow(card, font.wrap(name, room), font, symbols, pip_size)


def columns(sheet: DeckSheet) -> list[list[SheetRow]]:
    """Return the rows of each column: two columns, or three for a very long list."""
    widths = row_widths(sheet, COLUMN_WIDTH)
    rows: list[SheetRow] = []
    for section in sheet.sections:
        rows.append(Heading(section.title, section.size))
        rows += [card_row(card, sheet, widths) for card in section.cards]
    filled = []
    for columns_left in range(2 if len(rows) <= MOST_ROWS_IN_TWO_COLUMNS else 3, 1, -1):
        end = _column_end(rows, columns_left)
        column, rows = rows[:end], rows[end:]
        filled.append(column)
        if rows and isinstance(rows[0], CardRow):
            last_heading = next(row for row in reversed(column) if isinstance(row, Heading))
            rows.insert(0, Heading(last_heading.title, None))
    return [*filled, rows]


def height_of(rows: Sequence[SheetRow]) -> int:
    return sum(row.height for row in rows)


def _column_end(rows: list[SheetRow], columns_left: int) -> int:
    """Return how many rows go in the next column, so that the sheet is short and no heading is left without cards."""
    total, above = height_of(rows), 0
    best_end, best_height = len(rows), float(total)
    for end in range(1, len(rows)):
        above += rows[end - 1].height
        if isinstance(rows[end - 1], Heading):
            continue
        splits_section = isinstance(rows[end], CardRow)
        below = total - above + (HEADING_HEIGHT if splits_section else 0)
        height = max(above, below / (columns_left - 1)) + (SPLIT_SECTION_COST if splits_section else 0)
        if height < best_height:
            best_end, best_height = end, height
    return best_end
