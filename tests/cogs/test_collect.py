"""Collecting an event's lists."""

import core
from tests.stand_ins.messages import controls, files, text, told
from tests.stand_ins.server import pressing, submitting

DECKS = [f"56 {land}\n4 {spell}" for land, spell in (("Island", "Opt"), ("Mountain", "Lightning Bolt"))]


def route(post, label):
    return controls(post)[label]["custom_id"]


async def test_an_event_of_64_from_sign_up_to_groups(server):
    post = (await server.slash(server.alice, "collect", name="Friday")).response
    enter = route(post, "Submit").replace("submit", "enter")
    players = [server.join(f"@everyone {number}") for number in range(62)]
    await server.at_once(*((each, post, submitting(enter, list=DECKS[at % 2])) for at, each in enumerate(players)))
    await server.restart()

    assert "is in" in told(await server.fill(server.bob, post, "Submit", list="60 Forest"))
    own = await server.bob.click(post, label="Submit")
    assert "replaces" in told(await server.fill(server.bob, own, "Replace", list=DECKS[0]))
    assert "link" in told(await server.fill(server.bob, own, "Replace", list="https://example.com/decks/1"))
    posted = await server.carol.send(server.channel, DECKS[1])
    assert "carol's list is in" in told(await server.alice.context_menu(server.channel, "Add list to my event", posted))
    assert "64 lists in" in text(post) and "Opt" not in text(post)

    await server.alice.click(post, label="Close")
    (late,) = await server.at_once((server.manager, post, submitting(enter, list=DECKS[0])))
    assert "closed" in told(late)
    export = (await files(await server.alice.click(post, label="Export")))["lists.txt"]
    decks = {deck.name: deck.main for deck in core.answer(core.DeckRequest(lists=(core.Source("", export),))).decks}
    assert len(decks) == 64 and decks["bob"] == {"Island": 56, "Opt": 4} and "Mountain" in decks["carol"]
    assert "2 distinct decks in 64 lists" in told(await server.alice.click(post, label="Group"))


async def test_only_the_organiser_acts_as_one(server):
    post = (await server.slash(server.alice, "collect", name="Friday")).response
    await server.fill(server.carol, post, "Submit", list=DECKS[0])
    export = route(post, "Export")
    routes = [
        route(post, "Close"),
        *(export.replace("export", each) for each in ("export", "group", "delete", "erase")),
    ]
    for other in (server.bob, server.manager, server.carol):
        for refused in await server.at_once(*((other, post, pressing(each)) for each in routes)):
            assert "organiser" in told(refused)
        assert await server.choices(other, "collect", "name") == []
        posted = await other.send(server.channel, DECKS[1])
        assert "no open event" in told(await other.context_menu(server.channel, "Add list to my event", posted))
    assert "0 lists in" in text(await server.slash(server.bob, "collect", name="Friday"))

    private = await server.alice.click(post, label="Roster")
    (stolen,) = await server.at_once((server.bob, post, pressing(route(private, "Download"))))
    assert stolen.modal is None and "expired" in told(stolen)

    await server.alice.click(post, label="Close")
    assert "1 list in" in text(post)
    await server.alice.click((await server.alice.click(post, label="Delete")).response, label="Delete it")
    assert "deleted" in text(post)
