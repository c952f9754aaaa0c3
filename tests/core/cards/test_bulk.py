import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards.bulk import import_cards
from core.cards.card import Face
from core.cards.pool import POOL_FILE, open_pool
from core.errors import InputError
from tests.stand_ins.bulk_rows import (
    TOADS,
    face,
    json_lines,
    names_under,
    pool_from,
    printing,
    reversible,
    run_import,
    tag,
    two_faced,
    without,
)


def test_a_row_gives_a_card_its_facts(tmp_path):
    row = printing(
        "Bog Sage",
        mana_cost="{1}{G}{U}",
        cmc=3,
        colors=["G", "U"],
        color_identity=["B", "G", "U"],
        oracle_text="Reach\n{T}: Add {B}.",
        keywords=["Reach"],
        power="*",
        toughness="4",
        rarity="rare",
        edhrec_rank=77,
        game_changer=True,
        image_uris={"small": "small.jpg", "normal": "normal.jpg"},
        a_field_added_next_year=[1],
    )
    [card] = pool_from(tmp_path, [row]).cards
    assert (card.name, card.type_line, card.cost, card.mana_value) == ("Bog Sage", "Creature — Frog", "{1}{G}{U}", 3)
    assert (card.colours, card.identity, card.mana.colours) == ("UG", "UBG", "B")
    assert (card.text, card.keywords, card.power, card.toughness) == (row["oracle_text"], ("Reach",), "*", "4")
    assert (card.rarity, card.rank, card.game_changer, card.image) == ("rare", 77, True, "normal.jpg")


def test_gzip_is_known_by_its_contents(tmp_path):
    assert run_import(tmp_path, gzip.compress(json_lines(TOADS))).cards == len(TOADS)


def test_progress_runs_to_the_end_of_each_file(tmp_path):
    calls = []
    run_import(tmp_path, TOADS, [tag("frog")], progress=lambda *call: calls.append(call))
    last = {task: (done, total) for task, done, total in calls}
    assert list(last.values()) == [((tmp_path / name).stat().st_size,) * 2 for name in ("cards.jsonl", "tags.jsonl")]


class TestPrices:
    @given(st.lists(st.tuples(*[st.none() | st.integers(1, 200_000)] * 3), min_size=1, max_size=5))
    def test_each_currency_takes_its_own_cheapest_printing(self, tmp_path_factory, cents):
        currencies = ("usd", "eur", "tix")
        written = [[amount and f"{amount / 100:.2f}" for amount in amounts] for amounts in cents]
        rows = [printing(prices=dict(zip(currencies, prices, strict=True))) for prices in written]
        [card] = pool_from(tmp_path_factory.mktemp("prices"), rows).cards
        for currency, amounts in zip(currencies, zip(*cents, strict=True), strict=True):
            known = [amount / 100 for amount in amounts if amount]
            assert card.price(currency) == (min(known) if known else None)

    def test_foils_are_ignored(self, tmp_path):
        prices = {"usd": "3.00", "usd_foil": "1.00", "usd_etched": "0.50", "eur": None, "eur_foil": "2.00"}
        [card] = pool_from(tmp_path, [printing(prices=prices)]).cards
        assert (card.usd, card.eur) == (3, None)

    def test_a_row_needs_no_prices(self, tmp_path):
        [card] = pool_from(tmp_path, [printing()]).cards
        assert (card.usd, card.eur, card.tix) == (None, None, None)

    @pytest.mark.parametrize("step", [1, -1])
    @pytest.mark.parametrize("oddity", [{"oversized": True}, {"set_type": "memorabilia"}])
    def test_an_unplayable_printing_sets_neither_price_nor_legality(self, tmp_path, oddity, step):
        souvenir = printing(prices={"usd": "0.10"}, legalities={"commander": "not_legal"}, **oddity)
        [card] = pool_from(tmp_path, [souvenir, printing(prices={"usd": "9.00"})][::step]).cards
        assert (card.usd, card.commander_legality) == (9, "legal")


class TestFaces:
    def test_a_transforming_card_is_its_front_with_the_text_of_both(self, tmp_path):
        front = face("Tadpole", "{U}", "Creature — Frog", "Defender", colors=["U"], power="0", toughness="1")
        back = face("Bullfrog", "", "Creature — Frog Horror", "Trample", colors=["G"], power="5", toughness="5")
        row = two_faced("transform", front | {"image_uris": {"normal": "front.jpg"}}, back, cmc=1)
        [card] = pool_from(tmp_path, [row]).cards
        assert (card.name, card.cost, card.colours, card.power) == ("Tadpole // Bullfrog", "{U}", "U", "0")
        assert card.faces == (Face("Tadpole", "{U}", "Creature — Frog"), Face("Bullfrog", "", "Creature — Frog Horror"))
        assert (card.text, card.image) == ("Defender\n//\nTrample", "front.jpg")

    @pytest.mark.parametrize(("layout", "colours"), [("modal_dfc", "G"), ("transform", None)])
    def test_a_land_on_the_back_counts_only_if_it_can_be_played(self, tmp_path, layout, colours):
        row = two_faced(layout, face("Wade", "{1}{G}", "Sorcery"), face("Shallows", "", "Land", "{T}: Add {G}."))
        [card] = pool_from(tmp_path, [row]).cards
        assert not card.is_land
        assert card.plays_as_land == bool(colours)
        assert (card.mana and card.mana.colours) == colours

    def test_two_land_faces_give_both_colours(self, tmp_path):
        sides = face("Bank", "", "Land", "{T}: Add {G}."), face("Stream", "", "Land", "{T}: Add {U}.")
        [card] = pool_from(tmp_path, [two_faced("modal_dfc", *sides, cmc=0)]).cards
        assert card.mana.colours == "UG"

    @pytest.mark.parametrize(("layout", "mana_value"), [("split", 15), ("adventure", 4)])
    def test_a_missing_mana_value_comes_from_the_costs(self, tmp_path, layout, mana_value):
        halves = face("Hop", "{X}{2/G}{G/U}{G/P}", "Instant"), face("Skip", "{10}{U}", "Sorcery")
        [card] = pool_from(tmp_path, [without(two_faced(layout, *halves), "cmc")]).cards
        assert card.mana_value == mana_value

    def test_a_reversible_card_has_one_name(self, tmp_path):
        [card] = pool_from(tmp_path, [reversible("Pond Toad")]).cards
        assert (card.name, card.cost, card.mana_value, card.faces) == ("Pond Toad", "{1}{G}", 2, ())

    @pytest.mark.parametrize("step", [1, -1])
    def test_a_reversible_printing_gives_an_ordinary_card_only_its_price(self, tmp_path, step):
        rows = [reversible("Pond Toad", prices={"usd": "1.00"}), printing(prices={"usd": "2.00"})]
        [card] = pool_from(tmp_path, rows[::step]).cards
        assert (card.layout, card.usd) == ("normal", 1)


class TestWhatIsACard:
    @pytest.mark.parametrize("step", [1, -1])
    def test_a_token_leaves_the_card_of_its_name_alone(self, tmp_path, step):
        token = printing(oracle_id="other", layout="token", type_line="Token Creature — Frog", prices={"usd": "0.01"})
        pool = pool_from(tmp_path, [token, printing(prices={"usd": "2.00"})][::step])
        assert [(card.type_line, card.usd) for card in pool.cards] == [("Creature — Frog", 2)]
        assert not pool.is_token("Pond Toad")

    def test_tokens_and_emblems_are_known_but_are_not_cards(self, tmp_path):
        rows = [
            printing("Newt", layout="token", type_line="Token Creature — Salamander"),
            printing("Toad King Emblem", layout="emblem", type_line="Emblem"),
            two_faced("double_faced_token", face("Dawn", "", "Card"), face("Dusk", "", "Card")),
            two_faced("flip", face("Wet", "", "Token Enchantment"), face("Dry", "", "Token Enchantment")),
        ]
        pool = pool_from(tmp_path, [printing(), *rows])
        assert [card.name for card in pool.cards] == ["Pond Toad"]
        assert all(map(pool.is_token, ["Newt", "Toad King Emblem", "Dawn // Dusk", "Dusk", "Wet"]))

    def test_art_cards_are_left_out_without_complaint(self, tmp_path):
        art = two_faced("art_series", face("Pond Toad", "", "Card"), face("Pond Toad", "", "Card"))
        imported = run_import(tmp_path, [printing(), art])
        assert (imported.cards, imported.skipped) == (1, 0)

    @pytest.mark.parametrize("step", [1, -1])
    def test_a_joke_card_yields_its_name_and_lends_no_tags(self, tmp_path, step):
        joke = printing(oracle_id="id of joke", type_line="Sorcery", legalities={"commander": "not_legal"})
        pool = pool_from(tmp_path, [joke, printing()][::step], [tag("silly", ["joke"])])
        assert [card.type_line for card in pool.cards] == ["Creature — Frog"]
        assert names_under(pool, "silly") == set()

    @pytest.mark.parametrize(
        ("fields", "legality"),
        [
            ({"legalities": {"commander": "banned"}}, "banned"),
            ({"legalities": {"commander": "restricted"}}, "not_legal"),
            ({"legalities": {"modern": "legal"}}, "not_legal"),
            ({"type_line": "Stickers"}, "not_legal"),
            ({"type_line": "Artifact — Attraction"}, "not_legal"),
            ({"layout": "meld", "mana_cost": ""}, "not_legal"),
            ({"layout": "meld"}, "legal"),
            ({"layout": "meld", "mana_cost": "", "type_line": "Land"}, "legal"),
        ],
    )
    def test_only_what_can_be_in_a_deck_is_legal(self, tmp_path, fields, legality):
        [card] = pool_from(tmp_path, [printing(**fields)]).cards
        assert card.commander_legality == legality


class TestUnreadableRows:
    @pytest.mark.parametrize(
        "row",
        [
            b'{"name": "Half a',
            b"[]",
            json.dumps(printing("Bad Bytes")).encode().replace(b"Bad", b"\xff\xfe"),
            printing("Bad Price", prices={"usd": "cheap"}),
            *(without(printing("Incomplete"), key) for key in ("name", "oracle_id", "type_line", "color_identity")),
            without(reversible("Faceless"), "card_faces"),
        ],
    )
    def test_one_is_skipped_and_counted(self, tmp_path, row):
        imported = run_import(tmp_path, [TOADS[0], row, TOADS[1]])
        assert (imported.cards, imported.skipped) == (2, 1)

    def test_blank_lines_and_windows_line_ends_are_no_fault(self, tmp_path):
        imported = run_import(tmp_path, json_lines([b"", *TOADS, b" "]).replace(b"\n", b"\r\n"))
        assert (imported.cards, imported.skipped) == (len(TOADS), 0)

    def test_the_summary_counts_those_of_both_files(self, tmp_path):
        imported = run_import(tmp_path, [*TOADS, b"?"], [tag("frog"), b"?", tag("toad"), {"slug": "bare"}])
        assert str(imported).splitlines()[0] == "Imported 10 cards and 2 tags. Unreadable rows skipped: 3."


@pytest.mark.parametrize("key", ["normal", "jpeg"])
def test_a_picture_is_read_under_either_key(tmp_path, key):
    [card] = pool_from(tmp_path, [printing(image_uris={"small": "small.jpg", key: "whole.jpg"})]).cards
    assert card.image == "whole.jpg"


class TestTags:
    def test_an_alias_finds_the_tag_but_never_hides_another(self, tmp_path):
        renamed = tag("wipe", ["Toad 1"]) | {"aliases": ["Mass Land Denial", "frog"]}
        run_import(tmp_path, TOADS, [renamed, tag("frog", ["Toad 2"])])
        pool = pool_from(tmp_path, TOADS)  # A later import without tags keeps them.
        assert (names_under(pool, "mass-land-denial"), names_under(pool, "frog")) == ({"Toad 1"}, {"Toad 2"})

    def test_the_operator_is_told_of_tags_that_our_rules_lack(self, tmp_path):
        imported = run_import(tmp_path, TOADS, [tag("ramp"), tag("wipe") | {"aliases": ["sweeper"]}])
        missing = set(imported.missing_tags)
        assert {"mass-land-denial", "extra-turn", "mana-rock"} <= missing and not missing & {"ramp", "sweeper"}
        assert "Warning" in str(imported) and imported.missing_tags[0] in str(imported)

    def test_a_tag_holds_its_descendants_cards(self, tmp_path):
        tags = [
            tag("animal", ["Toad 0"], children=["swimmer", "hopper"]),
            tag("swimmer", children=["frog"]),
            tag("hopper", ["Toad 1"], children=["frog"]),
            tag("frog", ["Toad 2"]),
        ]
        pool = pool_from(tmp_path, TOADS, tags)
        assert {slug: names_under(pool, slug) for slug in pool.tags} == {
            "animal": {"Toad 0", "Toad 1", "Toad 2"},
            "swimmer": {"Toad 2"},
            "hopper": {"Toad 1", "Toad 2"},
            "frog": {"Toad 2"},
        }

    def test_tags_in_a_cycle_share_their_cards(self, tmp_path):
        tags = [tag("hen", ["Toad 0"], children=["egg"]), tag("egg", ["Toad 1"], children=["hen", "egg"])]
        pool = pool_from(tmp_path, TOADS, tags)
        assert names_under(pool, "hen") == names_under(pool, "egg") == {"Toad 0", "Toad 1"}

    def test_unknown_cards_and_children_are_ignored(self, tmp_path):
        pool = pool_from(tmp_path, TOADS, [tag("frog", ["Toad 3", "Unprinted"], children=["deleted"])])
        assert names_under(pool, "frog") == {"Toad 3"}

    def test_without_a_tags_file_cards_keep_their_tags(self, tmp_path):
        run_import(tmp_path, TOADS, [tag("frog", ["Toad 0", "Toad 5"])])
        assert names_under(pool_from(tmp_path, TOADS[2:]), "frog") == {"Toad 5"}


class TestAFailedImport:
    PACKED = gzip.compress(json_lines(TOADS))

    @pytest.fixture
    def folder(self, tmp_path):
        """A data folder whose pool must come through the test unchanged."""
        run_import(tmp_path, TOADS, [tag("frog", ["Toad 0"])])
        before = (tmp_path / POOL_FILE).read_bytes()
        yield tmp_path
        assert (tmp_path / POOL_FILE).read_bytes() == before

    @pytest.mark.parametrize(
        ("cards", "message"),
        [
            pytest.param(b"", "holds no cards", id="empty"),
            pytest.param(gzip.compress(b""), "holds no cards", id="empty gzip"),
            pytest.param(b"<html>Try later</html>", "holds no cards", id="web page"),
            pytest.param([tag("frog")], "holds no cards", id="the tags file"),
            pytest.param(PACKED[: len(PACKED) // 2], "is cut off", id="half"),
            pytest.param(PACKED[:-4], "is cut off", id="all but the end"),
            pytest.param(PACKED[:20] + bytes(20) + PACKED[40:], "is cut off or damaged", id="damaged"),
        ],
    )
    def test_a_bad_cards_file_keeps_the_old_pool(self, folder, cards, message):
        with pytest.raises(InputError, match=f"cards.jsonl {message}"):
            run_import(folder, cards)

    @pytest.mark.parametrize(
        ("tags", "message"),
        [
            pytest.param(b"", "holds no tags", id="empty"),
            pytest.param(TOADS, "holds no tags", id="the cards file"),
            pytest.param(gzip.compress(json_lines([tag("frog")]))[:-12], "is cut off", id="cut off"),
        ],
    )
    def test_a_bad_tags_file_keeps_the_old_pool(self, folder, tags, message):
        with pytest.raises(InputError, match=f"tags.jsonl {message}"):
            run_import(folder, [printing()], tags)

    def test_a_download_that_loses_too_many_cards_keeps_the_old_pool(self, folder):
        with pytest.raises(InputError, match="only 4 cards, against 10"):
            run_import(folder, TOADS[:4], least_share=0.5)


def test_a_json_array_is_not_taken_for_its_last_card(tmp_path):
    run_import(tmp_path, TOADS)
    array = "[\n" + ",\n".join(map(json.dumps, TOADS)) + "\n]"
    with suppress(InputError):  # Reading it whole would do as well as refusing it.
        run_import(tmp_path, array.encode())
    assert len(open_pool(tmp_path / POOL_FILE).cards) == len(TOADS)


def test_scryfalls_own_rows(shared, tmp_path):
    imported = import_cards(tmp_path, shared / "scryfall/full-objects.jsonl", None)
    pool = open_pool(tmp_path / POOL_FILE)
    # Of 55 rows, three are tokens and three are second printings.
    assert (imported.cards, imported.skipped) == (49, 0)
    assert (pool.find("Lightning Bolt").usd, pool.find("Black Lotus").usd) == (1.04, None)
    assert (pool.find("Goblin"), pool.is_token("Goblin")) == (None, True)
    assert all(card.image.startswith("https://") for card in pool.cards)

    shapes = {
        "Delver of Secrets": ("{U}", 1, "U", 2),
        "Fire // Ice": ("{1}{R}", 4, "UR", 2),
        "Stomp": ("{2}{R}", 3, "R", 2),
        "Doubling Cube": ("{2}", 2, "", 0),
        "Who": ("{X}{W}", 13, "WUBRG", 5),
    }
    for name, shape in shapes.items():
        card = pool.find(name)
        assert (card.cost, card.mana_value, card.colours, len(card.faces)) == shape, name

    assert pool.find("Agadeem's Awakening").mana.colours == "B"
    assert pool.find("Sol Ring").mana.amount == 2
    legalities = {"Hanweir Garrison": "legal", "Hanweir, the Writhing Township": "not_legal", "Griselbrand": "banned"}
    assert {name: pool.find(name).commander_legality for name in legalities} == legalities
