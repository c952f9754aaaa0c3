"""Draw a deck sheet: a banner with the title and the curve, the commanders, and the list in columns."""

from PIL import Image, ImageDraw

from core.cards.card import BASIC_LANDS
from core.decklists.sheet import layout, palette
from core.decklists.sheet.contents import TOP_OF_CURVE, DeckSheet, size_and_price
from core.decklists.sheet.layout import COLUMN_WIDTH, GAP, GUTTER, MARGIN, CardRow, Heading, RowWidths, SheetRow
from core.decklists.sheet.lettering import Font, drawable, mana_pip, write
from core.reporting.pictures import only_if_wanted
from core.reporting.report import Chart
from core.reporting.wording import clipped, listed

TITLE_FONTS = (Font(48, bold=True), Font(38, bold=True))
FACTS_FONT, HEADING_FONT, SMALL_FONT = Font(28), Font(27, bold=True), Font(22)
LINE_SPACING = 1.3
BANNER_PADDING, COLOUR_BAND_HEIGHT, FOOTER_HEIGHT = 24, 12, 56
CURVE_STEP, CURVE_HEIGHT, TALLEST_BAR = 42, 176, 84
CURVE_WIDTH = CURVE_STEP * (TOP_OF_CURVE + 1)
CURRENCY_NAMES = {"usd": "US dollars", "eur": "euros", "tix": "tix"}
LONGEST_ALT_TEXT = 1_000  # Discord takes 1,024 characters.

BannerLine = tuple[str, Font, str]  # The words, their font and their colour.


@only_if_wanted
def draw_sheet(sheet: DeckSheet) -> Chart:
    """Return the sheet as a picture in which every name is whole, with a description for screen readers."""
    columns = layout.columns(sheet)
    inner_width = len(columns) * (COLUMN_WIDTH + GUTTER) - GUTTER
    banner_lines = _banner_lines(sheet, inner_width - CURVE_WIDTH - 2 * GUTTER)
    words_height = sum(font.size * LINE_SPACING for _, font, _ in banner_lines)
    banner_height = round(max(words_height, CURVE_HEIGHT)) + 2 * BANNER_PADDING
    leader_widths, column_widths = layout.row_widths(sheet, inner_width), layout.row_widths(sheet, COLUMN_WIDTH)
    leaders = _leader_rows(sheet, leader_widths)
    leaders_top = banner_height + COLOUR_BAND_HEIGHT
    columns_top = leaders_top + layout.height_of(leaders)
    footer_top = columns_top + max(map(layout.height_of, columns)) + GAP

    image = Image.new("RGB", (inner_width + 2 * MARGIN, footer_top + FOOTER_HEIGHT), palette.PAPER)
    _draw_banner(image, sheet, banner_lines, banner_height, words_top=(banner_height - words_height) / 2)
    _draw_rows(image, sheet, leaders, MARGIN, leaders_top, leader_widths)
    for number, rows in enumerate(columns):
        _draw_rows(image, sheet, rows, MARGIN + number * (COLUMN_WIDTH + GUTTER), columns_top, column_widths)
    write(image, MARGIN + GAP, footer_top + FOOTER_HEIGHT / 2, _legend(sheet), SMALL_FONT, palette.MUTED)
    return Chart("deck.png", palette.to_png(image), _alt_text(sheet))


def _banner_lines(sheet: DeckSheet, width: int) -> list[BannerLine]:
    title = drawable(sheet.title) or "Decklist"
    title_font = next((font for font in TITLE_FONTS if font.width(title) <= width), TITLE_FONTS[-1])
    lines = [(line, title_font, palette.BANNER_INK) for line in title_font.wrap(title, width)]
    for words in (drawable(sheet.subtitle), " · ".join(size_and_price(sheet))):
        lines += [(line, FACTS_FONT, palette.BANNER_MUTED) for line in FACTS_FONT.wrap(words, width)]
    return lines


def _leader_rows(sheet: DeckSheet, widths: RowWidths) -> list[SheetRow]:
    rows: list[SheetRow] = []
    for section in sheet.leaders:
        rows.append(Heading(section.title, section.size))
        rows += [layout.card_row(card, sheet, widths, layout.LEADER_FONTS) for card in section.cards]
    return rows


def _draw_banner(image: Image.Image, sheet: DeckSheet, lines: list[BannerLine], height: int, words_top: float) -> None:
    image.paste(palette.BANNER, (0, 0, image.width, height))
    colours = sheet.colours or "C"
    for number, colour in enumerate(colours):
        left = image.width * number // len(colours)
        image.paste(palette.MANA_COLOURS[colour], (left, height, image.width, height + COLOUR_BAND_HEIGHT))
    for words, font, ink in lines:
        write(image, MARGIN + GAP, words_top + font.size * LINE_SPACING / 2, words, font, ink)
        words_top += font.size * LINE_SPACING
    if any(sheet.curve):
        _draw_curve(image, sheet, image.width - MARGIN - CURVE_WIDTH, bottom=(height + CURVE_HEIGHT) // 2)


def _draw_curve(image: Image.Image, sheet: DeckSheet, left: int, bottom: int) -> None:
    line = round(SMALL_FONT.size * LINE_SPACING)
    caption = f"Mana value (average {sheet.average_mana_value:.1f})"
    write(image, left + CURVE_WIDTH / 2, bottom - line / 2, caption, SMALL_FONT, palette.BANNER_MUTED, align=0.5)
    base = bottom - 2 * line
    image.paste(palette.MUTED, (left, base, left + CURVE_WIDTH, base + 2))
    for value, spells in enumerate(sheet.curve):
        middle = left + value * CURVE_STEP + CURVE_STEP // 2
        label = f"{value}+" if value == TOP_OF_CURVE else str(value)
        write(image, middle, base + line * 0.6, label, SMALL_FONT, palette.BANNER_MUTED, align=0.5)
        if spells:
            top = base - max(2, round(TALLEST_BAR * spells / max(sheet.curve)))
            image.paste(palette.CURVE_BAR, (middle - CURVE_STEP // 2 + 4, top, middle + CURVE_STEP // 2 - 4, base))
            write(image, middle, top - line / 2, str(spells), SMALL_FONT, palette.BANNER_INK, align=0.5)


def _draw_rows(
    image: Image.Image, sheet: DeckSheet, rows: list[SheetRow], left: int, top: int, widths: RowWidths
) -> None:
    striped = False
    for row in rows:
        if isinstance(row, Heading):
            _draw_heading(image, row, left, top + row.height, widths.whole)
            striped = False
        else:
            if sheet.partly_owned and row.card.to_buy:
                image.paste(palette.TO_BUY_PAPER, (left, top + 1, left + widths.whole, top + row.height - 1))
            elif striped and not sheet.partly_owned:
                image.paste(palette.STRIPE, (left, top, left + widths.whole, top + row.height))
            _draw_card(image, sheet, row, left, top + layout.ROW_HEIGHT // 2, widths)
            striped = not striped
        top += row.height


def _draw_heading(image: Image.Image, heading: Heading, left: int, bottom: int, width: int) -> None:
    middle = bottom - layout.ROW_HEIGHT // 2 - 2
    write(image, left + GAP, middle, heading.title, HEADING_FONT, palette.HEADING_INK)
    after = left + 2 * GAP + HEADING_FONT.width(heading.title)
    write(
        image,
        after,
        middle,
        "(continued)" if heading.size is None else f"({heading.size:,})",
        FACTS_FONT,
        palette.MUTED,
    )
    ImageDraw.Draw(image).rectangle((left, bottom - 3, left + width - 1, bottom - 2), palette.RULE)


def _draw_card(image: Image.Image, sheet: DeckSheet, row: CardRow, left: int, middle: int, widths: RowWidths) -> None:
    card, right = row.card, left + widths.whole
    count_ink = palette.INK if card.copies > 1 else palette.MUTED
    write(image, left + widths.copies - GAP, middle, str(card.copies), layout.COUNT_FONT, count_ink, align=1)
    name_ink = palette.INK if card.known else palette.UNKNOWN_INK
    for number, line in enumerate(row.name_lines):
        write(image, left + widths.copies, middle + number * layout.EXTRA_LINE_HEIGHT, line, row.font, name_ink)
    pips_left = round(right - widths.price) - row.pip_size * len(row.symbols)
    for number, symbol in enumerate(row.symbols):
        pip = mana_pip(symbol, row.pip_size - 1)
        image.paste(pip, (pips_left + number * row.pip_size, middle - pip.height // 2), pip)
    price_ink = palette.MUTED
    if sheet.partly_owned:
        price_ink = palette.TO_BUY_INK if card.to_buy else palette.OWNED_INK
    if card.to_buy or card.name not in BASIC_LANDS:
        write(image, right - GAP, middle, layout.price_label(card, sheet), layout.PRICE_FONT, price_ink, align=1)


def _legend(sheet: DeckSheet) -> str:
    phrases = []
    if sheet.partly_owned:
        phrases += [f"Shaded: to {'buy' if sheet.wildcards is None else 'craft'}", "✓ owned"]
    if sheet.wildcards is not None:
        phrases.append("Wildcards: Mythic, Rare, Uncommon, Common")
    if sheet.price:
        phrases.append(f"Prices in {CURRENCY_NAMES[sheet.currency]}, all copies, cheapest printings")
    return " · ".join(phrases)


def _alt_text(sheet: DeckSheet) -> str:
    sentences = [f"Deck sheet for {sheet.title}: {', '.join(size_and_price(sheet))}"]
    sentences += [f"{section.title}: {listed(card.name for card in section.cards)}" for section in sheet.leaders]
    if sheet.sections:
        sentences.append(", ".join(f"{section.title} {section.size}" for section in sheet.sections))
    if any(sheet.curve):
        counts = ", ".join(map(str, sheet.curve))
        sentences.append(f"Spells by mana value, from 0 to {TOP_OF_CURVE} or more: {counts}")
    return clipped(". ".join(sentences) + ".", LONGEST_ALT_TEXT)
