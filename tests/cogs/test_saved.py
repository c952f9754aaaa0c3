"""A user's things, a server's grids, and who may reach them."""

import io
import zipfile

from core.requests.game3 import EXAMPLE_GRID
from tests.stand_ins.messages import files, text, told

BURN = "4 Lightning Bolt; 36 Goblin Guide; 20 Mountain"
LEAGUE = "Burn Tron Jund; Burn 50 62 45; Tron 38 50 67; Jund 55 33 50"


async def exported(server, user):
    found = b""
    for name, data in (await files(await server.slash(user, "saved export"))).items():
        archive = zipfile.ZipFile(io.BytesIO(data)) if name.endswith(".zip") else None
        found += b"".join(map(archive.read, archive.namelist())) if archive else data
    return found


async def test_a_deck_is_saved_used_renamed_and_deleted(server):
    alice = server.alice
    await server.slash(alice, "saved add", name="Burn", kind="deck", text=BURN)
    await server.restart()
    assert await server.choices(alice, "mull", "deck", "bu") == ["Burn"]
    assert "20 lands in 60" in text(await server.slash(alice, "mull", hand="2 lands", deck="burn", goal="start"))
    assert "already" in told(await server.slash(alice, "saved add", name="BURN", kind="deck", text="60 Island"))
    await server.slash(alice, "saved rename", name="Burn", to="Sligh")
    assert "Sligh" in told(await server.slash(alice, "saved list"))
    assert "60 cards" in told(await server.slash(alice, "saved show", name="Sligh"))
    assert b"4 Lightning Bolt" in (await files(await server.slash(alice, "saved delete", name="Sligh")))["Sligh.txt"]
    assert await server.choices(alice, "mull", "deck") == []


async def test_nobody_reaches_anothers_things(server):
    name = "x'; DROP TABLE saved; --"
    await server.slash(server.alice, "saved add", name=name, kind="deck", text=BURN)
    for other in (server.bob, server.manager):
        for command, more in (("show", {}), ("delete", {}), ("rename", {"to": "Mine"}), ("default", {})):
            assert "Bolt" not in told(await server.slash(other, f"saved {command}", name=name, **more))
            assert await server.choices(other, f"saved {command}", "name") == []
        assert "60 cards" not in text(await server.slash(other, "deck", lists=name))
        assert "DROP" not in told(await server.slash(other, "saved list"))
        assert b"Lightning Bolt" not in await exported(server, other)
        await other.click((await server.slash(other, "saved forget")).response, label="Erase it all")
    assert "60 cards" in told(await server.slash(server.alice, "saved show", name=name))


async def test_export_gives_everything_and_forget_erases_it(server):
    await server.slash(server.alice, "saved add", name="Burn", kind="deck", text=BURN)
    answer = await server.slash(server.alice, "game3", grid=EXAMPLE_GRID)
    everything = await exported(server, server.alice)
    assert b"Lightning Bolt" in everything and b"Sultai" in everything
    await server.alice.click((await server.slash(server.alice, "saved forget")).response, label="Erase it all")
    everything = await exported(server, server.alice)
    assert b"Lightning Bolt" not in everything and b"Sultai" not in everything
    assert "expired" in told(await server.alice.click(answer.response, label="Share"))


async def test_a_saved_deck_does_not_hide_a_servers_grid_of_its_name(server):
    await server.slash(server.manager, "saved add", name="League", kind="grid", text=LEAGUE, server=True)
    await server.slash(server.bob, "saved add", name="League", kind="deck", text=BURN)
    assert "Play Burn" in text(await server.slash(server.bob, "game3", grid="league", mine="Burn, Tron", theirs="Tron"))
    assert "Jund" in text(await server.slash(server.bob, "lineup", grid="League"))
    assert "Saved Copy" in told(await server.slash(server.bob, "saved add", name="Copy", kind="grid", text="League"))
    assert "60 cards" in text(await server.slash(server.bob, "deck", lists="League"))
    assert "is a saved grid" in told(await server.slash(server.carol, "deck", lists="League"))


async def test_a_servers_default_grid_makes_a_short_command(server):
    grid = {"name": "League", "kind": "grid", "text": LEAGUE, "server": True}
    assert "Manage Server" in told(await server.slash(server.bob, "saved add", **grid))
    await server.slash(server.manager, "saved add", **grid)
    for command, more in (("default", {}), ("delete", {}), ("rename", {"to": "Mine"})):
        assert "Manage Server" in told(await server.slash(server.bob, f"saved {command}", name="League", **more))
    await server.slash(server.manager, "saved default", name="League")
    assert await server.choices(server.bob, "game3", "theirs", "Tron, j") == ["Tron, Jund"]
    await server.slash(server.bob, "game3", mine="Burn, Tron", theirs="Jund")
    await server.restart()
    assert "Play Burn" in text(await server.slash(server.bob, "game3", theirs="Tron"))

    elsewhere = server.env.create_guild()
    visitor = elsewhere.add_member(server.env.create_user("visitor"))
    assert "Nothing is saved" in told(await visitor.slash(elsewhere.create_text_channel("c"), "game3", grid="League"))


async def test_a_goal_saved_with_a_deck_is_used_unless_another_is_given(server):
    alice, hand = server.alice, "4 Mountain, 3 Goblin Guide"
    await server.slash(
        alice, "saved add", name="Burn", kind="deck", text="4 Lightning Bolt; 4 Goblin Guide; 52 Mountain"
    )
    assert "Sol Ring" in told(await server.slash(alice, "saved goal", name="Burn", goal="Sol Ring in hand"))
    assert "Saved the goal" in told(await server.slash(alice, "saved goal", name="burn", goal="Lightning Bolt in hand"))
    aimed = told(await server.slash(alice, "mull", hand=hand, deck="Burn"))
    assert aimed.startswith("### Mulligan") and "saved with Burn" in aimed
    assert told(await server.slash(alice, "mull", hand=hand, deck="Burn", goal="curve")).startswith("### Keep")
    await server.slash(alice, "saved goal", name="Burn")
    assert "saved with" not in told(await server.slash(alice, "mull", hand=hand, deck="Burn"))
