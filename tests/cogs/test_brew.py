"""Editing a deck by its buttons."""

from tests.stand_ins.messages import MENU, boxes, controls, files, text

KRENKO = "Krenko, Mob Boss"


async def deck_of(message):
    return set((await files(message))["deck.txt"].decode().splitlines())


async def test_a_swap_keeps_the_rest_and_later_edits_remember_it(server):
    first = await server.slash(server.alice, "brew", commander=KRENKO, budget=75.0)
    before = await deck_of(first)
    swapped = await server.fill(server.alice, first, "Swap", drop="sol ring")
    after = await deck_of(swapped)
    assert before - after == {"1 Sol Ring"} and len(after - before) == 1

    form = await server.alice.click(swapped.response, label="Edit")
    rules = boxes(form)["rules"]
    assert "exclude Sol Ring" in rules and "34-36 role:land" in rules and boxes(form)["budget"] == "75"
    edited = await server.submit(server.alice, form, rules=rules.replace("34-36", "39"), budget="40")
    assert "1 Sol Ring" not in await deck_of(edited)
    assert "Lands (39)" in text(edited) and "Changed:" in text(edited)


async def test_a_new_theme_takes_the_old_ones_ranges_with_it(server):
    goblins = await server.slash(server.alice, "brew", commander=KRENKO, theme="goblins")
    assert "26+" in text(goblins)
    assert "26+" not in text(await server.fill(server.alice, goblins, "Edit", theme="none"))


async def test_another_user_gets_a_copy_without_the_collection(server):
    await server.slash(server.alice, "saved add", name="Binder", kind="collection", text="1 Rhystic Study")
    owned = await server.slash(server.alice, "brew", commander="Talrand", budget=20.0, rules="include Rhystic Study")
    assert "saved collection" in text(owned) and "1 Rhystic Study" in await deck_of(owned)
    copy = await server.fill(server.bob, owned, "Edit")
    assert copy.response.ephemeral and "1 Rhystic Study" not in await deck_of(copy)
    assert "1 Rhystic Study" in await deck_of(await server.fill(server.alice, owned, "Edit"))


async def test_a_theme_is_one_press_from_a_deck_and_an_alternative_can_be_saved(server):
    offered = await server.slash(server.alice, "brew", theme="goblins", alternatives=2)
    built = await server.alice.click(offered.response, label=KRENKO)
    menu = controls(built, MENU)["Choose an alternative"]
    second = await server.alice.select(built.response, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert len(await deck_of(second) - await deck_of(built)) >= 5
    await server.fill(server.alice, second, "Save", name="Goblins")
    assert "Commander, 3" in text(await server.slash(server.alice, "mullguide", deck="Goblins", goal="start"))
