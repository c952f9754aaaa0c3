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
from core.errors import InputError, quoted
from core.reporting.report import Field, File, Report, Save, Text
from core.requests import MullGuideRequest, Source, SourceKind
from core.requests.options import build_request

TYPED_KINDS = (SourceKind.deck, SourceKind.collection, SourceKind.grid)  # The others are saved from a /meta reply.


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
    await responder.send(under_heading(saved_report(item), preview))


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
    saved, actor, for_server = responder.store.saved, responder.actor, save.server_default
    if for_server:
        await responder.store.events.check_shareable(actor, responder.subjects)
    overwrite = bool(form.values.get("replace"))
    item = await saved.add(actor, form.text("name"), save, for_server=for_server, replace=overwrite)
    if for_server:
        item = await saved.make_default(actor, item.name)
    await responder.send(saved_report(item))


@serves("saved-list")
async def list_all(responder: Responder) -> None:
    await responder.send(list_report(await responder.store.saved.all(responder.actor)))


async def show(responder: Responder, name: str) -> None:
    item = await responder.store.saved.get(responder.actor, name)
    text = await responder.store.saved.text(responder.actor, item)
    report = Report(item.label, [Text(item.goal, "Goal:")] if item.goal else [])
    if item.kind in TYPED_KINDS:
        preview, _ = await read_one(responder, item.kind, Source.of(text), None)
        report = under_heading(report, preview)
    await responder.send(replace(report, files=[File(f"{item.name}.txt", text.encode())]))


async def set_goal(responder: Responder, name: str, goal: str | None) -> None:
    """Keep a mulligan goal with a deck, once /mullguide has shown that the deck can aim for it."""
    saved, actor = responder.store.saved, responder.actor
    deck = await saved.find(actor, name, SourceKind.deck)
    if deck is None:
        raise InputError(f"You have no deck saved as {quoted(name)}. See what is with /saved list.")
    if goal is None:
        await saved.set_goal(actor, deck, "")
        await responder.send(Report(f"{deck.name} has no goal of its own now."))
        return
    responder.pasted = goal
    guide = await responder.run_job(
        build_request(MullGuideRequest, {"deck": await saved.text(actor, deck), "goal": goal})
    )
    await saved.set_goal(actor, deck, goal)
    use = Text(f"/mull and /mullguide now aim for it whenever you give deck:{deck.name} and no other goal.")
    await responder.send(Report(f"Saved the goal with {deck.name}.", [use, Text(guide.headline)], doubts=guide.doubts))


async def rename(responder: Responder, name: str, new_name: str) -> None:
    item = await responder.store.saved.get(responder.actor, name)
    new_name = await responder.store.saved.rename(responder.actor, item, new_name)
    await responder.send(Report(f"{item.name} is now {new_name}."))


async def delete(responder: Responder, name: str) -> None:
    item = await responder.store.saved.get(responder.actor, name)
    text = await responder.store.saved.text(responder.actor, item)
    await responder.store.saved.delete(responder.actor, item)
    copy = File(f"{item.name}.txt", text.encode())
    await responder.send(
        Report(f"Deleted {item.label}.", [Text("Here it is, in case that was a mistake.")], files=[copy])
    )


async def make_default(responder: Responder, name: str) -> None:
    await responder.send(saved_report(await responder.store.saved.make_default(responder.actor, name)))


async def confirm_forgetting(responder: Responder) -> None:
    await responder.send(FORGET_QUESTION, [Button("Erase it all", route("saved-forget"), ButtonStyle.danger)])


@serves("saved-forget", Destination.same_message)
async def forget(responder: Responder) -> None:
    await responder.store.personal_data.forget(responder.actor)
    await responder.send(Report("Erased. The bot now stores nothing about you."))
