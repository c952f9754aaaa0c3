"""Brackets' rules on combos, with made-up combos among the starter cards that a deck would otherwise play."""

from itertools import combinations

import pytest

from core import BrewRequest, InputError, Source
from core.cards.combos import Combo
from core.cards.spellbook import save_combos
from core.context import Context
from core.dispatch import describe, solve

KRENKO = "Krenko, Mob Boss"
LOOP = ("Infinite mana",)
EARLY = Combo(id="early", cards=("Sol Ring", "Skullclamp"), produces=LOOP, tag="R")
LATE = Combo(id="late", cards=(KRENKO, "Goblin Chieftain"), produces=LOOP, tag="C")
TURNS = Combo(id="turns", cards=("Arcane Signet", "Goblin King", "Chaos Warp"), produces=("Infinite turns",))
TRIPLE = Combo(id="triple", cards=(KRENKO, "Goblin Warchief", "Impact Tremors"), produces=LOOP)
EVERY = [EARLY, LATE, TURNS, TRIPLE]
PLAYED = "; ".join(f"score {name} = 100" for combo in EVERY for name in combo.cards)


@pytest.fixture
def brew(tmp_path):
    def run(combos=EVERY, rules="", commander=KRENKO, **options):
        save_combos(tmp_path, combos)
        return solve(BrewRequest(commander=commander, rules=f"{PLAYED}; {rules}", **options), Context(tmp_path))

    return run


def held(deck, combos=EVERY):
    """Find the deck's combos apart from the product, which must name just those."""
    found = {combo.id for combo in combos if set(combo.cards) <= {*deck.cards, *deck.commanders}}
    assert found == {combo.id for combo in deck.combos}
    return found


def as_list(deck):
    return Source.of(f"Commander\n1 {KRENKO}\n\nDeck\n" + "\n".join(f"{n} {name}" for name, n in deck.cards.items()))


@pytest.mark.parametrize(
    ("bracket", "allowed"),
    [(2, {"triple"}), (3, {"triple", "late"}), (None, {"triple", "late"}), (4, {"triple", "late", "early", "turns"})],
)
def test_every_deck_offered_has_only_its_brackets_combos(brew, bracket, allowed):
    result = brew(bracket=bracket, alternatives=2)
    assert result.optimal and held(result.decks[0]) == allowed and held(result.decks[1]) <= allowed


def test_a_combo_that_only_an_alternative_would_have_is_barred_too(brew):
    first, second = brew([], bracket=2, alternatives=2).decks
    newcomers = [name for name in second.cards if name not in first.cards]
    pairs = [
        Combo(id=f"{one}+{other}", cards=(one, other), produces=LOOP) for one, other in combinations(newcomers[:5], 2)
    ]
    assert not held(brew(pairs, bracket=2, alternatives=2).decks[1], pairs)


def test_a_swap_brings_in_no_barred_combo(brew):
    before = brew(bracket=2).decks[0]
    assert held(brew(bracket=2, previous=before.cards, drop=before.roles["Removal"][-1]).decks[0]) == {"triple"}


def test_the_users_cards_outrank_only_the_default_bracket(brew):
    both = "add Sol Ring; add Skullclamp"
    free, firm = brew(rules=both), brew(rules=both, bracket=3)
    assert "early" in held(free.decks[0]) and free.bracket == 4 and not free.relaxed
    assert "early" not in held(firm.decks[0]) and "bracket 3's limit on combos" in firm.relaxed[0].why


def test_no_combos_means_none_of_any_size(brew):
    assert not held(brew(rules="no infinite combos", bracket=4).decks[0])
    (broken,) = brew(rules="no combos cost 1; add Goblin Chieftain", bracket=4).relaxed
    assert broken.rule == "no combos cost 1" and "Goblin Chieftain" in broken.why


def test_copies_of_one_card_are_no_pair(brew):
    pair = [Combo(id="basic", cards=("Mountain", "Sol Ring"), produces=LOOP)]
    deck = brew(pair, bracket=2).decks[0]
    assert deck.cards["Mountain"] > 20 and "Sol Ring" not in deck.cards


def test_bracket_5_has_a_combo_and_names_it(brew):
    unplayed = Combo(id="rare", cards=("Sol Ring", "Mind Stone"), produces=LOOP)
    assert not held(brew([unplayed], "score Mind Stone = 0", bracket=4).decks[0], [unplayed])
    result = brew([unplayed], "score Mind Stone = 0", bracket=5)
    lines = [block.text for block in describe(result.workings.request, result).blocks[:-1]]
    assert held(result.decks[0], [unplayed]) and "Sol Ring + Mind Stone" in lines


def test_an_upgrade_keeps_its_combo_unless_a_bracket_bars_it(brew):
    mine = as_list(brew(bracket=4).decks[0])
    options = {"rules": "score Skullclamp = 0; score Goblin Chieftain = 0", "upgrade": mine, "commander": None}
    kept, lowered = brew(**options), brew(bracket=2, **options)
    assert len(held(kept.decks[0])) == 4 and kept.bracket == 4
    assert held(lowered.decks[0]) == {"triple"} and any("bracket 2" in swap.why for swap in lowered.swaps)


def test_commanders_that_are_a_pair_are_refused(brew):
    pair = Combo(id="leaders", cards=("Thrasios, Triton Hero", "Tymna the Weaver"), produces=LOOP)
    with pytest.raises(InputError, match="Choose bracket 3"):
        brew([pair], commander="thrasios and tymna", bracket=2)


@pytest.mark.parametrize(("options", "doubted"), [({}, False), ({"bracket": 2}, True), ({"rules": "no combos"}, True)])
def test_without_the_file_a_doubt_is_raised_where_it_matters(options, doubted):
    result = solve(BrewRequest(commander=KRENKO, **options), Context())
    assert result.to_dict()["decks"][0]["combos"] is None
    assert any("combos" in doubt for doubt in result.doubts) == doubted
