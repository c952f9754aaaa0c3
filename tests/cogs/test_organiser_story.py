"""A decklist event from its first post to its published lists, across restarts."""

import csv
import io

from bot.features.events.post import show_passed_deadlines
from tests.stand_ins.messages import MENU, controls, files, text, told
from tests.stand_ins.server import pressing, submitting

LEGAL = "4 Lightning Bolt\n56 Mountain"
ILLEGAL = "5 Lightning Bolt\n54 Mountain"


async def pass_deadline(server):
    async with server.bot.store.database.writing() as database:
        await database.all("UPDATE events SET deadline = deadline - 7200")


async def look_up(server, user, post, name):
    offer = (await user.click(post, label="Look up")).response
    (menu,) = controls(offer, MENU).values()
    (value,) = [option["value"] for option in menu["options"] if option["label"] == name]
    return told(await user.select(offer, [value], custom_id=menu["custom_id"]))


async def test_the_organisers_story(server):
    alice, bob, carol, judge = server.alice, server.bob, server.carol, server.join("judge")
    post = (await server.slash(alice, "collect", name="Friday", format="modern", deadline="1h")).response
    assert "Modern" in text(post) and "<t:" in text(post)

    assert "Not legal" not in told(await server.fill(bob, post, "Submit", list=LEGAL))
    receipt = told(await server.fill(carol, post, "Submit", list=ILLEGAL))
    assert "Not legal" in receipt.splitlines()[0] and all(
        each in receipt for each in ("59 cards", "Lightning Bolt (5)")
    )
    await server.fill(alice, post, "Organisers", co_organisers=[judge])
    await server.restart()

    roster = told(await judge.click(post, label="Roster"))
    assert "1 of 2" in roster.splitlines()[0] and roster.index("carol") < roster.index("bob")
    exported = await files(await judge.click(post, label="Export"))
    first, second = csv.DictReader(io.StringIO(exported["roster.csv"].decode("utf-8-sig")))
    assert (first["player"], first["legal"], second["player"], second["legal"]) == ("carol", "no", "bob", "yes")
    assert "Lightning Bolt (5)" in first["problems"] and b"Not legal" in exported["lists.txt"].partition(b"bob")[0]

    own = await carol.click(post, label="Submit")
    assert "54 Mountain" in told(own) and "56 Mountain" not in told(own)
    assert "replaces" in told(await server.fill(carol, own, "Replace", list="4 Opt\n56 Island"))
    assert "Close the event first" in told((await server.at_once((alice, post, pressing("event-publish:1"))))[0])

    await pass_deadline(server)
    await server.restart()
    (late,) = await server.at_once((server.manager, post, submitting("event-enter:1", list=LEGAL)))
    assert "closed" in told(late) and (await files(late))["your-text.txt"] == LEGAL.encode()
    await show_passed_deadlines(server.bot)
    assert "closed" in text(post) and "Submit" not in controls(post)
    assert "closed" in told((await server.at_once((bob, post, pressing("event-withdraw:1"))))[0])

    await judge.click(post, label="Publish")
    await server.restart()
    assert "4 Opt" in await look_up(server, server.manager, post, "carol")
    groups = await alice.click(post, label="Post groups")
    assert not groups.response.ephemeral and "2 lists" in text(groups)

    await alice.click(post, label="Reopen")
    assert "Submit" in controls(post) and "<t:" not in text(post)
    assert "hidden" in told((await server.at_once((bob, post, pressing("event-look-up:1"))))[0])


async def test_nothing_leaks_before_publishing(server):
    post = (await server.slash(server.alice, "collect", name="Friday")).response
    await server.fill(server.carol, post, "Submit", list="4 Opt\n56 Island")
    await server.alice.click(post, label="Close")
    choosing_carol = pressing("event-show:1") | {"component_type": MENU, "values": [str(server.carol.id)]}
    actions = ("look-up", "roster", "export", "group", "post-groups", "results", "publish", "organisers", "submit")
    attempts = [choosing_carol, submitting("event-find:1", player="carol")]
    attempts += [pressing(f"event-{action}:1") for action in actions]
    for refused in await server.at_once(*((server.bob, post, attempt) for attempt in attempts)):
        assert "⚠️" in told(refused) and "Opt" not in told(refused) and "carol" not in told(refused)
    assert "publish" in told((await server.at_once((server.alice, post, pressing("event-post-groups:1"))))[0])


async def test_a_withdrawn_list_is_handed_back_and_leaves_no_copy(server):
    post = (await server.slash(server.alice, "collect", name="Friday")).response
    await server.fill(server.bob, post, "Submit", list=LEGAL)
    roster = (await server.alice.click(post, label="Roster")).response
    own = (await server.bob.click(post, label="Submit")).response
    assert b"56 Mountain" in (await files(await server.bob.click(own, label="Withdraw")))["list.txt"]
    assert "0 lists in" in text(post) and "expired" in told(await server.alice.click(roster, label="Download"))


async def test_a_co_organiser_runs_the_event_until_removed_but_does_not_own_it(server):
    alice, bob = server.alice, server.bob
    post = (await server.slash(alice, "collect", name="Friday", co_organiser=bob)).response
    await server.fill(server.carol, post, "Submit", list=LEGAL)
    again = (await server.slash(bob, "collect", name="friday", format="legacy")).response
    assert "1 list in" in text(again) and "Legacy" in text(again)
    await bob.click(again, label="Close")
    for label in ("Delete", "Organisers"):
        assert "who started" in told(await bob.click(again, label=label))
    roster = (await bob.click(again, label="Roster")).response
    assert "0 co-organisers" in told(await server.fill(alice, again, "Organisers", co_organisers=[]))
    assert "organisers" in told(await bob.click(again, label="Roster"))
    assert "expired" in told(await bob.click(roster, label="Download"))


async def test_a_large_event_is_looked_up_by_name(server):
    post = (await server.slash(server.alice, "collect", name="Friday")).response
    players = [server.join(f"player {number}") for number in range(26)]
    await server.at_once(*((each, post, submitting("event-enter:1", list=LEGAL)) for each in players))
    for label in ("Close", "Publish"):
        await server.alice.click(post, label=label)
    assert "player 17's list" in told(await server.fill(server.bob, post, "Look up", player="ER 17"))
    (menu,) = controls(await server.fill(server.bob, post, "Look up", player="player 2"), MENU).values()
    assert [option["label"] for option in menu["options"]][:2] == ["player 2", "player 20"]
    assert "No player" in told(await server.fill(server.bob, post, "Look up", player="zed"))


async def test_results_make_a_metagame_that_the_server_can_keep_only_once_published(server):
    manager = server.manager
    post = (await server.slash(manager, "collect", name="Friday")).response
    players = [server.join(name) for name in ("Ana", "Ben", "Cy", "Di")]
    decks = ["4 Lightning Bolt\n4 Lava Spike\n52 Mountain"] * 2 + ["4 Opt\n4 Ponder\n52 Island"] * 2
    await server.at_once(
        *((each, post, submitting("event-enter:1", list=deck)) for each, deck in zip(players, decks, strict=True))
    )
    await manager.click(post, label="Close")
    sheet = ("results.csv", b"Player,Opponent,Result\nAna,Cy,2-0\nBen,Di,2-1\nAna,Di,2-0\nBen,Cy,1-2\n")
    answer = (await server.fill(manager, post, "Results", uploads=[sheet])).response
    assert answer.ephemeral and "4 matches" in text(answer)

    async def keep_for_server(user, words):
        (menu,) = [each for each in controls(answer, MENU).values() if "Save" in each["placeholder"]]
        (value,) = [each["value"] for each in menu["options"] if all(word in each["label"].lower() for word in words)]
        form = await user.select(answer, [value], custom_id=menu["custom_id"])
        return told(await server.submit(user, form, name=words[0]))

    assert "hidden" in await keep_for_server(manager, ["lists"])
    await manager.click(post, label="Publish")
    assert "default set of lists" in await keep_for_server(manager, ["lists"])
    assert "default grid" in await keep_for_server(manager, ["grid", "default"])
    assert "server's default grid" in told(await server.slash(server.bob, "lineup"))
