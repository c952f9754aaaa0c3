"""Lists as sites export them and people type them."""

import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError, Source
from core.cards.starter import starter_pool
from core.decklists.decklist import Decklist
from core.decklists.export import event_text
from core.decklists.read import read_lists

MAIN, SIDE = {"Lightning Bolt": 4, "Krenko, Mob Boss": 2, "Mountain": 54}, {"Abrade": 2}
ARENA = "Deck\n4 Lightning Bolt (M10) 146\n2 Krenko, Mob Boss (M13) 138\n54 Mountain (M21) 269\n\nSideboard\n2 Abrade"
JSON = json.dumps({"id": "Priya", "main": MAIN, "side": SIDE}, indent=1)
DEK = (
    '<?xml version="1.0"?>\n<Deck>'
    + "".join(f'<Cards Quantity="{n}" Sideboard="{name in SIDE}" Name="{name}"/>' for name, n in (MAIN | SIDE).items())
    + "</Deck>"
)


def reading(*contents):
    sources = [Source("", each if isinstance(each, bytes) else each.encode()) for each in contents]
    return read_lists(sources, starter_pool(), [])


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.txt", text)
    return data.getvalue()


@pytest.mark.parametrize(
    "contents",
    [
        ARENA,
        ARENA.replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(ARENA.encode()),
        "4 Lightning Bolt\n2 Krenko, Mob Boss\n54 Mountain\n\n2 Abrade",
        "4x LIGHTNING BOLT; 2x krenko mob boss; 50 Mountain; 4 Mountain; SB: 2 Abrade",
        "// Creatures\n2 Krenko, Mob Boss\n\n# Spells\n4 Lightning Bolt\nLands (54)\n54 Mountain\nSideboard:\n2 Abrade",
        "4x Lightning Bolt (m10) 146 [Burn]\n2x Krenko, Mob Boss [Tokens]\n54x Mountain [Land]\n2x Abrade [Sideboard]",
        "4 [M10:146] Lightning Bolt\n2 [M13:138] Krenko, Mob Boss\n54 [M21:269] Mountain\nSB: 2 [HOU:83] Abrade",
        ARENA + "\n\nMaybeboard\n1 Sol Ring",
        DEK,
        f"```xml\n{DEK}\n```",
        JSON,
        f"```json\n{JSON}\n```\n",
        f"// Exported on Friday\n{JSON}",
    ],
)
def test_every_form_gives_the_same_list(contents):
    (deck,) = reading(contents).lists
    assert (deck.main, deck.side, deck.unknown) == (MAIN, SIDE, [])


def test_a_commander_is_set_apart():
    for text in ("Commander\n1 Krenko, Mob Boss\n\nDeck\n99 Mountain", "99 Mountain\n\n1 Krenko, Mob Boss"):
        (deck,) = reading(text).lists
        assert (deck.commanders, deck.main, deck.side) == (["Krenko, Mob Boss"], {"Mountain": 99}, {})


def test_an_unknown_name_stays_as_typed():
    (deck,) = reading("4 Lightning Blot\n20 Mountain").lists
    assert deck.unknown == ["Lightning Blot"] and deck.main["Lightning Blot"] == 4


def test_a_collection_is_one_list_whatever_the_separator():
    rows = [["Binder"], [], ["Name", "Set", "Quantity"], ["Sol Ring", "C21", 2], ["Sol Ring", "CMR", 1], ["Opt", "", 4]]
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(data)
    tables = ["\n".join(separator.join(map(str, row)) for row in rows) for separator in ",;\t"]
    assert [deck.main for deck in reading(data.getvalue(), *tables).lists] == [{"Sol Ring": 3, "Opt": 4}] * 4


def test_a_sign_up_form_keeps_each_players_last_row_and_no_email():
    found = reading(
        'Timestamp,Email Address,Player,Decklist\n1,a@example.com,Ann,"4 Opt\n56 Island"\n'
        '2,b@example.com,Ben,https://example.com/deck\n3,a@example.com,Ann,"4 Ponder\n56 Island"\n'
    )
    assert [(deck.name, deck.main) for deck in found.lists] == [("Ann", {"Ponder": 4, "Island": 56})]
    assert "Ben" in found.skipped[0] and "@" not in repr((found.lists, found.skipped))


def test_a_paste_and_a_zip_hold_many_lists():
    pasted = reading("Ann (5-0)\n4 Opt\n56 Island\n\nBen (3-2)\n4 Abrade\n56 Mountain").lists
    assert [(deck.name[:3], deck.result, deck.size) for deck in pasted] == [("Ann", "5-0", 60), ("Ben", "3-2", 60)]
    found = reading(zipped(Ben="60 Island", Ann="60 Forest", Cy="https://example.com/deck"))
    assert [deck.name for deck in found.lists] == ["Ann", "Ben"] and "Cy" in found.skipped[0]


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("Deck\n\nSideboard", "No cards"),
        ("https://example.com/decks/1", "link"),
        (DEK[:-9], "XML"),
        ("10000 Mountain", "9,999"),
        (JSON[:-9], "JSON"),
        ('{"main": [{"name": "Opt", "count": null}]}', "null"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "Pictures"),
    ],
)
def test_a_refusal_names_its_cause(contents, words):
    with pytest.raises(InputError, match=words):
        reading(contents)


NAMES = st.sampled_from([card.name for card in starter_pool().cards])
ZONE = st.dictionaries(NAMES, st.integers(1, 60), max_size=6)
TITLES = st.sampled_from(["Ann", "Deck", "4 Lightning Bolt", "=SUM(A1)", "@everyone", "// x", "Sideboard", "Zoë; 2"])
LISTS = st.builds(
    Decklist,
    name=TITLES,
    main=ZONE.filter(lambda cards: cards and "Edgar Markov" not in cards),
    side=ZONE.filter(lambda cards: "Edgar Markov" not in cards),
    commanders=st.sampled_from([[], ["Edgar Markov"]]),
    unknown=st.just([]),
    result=st.sampled_from(["", "5-0", "1st Place"]),
    companion=st.just(""),
    collection=st.just(False),
)


@given(st.lists(LISTS, min_size=1, max_size=3))
def test_writing_lists_and_reading_them_back_changes_nothing(lists):
    assert reading(event_text(lists)).lists == lists


PIECES = st.sampled_from([*ARENA.split(), "\n", "\n\n", " ", ";", ",", "\t", '"', "{", "[", "<", "//", "SB:", "Name"])


@given(st.binary() | st.text() | st.lists(PIECES).map("".join))
def test_anything_gives_lists_or_a_refusal(contents):
    try:
        lists = reading(contents).lists
    except InputError as error:
        assert str(error)
    else:
        assert all(deck.size + deck.side_size > 0 for deck in lists)


def test_each_real_export_is_read_whole(shared, full_pool):
    paths = [path for path in (shared / "decklists").iterdir() if path.is_file() and path.suffix != ".md"]
    assert paths
    for path in paths:
        found = read_lists([Source(path.name, path.read_bytes())], full_pool, [])
        assert len(found.lists) == 1 and not found.skipped, path.name


@pytest.mark.parametrize("heading", ["Archetype", "Deck name", "Deck"])
def test_a_sign_up_form_gives_each_lists_archetype(heading):
    cards = '"4 Opt\n56 Island"'
    form = f"Player,{heading},Decklist\nAnn,Mono-blue,{cards}\nBen,https://example.com/deck,{cards}\n"
    lists = read_lists([Source("", form.encode())], starter_pool(), []).lists
    assert [(each.name, each.archetype) for each in lists] == [("Ann", "Mono-blue"), ("Ben", "")]


def test_a_form_copied_from_a_chat_on_a_mac_reads_as_a_clean_one():
    form = '```csv\nPlayer,Decklist\nZoe\u0308,"4 Opt\n56 Island"\nBen,"4 Opt\n56 Island"\n```\n'
    found = read_lists([Source("", form.encode())], starter_pool(), [])
    assert ([each.name for each in found.lists], found.skipped) == (["Zo\u00eb", "Ben"], [])


def test_an_empty_count_in_a_table_is_one_copy_with_a_note():
    notes = []
    found = read_lists([Source("", b"Count,Name\n4,Opt\n,Ponder\n")], starter_pool(), notes)
    assert found.lists[0].main == {"Opt": 4, "Ponder": 1}
    assert notes == ["Read as one copy, since its count is empty: Ponder on line 3."]
