from importlib.resources import files

from tests.stand_ins.messages import MENU, controls, text

GRID = "X Y Z; A 50 70 30; B 30 40 70; C 70 60 40"


async def choose(server, message, menu, label):
    shown = controls(message, MENU)[menu]
    (value,) = [option["value"] for option in shown["options"] if option["label"] == label]
    return await server.alice.select(message.response, [value], custom_id=shown["custom_id"])


async def test_a_match_is_played_to_its_end_across_a_restart(server):
    reply = await server.slash(server.alice, "game3", grid=GRID, format="lhs", bans=1)
    reply = await choose(server, reply, "I banned…", "I banned X")
    assert "What did they ban?" in text(reply)
    reply = await choose(server, reply, "They banned…", "They banned A")
    opening = text(reply)
    reply = await choose(server, reply, "I won game 1…", "My B beat Y")
    assert "Game 2: stay on B" in text(reply) and "82.0%" in text(reply)  # B loses to Z and then C does: 30% of 60%.
    await server.restart()
    reply = await server.alice.click(reply.response, label="Undo")
    assert text(reply) == opening
    shared = await server.alice.click(reply.response, label="Share")
    assert not shared.response.ephemeral and "Game 1" not in text(shared) and set(controls(shared)) == {"Details"}
    reply = await choose(server, reply, "I lost game 1…", "My B lost to Y")
    assert "Game 2: play C" in text(reply) and "24.0%" in text(reply)  # C must beat Y and then Z: 60% of 40%.
    for game in (2, 3):
        reply = await server.alice.click(reply.response, label=f"I won game {game}")
    assert "You won the match 2-1." in text(reply) and reply.response.ephemeral


async def test_an_event_file_is_saved_as_a_grid_and_gives_its_field(server):
    event = ("event.json", files("core.requests").joinpath("made-up-event.json").read_bytes())
    saved = await server.slash(server.alice, "saved add", name="Open", kind="grid", file=event)
    assert "The grid comes from" in text(saved)
    assert "Play" in text(await server.slash(server.alice, "game3", grid="Open"))
    even = await server.slash(server.alice, "lineup", file=event, size=1)
    assert "the field given" in text(await server.alice.click(even.response, label="Use the event's field"))
