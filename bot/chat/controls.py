"""Buttons, menus and forms. Each one's id says all that is needed to serve it, so they all outlive a restart."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import discord
from discord import ui
from discord.ext import commands

from bot.chat.host import Interaction
from core.report import FIELD_CHARACTERS, Field
from core.wording import clipped, printable

MENU_CHOICES = 25
FORM_FIELDS = 5
UPLOADS = "uploads"

Handler = Callable[..., Awaitable[None]]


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
    """Text for a label. Discord counts a character outside the basic plane as two."""
    line = printable(" ".join(text.split()))
    return clipped(line, width if units(line) == len(line) else width // 2) or "…"


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def route(name: str, *arguments: object) -> str:
    return ":".join([name, *map(str, arguments)])


def serves(name: str) -> Callable[[Handler], Callable[..., Coroutine[Any, Any, None]]]:
    """Make a cog's method the handler of every control whose `route` has this name. It gets the route's arguments."""

    def decorate(handler: Handler) -> Callable[..., Coroutine[Any, Any, None]]:
        @commands.Cog.listener("on_interaction")
        @wraps(handler)
        async def listener(cog: commands.Cog, interaction: Interaction) -> None:
            routed, *arguments = str(_data(interaction).get("custom_id")).split(":")
            if routed == name:
                await handler(cog, interaction, *arguments)

        return listener

    return decorate


def chosen(interaction: Interaction) -> str | None:
    """The value picked from a menu."""
    return next(iter(_data(interaction).get("values", ())), None)


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def modal(title: str, routed: str, fields: Sequence[Field], *extras: ui.Label[Any]) -> ui.Modal:
    form = ui.Modal(title=caption(title, 45), custom_id=routed)
    for label in [*map(_text_box, fields), *extras][:FORM_FIELDS]:
        form.add_item(label)
    form.stop()  # So that discord.py does not keep it: the submission is served by its route.
    return form


def _text_box(box: Field) -> ui.Label[Any]:
    fits = units(box.prefill) <= FIELD_CHARACTERS
    hint = box.hint if fits else "What was here is too long for a form."
    text: ui.TextInput[Any] = ui.TextInput(
        custom_id=box.name,
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=box.prefill if fits and box.prefill else None,
        required=box.required,
    )
    return ui.Label(text=caption(box.label, 45), description=caption(hint, 100) if hint else None, component=text)


def upload_box(most: int) -> ui.Label[Any]:
    label = "Or upload a file" if most == 1 else f"Or upload up to {most} files"
    return ui.Label(text=label, component=ui.FileUpload(custom_id=UPLOADS, required=False, max_values=most))


def tick_box(name: str, label: str) -> ui.Label[Any]:
    return ui.Label(text=label, component=ui.Checkbox(custom_id=name))


@dataclass
class Submitted:
    """What came back from a form."""

    values: dict[str, Any] = field(default_factory=dict)
    uploads: list[discord.Attachment] = field(default_factory=list)

    @classmethod
    def of(cls, interaction: Interaction) -> "Submitted":
        data, submitted = _data(interaction), cls()
        for box in _boxes(data.get("components", ())):
            if box["custom_id"] == UPLOADS:
                files = [data["resolved"]["attachments"][key] for key in box.get("values") or ()]
                submitted.uploads = [discord.Attachment(data=file, state=interaction._state) for file in files]
            else:
                submitted.values[box["custom_id"]] = box.get("value")
        return submitted

    def text(self, name: str) -> str:
        return str(self.values.get(name) or "")

    @property
    def all_text(self) -> str:
        return "\n\n".join(value for value in self.values.values() if value and isinstance(value, str))


def _boxes(labels: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    return (label["component"] for label in labels if "component" in label)
