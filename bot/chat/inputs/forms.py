"""This module builds Discord's forms and reads what comes back from them.

A command given without its main option opens one, and so do some follow-ups.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import discord
from discord import ui
from msgspec.structs import replace

from bot.chat.bot_base import Interaction
from bot.chat.inputs.sources import Upload
from bot.chat.output.controls import MENU_CHOICES, caption, utf16_length
from bot.chat.routes import route
from core.reporting.report import FIELD_CHARACTERS, Field, Form
from core.requests import Request, SourceKind
from core.requests.options import main_option

MOST_BOXES = 5
MOST_UPLOADS = 10
UPLOADS_BOX = "uploads"


@dataclass
class Submission:
    """This is what a user entered in a form."""

    values: dict[str, Any] = field(default_factory=dict)
    uploads: list[Upload] = field(default_factory=list)

    @classmethod
    def of(cls, interaction: Interaction) -> Self:
        data: dict[str, Any] = dict(interaction.data or {})
        submission = cls()
        for box in (label["component"] for label in data.get("components", ()) if "component" in label):
            if box["custom_id"] == UPLOADS_BOX:
                files = [data["resolved"]["attachments"][key] for key in box.get("values") or ()]
                submission.uploads = [Upload(file["filename"], file["size"], file["url"]) for file in files]
            else:
                submission.values[box["custom_id"]] = box.get("values", box.get("value"))
        return submission

    def text(self, name: str) -> str:
        return str(self.values.get(name) or "")

    def chosen(self, name: str) -> list[str]:
        """Return the values that were chosen in a menu."""
        return list(self.values.get(name) or ())

    @property
    def all_text(self) -> str:
        return "\n\n".join(value for value in self.values.values() if value and isinstance(value, str))


def modal(title: str, target: str, fields: Sequence[Field], *other_boxes: ui.Label[Any]) -> ui.Modal:
    """Build a form whose submission goes to the route `target`."""
    form = ui.Modal(title=caption(title, 45), custom_id=target)
    for box in [*map(text_box, fields), *other_boxes][:MOST_BOXES]:
        form.add_item(box)
    form.stop()  # So that discord.py does not keep it.
    return form


def text_box(box: Field) -> ui.Label[Any]:
    prefill, hint = box.prefill, box.hint
    if utf16_length(prefill) > FIELD_CHARACTERS:
        prefill, hint = "", "What was here is too long for a form."
    text: ui.TextInput[Any] = ui.TextInput(
        custom_id=box.name,
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=prefill or None,
        required=box.required,
    )
    return ui.Label(text=caption(box.label, 45), description=caption(hint, 100) if hint else None, component=text)


def upload_box(most: int) -> ui.Label[Any]:
    label = "Or upload a file" if most == 1 else f"Or upload up to {most} files"
    return ui.Label(text=label, component=ui.FileUpload(custom_id=UPLOADS_BOX, required=False, max_values=most))


def tick_box(name: str, label: str, *, ticked: bool = False) -> ui.Label[Any]:
    return ui.Label(text=label, component=ui.Checkbox(custom_id=name, default=ticked))


def menu_box(name: str, label: str, choices: Sequence[str]) -> ui.Label[Any]:
    """Return an optional menu, each of whose choices is its own value."""
    options = [discord.SelectOption(label=caption(choice, 100), value=choice) for choice in choices[:MENU_CHOICES]]
    return ui.Label(text=label, component=ui.Select(custom_id=name, options=options, min_values=0, required=False))


def people_box(name: str, label: str, hint: str, chosen: Iterable[int], most: int) -> ui.Label[Any]:
    users = [discord.Object(user) for user in sorted(chosen)]
    menu: ui.UserSelect[Any] = ui.UserSelect(
        custom_id=name, min_values=0, max_values=most, required=False, default_values=users
    )
    return ui.Label(text=label, description=hint, component=menu)


def main_form(request_type: type[Request]) -> Form:
    """Return the form that asks for a command's main option."""
    option = main_option(request_type)
    about, takes_file = option.about, option.source is not None
    prefill, hint = "", f"{about.help}, such as: {about.example}"
    if option.source and option.source.kind == SourceKind.grid:  # A grid is easier to copy than to describe.
        prefill, hint = about.example.replace("; ", "\n"), f"{about.help}. Replace the example."
    box = Field(option.name, option.name.capitalize(), prefill, hint, long=takes_file, required=not takes_file)
    return Form(label="Open the form", title=f"/{request_type.command}", fields=[box])


def form_modal(form: Form, request: Request, reply_id: str, index: int) -> ui.Modal:
    """Build a follow-up's form. One that asks for a missing list or grid also takes uploads."""
    uploads = []
    if request.blank and (option := main_option(type(request))).source:
        uploads = [upload_box(MOST_UPLOADS if option.takes_many else 1)]
    return modal(form.title, route("form", reply_id, index), form.fields, *uploads)


def form_options(form: Form, request_type: type[Request], submission: Submission) -> dict[str, Any]:
    """Return what was submitted as a command's options. Beside an upload, an untouched example is left out."""
    given: dict[str, Any] = {box.name: _entered(submission, box) or None for box in form.fields}
    if submission.uploads and (source := main_option(request_type).source):
        given[source.upload] = submission.uploads
        (main_box,) = main_form(request_type).fields
        if (given[main_box.name] or "").split() == main_box.prefill.split():
            given[main_box.name] = None
    return given


def refilled(form: Form, submission: Submission) -> Form:
    """Return the form as the user left it, so that a mistake costs them none of their typing."""
    fields = [replace(box, prefill=_entered(submission, box)) for box in form.fields]
    return replace(form, label="Fix it", menu="", fields=fields)


def _entered(submission: Submission, box: Field) -> str:
    text = submission.text(box.name)
    return text if box.long and text.strip() else text.strip()  # A pasted table may start with an empty cell.
