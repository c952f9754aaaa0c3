"""Each effect, on a hand whose game can be worked out on paper: the turn on which a given spell is first cast.

The library holds only blanks unless a case stacks it, and every game is on the play.
"""

import pytest

from core.cards.card import Card, Face, ManaSource
from tests.stand_ins.goldfish import BLANK, basic, card, drop, stacked_game

FOREST, ISLAND, MOUNTAIN, SWAMP, PLAINS = map(basic, ("Forest", "Island", "Mountain", "Swamp", "Plains"))
ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = map(drop, "1234567")
GREEN, BLUE, GREEN_TWO = drop("G"), drop("U"), drop("G G")


def sorcery(cost, text):
    return card("Trick", cost, "Sorcery", text)


def artifact(cost, text="", name="Gadget"):
    return card(name, cost, "Artifact", text)


def creature(cost, text, kind="Elf"):
    return card("Helper", cost, f"Creature — {kind}", text)


def land(text, name="Somewhere", types="Land"):
    return card(name, "", types, text)


def urza(name, *others, mana="{C}{C}"):
    text = f"{{T}}: Add {{C}}. If you control an Urza's {others[0]} and an Urza's {others[1]}, add {mana} instead."
    return land(text, f"Urza's {name}", f"Land — Urza's {name}")


MINE, PLANT = urza("Mine", "Power-Plant", "Tower"), urza("Power-Plant", "Mine", "Tower")
TOWER = urza("Tower", "Mine", "Power-Plant", mana="{C}{C}{C}")
BOUNCE = land(
    "This land enters tapped.\nWhen this land enters, return a land you control to its owner's hand.\n{T}: Add {G}{U}."
)
AMULET = artifact("1", "Whenever a permanent you control enters tapped, untap it.")
MAP = artifact(
    "1", "{2}, {T}, Sacrifice this artifact: Search your library for a land card, reveal it, put it into your hand."
)
FETCH = land(
    "{T}, Pay 1 life, Sacrifice this land: Search your library for a Forest or Island card, put it onto the "
    "battlefield, then shuffle."
)
FAST = land("This land enters tapped unless you control two or fewer other lands.\n{T}: Add {G} or {U}.")
CHECK = land("This land enters tapped unless you control an Island.\n{T}: Add {G}.")
TEMPLE = land("{T}: Add {C}.\n{T}: Add {C}{C}. Spend this mana only to cast colorless Eldrazi spells.")
CAVERN = land(
    "{T}: Add {C}.\n{T}: Add one mana of any color. Spend this mana only to cast a creature spell of the chosen type."
)
ELDRAZI = card("Horror", "4", "Creature — Eldrazi")
TRINKET = artifact("0", name="Trinket")
OPAL = artifact(
    "0", "Metalcraft — {T}: Add one mana of any color. Activate only if you control three or more artifacts."
)
LEYLINE = card(
    "Leyline",
    "2 G G",
    "Enchantment",
    "If this card is in your opening hand, you may begin the game with it on the battlefield.\n"
    "Lands you control are every basic land type in addition to their other types.",
)
SCION = creature("12", "Domain — This spell costs {2} less to cast for each basic land type among lands you control.")
FROGMITE, CANNONEER = creature("4", "Affinity for artifacts"), creature("3 U", "Flying\nImprovise")
ANGLER, WURM = creature("4 B", "Delve"), creature("4 G", "Convoke")
MULLDRIFTER = creature("4 U", "When this creature enters, draw two cards.\nEvoke {1}{U}")
FORCE = card(
    "Force", "3 U U", "Instant", "You may exile a blue card from your hand rather than pay this spell's mana cost."
)
SNOW_SPELL, SNOW_FOREST = artifact("S"), card("Snowy", "", "Basic Snow Land — Forest")
SPLIT = Card(
    "Hot // Cold",
    "Instant // Instant",
    "{1}{R}",
    4,
    layout="split",
    faces=(Face("Hot", "{1}{R}", "Instant"), Face("Cold", "{1}{U}", "Instant")),
)
MODAL = Card(
    "Front // Back",
    "Sorcery // Land",
    "{3}",
    3,
    text="You gain 3 life.\n//\n{T}: Add {G}.",
    layout="modal_dfc",
    faces=(Face("Front", "{3}", "Sorcery"), Face("Back", "", "Land")),
    mana=ManaSource("G"),
)
NO_COST = sorcery("", "Each player sacrifices all creatures they control.")
CASCADER = creature("1 G G", "Cascade")
CYCLER = creature("7", "Cycling {1}")
LOOK = (
    "Look at the top five cards of your library. You may reveal a land card from among them and put it into your hand. "
)
RAMP = "Search your library for a basic land card, put that card onto the battlefield tapped, then shuffle."

# By name: the hand, the top of the library, the cards deep in it, the spell to watch, and the turn that it is cast.
CASES = {
    # Seeing cards. Each hand has one land, and the next is too deep to be drawn by turn 2 without help.
    "no help": ([ISLAND, TWO], [BLANK, FOREST], [], TWO, 3),
    "cantrip": ([ISLAND, sorcery("U", "Draw a card."), TWO], [BLANK, FOREST], [], TWO, 2),
    "scry": ([ISLAND, sorcery("U", "Scry 2."), TWO], [BLANK, BLANK, FOREST], [], TWO, 2),
    "scry keeps a land": ([ISLAND, sorcery("U", "Scry 2."), TWO], [SIX, FOREST], [], TWO, 2),
    "surveil land": ([land("When this land enters, surveil 1.\n{T}: Add {U}."), TWO], [BLANK, FOREST], [], TWO, 2),
    "cycling": ([ISLAND, CYCLER, TWO], [BLANK, FOREST], [], TWO, 2),
    "landcycling": ([ISLAND, creature("6", "Forestcycling {1}"), TWO], [], [FOREST], TWO, 2),
    "look": ([FOREST, sorcery("G", f"{LOOK}Put the rest on the bottom."), TWO], [BLANK] * 4 + [ISLAND], [], TWO, 2),
    "look too shallow": ([FOREST, sorcery("G", f"{LOOK}Put the rest on the bottom."), TWO], [], [ISLAND], TWO, None),
    "impulse": (
        [
            MOUNTAIN,
            sorcery("R", "Exile the top two cards of your library. Until your next turn, you may play them."),
            TWO,
        ],
        [BLANK, FOREST],
        [],
        TWO,
        2,
    ),
    "bauble": (
        [
            ISLAND,
            artifact("0", "{T}, Sacrifice this artifact: Draw a card at the beginning of the next turn's upkeep."),
            TWO,
        ],
        [BLANK, FOREST],
        [],
        TWO,
        2,
    ),
    "land tutor": ([FOREST, FOREST, MAP, THREE], [], [ISLAND], THREE, 3),
    # Lands.
    "tron": ([MINE, PLANT, TOWER, SEVEN], [], [], SEVEN, 3),
    "two thirds of tron": ([MINE, MINE, TOWER, FOUR], [], [], FOUR, None),
    "map for tron": ([MINE, TOWER, MAP, SEVEN], [], [FOREST, PLANT, MINE], SEVEN, 3),
    "two mana": ([land("{T}: Add {C}{C}."), FOREST, THREE], [], [], THREE, 2),
    "two mana for some spells": ([TEMPLE, TEMPLE, ELDRAZI], [], [], ELDRAZI, 2),
    "and not for others": ([TEMPLE, TEMPLE, FOUR], [], [], FOUR, None),
    "bounce lands alone": ([BOUNCE, BOUNCE, ONE], [], [], ONE, None),
    "bounce land": ([FOREST, BOUNCE, THREE], [], [], THREE, 3),
    "amulet": ([FOREST, AMULET, BOUNCE, THREE], [], [], THREE, 2),
    "fetch": ([FETCH, BLUE], [], [FOREST, ISLAND], BLUE, 1),
    "fetch with nothing to find": ([FETCH, ONE], [], [MOUNTAIN], ONE, None),
    "fast land early": ([FAST, GREEN], [], [], GREEN, 1),
    "fast land late": ([FOREST] * 3 + [FOUR], [BLANK, BLANK, FAST], [], FOUR, None),
    "check land met": ([ISLAND, CHECK, TWO], [], [], TWO, 2),
    "check land not met": ([CHECK, CHECK, TWO], [], [], TWO, 3),
    "modal land": ([MODAL, GREEN], [], [], GREEN, 1),
    "extra land": (
        [FOREST] * 4 + [sorcery("1 G", "You may play an additional land this turn."), FOUR],
        [],
        [],
        FOUR,
        3,
    ),
    "extra lands": (
        [FOREST] * 4 + [creature("G", "You may play an additional land on each of your turns."), FOUR],
        [],
        [],
        FOUR,
        2,
    ),
    "land from hand": (
        [FOREST] * 3
        + [
            creature(
                "G", "When this creature enters, you may put a land card from your hand onto the battlefield tapped."
            ),
            THREE,
        ],
        [],
        [],
        THREE,
        2,
    ),
    "snow": ([SNOW_FOREST, SNOW_SPELL], [], [], SNOW_SPELL, 1),
    "no snow": ([FOREST, SNOW_SPELL], [], [], SNOW_SPELL, None),
    "tribal land": ([CAVERN, GREEN], [], [], GREEN, 1),
    "tribal land and a spell": ([CAVERN, GREEN, sorcery("U", "")], [], [], sorcery("U", ""), None),
    # Mana.
    "mana creature": ([FOREST, FOREST, creature("G", "{T}: Add {G}."), THREE], [], [], THREE, 2),
    "rock": ([FOREST, artifact("1", "{T}: Add {C}{C}."), TWO], [], [], TWO, 1),
    "a rock is no colour": ([FOREST, artifact("1", "{T}: Add {C}{C}."), drop("1 G")], [], [], drop("1 G"), 2),
    "ritual": ([SWAMP, sorcery("B", "Add {B}{B}{B}."), THREE], [], [], THREE, 1),
    "a ritual waits": ([SWAMP, SWAMP, sorcery("B", "Add {B}{B}{B}."), FOUR], [], [], FOUR, 2),
    "treasure": ([MOUNTAIN, MOUNTAIN, sorcery("R", "Create a Treasure token."), drop("2 U")], [], [], drop("2 U"), 2),
    "petal": ([FOREST, artifact("0", "{T}, Sacrifice this artifact: Add one mana of any color."), TWO], [], [], TWO, 1),
    "spirit guide": (
        [FOREST, creature("5", "Exile this card from your hand: Add {G}."), GREEN_TWO],
        [],
        [],
        GREEN_TWO,
        1,
    ),
    "mox with metalcraft": ([OPAL, TRINKET, TRINKET, BLUE], [], [], BLUE, 1),
    "mox without": ([OPAL, TRINKET, BLUE], [], [], BLUE, None),
    "vial": (
        [
            FOREST,
            artifact(
                "1",
                "{T}: You may put a creature card with mana value equal to the number of charge counters "
                "on this artifact from your hand onto the battlefield.",
            ),
            drop("W W"),
        ],
        [],
        [],
        drop("W W"),
        3,
    ),
    "land ramp": ([FOREST] * 3 + [sorcery("1 G", RAMP), FOUR], [], [ISLAND], FOUR, 3),
    "three-mana ramp": ([FOREST] * 4 + [artifact("3", "{T}: Add one mana of any color."), FIVE], [], [], FIVE, 4),
    "landfall": (
        [FOREST] * 3
        + [creature("1 G", "Landfall — Whenever a land you control enters, add one mana of any color."), FOUR],
        [],
        [],
        FOUR,
        3,
    ),
    "filter": ([FOREST, artifact("0", "{1}, {T}: Add one mana of any color."), BLUE], [], [], BLUE, 1),
    # Costs.
    "other half": ([ISLAND, ISLAND, SPLIT], [], [], SPLIT, 2),
    "affinity": ([FOREST, TRINKET, TRINKET, FROGMITE], [FOREST], [], FROGMITE, 2),
    "improvise": ([ISLAND, TRINKET, TRINKET, TRINKET, CANNONEER], [], [], CANNONEER, 1),
    "convoke": ([FOREST] * 3 + [ONE, TWO, WURM], [], [], WURM, 3),
    "delve": ([SWAMP, SWAMP, sorcery("B", "Mill three cards."), ANGLER], [], [], ANGLER, 2),
    "domain": ([FOREST, ISLAND, MOUNTAIN, SWAMP, SCION], [], [], SCION, 4),
    "leyline": ([LEYLINE, FOREST, FOREST, SCION], [], [], SCION, 2),
    "a drawn leyline waits": ([FOREST, FOREST, SCION], [LEYLINE], [], SCION, None),
    "evoke": ([ISLAND, ISLAND, MULLDRIFTER], [], [], MULLDRIFTER, 2),
    "pitch": ([FORCE, drop("6 U")], [], [], FORCE, 4),
    "nothing to pitch": ([FORCE, SIX], [], [], FORCE, None),
    "reducer": (
        [FOREST] * 3 + [artifact("2", "Creature spells you cast cost {1} less to cast."), FOUR],
        [],
        [],
        FOUR,
        3,
    ),
    "no mana cost": ([SWAMP] * 4 + [NO_COST], [], [], NO_COST, None),
    "cascade": ([FOREST] * 3 + [CASCADER], [FOREST, FOREST, FOUR, NO_COST], [], NO_COST, 3),
    "an answer has no target on turn 1": (
        [SWAMP, sorcery("B", "Destroy target creature.")],
        [],
        [],
        sorcery("B", "Destroy target creature."),
        2,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_turn_on_which_a_spell_is_cast(name):
    hand, top, deep, spell, turn = CASES[name]
    assert stacked_game(hand, top, deep).cast_on.get(spell) == turn


def names(cards):
    return sorted(each.printed.name for each in cards)


def test_looting_keeps_what_can_be_cast_and_discards_the_rest():
    loot = sorcery("U", "Draw two cards, then discard two cards.")
    state = stacked_game([ISLAND, loot, TWO, SEVEN], [FOREST, BLANK], turns=1).game
    assert names(state.hand) == ["Bear 2", "Forest"] and names(state.graveyard) == ["Bear 7", "Blank", "Trick"]


def test_an_adventure_leaves_its_creature_to_be_cast():
    faces = (Face("Giant", "{2}{R}", "Creature"), Face("Stamp", "{1}{R}", "Instant — Adventure"))
    giant = Card("Giant // Stamp", "Creature // Instant — Adventure", "{2}{R}", 3, layout="adventure", faces=faces)
    assert stacked_game([MOUNTAIN] * 4 + [giant]).game.spent == 2 + 3


def test_a_dredger_replaces_the_draw():
    imp, loot = creature("9", "Dredge 5"), sorcery("R", "Draw a card, then discard a card.")
    state = stacked_game([MOUNTAIN, MOUNTAIN, loot, imp], turns=3).game
    assert len(state.graveyard) == 1 + 5 and imp.name in names(state.hand)


def test_a_reanimation_spell_waits_for_a_creature():
    raise_dead = sorcery("B", "Return target creature card from your graveyard to the battlefield.")
    game = stacked_game([SWAMP, SWAMP, raise_dead, CYCLER], turns=2)
    assert game.cast_on[raise_dead] == 2 and CYCLER.name in names(game.game.battlefield)


def test_a_saga_land_finds_an_artifact_and_is_gone():
    text = (
        'I — This Saga gains "{T}: Add {C}."\nIII — Search your library for an artifact card with mana cost {0} or '
        "{1}, put it onto the battlefield, then shuffle."
    )
    state = stacked_game([land(text, types="Enchantment Land — Saga")], deep=[AMULET], turns=3).game
    assert names(state.battlefield) == [AMULET.name]


def test_cards_that_feed_one_another_do_not_go_on_for_ever():
    cantrip = sorcery("0", "Add {R}{R}{R}{R}{R}{R}{R}{R}{R}. Draw three cards.")
    assert stacked_game([cantrip] * 7, [cantrip] * 280, turns=6).game.turn == 6
