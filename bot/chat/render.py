"""A Report as a Discord message. What does not fit goes in a file, and the message says so."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.chat.attachments import Attachments
from bot.chat.controls import Button, Control, Menu, caption, units
from bot.chat.markdown import bold, markdown, note, one_line
from core.report import TABLE_WIDTH, Block, Bullets, CardImage, Chart, Report, Table, Text
from core.tables import block_lines, width
from core.wording import clipped, listed, printable

TEXT_ROOM = 3_700  # Of Discord's 4,000; the rest is for saying what went to a file.
HEADLINE_CHARACTERS = 300
PARAGRAPH_CHARACTERS = 90
MOST_PICTURES = 3
MOST_BUTTONS, ROW_BUTTONS, MOST_MENUS = 10, 5, 4
ACCENT = discord.Colour(0x2166AC)


@dataclass(frozen=True)
class Picture:
    url: str
    alt: str


@dataclass(frozen=True)
class Message:
    """It makes a new view and new files for each attempt to send it, since sending uses them up."""

    parts: list[str | Picture]
    attachments: Attachments
    controls: Sequence[Control]

    def view(self) -> ui.LayoutView:
        pictures = {part.url for part in self.parts if isinstance(part, Picture)}
        links = (f"attachment://{name}" for name in self.attachments.files)
        items = [*map(_item, self.parts), *(ui.File(link) for link in links if link not in pictures)]
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*items, accent_colour=ACCENT))
        for row in _rows(self.controls):
            view.add_item(ui.ActionRow(*(control.item() for control in row)))
        view.stop()  # So that discord.py does not keep it: presses are served by their routes.
        return view

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.attachments.files.items()]


def render(report: Report, controls: Sequence[Control], most_bytes: int) -> Message:
    attachments = Attachments()
    parts: list[str | Picture] = []
    spilled = len(report.headline) > HEADLINE_CHARACTERS
    room = TEXT_ROOM
    headline = bold(clipped(report.headline, HEADLINE_CHARACTERS))
    blocks = [_part(block, attachments, most_bytes) for block in _within_picture_limit(report.blocks)]
    for part in [f"### {headline[2:-2]}" if headline else "", *blocks, *map(note, report.notes)]:
        if isinstance(part, str) and units(part) >= room:
            spilled = True
        elif part:
            parts.append(part)
            room -= units(part) + 1 if isinstance(part, str) else 0
    if spilled:
        name = attachments.add("whole-reply.txt", plain_text(report).encode())
        parts.append(note(f"Not all of this fits in one message: the whole is in {name}."))
    for file in report.files:
        attachments.add(file.name, file.data)
    pictures = [part.url.removeprefix("attachment://") for part in parts if isinstance(part, Picture)]
    if left_out := attachments.fit(most_bytes, pictures):
        parts.append(note(f"Too large to upload here, even zipped: {clipped(listed(left_out, most=2), 100)}."))
    return Message(_joined(parts) or ["…"], attachments, controls)


def _within_picture_limit(blocks: Sequence[Block]) -> list[Block]:
    """Later pictures give way to their descriptions."""
    pictures = [at for at, block in enumerate(blocks) if isinstance(block, Chart | CardImage)]
    return [
        Text(block.alt) if isinstance(block, Chart | CardImage) and at not in pictures[:MOST_PICTURES] else block
        for at, block in enumerate(blocks)
    ]


def _part(block: Block, attachments: Attachments, most_bytes: int) -> str | Picture:
    if isinstance(block, CardImage):
        return Picture(block.url, block.alt)
    if isinstance(block, Chart):
        if attachments.size + len(block.png) > most_bytes:
            return one_line(block.alt)
        return Picture(f"attachment://{attachments.add(block.name, block.png)}", block.alt)
    if isinstance(block, Table) and max(map(width, lines := block_lines(block)), default=0) > TABLE_WIDTH:
        name = attachments.add(f"{block.title or 'table'}.txt", "\n".join(lines).encode())
        return f"{bold(block.title or 'The table')} is too wide for a phone: see {one_line(name)}."
    # Without a blank line, what follows a list is drawn as part of its last item.
    spaced = isinstance(block, Bullets) or (isinstance(block, Text) and len(block.text) > PARAGRAPH_CHARACTERS)
    return markdown(block) + "\n" * spaced


def _joined(parts: list[str | Picture]) -> list[str | Picture]:
    """Neighbouring texts as one, since a message holds only 40 components."""
    joined: list[str | Picture] = []
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        neighbours = list(run)
        joined += ["\n".join(map(str, neighbours)).rstrip("\n")] if is_text else neighbours
    return [part for part in joined if isinstance(part, Picture) or part.strip()]


def _item(part: str | Picture) -> ui.Item[Any]:
    if isinstance(part, str):
        return ui.TextDisplay(part)
    return ui.MediaGallery(discord.MediaGalleryItem(part.url, description=caption(part.alt, 256)))


def _rows(controls: Sequence[Control]) -> list[Sequence[Control]]:
    buttons = [control for control in controls if isinstance(control, Button)][:MOST_BUTTONS]
    menus = [control for control in controls if isinstance(control, Menu)][:MOST_MENUS]
    return [
        *([menu] for menu in menus),
        *(buttons[at : at + ROW_BUTTONS] for at in range(0, len(buttons), ROW_BUTTONS)),
    ]


def plain_text(report: Report) -> str:
    paragraphs = [report.headline]
    for block in report.blocks:
        if not isinstance(block, Chart | CardImage):
            paragraphs.append("\n".join([getattr(block, "title", ""), *block_lines(block)]).strip("\n"))
    return printable("\n\n".join([*paragraphs, *report.notes]))
