"""Lists that are under way when something else happens, and pasted text that is refused."""

import asyncio

from bot.features.events import entries
from core import limits
from tests.cogs.test_collect import DECKS, route
from tests.stand_ins.messages import files, told
from tests.stand_ins.server import pressing, submitting


async def new_event(server):
    post = (await server.slash(server.alice, "collect", name="Friday")).response
    return post, route(post, "Submit").replace("submit", "enter")


async def given_back(result):
    (message,) = [each for each in [result.response, *result.followups] if each and each.ephemeral]
    return (await files(message))["your-text.txt"].decode()


async def test_lists_that_arrive_before_close_are_in_the_export_pressed_just_after(server):
    post, enter = await new_event(server)
    players = [server.join(f"player {number}") for number in range(30)]
    *entered, _, late, export = await server.at_once(
        *((player, post, submitting(enter, list=DECKS[0])) for player in players),
        (server.alice, post, pressing(route(post, "Close"))),
        (server.bob, post, submitting(enter, list=DECKS[1])),
        (server.alice, post, pressing(route(post, "Export"))),
    )
    assert all("Your list is in" in told(each) for each in entered)
    assert "closed" in told(late) and await given_back(late) == DECKS[1]
    assert (await files(export))["lists.txt"].count(b"4 Opt") == 30


async def test_a_posted_list_is_judged_by_when_it_was_added(server, monkeypatch):
    await new_event(server)
    read_one = entries.read_one

    async def closed_meanwhile(reply, *arguments):
        (event,) = await reply.store.events.all(reply.actor)
        await reply.store.events.close(reply.actor, event.id)
        return await read_one(reply, *arguments)

    monkeypatch.setattr(entries, "read_one", closed_meanwhile)
    posted = await server.carol.send(server.channel, DECKS[1])
    assert "carol's list is in" in told(await server.alice.context_menu(server.channel, "Add list to my event", posted))


async def test_the_later_list_counts_even_if_it_is_read_first(server, monkeypatch):
    post, enter = await new_event(server)
    read_one, later_is_read = entries.read_one, asyncio.Event()

    async def later_first(reply, kind, text, *others):
        if text == DECKS[0]:
            await later_is_read.wait()
        found = await read_one(reply, kind, text, *others)
        later_is_read.set()
        return found

    monkeypatch.setattr(entries, "read_one", later_first)
    earlier, _ = await server.at_once(*((server.bob, post, submitting(enter, list=deck)) for deck in DECKS))
    assert "sent after this one" in told(earlier) and await given_back(earlier) == DECKS[0]
    assert b"Mountain" in (await files(await server.alice.click(post, label="Export")))["lists.txt"]


async def test_a_refused_paste_comes_back_whatever_the_reason(server, monkeypatch):
    post, enter = await new_event(server)

    async def refused(form, pasted, reason, **boxes):
        (result,) = await server.at_once((server.bob, post, submitting(form, **boxes)))
        assert reason in told(result) and await given_back(result) == pasted

    link, deck = "https://example.com/decks/1", DECKS[0]
    await refused(enter, link, "link", list=link)
    await refused("event-enter:99", deck, "deleted", list=deck)
    await refused("saved-add:deck:0:0", deck, "meaning of its own", name="none", text=deck)
    await refused("form:gone:0", deck, "expired", lists=deck)
    monkeypatch.setattr(limits, "EVENT_LIST_BYTES", 1)
    await refused(enter, deck, "over the limit", list=deck)
    monkeypatch.setattr(server.bot.workers._quick, "_places_per_user", 0)
    await refused(enter, deck, "busy", list=deck)
    monkeypatch.setattr(server.bot, "stopping", True)
    await refused(enter, deck, "restarting", list=deck)
