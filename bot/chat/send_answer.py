"""This module sends a Report with its follow-ups, which it stores so that their buttons work after a restart."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from bot.chat.output.controls import Button, Control, Menu
from bot.chat.responder import Responder
from bot.chat.routes import route
from bot.faults import UnavailableError
from bot.store.stored_replies import StoredReply
from core.reporting.report import FollowUp, Report, Save, Show
from core.requests import Request, Source
from core.requests.options import options_of


async def send_answer(responder: Responder, request: Request | None, report: Report) -> None:
    hidden = responder.hidden
    report, controls = await store_follow_ups(responder, request, report, hidden=hidden, private=hidden)
    await responder.send(report, controls)


async def store_follow_ups(
    responder: Responder, request: Request | None, report: Report, *, hidden: bool, private: bool
) -> tuple[Report, list[Control]]:
    """Store as many of a Report's follow-ups as can be, and return the Report with their controls.

    The answer matters more than its buttons, so a failure only adds a note to it.
    """
    if not report.follow_ups:
        return report, []
    without_request = [each for each in report.follow_ups if isinstance(each, Show | Save)]
    compact = _with_uploads_as_text(request, report.exports) if request else None
    try:
        for kept_request, follow_ups in ((compact, report.follow_ups), (None, without_request)):
            stored = StoredReply(kept_request, follow_ups, private, responder.subjects)
            if reply_id := await responder.store.replies.add(responder.actor, stored, hidden=hidden):
                if len(follow_ups) < len(report.follow_ups):
                    report = with_notes(report, "The input is too large to keep, so some buttons are missing.")
                return report, _controls(reply_id, follow_ups)
    except UnavailableError:
        return with_notes(report, "The bot's storage is full or failing, so this reply has no buttons."), []
    return with_notes(report, "This reply is too large to keep, so it has no buttons."), []


def with_notes(report: Report, *notes: str) -> Report:
    return replace(report, notes=[*notes, *report.notes])


def _with_uploads_as_text(request: Request, exports: dict[str, str]) -> Request:
    """Replace each of a Request's uploads with the tool's own text for it, which is smaller."""
    changes: dict[str, object] = {}
    for name, text in exports.items():
        upload = getattr(request, name)
        if options_of(type(request))[name].takes_many:
            changes[name] = (Source.of(text),)
        elif upload is not None:
            changes[name] = Source.of(text, PurePath(upload.name).stem)
    return replace(request, **changes)


def _controls(reply_id: str, follow_ups: Sequence[FollowUp]) -> list[Control]:
    buttons: list[Button] = []
    menus: dict[str, Menu] = {}
    for index, follow_up in enumerate(follow_ups):
        target = route("follow", reply_id, index)
        if follow_up.menu:
            menu = menus.setdefault(follow_up.menu, Menu(follow_up.menu, target, {}))
            menu.choices[str(index)] = follow_up.label
        else:
            buttons.append(Button(follow_up.label, target))
    return [*menus.values(), *buttons]
