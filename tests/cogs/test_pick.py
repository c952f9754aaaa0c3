"""The blind pick."""

from tests.stand_ins.messages import controls, text, told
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
