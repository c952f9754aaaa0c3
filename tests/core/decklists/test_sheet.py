"""A deck sheet lists every card once, prices what is to be bought, and keeps every name whole inside its column."""

import io
import subprocess
import sys
from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from core import Source
from core.cards.card import Card, Face
from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.decklists.read import read_list
from core.decklists.sheet import layout, palette
from core.decklists.sheet.contents import deck_sheet, sheet_text, size_and_price
from core.decklists.sheet.picture import draw_sheet

HALVES = (Face("Fire", "{1}{R}", "Instant"), Face("Ice", "{1}{U}", "Instant"))
POOL = Pool.of(
    [
        Card("Marwyn", "Legendary Creature — Elf", "{2}{G}", 3, "G", usd=2.0),
        Card("Lurrus", "Legendary Creature — Cat", "{1}{W/B}{W/B}", 3, "WB", usd=1.0),
        Card("Llanowar Elves", "Creature — Elf", "{G}", 1, usd=0.25, eur=0.1),
        Card("Bears", "Creature — Bear", "{1}{G}", 2, usd=0.1),
        Card("Progenitus", "Legendary Creature", "{W}{W}{U}{U}{B}{B}{R}{R}{G}{G}", 10, usd=1200.0),
        Card("Dismember", "Instant", "{1}{B/P}{B/P}", 3),
        Card("Fire // Ice", "Instant // Instant", "{1}{R}", 4, layout="split", faces=HALVES, usd=0.5),
        Card("Forest", "Basic Land — Forest"),
    ],
    tags={"role:ramp": ["Llanowar Elves"], "role:removal": ["Dismember"]},
)
COMMANDER = Decklist(commanders=["Marwyn"], main={"Forest": 96, "Bears": 1, "Llanowar Elves": 1, "Dismember": 1})
MODERN = Decklist(
    main={"Forest": 20, "Bears": 4, "Llanowar Elves": 4, "Fire // Ice": 2, "Progenitus": 1, "Lim-Dûl's $x^2$": 3},
    side={"Lurrus": 1, "Fire // Ice": 2, "Dismember": 2},
    companion="Lurrus",
    unknown=["Lim-Dûl's $x^2$"],
)


def headings(sheet):
    return [(section.title, section.size) for section in (*sheet.leaders, *sheet.sections)]


def colours_in(sheet):
    picture = Image.open(io.BytesIO(draw_sheet(sheet).png)).convert("RGB")
    return {colour for _, colour in picture.getcolors()}


def test_a_commander_deck_is_grouped_by_role():
    sheet = deck_sheet(COMMANDER, POOL)
    assert headings(sheet) == [("Commander", 1), ("Ramp", 1), ("Removal", 1), ("Other creatures", 1), ("Lands", 96)]
    assert (sheet.title, sheet.colours, sheet.curve) == ("Marwyn", "G", [0, 1, 1, 2, 0, 0, 0, 0])
    assert size_and_price(sheet) == ["100 cards", "$2.35, and 1 unpriced"]
    assert "Commander: Marwyn. Ramp 1, Removal 1" in draw_sheet(sheet).alt


def test_a_deck_with_few_roles_or_no_commander_is_grouped_by_type():
    plain = deck_sheet(Decklist(commanders=["Marwyn"], main={"Bears": 1, "Forest": 98}), POOL)
    assert headings(plain) == [("Commander", 1), ("Creatures", 1), ("Lands", 98)]
    assert dict(headings(deck_sheet(MODERN, POOL))) == {
        "Companion": 1,
        "Creatures": 9,
        "Instants": 2,
        "Lands": 20,
        "Not recognised": 3,
        "Sideboard": 5,
    }


def test_each_copy_to_buy_is_priced_once_over_both_boards():
    sheet = deck_sheet(MODERN, POOL, to_buy={"Fire // Ice": 3, "Lurrus": 1, "Not in the deck": 1})
    assert sheet.price == 2.5 == sum(card.price or 0 for section in sheet.sections for card in section.cards)
    text = sheet_text(sheet)
    assert "Instants (2)\n2 Fire // Ice # buy for $1.00\n" in text
    assert text.endswith("2 Fire // Ice # buy 1 for $0.50")
    assert size_and_price(deck_sheet(COMMANDER, POOL, to_buy={})) == ["100 cards", "nothing to buy"]


def test_cards_are_marked_to_buy_only_when_others_are_owned():
    shading = ImageColor.getrgb(palette.TO_BUY_PAPER)
    all_but_basics = dict.fromkeys(["Marwyn", "Bears", "Llanowar Elves", "Dismember"], 1)
    assert not deck_sheet(COMMANDER, POOL, to_buy=all_but_basics).partly_owned
    assert shading not in colours_in(deck_sheet(COMMANDER, POOL, to_buy=all_but_basics))
    assert shading in colours_in(deck_sheet(COMMANDER, POOL, to_buy={"Bears": 1}))


def test_costs_are_drawn_in_their_colours():
    assert {ImageColor.getrgb(colour) for colour in palette.MANA_COLOURS.values()} <= colours_in(
        deck_sheet(MODERN, POOL)
    )


def test_the_text_reads_back_as_the_same_deck():
    text = sheet_text(deck_sheet(COMMANDER, POOL, to_buy={"Bears": 1}))
    again = read_list(Source("", text.encode()), POOL, [])
    assert (again.main, again.commanders) == (COMMANDER.main, COMMANDER.commanders)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.dictionaries(st.text("Wil é,-$", min_size=1, max_size=80).filter(str.strip), st.integers(1, 9999), max_size=8),
    st.integers(0, 250),
)
@example({"W" * 70: 9999, "Our Market Research Shows That Players Like Really Long Card Names": 1}, 0)
def test_every_name_is_whole_and_inside_its_column(odd_names, others):
    main = {**MODERN.main, **odd_names, **{f"Card {number}": 1 for number in range(others)}}
    sheet = deck_sheet(Decklist(main=main), POOL)
    widths, drawn = layout.row_widths(sheet, layout.COLUMN_WIDTH), Counter()
    for column in filter(None, layout.columns(sheet)):
        assert isinstance(column[0], layout.Heading)
        assert isinstance(column[-1], layout.CardRow)
        for row in (row for row in column if isinstance(row, layout.CardRow)):
            drawn[row.card.name] += row.card.copies
            assert "".join(row.name_lines).replace(" ", "") == row.card.name.replace(" ", "")
            beside_the_name = widths.copies + row.pip_size * len(row.symbols) + widths.price
            assert max(map(row.font.width, row.name_lines)) + beside_the_name <= layout.COLUMN_WIDTH
    assert drawn == main


def test_a_row_says_how_many_to_buy_when_some_copies_are_owned():
    sheet = deck_sheet(Decklist(main={"Bears": 4}), POOL, to_buy={"Bears": 3})
    (_, row), _ = layout.columns(sheet)
    assert (row.name_lines, layout.price_label(row.card, sheet)) == (["Bears (buy 3)"], "0.30")


def test_a_script_that_the_font_lacks_is_not_drawn_as_boxes():
    sheet = deck_sheet(Decklist(name="デッキ", main={"稲妻": 4}), POOL)
    (_, row), _ = layout.columns(sheet)
    assert row.name_lines == ["(a name in another script)"]
    assert "4 稲妻" in sheet_text(sheet)
    assert draw_sheet(sheet).alt.startswith("Deck sheet for デッキ: 4 cards.")


def test_the_picture_loads_neither_matplotlib_nor_the_card_search():
    code = "import sys, core.decklists.sheet.picture; sys.exit(bool({'matplotlib', 'lark'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
