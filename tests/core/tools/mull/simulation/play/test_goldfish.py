"""The policy as a whole: single games worked out on paper, and many against a plain loop."""

import random

import pytest

from core.tools.mull.game.goals import ChanceGoal, Requirement, State
from tests.stand_ins import goldfish
from tests.stand_ins.goldfish import basic, card, drop, stacked_game

FOREST, ISLAND, SWAMP = basic("Forest"), basic("Island"), basic("Swamp")
TAPPED = card("Pool", "", "Land", "This land enters tapped.\n{T}: Add {U} or {G}.")
FETCH = card(
    "Fetch",
    "",
    "Land",
    "{T}, Sacrifice this land: Search your library for a Forest or Island card, put it onto the battlefield.",
)
ELF, RING = card("Elf", "G", "Creature", "{T}: Add {G}."), card("Ring", "1", "Artifact", "{T}: Add {C}{C}.")
ONE, TWO, THREE, FOUR, BLUE, DEEP = map(drop, ("G", "2", "2 G", "4", "U", "U U"))


@pytest.mark.parametrize(
    ("hand", "mana"),
    [
        ([FOREST] * 4 + [ONE, TWO, FOUR], 7),
        ([ISLAND, ISLAND, ONE, THREE], 0),
        ([FOREST, FOREST, ELF, THREE, THREE, THREE], 10),
        ([FOREST, RING, TWO, THREE, THREE, THREE], 12),
        ([FOREST, ISLAND, BLUE, TWO, TWO, TWO], 7),
        ([FOREST, TAPPED, TWO, TWO, TWO], 6),
        ([FOREST] * 4 + [THREE, drop("1"), drop("1"), drop("1")], 1 + 2 + 3),
        ([ISLAND, card("Peek", "U", "Instant", "Draw a card.")], 0.5),
        ([ISLAND, ISLAND, card("No", "U U", "Instant", "Counter target spell.")], 1.5),
        ([FOREST, *[card("Hero", "G", "Legendary Creature")] * 2], 1 + 0.5),
    ],
)
def test_the_mana_spent_in_one_game(hand, mana):
    assert stacked_game(hand).game.spent == mana


def test_two_cheap_spells_are_cast_where_one_expensive_one_would_waste_mana():
    game = stacked_game([FOREST] * 3 + [THREE, THREE, TWO, TWO], top=[FOREST, TWO])
    assert game.game.spent == 2 + 3 + (2 + 2)


def test_a_second_copy_of_a_legend_makes_no_mana():
    mox = card("Mox", "0", "Legendary Artifact", "{T}: Add {G}.")
    assert stacked_game([FOREST, mox, mox, TWO, THREE]).cast_on.keys() == {mox, TWO}


def test_a_goal_in_the_graveyard_is_milled_for_though_its_card_is_in_hand():
    imp, gaze = drop("9"), card("Gaze", "U", "Instant", "Surveil 3.")
    goal = ChanceGoal((Requirement(1, names=frozenset({imp.name}), state=State.IN_GRAVEYARD),), 2)
    assert stacked_game([ISLAND, BLUE, gaze, imp], top=[TWO, imp], goal=goal).goal_met_on == 1


def test_games_go_as_those_of_a_plain_loop_do():
    plain = {FOREST: ("G", False), ISLAND: ("U", False), TAPPED: ("UG", True), ONE: (1, "G"), TWO: (2, "")}
    plain |= {THREE: (3, "G"), FOUR: (4, ""), DEEP: (2, "UU")}
    dice, ours, looped = random.Random(1), [], []
    for _ in range(400):
        cards = dice.sample(list(plain) * 5, 10)
        ours.append(stacked_game(cards[:7], cards[7:]).game.spent)
        looped.append(goldfish.mana_spent([plain[each] for each in cards[:7]], [plain[each] for each in cards[7:]], 4))
    # Equally expensive spells and equally useful lands may be taken in another order.
    assert sum(map(float.__eq__, map(float, ours), looped)) > 0.88 * len(ours)
    assert sum(ours) == pytest.approx(sum(looped), rel=0.015)


def test_a_fetch_land_is_one_land_towards_a_goal():
    def met_on(lands):
        goal = ChanceGoal((Requirement(lands, is_land=True), Requirement(1, names=frozenset({BLUE.name}))), 2)
        return stacked_game([FETCH, ONE], top=[BLUE], deep=[FOREST], goal=goal).goal_met_on

    assert (met_on(1), met_on(2)) == (2, None)


def test_cards_not_yet_seen_change_no_decision():
    cards = [
        FOREST,
        ISLAND,
        TAPPED,
        FETCH,
        ELF,
        RING,
        ONE,
        TWO,
        THREE,
        BLUE,
        DEEP,
        card("Peek", "U", "Instant", "Scry 1."),
    ]
    dice = random.Random(2)
    for _ in range(60):
        hand, library = dice.choices(cards, k=7), dice.sample(cards * 2, 24)
        # Two turns show at most the draw and two scries for each, with the rest shuffled.
        seen = [each for each in library if each not in (FOREST, ISLAND)][:5]
        rest = library.copy()
        for each in seen:
            rest.remove(each)
        games = [stacked_game(hand, seen + dice.sample(rest, len(rest)), turns=2).game for _ in range(2)]
        first, second = (sorted(each.printed.name for each in game.battlefield + game.cast) for game in games)
        assert first == second


def test_a_spell_of_the_goal_waits_for_the_rest_and_a_tutor_finds_it():
    giant = drop("9")
    entomb = card("Bury", "B", "Instant", "Search your library for a card, put that card into your graveyard.")
    exhume = card("Raise", "B", "Sorcery", "You gain 1 life.")
    buried = Requirement(1, names=frozenset({giant.name}), state=State.IN_GRAVEYARD)
    goal = ChanceGoal((buried, Requirement(1, names=frozenset({exhume.name}), state=State.CAST)), 3)
    game = stacked_game([SWAMP, exhume, entomb], deep=[TWO, giant], goal=goal)
    assert (game.cast_on[entomb], game.cast_on[exhume], game.goal_met_on) == (1, 2, 2)
    assert stacked_game([SWAMP, exhume], deep=[giant], goal=goal).cast_on == {}
