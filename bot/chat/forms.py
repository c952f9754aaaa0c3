"""Forms that fill a Request's fields: for a command given without its main option, and for follow-ups."""

from typing import Any

from discord import ui
from msgspec.structs import replace

from bot.chat.controls import Submitted, modal, route, upload_box
from core.report import Field, Form
from core.requests import Kind, Request
from core.requests.options import main_option

MOST_UPLOADS = 10


def main_form(kind: type[Request]) -> Form:
    option = main_option(kind)
    document, example = option.document, option.about.example
    # A grid is easier to copy than to describe, so its example stands in the box.
    prefill = example.replace("; ", "\n") if document and document.kind == Kind.grid else ""
    hint = f"{option.about.help}. Replace the example." if prefill else f"{option.about.help}, such as: {example}"
    box = Field(option.name, option.name.capitalize(), prefill, hint, long=bool(document), required=not document)
    return Form(label="Open the form", title=f"/{kind.command}", fields=[box])


def form_modal(form: Form, request: Request, reply_id: str, index: int) -> ui.Modal:
    option = main_option(type(request)) if request.blank else None
    uploads = [upload_box(MOST_UPLOADS if option.many else 1)] if option and option.document else []
    return modal(form.title, route("form", reply_id, index), form.fields, *uploads)


def form_options(form: Form, kind: type[Request], submitted: Submitted) -> dict[str, Any]:
    """What was submitted, as a command's options."""
    given: dict[str, Any] = {box.name: _text(submitted, box) or None for box in form.fields}
    if submitted.uploads and (document := main_option(kind).document):
        given[document.upload] = submitted.uploads
        (example,) = main_form(kind).fields
        if given[example.name] and given[example.name].split() == example.prefill.split():
            given[example.name] = None
    return given


def refilled(form: Form, submitted: Submitted) -> Form:
    """The form again as the user left it, so that a mistake costs them none of their typing."""
    return replace(
        form, label="Fix it", menu="", fields=[replace(box, prefill=_text(submitted, box)) for box in form.fields]
    )


def _text(submitted: Submitted, box: Field) -> str:
    text = submitted.text(box.name)
    return text if box.long and text.strip() else text.strip()  # A pasted table may start with an empty cell.
