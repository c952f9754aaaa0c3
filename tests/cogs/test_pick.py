"""The blind pick."""

from tests.stand_ins.messages import MENU, components, controls, text, told
from tests.stand_ins.server import submitting

LOCK_IN = "Lock in a deck"


async def started(server):
    post = (await server.slash(server.alice, "pick", opponent=server.bob)).response
    return post, controls(post)[LOCK_IN]["custom_id"].replace("pick", "pick-lock")


async def test_a_pick_is_hidden_and_final_until_both_are_in(server):
    post, lock = await started(server)
    await server.fill(server.alice, post, LOCK_IN, deck="Sultai")
    assert "alice has locked in" in text(post) and "Sultai" not in text(post)
    await server.restart()
    again, outsider = await server.at_once(
        (server.alice, post, submitting(lock, deck="Esper")), (server.manager, post, submitting(lock, deck="Esper"))
    )
    assert "Sultai" not in told(again) + told(outsider) and "bob is choosing" in text(post)
    assert (await server.carol.click(post, label=LOCK_IN)).modal is None
    await server.fill(server.bob, post, LOCK_IN, deck="Blue")
    assert "plays Sultai" in text(post) and "plays Blue" in text(post) and not controls(post)


async def test_two_picks_in_one_instant_are_both_revealed(server):
    post, lock = await started(server)
    await server.at_once(
        (server.alice, post, submitting(lock, deck="A")), (server.bob, post, submitting(lock, deck="B"))
    )
    assert "plays A" in text(post) and "plays B" in text(post)


async def test_a_pick_expires_with_nothing_revealed(server):
    post, _ = await started(server)
    await server.fill(server.alice, post, LOCK_IN, deck="Sultai")
    async with server.bot.store.database.writing() as database:
        await database.all("UPDATE picks SET expires = 0")
    await server.bob.click(post, label=LOCK_IN)
    assert "expired" in text(post) and "Sultai" not in text(post)


async def test_each_player_is_offered_their_own_decks(server):
    await server.slash(server.alice, "saved add", name="Burn", kind="deck", text="60 Mountain")
    event = (await server.slash(server.carol, "collect", name="Friday")).response
    await server.fill(server.bob, event, "Submit", list="60 Island")
    post, _ = await started(server)
    for player, own in ((server.alice, "Burn"), (server.bob, "their list for Friday")):
        form = await player.click(post, label=LOCK_IN)
        (menu,) = [part for part in components(form.modal["components"]) if part["type"] == MENU]
        assert [option["value"] for option in menu["options"]] == [own]
        assert "not both" in told(await server.fill(player, post, LOCK_IN, own_deck=[own], deck="Tron"))
        await server.fill(player, post, LOCK_IN, own_deck=[own])
    assert "plays Burn" in text(post) and "plays their list for Friday" in text(post)
