"""This module describes the buttons and menus under a message. Each is served by its route, not by a callback."""

from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from core.reporting.wording import clipped, printable

MENU_CHOICES = 25


@dataclass(frozen=True)
class Button:
    label: str
    route: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary

    def item(self) -> ui.Button[Any]:
        return ui.Button(label=caption(self.label, 80), custom_id=self.route, style=self.style)


@dataclass(frozen=True)
class Menu:
    label: str
    route: str
    choices: dict[str, str]  # Labels by value.

    def item(self) -> ui.Select[Any]:
        options = [
            discord.SelectOption(label=caption(label, 100), value=value) for value, label in self.choices.items()
        ]
        return ui.Select(custom_id=self.route, placeholder=caption(self.label, 150), options=options[:MENU_CHOICES])


Control = Button | Menu


def caption(text: str, width: int) -> str:
    """Fit text to a label: on one line, within the width, and never empty."""
    line = printable(" ".join(text.split()))
    if utf16_length(line) > len(line):
        width //= 2
    return clipped(line, width) or "…"


def utf16_length(text: str) -> int:
    """Measure text as Discord does, which counts a character outside the basic plane, such as an emoji, as two."""
    return len(text.encode("utf-16-le", "replace")) // 2
