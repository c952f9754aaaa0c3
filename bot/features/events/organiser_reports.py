"""This module hands all of an event's lists to a tool, for an organiser: the roster, the groups and the metagame."""

from typing import Any

from msgspec.structs import replace

from bot.chat.inputs.forms import Submission, modal, upload_box
from bot.chat.inputs.saved_defaults import find_saved_defaults
from bot.chat.inputs.sources import load_inputs
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.chat.send_answer import answer_request, send_answer
from bot.features.events.in_flight import entered_lists
from bot.store.events import Event
from core.errors import InputError
from core.reporting.report import Field, Report
from core.requests import DedupRequest, MetaRequest, Request, RosterRequest
from core.requests.options import build_request

SHEET_BOX = Field(
    "results", "Who beat whom", hint="Columns such as Player, Opponent, Result, by names here.", long=True
)


@serves("event-roster")
async def show_roster(responder: Responder, event_id: int) -> None:
    await send_answer(responder, None, await _roster(responder, event_id))


@serves("event-export")
async def export_lists(responder: Responder, event_id: int) -> None:
    roster = await _roster(responder, event_id)
    await send_answer(responder, None, replace(roster, files=[replace(file, attached=True) for file in roster.files]))


async def _roster(responder: Responder, event_id: int) -> Report:
    """Check every list afresh, since the event's format and the bans may have changed after it was sent."""
    event = await responder.store.events.get_organised(responder.actor, event_id)
    return await responder.run_job(RosterRequest(lists=await entered_lists(responder, event), format=event.format))


@serves("event-group")
async def group_lists(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_organised(responder.actor, event_id)
    await _answer_on_lists(responder, event, DedupRequest, {})


@serves("event-post-groups", Destination.public)
async def post_groups(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_organised(responder.actor, event_id)
    event.check_published()
    await _answer_on_lists(responder, event, DedupRequest, {})


@serves("event-results")
async def ask_for_results(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get_organised(responder.actor, event_id)
    await responder.open_form(modal(event.name, route("event-meta", event.id), [SHEET_BOX], upload_box(1)))


@serves("event-meta")
async def join_results(responder: Responder, event_id: int) -> None:
    form = Submission.of(responder.interaction)
    responder.pasted = form.text(SHEET_BOX.name)
    event = await responder.store.events.get_organised(responder.actor, event_id)
    if not (responder.pasted.strip() or form.uploads):
        raise InputError("Paste the results sheet or upload it as a file.")
    await _answer_on_lists(responder, event, MetaRequest, {"results": responder.pasted, "results_file": form.uploads})


async def _answer_on_lists(
    responder: Responder, event: Event, request_type: type[Request], given: dict[str, Any]
) -> None:
    """Run a command on the event's lists, with whatever the server has saved for it, such as archetype names."""
    notes: list[str] = []
    options = given | await find_saved_defaults(responder, request_type, given, notes)
    async with load_inputs(responder, request_type, options) as fields:
        request = build_request(request_type, fields | {"lists": await entered_lists(responder, event)})
        await answer_request(responder, request, notes)
