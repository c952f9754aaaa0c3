"""Every slash command, through the real bot and its workers."""

import re

import pytest
from discord import InteractionResponseType

from core.requests.examples import EXAMPLES
from core.requests.game3 import EXAMPLE_GRID
from core.requests.options import options_of
from core.requests.registry import COMMANDS
from tests.stand_ins.messages import MENU, boxes, controls, files, text, told
from tests.stand_ins.slow import SLOW_LINEUP

BURN = "4 Lightning Bolt; 4 Goblin Guide; 32 Goblin Piledriver; 20 Mountain"
OPTION = re.compile(r"(\w+):(.*?)(?= \w+:|$)")


async def test_each_example_runs_as_pasted(server):
    headlines = {}
    for example in EXAMPLES:
        typed = dict(OPTION.findall(example.slash_command))
        given = {name: float(value) if name == "budget" else value for name, value in typed.items()}
        if example.file:
            given["file"] = (example.file, example.path.read_bytes())
        answer = await server.slash(server.alice, example.request_type.command, **given)
        headlines[example.request_type.command] = text(answer).splitlines()[0]
    assert re.search("Play (Blue|WW)", headlines["game3"])
    for command, words in {
        "lineup": "Bring",
        "mull": "Keep on the draw",
        "mullguide": "2-5 lands",
        "deck": "Not legal",
        "dedup": "2 distinct decks in 3 lists",
        "meta": "Elves is the best guess",
        "brew": "Krenko, Mob Boss: $",
    }.items():
        assert words in headlines[command]


async def test_a_cogs_options_are_its_requests(server):
    for kind in COMMANDS:
        parameters = {each.name: each for each in server.bot.tree.get_command(kind.command).parameters}
        uploads = {option.source.upload for option in options_of(kind).values() if option.source}
        uploads.discard("names_file")  # Names are typed, or saved from a reply.
        assert parameters.keys() - {"private"} == options_of(kind).keys() | uploads
        defaults = dict(zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False))
        for name in options_of(kind):
            assert parameters[name].required or parameters[name].default in (None, defaults[name]), name
            assert parameters[name].description != "…"


async def test_a_mistake_is_told_to_its_maker_alone(server):
    assert "Lightning Bolt cannot be a commander" in told(
        await server.slash(server.bob, "brew", commander="Lightning Bolt")
    )
    assert "9 cards" in told(await server.slash(server.bob, "mull", hand="4 lands 5 spells"))
    picture = ("hand.png", b"\x89PNG\r\n\x1a\n" + bytes(40))
    assert "2 Forest, Island" in told(await server.slash(server.bob, "mull", hand="2 lands", deck_file=picture))


async def test_a_slow_job_defers_and_then_answers(server):
    await server.restart(defer_seconds=0)
    answer = await server.slash(server.alice, "lineup", **SLOW_LINEUP | {"size": 3})
    callbacks = [call.json["type"] for call in server.env.http_requests if call.path.endswith("/callback")]
    assert callbacks == [InteractionResponseType.deferred_channel_message.value] and "Bring" in text(answer)


async def test_edit_and_share_work_after_a_restart(server):
    answer = await server.slash(server.alice, "game3", grid=EXAMPLE_GRID)
    assert answer.response.ephemeral
    await server.restart()
    shared = await server.alice.click(answer.response, label="Share")
    assert not shared.response.ephemeral and "50.8%" in text(shared)
    assert not re.search("Play (Blue|WW)", text(shared).splitlines()[0])
    form = await server.alice.click(answer.response, label="Edit")
    edited = await server.submit(server.alice, form, grid=boxes(form)["grid"].replace("48", "58"))
    assert "Play Blue" in text(edited) and "56.0%" in text(edited)


async def test_a_missing_grid_opens_a_form_and_a_mistake_in_it_loses_nothing(server):
    form = await server.slash(server.alice, "game3")
    refused = await server.submit(server.alice, form, grid="A B\nX 50 banana\nY 40 60")
    assert "banana" in told(refused)
    assert "banana" in boxes(await server.alice.click(refused.response, label="Fix it"))["grid"]


async def test_a_mulligan_keeps_the_deck_and_the_seat(server):
    first = await server.slash(server.alice, "mull", hand="7 Mountain", deck=BURN)
    assert "Mulligan on the play" in text(first)
    other = await server.alice.click(first.response, label="On the draw")
    second = await server.fill(server.alice, other, "I mulliganed", hand="3 Mountain, 2 bolt, 2 piledriver")
    assert all(
        words in text(second) for words in ("Keep on the draw", "Bottom:", "20 lands in 60, London mulligan, after 1")
    )
    shared = text(await server.alice.click(second.response, label="Share"))
    assert "Keep or mulligan" in shared and "||**Deckhand says:** Keep on the draw" in shared


async def test_lists_are_grouped_from_a_message_and_a_group_opens(server):
    lists = {"Ann": "4 Opt\n56 Island", "Ben": "2 Opt\n2 Ponder\n56 Island", "Cy": "60 Forest"}
    uploads = [(f"{name}.txt", cards.encode()) for name, cards in lists.items()]
    posted = await server.bob.send(server.channel, "here they are", attachments=uploads)
    grouped = await server.alice.context_menu(server.channel, "Group these lists", posted)
    assert "2 distinct decks in 3 lists" in text(grouped)
    assert (await files(grouped)).keys() == {"metagame.png"}
    assert (await server.download(server.carol, grouped)).keys() == {"groups.csv", "kept.txt"}
    (menu,) = controls(grouped, MENU).values()
    opened = await server.carol.select(grouped.response, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert "Ben: +2 Ponder, -2 Opt" in told(opened)
    assert "45 cards of the main deck" in text(
        await server.alice.click(grouped.response, label="Use 45 of the main deck")
    )


@pytest.mark.parametrize(
    ("option", "typed", "filled", "first"),
    [
        ("commander", "mob", {}, "Krenko, Mob Boss"),
        ("partner", "", {"commander": "Thrasios, Triton Hero"}, "Tymna the Weaver"),
        ("theme", "arist", {}, "aristocrats"),
    ],
)
async def test_brew_autocompletes(server, option, typed, filled, first):
    assert await server.choices(server.alice, "brew", option, typed, **filled) == [first]


async def test_dedups_form_takes_ten_files(server):
    form = await server.slash(server.alice, "dedup")
    (upload_box,) = boxes(form).keys() - {"lists"}
    uploads = [(f"Player {number}.txt", b"60 Island" if number else b"60 Forest") for number in range(10)]
    assert "2 distinct decks in 10 lists" in text(await server.submit(server.alice, form, **{upload_box: uploads}))


async def test_a_name_that_fits_two_commanders_is_asked_privately_and_then_built_in_public(server):
    asked = await server.slash(server.alice, "brew", commander="krenko")
    question = next(each for each in [asked.response, *asked.followups] if each and each.ephemeral)
    label = next(label for label in controls(question) if "Mob Boss" in label)
    built = await server.alice.click(question, label=label)
    assert len(controls(question)) > 1 and not built.response.ephemeral and "Krenko, Mob Boss" in text(built)


async def test_a_private_reply_that_is_replaced_is_no_longer_stored(server):
    answer = await server.slash(server.alice, "mull", hand="2 lands")
    for label in ("On the draw", "On the play"):
        await server.alice.click(answer.response, label=label)
    async with server.bot.store.database.reading() as database:
        assert tuple(await database.one("SELECT count(*) FROM replies")) == (1,)
