"""Practice and the completion of a hand, as a player meets them in Discord."""

import re

from tests.stand_ins.messages import text

BURN = "4 Lightning Bolt; 2 Krenko, Mob Boss; 30 Goblin Piledriver; 24 Mountain"


async def test_practice_goes_on_in_one_message_across_a_restart(server):
    alice = server.alice
    guide = await server.slash(alice, "mullguide", deck=BURN, goal="start")
    first = await alice.click(guide.response, label="Practise")
    assert (
        first.response.ephemeral
        and re.search(r"Hand 1: . lands? on the play", text(first))
        and "Score" not in text(first)
    )
    second = await alice.click(first.response, label="Mulligan")
    assert re.search("Hand 2: .* on the play, down to 6", text(second)) and second.response.id == first.response.id
    await server.restart()
    third = await alice.click(second.response, label="Keep")
    assert re.search("Hand 3: .* on the draw", text(third)) and re.search(
        r"Score:\*\* (\d of [12]|2 close)", text(third)
    )
    assert len(text(third)) < 700
    assert "after 1 mulligan" in text(await alice.click(third.response, label="Details"))


async def test_with_neither_hand_nor_list_a_form_asks_for_the_hand(server):
    form = await server.slash(server.alice, "mull", deck="16/40")
    assert "16 lands in 40" in text(await server.submit(server.alice, form, hand="3 lands"))


async def test_a_hand_is_completed_from_ones_own_saved_deck(server):
    alice = server.alice
    await server.slash(alice, "saved add", name="Burn", kind="deck", text=BURN)
    assert await server.choices(alice, "mull", "hand", "kre") == []
    assert await server.choices(server.bob, "mull", "hand", "kre", deck="Burn") == []
    typed = ""
    for letters in ("3 mou", "kre", "kre", "bolt", "pile"):
        typed = (await server.choices(alice, "mull", "hand", f"{typed}, {letters}", deck="burn"))[0]
    assert typed == "3 Mountain, 2 Krenko Mob Boss, Lightning Bolt, Goblin Piledriver"
    assert await server.choices(alice, "mull", "hand", "2 krenko, kre", deck="Burn") == []
    assert "2 Krenko, Mob Boss" in text(await server.slash(alice, "mull", hand=typed, deck="Burn", goal="start"))
