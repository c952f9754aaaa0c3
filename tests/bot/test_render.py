"""Any Report fits Discord's limits, loses nothing silently, and keeps users' text as text."""

import io
import random
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.inputs.forms import modal
from bot.chat.output.controls import Button, Menu, utf16_length
from bot.chat.output.markdown import escape, markdown
from bot.chat.output.render import render
from core.reporting.report import Bullets, CardImage, Chart, Code, Field, File, Report, Table, Text
from tests.stand_ins.messages import BUTTON, MENU, components, raw_text, unescaped

UPLOAD_BYTES = 5_000
HOSTILE = [
    "@everyone",
    "<@1>",
    "<t:1:R>",
    "```",
    "||",
    "_____ Goblin",
    "[a](https://b.c)",
    "\x1b[2J",
    "# Big",
    "\u202e",
]

pieces = st.sampled_from([*HOSTILE, "😀", "\n", " ", "*", "Burn"]) | st.text(max_size=8)
texts = st.builds(
    lambda parts, times: "".join(parts) * times, st.lists(pieces, max_size=3), st.sampled_from([1, 1, 40, 900])
)
data = st.integers(0, 3_000).map(lambda size: random.Random(size).randbytes(size))
rows = st.lists(texts, max_size=3)
blocks = st.one_of(
    st.builds(Text, texts, texts, st.booleans()),
    st.builds(Bullets, rows, texts),
    st.builds(Code, texts, texts),
    st.builds(Table, rows, st.lists(rows, max_size=3), texts),
    st.builds(Chart, texts, data, texts),
    st.builds(CardImage, st.just("https://cards.example/1.jpg"), texts),
)
reports = st.builds(
    Report, texts, st.lists(blocks, max_size=30), rows, st.lists(st.builds(File, texts, data), max_size=14)
)
numbered = st.lists(texts, min_size=1, max_size=30).map(
    lambda labels: {str(at): each for at, each in enumerate(labels)}
)
controls = st.lists(
    st.builds(Button, texts, st.just("a")) | st.builds(Menu, texts, st.just("b"), numbered), max_size=20
)


@settings(max_examples=150)
@given(reports, controls)
async def test_any_report_fits_one_message(report, offered):
    message = render(report, offered, UPLOAD_BYTES)
    parts = list(components(message.view().to_components()))
    contents = [part["content"] for part in parts if "content" in part]
    assert len(parts) <= 40
    assert sum(map(utf16_length, contents)) <= 4_000 and all(each.strip() for each in contents)
    assert "@everyone" not in "".join(contents) and "\x1b" not in "".join(contents)

    attached = message.attachments.files
    assert len(attached) <= 10 and sum(map(len, attached.values())) <= UPLOAD_BYTES
    pictures = [item for part in parts for item in part.get("items", ())]
    links = [part["file"]["url"] for part in parts if "file" in part] + [each["media"]["url"] for each in pictures]
    assert sorted(link for link in links if link.startswith("attachment")) == sorted(
        f"attachment://{n}" for n in attached
    )
    assert all(re.fullmatch(r"[\w.-]{1,100}", name, re.ASCII) for name in attached)
    assert all(utf16_length(each["description"]) <= 256 for each in pictures)

    assert all(0 < utf16_length(part["label"]) <= 80 for part in parts if part["type"] == BUTTON)
    for menu in (part for part in parts if part["type"] == MENU):
        assert utf16_length(menu["placeholder"]) <= 150 and len(menu["options"]) <= 25
        assert all(0 < utf16_length(option["label"]) <= 100 for option in menu["options"])


@settings(max_examples=40)
@given(texts, st.lists(st.builds(Field, st.just("box"), texts, texts, texts), min_size=1, max_size=7))
async def test_any_form_fits_a_modal(title, fields):
    form = modal(title, "route", fields).to_dict()
    assert 0 < utf16_length(form["title"]) <= 45 and len(form["components"]) <= 5
    for label in form["components"]:
        assert 0 < utf16_length(label["label"]) <= 45 and utf16_length(label.get("description", "")) <= 100
        assert utf16_length(label["component"].get("value", "")) <= 4_000


async def test_what_does_not_fit_goes_whole_into_a_file_and_the_message_says_so():
    lines = [f"line {number}" for number in range(1_000)]
    message = render(Report("Keep.", [Bullets(lines), Text("The end.")], ["A note."]), [], 10**6)
    shown = raw_text(message.view().to_components())
    assert "Keep." in shown and "The end." in shown and "whole-reply.txt" in shown
    assert all(f"- {line}\n" in message.attachments.files["whole-reply.txt"].decode() for line in lines)


def test_a_table_too_wide_for_a_phone_becomes_a_file():
    narrow, wide = (render(Report("", [Table(["x" * size], [["1"]], "Grid")]), [], 10**6) for size in (36, 37))
    assert not narrow.attachments.files
    assert list(wide.attachments.files) == ["Grid.txt"] and "too wide" in wide.parts[0]


def test_a_file_over_the_servers_limit_is_zipped_or_else_named_as_left_out():
    packable, dense = File("a.csv", b"1,2\n" * 9_000), File("b.csv", random.Random(1).randbytes(9_000))
    message = render(Report("Done.", files=[packable, dense]), [], UPLOAD_BYTES)
    with zipfile.ZipFile(io.BytesIO(message.attachments.files["files.zip"])) as archive:
        assert archive.namelist() == ["a.csv"] and archive.read("a.csv") == packable.data
    assert "Too large to upload here, even zipped: b.csv" in message.parts[0]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@1> <#2> <t:1:R>", "\\<@\u200b1> \\<#2> \\<t\\:1:R>"),
        ("_____ Goblin", r"\_\_\_\_\_ Goblin"),
        ("[a](https://b.c)", r"\[a\](https\://b.c)"),
        ("# Big\n> Quote\n1. One\n-# Small", "\\# Big\n\\> Quote\n1\\. One\n\\-# Small"),
        ("`x` ||y||", r"\`x\` \|\|y\|\|"),
        ("Circle of Protection: Red, 55.5%", "Circle of Protection: Red, 55.5%"),
    ],
)
def test_markdown_and_mentions_stay_text(typed, sent):
    assert escape(typed) == sent
    assert unescaped(sent) == typed


@given(texts)
def test_nothing_breaks_out_of_a_code_block(text):
    for block in (Code(text), Table([text[:99]], [[text[:99]]])):
        assert len(re.findall("```", markdown(block))) == 2
