"""This module shows /help's list and its topics, and runs their examples."""

from pathlib import Path

import msgspec
from discord import ButtonStyle

from bot.chat.output.controls import Button, Control, Menu
from bot.chat.responder import Destination, Responder
from bot.chat.routes import UNKNOWN_ROUTE, route, serves
from bot.chat.send_answer import answer_request
from core.errors import InputError
from core.reporting.report import Block, Bullets, Code, Report, Text
from core.requests.examples import EXAMPLES

LONGEST_EXAMPLE_SHOWN = 300  # Nobody would type or paste a longer one, but its button runs it.


class Topic(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The comments in topics.toml describe each field."""

    title: str
    summary: str
    input: list[str] = []
    caveats: list[str] = []
    example: str = ""
    route: str = ""


TOPICS = msgspec.toml.decode(Path(__file__).with_name("topics.toml").read_bytes(), type=dict[str, Topic])
TOOL_EXAMPLES = {example.request_type.command: example for example in EXAMPLES}
TOPIC_MENU = Menu("Choose a topic", route("help-topic"), {name: topic.title for name, topic in TOPICS.items()})


async def show_commands(responder: Responder) -> None:
    lines = [Text(topic.summary, topic.title) for topic in TOPICS.values() if topic.title.startswith("/")]
    await responder.send(Report("Deckhand answers Magic questions with mathematics.", lines), [TOPIC_MENU])


@serves("help-topic", Destination.same_message)
async def show_topic(responder: Responder) -> None:
    name = responder.menu_choice or ""
    if name not in TOPICS:
        raise InputError(UNKNOWN_ROUTE)
    topic, tool_example = TOPICS[name], TOOL_EXAMPLES.get(name)
    example = topic.example or (tool_example.slash_command if tool_example else "")
    blocks: list[Block] = [Bullets(topic.input)] if topic.input else []
    if 0 < len(example) <= LONGEST_EXAMPLE_SHOWN:
        blocks.append(Code(example, "Example"))
    controls: list[Control] = [TOPIC_MENU]
    if target := (route("help-example", name) if tool_example else topic.route):
        controls.append(Button("Run the example", target, ButtonStyle.primary))
    await responder.send(Report(f"{topic.title}: {topic.summary}", blocks, topic.caveats), controls)


@serves("help-example")
async def run_example(responder: Responder, command: str) -> None:
    if command not in TOOL_EXAMPLES:
        raise InputError(UNKNOWN_ROUTE)
    await answer_request(responder, TOOL_EXAMPLES[command].request)
