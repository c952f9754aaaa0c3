"""Importing Commander Spellbook's combos, and finding a deck's, against trying every combo."""

import gzip
import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.cards.combos import COMBOS_FILE, Combo
from core.cards.spellbook import import_combos, save_combos
from core.context import Context
from core.errors import InputError
from tests.stand_ins.spellbook import used, variant, variants_json

ONE = variants_json([variant(1, "Twin", "Exarch")])


def run_import(folder, content):
    (folder / "variants.json").write_bytes(content)
    return import_combos(folder, folder / "variants.json")


def test_a_row_keeps_every_fact_that_is_used(tmp_path):
    row = variant(
        "1-2--3",
        used("Rat", quantity=2),
        used("King", mustBeCommander=True),
        requires=[{"template": {"name": "Haste Enabler"}}],
        bracketTag="S",
        popularity=7,
        notablePrerequisites="You have six Rats.",
    )
    row["produces"].insert(0, {"feature": {"name": "Infinite ETB", "status": "H"}})
    run_import(tmp_path, variants_json([row]))
    (combo,) = Context(tmp_path).combos.named_in_deck({"Rat": 2}, ["King"])
    assert combo == Combo(
        id="1-2--3",
        cards=("Rat", "Rat", "King"),
        commanders=("King",),
        requires=("Haste Enabler",),
        produces=("Infinite mana", "Infinite ETB"),
        tag="S",
        popularity=7,
        needs_setup=True,
    )
    assert combo.url == "https://commanderspellbook.com/combo/1-2--3"


def test_examples_with_nulls_are_kept_drafts_are_not_and_unreadable_rows_are_counted(tmp_path):
    nulls = dict.fromkeys(["popularity", "bracketTag", "notablePrerequisites", "requires"])
    good = [variant(1, "A", "B", status="E", **nulls), variant(2, "A", "C", status="new", popularity="3")]
    bad = [None, 7, {}, variant(4), variant("5) [x](y", "A"), variant(6, used("A", quantity=0))]
    imported = run_import(tmp_path, variants_json([*good, variant(3, "A", "D", status="D"), *bad]))
    assert (imported.combos, imported.skipped_combos) == (2, len(bad))


@pytest.mark.parametrize(
    "content", [ONE, gzip.compress(ONE), b"\xef\xbb\xbf" + ONE, json.dumps(json.loads(ONE), indent=2).encode()], ids=len
)
def test_the_file_may_be_packed_or_saved_by_an_editor(tmp_path, content):
    assert run_import(tmp_path, content).combos == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "holds no combos"),
        (variants_json([]), "holds no combos"),
        (variants_json([{}]), "that can be read, out of 1"),
        (b"[]", "holds no combos"),
        (ONE[:-1], "cut off"),
        (gzip.compress(ONE)[:-1], "cut off"),
        (ONE.replace(b"Twin", b"\xff"), "damaged"),
        (ONE.replace(b'"Twin"', b"9" * 5_000), "damaged"),
        (b"<html>", "not JSON"),
    ],
    ids=len,
)
def test_a_faulty_file_is_refused_and_the_old_combos_stay(tmp_path, content, words):
    run_import(tmp_path, ONE)
    with pytest.raises(InputError, match=words):
        run_import(tmp_path, content)
    assert [combo.id for combo in Context(tmp_path).combos.pairs] == ["1"]


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "COMBOS", 2)
    with pytest.raises(InputError, match="limit of 2"):
        run_import(tmp_path, variants_json([variant(number, "A") for number in range(3)]))


def test_a_missing_or_damaged_file_means_that_combos_are_unknown(tmp_path):
    assert Context().combos is None and Context(tmp_path).combos is None
    run_import(tmp_path, ONE)
    (tmp_path / COMBOS_FILE).write_bytes((tmp_path / COMBOS_FILE).read_bytes()[:-3])
    assert Context(tmp_path).combos is None


NAMES = st.sampled_from("ABCDEF")
PARTS = st.tuples(st.lists(NAMES, min_size=1, max_size=4), st.booleans(), st.booleans())


@settings(max_examples=80)
@given(st.lists(PARTS, min_size=1, max_size=12), st.dictionaries(NAMES, st.integers(1, 2)), st.sets(NAMES, max_size=2))
def test_lookups_agree_with_trying_every_combo(tmp_path_factory, parts, main, commanders):
    every = [
        Combo(
            id=str(n),
            cards=tuple(cards),
            commanders=tuple(cards[:leads]),
            requires=("X",) * requires,
            popularity=99 - n,
        )
        for n, (cards, leads, requires) in enumerate(parts)
    ]
    folder = tmp_path_factory.mktemp("combos")
    save_combos(folder, reversed(every))
    combos, deck = Context(folder).combos, Counter(main) + Counter(commanders)

    def held(cards):
        return [x for x in every if Counter(x.cards) <= cards and set(x.commanders) <= commanders and not x.requires]

    assert combos.in_deck(main, commanders) == held(deck)
    expected = {}
    for name in set("ABCDE") - deck.keys():
        if gained := [x for x in held(deck + Counter(name)) if name in x.cards and set(x.cards) != {name}]:
            expected[name] = gained[0]
    near = combos.one_card_short(main, commanders, lambda name: name != "F", most=2)
    assert [(each.missing, each.combo) for each in near] == sorted(expected.items(), key=lambda x: -x[1].popularity)[:2]


def test_the_real_rows_are_read_whole(shared, tmp_path):
    run_import(tmp_path, variants_json(json.loads((shared / "spellbook/full-objects.json").read_bytes())))
    combos = Context(tmp_path).combos
    (oracle,) = combos.in_deck(
        {"Thassa's Oracle": 1, "Demonic Consultation": 1, "Hullbreaker Horror": 1, "Sol Ring": 1}
    )
    assert (len(combos), oracle.id, oracle.tag, oracle.produces[0]) == (5, "742-1295", "R", "Win the game")
