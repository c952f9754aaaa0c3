"""Erasure reaches every copy, and the export holds everything that erasure would take."""

import io
import json
import random
import zipfile

import discord
import pytest

from bot.store.actor import Actor
from bot.store.stored_replies import StoredReply
from core import DeckRequest, Source, limits
from tests.cogs.test_collect import DECKS, route
from tests.cogs.test_nothing_lost import new_event
from tests.stand_ins.disk import on_disk
from tests.stand_ins.messages import MENU, controls, files, text, told
from tests.stand_ins.server import pressing, submitting

SECRET = "56 Swamp\n4 Secret Technology"


async def forget(server, user):
    await user.click((await server.slash(user, "saved forget")).response, label="Erase it all")


@pytest.mark.parametrize("erasure", ["the player forgets", "the organiser forgets", "the event is deleted"])
async def test_no_stored_reply_keeps_an_erased_list(server, erasure):
    post, _ = await new_event(server)
    player = server.join("Zebedee")
    await server.fill(player, post, "Submit", list=SECRET)
    await server.alice.click(post, label="Export")
    await server.fill(server.bob, post, "Submit", list=DECKS[0])
    grouped = await server.alice.click(post, label="Group")
    offered = [*controls(grouped).values(), *controls(grouped, MENU).values()]
    for control in offered:
        await server.at_once((server.alice, post, pressing(control["custom_id"])))
    unrelated = await server.slash(server.bob, "game3", grid="X Y; A 60 40; B 45 55")
    assert offered and on_disk(server.data, b"Zebedee") and on_disk(server.data, b"Secret Tech")

    if erasure == "the event is deleted":
        await server.at_once((server.alice, post, pressing(route(post, "Export").replace("export", "erase"))))
    else:
        await forget(server, player if erasure == "the player forgets" else server.alice)
    assert not on_disk(server.data, b"Zebedee") and not on_disk(server.data, b"Secret Tech")
    assert "50.0%" in text(await server.bob.click(unrelated.response, label="Share"))


async def test_forgetting_reaches_what_others_made_of_a_public_reply(server):
    answer = await server.slash(server.alice, "dedup", lists="Deck; 56 Zebedee; 4 Opt; Deck; 56 Zebedee; 4 Ponder")
    for button in controls(answer).values():
        await server.at_once((server.bob, answer.response, pressing(button["custom_id"])))
    assert "Zebedee" in str(await everything_in(await server.slash(server.bob, "saved export")))
    await forget(server, server.alice)
    assert not on_disk(server.data, b"Zebedee")


async def test_what_is_in_flight_is_not_stored_after_forget(server):
    post, enter = await new_event(server)
    *in_flight, _ = await server.at_once(
        (server.bob, post, submitting(enter, list=SECRET)),
        (server.bob, post, submitting("saved-add:deck:0:0", name="Mine", text=SECRET)),
        (server.bob, post, pressing("saved-forget")),
    )
    assert all("erased" in told(each) for each in in_flight)
    assert not on_disk(server.data, b"Secret Tech")
    (afterwards,) = await server.at_once((server.bob, post, submitting(enter, list=DECKS[0])))
    assert "Your list is in" in told(afterwards)


async def test_an_export_that_is_being_worked_out_is_not_stored_after_a_player_forgets(server, monkeypatch):
    post, _ = await new_event(server)
    await server.fill(server.bob, post, "Submit", list=SECRET)
    report = server.bot.workers.report

    async def forgotten_meanwhile(request, user):
        await server.bot.store.personal_data.forget(Actor(server.bob.id))
        return await report(request, user)

    monkeypatch.setattr(server.bot.workers, "report", forgotten_meanwhile)
    assert "erased" in told(await server.alice.click(post, label="Export"))
    assert not on_disk(server.data, b"Secret Tech")


async def everything_in(message):
    (archive,) = (await files(message)).values()
    return json.loads(zipfile.ZipFile(io.BytesIO(archive)).read("everything.json"))


async def test_an_organisers_export_has_the_lists_of_their_events(server):
    post, _ = await new_event(server)
    await server.fill(server.bob, post, "Submit", list=SECRET)
    (entry,) = (await everything_in(await server.slash(server.alice, "saved export")))["lists_collected"]
    assert (entry["event"], entry["name"]) == ("Friday", "bob") and "4 Secret Technology" in entry["text"]
    assert (await everything_in(await server.slash(server.bob, "saved export")))["lists_collected"] == []


async def test_a_large_export_comes_whole_in_parts_within_the_follow_ups_allowed(server, monkeypatch):
    monkeypatch.setattr(limits, "EXPORT_PART_BYTES", 30_000)
    texts = [random.Random(seed).randbytes(10_000).hex() for seed in range(13)]
    for each in texts:
        stored = StoredReply(DeckRequest(lists=(Source.of(each),)), [], private=True)
        await server.bot.store.replies.add(Actor(server.alice.id), stored, hidden=True)
    first = await server.slash(server.alice, "saved export")
    rest = await server.alice.click(first.followups[-1], label="Send the next parts")
    messages = [first.response, *first.followups, rest.response, *rest.followups]
    assert len(first.followups) < 5 and all(message.ephemeral for message in messages)
    assert all(file.size <= 30_000 for message in messages for file in message.attachments)
    assert f"part {len(messages)}. This is the last" in text(messages[-1]) and not controls(messages[-1])
    rows = [row for message in messages for row in (await everything_in(message))["recent_requests"]]
    assert [row["request"]["lists"][0]["data"] for row in rows] == texts


async def test_a_row_too_large_for_one_upload_comes_in_pieces(server, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 6_000, lambda *_: None))
    large = random.Random(0).randbytes(10_000).hex()
    stored = StoredReply(DeckRequest(lists=(Source.of(large),)), [], private=True)
    await server.bot.store.replies.add(Actor(server.alice.id), stored, hidden=True)
    export = await server.slash(server.alice, "saved export")
    pieces = [piece for message in [export.response, *export.followups] for piece in (await files(message)).values()]
    assert max(map(len, pieces)) == 6_000
    assert large.encode() in zipfile.ZipFile(io.BytesIO(b"".join(pieces))).read("everything.json")
