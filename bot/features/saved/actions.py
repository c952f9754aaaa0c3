"""This module does what each /saved command and form asks, apart from the export."""

from discord import ButtonStyle
from msgspec.structs import replace

from bot.chat.follow_ups import look_up_press
from bot.chat.inputs.forms import Submission, modal, upload_box
from bot.chat.inputs.preview import read_one, under_heading
from bot.chat.inputs.sources import Uploads
from bot.chat.output.controls import Button
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.features.saved.reports import FORGET_QUESTION, list_report, saved_report
from bot.store.stored_replies import EXPIRED
from core.errors import InputError
from core.reporting.report import Field, File, Report, Save, Text
from core.requests import Source, SourceKind


async def add(
    responder: Responder,
    name: str,
    kind: SourceKind,
    text: str | None,
    uploads: Uploads,
    for_server: bool,
    overwrite: bool,
) -> None:
    responder.pasted = text or ""
    preview, save = await read_one(responder, kind, text, uploads)
    item = await responder.store.saved.add(responder.actor, name, save, for_server=for_server, replace=overwrite)
    await responder.send(under_heading(saved_report(item), replace(preview, files=())))


async def ask_what_to_add(responder: Responder, name: str, kind: SourceKind, for_server: bool, overwrite: bool) -> None:
    boxes = [Field("name", "Name", name, required=True), Field("text", f"The {kind}", long=True)]
    target = route("saved-add", kind, for_server, overwrite)
    await responder.open_form(modal(f"Save a {kind}", target, boxes, upload_box(1)))


@serves("saved-add")
async def add_from_form(responder: Responder, kind: SourceKind, for_server: bool, overwrite: bool) -> None:
    form = Submission.of(responder.interaction)
    await add(responder, form.text("name"), kind, form.text("text"), form.uploads, for_server, overwrite)


@serves("saved-from-reply")
async def add_from_reply(responder: Responder, reply_id: str, index: int) -> None:
    """Keep what a reply's Save button offered, under the name that its form was given."""
    save = (await look_up_press(responder, reply_id, index)).follow_up
    if not isinstance(save, Save):
        raise InputError(EXPIRED)
    form = Submission.of(responder.interaction)
    overwrite = bool(form.values.get("replace"))
    item = await responder.store.saved.add(responder.actor, form.text("name"), save, replace=overwrite)
    await responder.send(saved_report(item))


async def list_all(responder: Responder) -> None:
    await responder.send(list_report(await responder.store.saved.all(responder.actor)))


async def show(responder: Responder, name: str) -> None:
    item = await responder.store.saved.get(responder.actor, name)
    text = await responder.store.saved.text(responder.actor, item)
    preview, _ = await read_one(responder, item.kind, Source.of(text), None)
    await responder.send(under_heading(Report(item.label), preview))


async def rename(responder: Responder, name: str, new_name: str) -> None:
    item = await responder.store.saved.get(responder.actor, name)
    new_name = await responder.store.saved.rename(responder.actor, item, new_name)
    await responder.send(Report(f"{item.name} is now {new_name}."))


async def delete(responder: Responder, name: str) -> None:
    item = await responder.store.saved.get(responder.actor, name)
    text = await responder.store.saved.text(responder.actor, item)
    await responder.store.saved.delete(responder.actor, item)
    copy = File(f"{item.name}.txt", text.encode())
    await responder.send(Report(f"Deleted {item.label}.", [Text("Here it is, in case of a slip.")], files=[copy]))


async def make_default(responder: Responder, name: str) -> None:
    grid = await responder.store.saved.make_default(responder.actor, name)
    use = Text("Players can now leave out the grid, and name only their decks and their opponent's.")
    await responder.send(Report(f"{grid.name} is this server's default grid.", [use]))


async def confirm_forgetting(responder: Responder) -> None:
    await responder.send(FORGET_QUESTION, [Button("Erase it all", route("saved-forget"), ButtonStyle.danger)])


@serves("saved-forget", Destination.same_message)
async def forget(responder: Responder) -> None:
    await responder.store.personal_data.forget(responder.actor)
    await responder.send(Report("Erased. The bot now stores nothing about you."))
