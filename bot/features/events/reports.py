"""This module hands all of an event's lists to a tool, for an organiser: the roster, the groups and the metagame."""

from msgspec.structs import replace

from bot.chat.responder import Destination, Responder
from bot.chat.routes import serves
from bot.chat.send_answer import answer_request, send_answer
from bot.features.events.in_flight import entered_lists
from core.reporting.report import Report
from core.requests import DedupRequest, RosterRequest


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
    request = DedupRequest(lists=await entered_lists(responder, event))
    if responder.destination is Destination.public:
        await responder.store.events.check_published(responder.actor, responder.subjects)
    await answer_request(responder, request)


serves("event-post-groups", Destination.public)(group_lists)
