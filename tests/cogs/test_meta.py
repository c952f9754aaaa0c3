"""/meta in Discord: its reply, and where its buttons lead."""

from core.requests.examples import META
from tests.stand_ins.messages import MENU, controls, text

EVENT = ("event.json", META.request.lists[0].data)


async def choose(server, user, reply, label):
    """Pick the choice that starts with these words, in whichever menu has it."""
    ((menu, choice),) = [
        (menu, choice)
        for menu in controls(reply, MENU).values()
        for choice in menu["options"]
        if choice["label"].startswith(label)
    ]
    return await user.select(reply.response, [choice["value"]], custom_id=menu["custom_id"])


async def test_a_reply_leads_to_an_archetype_to_new_names_and_to_other_commands(server):
    alice = server.alice
    reply = await server.slash(alice, "meta", file=EVENT)
    assert "Elves is the best guess" in text(reply) and len(text(reply)) <= 900
    page = await choose(server, alice, reply, "Elves")
    assert "Best matchups" in text(page) and "4 Llanowar Elves" in text(page)
    assert "Elves" in text(await server.fill(alice, reply, "Open /game3", mine="Elves, Terror", theirs="Burn, Goblins"))
    lineup = text(await alice.click(reply.response, label="Open /lineup"))
    assert "Elves" in lineup and "the field given" in lineup and "scaled" not in lineup
    assert "Green is the best guess" in text(await server.fill(alice, reply, "Rename", names="Green = Elves"))


async def test_a_server_keeps_its_names_for_meta_and_dedup(server):
    reply = await server.slash(server.manager, "meta", file=EVENT, names="Green: Llanowar Elves; Sligh = Burn")
    saving = await choose(server, server.manager, reply, "Save the names")
    if saving.modal:
        await server.submit(server.manager, saving)
    assert "Green is the best guess" in text(await server.slash(server.bob, "meta", file=EVENT))
    assert "Sligh" in text(await server.slash(server.bob, "dedup", file=EVENT, mode="bo1"))


async def test_the_grid_the_names_and_the_lists_are_saved_side_by_side(server):
    reply = await server.slash(server.manager, "meta", file=EVENT, names="Sligh = Burn")
    for label in ("Save the grid as", "Save the names", "Save the lists"):
        await server.submit(server.manager, await choose(server, server.manager, reply, label))
    saved = text(await server.slash(server.manager, "saved list"))
    assert all(name in saved for name in ("Archetypes", " lists"))
    assert "Sligh" in text(await server.slash(server.bob, "game3", mine="Sligh, Elves", theirs="Goblins, Elves"))
