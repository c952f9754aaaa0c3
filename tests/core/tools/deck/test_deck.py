"""What /deck says about a list."""

import os
import shutil
import time
from pathlib import Path

import pytest

from core import DeckRequest, DedupRequest, GameFormat, Source
from core.cards.combos import Combo
from core.cards.pool import POOL_FILE
from core.cards.spellbook import save_combos
from core.context import Context
from core.dispatch import describe, solve
from core.reporting.report import Ask, Bullets, Chart, Link, Save, Table, Text
from core.requests.options import build_request, options_of, with_changes
from core.requests.registry import COMMANDS
from tests.stand_ins.cards import context_with, land, legal_in, spell

EVERYWHERE = legal_in("modern legacy vintage duel brawl standardbrawl")
LONG_NAMES = [f"Asmoranomardicadaistinaculdacar, the Very Longest Name {number}" for number in range(30)]
CARDS = [
    land("Mountain", "R"),
    spell("Boss", "{R}", "Legendary Creature — Goblin", legalities=EVERYWHERE),
    spell("Walker", "{R}", "Legendary Planeswalker — Al", legalities=EVERYWHERE),
    *(spell(name, "{R}", legalities=EVERYWHERE) for name in ("Bolt", "Twin", "Exarch", "Kiki", "Quake", "Warp")),
    *(spell(name, "{R}", legalities=EVERYWHERE, game_changer=True) for name in LONG_NAMES),
    spell("Blue Half", "{U}", legalities=EVERYWHERE),
    spell("Ring", "{4}", "Artifact", legalities=legal_in("legacy", modern="banned", vintage="restricted")),
    spell("Crypt", "{0}", "Artifact", commander_legality="banned", legalities=legal_in("")),
    spell("Newcomer", "{R}"),
]
TAGS = {"mass-land-denial": ["Quake"], "extra-turn": ["Warp"], "role:ramp": ["Ring"], "role:removal": ["Bolt"]}
LOOP = ("Infinite creature tokens with haste",)
COMBOS = [
    Combo(id="1-2", cards=("Twin", "Exarch"), produces=LOOP, tag="S", popularity=5),
    Combo(id="2-3", cards=("Kiki", "Exarch"), produces=LOOP, tag="R", popularity=9),
    Combo(id="2-4", cards=("Blue Half", "Exarch"), produces=LOOP, popularity=99),
    Combo(id="2-5", cards=("Crypt", "Exarch"), produces=LOOP, popularity=99),
    Combo(id="2--7", cards=("Exarch",), requires=("Haste Enabler",), produces=LOOP),
    *(Combo(id=f"9-{n}", cards=(LONG_NAMES[0], LONG_NAMES[n]), produces=LOOP) for n in range(1, 30)),
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    context_with(folder, CARDS, TAGS)
    save_combos(folder, COMBOS)
    return folder


def ask(data, *texts, **options):
    """Return the JSON of the first list, and the report."""
    request = build_request(DeckRequest, {"lists": [Source.of(text) for text in texts], **options})
    result = solve(request, Context(data))
    return result.to_dict()["decks"][0], describe(request, result)


def commander_list(*cards, size=100):
    return "\n".join(["Commander", "Boss", "", "Deck", *cards, f"{size - 1 - len(cards)} Mountain"])


def lines(blocks):
    texts = [f"{block.lead} {block.text}".strip() for block in blocks if isinstance(block, Text)]
    return texts + [item for block in blocks if isinstance(block, Bullets) for item in [block.title, *block.items]]


def save_of(report):
    return next(each for each in report.follow_ups if isinstance(each, Save))


def test_each_problem_comes_with_its_cards_and_its_remedy(data):
    deck, report = ask(data, commander_list("Crypt", "Blue Half", "Bolt", "Bolt", size=101))
    assert (deck["format"], deck["legal"]) == ("commander", False)
    assert deck["problems"] == {"size": [], "banned": ["Crypt"], "identity": ["Blue Half"], "copies": ["Bolt"]}
    assert report.headline == "Not legal in Commander: 4 problems."
    assert report.blocks[0].items == [
        "101 cards. Cut 1 to make 100.",
        "Crypt is banned. Replace it.",
        "Blue Half is outside the commander's colours. Replace it; the deck is red.",
        "Too many copies of Bolt (2). Keep 1.",
    ]
    assert save_of(report).problems[1] == "Crypt is banned" and not save_of(report).unchecked


@pytest.mark.parametrize(
    ("text", "legal_in", "headline"),
    [
        ("4 Bolt\n56 Mountain", ["modern", "legacy", "vintage"], "Legal in Modern, Legacy and Vintage."),
        ("2 Ring\n58 Mountain", ["legacy"], "Legal in Legacy."),
        ("7 Bolt\n33 Mountain", ["limited"], "Legal in Limited."),
        ("4 Bolt\n55 Mountain", [], "Not legal in any format: 1 problem."),
        ("1 Newcomer\n59 Mountain", [], "No problem found, but 1 card could not be checked."),
        (commander_list(size=60), ["standardbrawl"], "Legal in Standard Brawl, but not in Commander."),
    ],
)
def test_with_no_format_it_says_where_the_list_is_legal(data, text, legal_in, headline):
    deck, report = ask(data, text)
    assert (deck["legal_in"], report.headline) == (legal_in, headline)


@pytest.mark.parametrize(("card", "words"), [("Newcomer", "cannot tell"), ("Bolts", "did you mean Bolt?")])
def test_an_unknown_card_or_legality_is_never_legal(data, card, words):
    deck, report = ask(data, f"1 {card}\n59 Mountain", format="modern")
    assert (deck["legal"], deck["problems"], deck["unchecked"]) == (None, {}, [card])
    assert words in report.doubts[0] and save_of(report).unchecked


def test_a_commander_list_gets_its_bracket_combos_and_counts(data):
    deck, report = ask(data, commander_list("Twin", "Exarch", "Bolt", "Ring"))
    assert report.headline == "Legal in Commander, with an estimated bracket of 3." and not report.doubts
    assert [(combo["id"], list(combo["cards"])) for combo in deck["combos"]] == [("1-2", ["Twin", "Exarch"])]
    assert [near["missing"] for near in deck["near_combos"]] == ["Kiki"], "the others are blue, or banned"
    assert [combo["id"] for combo in deck["possible_combos"]] == ["2--7"]
    assert deck["roles"] == {"land": 95, "ramp": 1, "draw": 0, "removal": 1, "sweeper": 0}
    said = lines(report.blocks)
    assert "Why bracket 3: 1 two-card combo (Twin + Exarch)." in said and "1 combo on Commander Spellbook" in said
    assert (
        Link("Twin + Exarch: infinite creature tokens with haste", "https://commanderspellbook.com/combo/1-2") in said
    )
    assert isinstance(report.blocks[-1], Chart)


def test_the_colours_are_the_commanders_whatever_the_deck_plays(data):
    assert ask(data, "Commander\nBoss\n\nDeck\n30 Blue Half")[0]["colours"] == "R"


def test_without_combos_they_are_unknown_and_the_bracket_is_in_doubt(tmp_path):
    context_with(tmp_path, CARDS)
    deck, report = ask(tmp_path, commander_list("Twin", "Exarch", "Quake"))
    assert (deck["legal"], deck["bracket"], deck["combos"], deck["roles"]) == (True, 2, None, None)
    assert "no data here on combos or mass land denial" in report.doubts[0]
    assert "combo" not in repr(report.blocks[:-1])


def test_the_first_releases_pool_checks_commander_and_says_that_it_cannot_check_the_rest(tmp_path):
    shutil.copy(Path(__file__).parents[3] / "bot/fixtures/cards-format-1.msgpack", tmp_path / POOL_FILE)
    deck, report = ask(tmp_path, "1 Reed Idol\n59 Forest", format="modern")
    assert deck["legal"] is None and "no legalities but Commander's" in report.doubts[0]
    assert ask(tmp_path, "5 Reed Idol\n55 Forest", format="modern")[0]["problems"] == {"copies": ["Reed Idol"]}
    deck, _ = ask(tmp_path, "Commander\nMirela, Pond Queen\n\nDeck\n1 Reed Idol\n98 Forest")
    assert deck["problems"] == {"banned": ["Reed Idol"]}


def test_an_old_pool_is_said_to_be_old(tmp_path):
    context_with(tmp_path, CARDS)
    os.utime(tmp_path / POOL_FILE, (0, time.time() - 90.5 * 86_400))
    assert "90 days old" in ask(tmp_path, "4 Bolt\n56 Mountain")[1].doubts[0]


def test_a_pile_beside_a_commander_deck_is_left_out_and_said_to_be(data):
    deck, report = ask(data, commander_list("Bolt") + "\n\nSideboard\n1 Crypt\n1 Bolt\n1 Blue Half")
    assert deck["legal"] and "no sideboard" in report.doubts[0]


def test_a_card_that_does_not_fit_the_deck_is_not_taken_for_its_commander(data):
    deck, _ = ask(data, "1 Walker\n1 Blue Half\n58 Mountain", format="standardbrawl")
    assert deck["problems"] == {"commander": []}


@pytest.mark.parametrize(
    "text", ["59 Mountain\nSideboard\n1 Walker", "59 Mountain\n\n1 Walker", "1 Walker\n59 Mountain"]
)
def test_a_brawl_commander_may_be_the_sideboard_or_stand_first_or_last(data, text):
    deck, report = ask(data, text, format="standardbrawl")
    assert ("Sideboard" in text) != any("Walker was taken" in doubt for doubt in report.doubts)
    assert (deck["commanders"], deck["side"], deck["legal"], deck["bracket"]) == (["Walker"], {}, True, None)


@pytest.mark.parametrize("texts", [[commander_list(*LONG_NAMES)], [commander_list(*LONG_NAMES, size=99)] * 40])
def test_the_summary_fits_a_phone(data, texts):
    _, report = ask(data, *texts)
    said = [line.text + line.url if isinstance(line, Link) else line for line in lines(report.blocks)]
    assert len("\n".join([report.headline, *said])) <= 900


def test_every_combo_is_in_the_download_when_the_details_cannot_hold_them(data):
    deck, report = ask(data, commander_list(*LONG_NAMES))
    assert report.files[1].data.count(b"https://commanderspellbook.com/combo/9-") == len(deck["combos"]) == 29


def test_of_several_lists_those_with_problems_come_first(data):
    texts = ["4 Bolt\n56 Mountain", "1 Newcomer\n59 Mountain", "1 Ring\n59 Mountain"]
    _, report = ask(data, *texts, format="modern")
    assert report.headline == "Read 3 lists: 1 legal in Modern, 1 not legal and 1 not fully checked."
    assert report.blocks[0].items == ["List 3: Ring is banned."]
    assert "Ring is banned. Replace it." in report.files[1].data.decode()


def test_lists_for_which_there_is_no_time_are_not_called_legal(data):
    request = DeckRequest(lists=(Source.of("60 Mountain"),) * 3, format=GameFormat.modern)
    result = solve(request, Context(data, deadline=0))
    assert [deck.legal for deck in result.decks] == [True, None, None] and "only the first" in result.doubts[0]
    assert "2 not fully checked" in describe(request, result).headline


def test_a_collection_gets_no_verdict(data):
    _, report = ask(data, "Count,Name\n9,Bolt\n1,Crypt")
    assert (report.headline, save_of(report).kind) == ("10 cards, 2 different.", "collection")


def test_every_button_makes_a_request(data):
    request = DeckRequest(lists=(Source.of(commander_list("Bolt")),))
    asks = [each for each in describe(request, solve(request, Context(data))).follow_ups if isinstance(each, Ask)]
    commands = {each.command: each for each in COMMANDS}
    made = [
        build_request(commands[x.command], x.changes) if x.command else with_changes(request, x.changes) for x in asks
    ]
    assert [each.command for each in made[:2]] == ["mullguide", "brew"]
    assert [each.format for each in made[2:]] == ["duel", "brawl", "standardbrawl", "paupercommander"]


def test_dedup_is_still_a_deck_request_and_has_no_format_option():
    assert isinstance(DedupRequest(), DeckRequest) and "format" not in options_of(DedupRequest)


def test_types_curve_and_colours_on_the_starter_pool():
    text = "4 Opt\n3 Counterspell\n4 Lightning Bolt\n1 Lightning Blot\n9 Island\n9 Mountain\nSideboard\n2 Sol Ring"
    _, report = ask(None, text)
    types, curve = (block.rows for block in report.details if isinstance(block, Table))
    assert "Izzet: 30 cards, and 2 in the sideboard." in lines(report.blocks)
    assert types == [["Land", "18", "0"], ["Instant", "11", "0"], ["Artifact", "0", "2"], ["Unknown", "1", "0"]]
    assert [row[:2] for row in curve] == [["1", "8"], ["2", "3"]]


def test_the_export_and_the_saved_text_have_the_names_that_arena_imports():
    _, report = ask(None, "4 Bala Ged Recovery // Bala Ged Sanctuary\n4 Fire // Ice")
    assert report.files[0].data.decode() == save_of(report).text == "Deck\n4 Bala Ged Recovery\n4 Fire // Ice\n"
