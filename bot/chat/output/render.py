"""This module lays a Report out as a Discord message. What does not fit goes in a file, and the message says so."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.chat.output.attachments import Attachments
from bot.chat.output.controls import Button, Control, Menu, caption, utf16_length
from bot.chat.output.markdown import bold, heading, markdown, note, one_line
from core.reporting.report import TABLE_WIDTH, Block, Bullets, CardImage, Chart, Report, Table, Text
from core.reporting.tables import block_lines, width
from core.reporting.wording import clipped, listed, printable

TEXT_CHARACTERS = 3_700  # Of Discord's 4,000; the rest is for saying what went to a file.
HEADLINE_CHARACTERS = 300
PARAGRAPH_CHARACTERS = 90
MOST_PICTURES = 3
MOST_BUTTONS, ROW_BUTTONS, MOST_MENUS = 10, 4, 4  # A fifth button would wrap on a phone.
ACCENT = discord.Colour(0x2166AC)


@dataclass(frozen=True)
class Picture:
    url: str
    alt: str


@dataclass(frozen=True)
class RenderedMessage:
    """This makes a new view and new files for each attempt to send it, since sending uses them up."""

    parts: list[str | Picture]
    attachments: Attachments
    controls: Sequence[Control]

    def view(self) -> ui.LayoutView:
        pictures = {part.url for part in self.parts if isinstance(part, Picture)}
        links = (f"attachment://{name}" for name in self.attachments.files)
        items = [*map(_component, self.parts), *(ui.File(link) for link in links if link not in pictures)]
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*items, accent_colour=ACCENT))
        for row in _control_rows(self.controls):
            view.add_item(ui.ActionRow(*(control.item() for control in row)))
        view.stop()  # So that discord.py does not keep it: presses are served by their routes.
        return view

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.attachments.files.items()]


def render(report: Report, controls: Sequence[Control], most_bytes: int) -> RenderedMessage:
    attachments = Attachments()
    parts: list[str | Picture] = []
    spilled = len(report.headline) > HEADLINE_CHARACTERS
    characters_left = TEXT_CHARACTERS
    headline = heading(clipped(report.headline, HEADLINE_CHARACTERS))
    blocks = [_render_block(block, attachments, most_bytes) for block in _within_picture_limit(report.body)]
    for part in [headline, *blocks, *map(note, report.notes)]:
        if isinstance(part, Picture):
            parts.append(part)
        elif utf16_length(part) >= characters_left:
            spilled = True
        elif part:
            parts.append(part)
            characters_left -= utf16_length(part) + 1
    if spilled:
        name = attachments.add("whole-reply.txt", plain_text(report).encode())
        parts.append(note(f"Not all of this fits in one message: the whole is in {name}."))
    for file in report.files:
        attachments.add(file.name, file.data)
    pictures = [part.url.removeprefix("attachment://") for part in parts if isinstance(part, Picture)]
    if left_out := attachments.fit(most_bytes, pictures):
        parts.append(note(f"Too large to upload here, even zipped: {clipped(listed(left_out, most=2), 100)}."))
    return RenderedMessage(_merge_texts(parts) or ["…"], attachments, controls)


def _within_picture_limit(blocks: Sequence[Block]) -> list[Block]:
    """Replace each picture past the limit with its description."""
    pictures = [at for at, block in enumerate(blocks) if isinstance(block, Chart | CardImage)]
    return [
        Text(block.alt) if isinstance(block, Chart | CardImage) and at not in pictures[:MOST_PICTURES] else block
        for at, block in enumerate(blocks)
    ]


def _render_block(block: Block, attachments: Attachments, most_bytes: int) -> str | Picture:
    if isinstance(block, CardImage):
        return Picture(block.url, block.alt)
    if isinstance(block, Chart):
        if attachments.size + len(block.png) > most_bytes:
            return one_line(block.alt)
        return Picture(f"attachment://{attachments.add(block.name, block.png)}", block.alt)
    if isinstance(block, Table) and any(width(line) > TABLE_WIDTH for line in block_lines(block)):
        name = attachments.add(f"{block.title or 'table'}.txt", "\n".join(block_lines(block)).encode())
        return f"{bold(block.title or 'The table')} is too wide for a phone: see {one_line(name)}."
    # Without a blank line, what follows a list is drawn as part of its last item.
    spaced = isinstance(block, Bullets) or (isinstance(block, Text) and len(block.text) > PARAGRAPH_CHARACTERS)
    return markdown(block) + ("\n" if spaced else "")


def _merge_texts(parts: list[str | Picture]) -> list[str | Picture]:
    """Join neighbouring texts into one, since a message holds only 40 components."""
    joined: list[str | Picture] = []
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        neighbours = list(run)
        joined += ["\n".join(map(str, neighbours)).rstrip("\n")] if is_text else neighbours
    return [part for part in joined if isinstance(part, Picture) or part.strip()]


def _component(part: str | Picture) -> ui.Item[Any]:
    if isinstance(part, str):
        return ui.TextDisplay(part)
    return ui.MediaGallery(discord.MediaGalleryItem(part.url, description=caption(part.alt, 256)))


def _control_rows(controls: Sequence[Control]) -> list[Sequence[Control]]:
    buttons = [control for control in controls if isinstance(control, Button)][:MOST_BUTTONS]
    menus = [control for control in controls if isinstance(control, Menu)][:MOST_MENUS]
    button_rows = [buttons[first : first + ROW_BUTTONS] for first in range(0, len(buttons), ROW_BUTTONS)]
    return [*([menu] for menu in menus), *button_rows]


def plain_text(report: Report) -> str:
    paragraphs = [report.headline]
    for block in report.body:
        if not isinstance(block, Chart | CardImage):
            paragraphs.append("\n".join([getattr(block, "title", ""), *block_lines(block)]).strip("\n"))
    return printable("\n\n".join([*paragraphs, *report.notes]))
