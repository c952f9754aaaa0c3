"""This module sends a Report with its follow-ups, which it stores so that their buttons work after a restart."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from bot.chat.output.controls import Button, Control, Menu
from bot.chat.responder import Responder, refusal
from bot.chat.routes import route
from bot.faults import UnavailableError
from bot.store.stored_replies import StoredReply
from core import limits
from core.errors import UnclearError
from core.reporting.report import Ask, FollowUp, Form, Report, Show
from core.requests import Request, Source
from core.requests.options import options_of

DOWNLOAD_BYTES = limits.REPLY_BYTES // 2  # Larger files cannot be stored for a button, so they come at once.


async def send_answer(responder: Responder, request: Request | None, report: Report, notes: Sequence[str] = ()) -> None:
    """Send a Report's summary, with the rest behind buttons. These `notes` stay in sight."""
    hidden = responder.hidden
    await responder.send(*await prepare_answer(responder, request, report, notes, hidden=hidden, private=hidden))


async def answer_request(responder: Responder, request: Request, notes: Sequence[str] = ()) -> bool:
    """Send a worker's answer to a Request. If it could mean several things, ask privately which and return False."""
    try:
        report = await responder.run_job(request)
    except UnclearError as error:
        choices = [Ask(label=label, changes=changes) for label, changes in error.choices.items()]
        question = replace(refusal(error, responder.pasted), follow_ups=choices)
        await responder.tell_privately(
            *await prepare_answer(responder, request, question, hidden=True, private=responder.hidden)
        )
        return False
    await send_answer(responder, request, report, notes)
    return True


async def prepare_answer(
    responder: Responder,
    request: Request | None,
    report: Report,
    notes: Sequence[str] = (),
    *,
    hidden: bool,
    private: bool,
) -> tuple[Report, list[Control]]:
    """Store a Report's follow-ups, and return what to show with its controls.

    The answer matters more than its buttons, so if they cannot be stored the whole Report is shown without them.
    """
    summary = _summary(report)
    if not summary.follow_ups:
        if responder.subjects:
            await responder.store.replies.check_not_erased(responder.actor, responder.subjects)
        return _with_notes(summary, *notes), []
    compact = _with_uploads_as_text(request, report.exports) if request else None
    self_contained = [each for each in summary.follow_ups if not _needs_request(each)]
    try:
        for kept_request, follow_ups in ((compact, summary.follow_ups), (None, self_contained)):
            stored = StoredReply(kept_request, follow_ups, private, responder.subjects)
            if reply_id := await responder.store.replies.add(responder.actor, stored, hidden=hidden):
                if len(follow_ups) < len(summary.follow_ups):
                    notes = [*notes, "The input is too large to keep, so some buttons are missing."]
                return _with_notes(summary, *notes), _controls(reply_id, follow_ups)
    except UnavailableError:
        return _with_notes(report, *notes, "The bot's storage is full or failing, so this reply has no buttons."), []
    return _with_notes(report, *notes, "This reply is too large to keep, so it has no buttons."), []


def _summary(report: Report) -> Report:
    """Put a Report's details, with its notes, behind a Details button, and its files behind a Download button."""
    buttons: list[FollowUp] = []
    if report.details:
        buttons.append(Show(label="Details", report=Report(report.headline, report.details, report.notes)))
        report = replace(report, details=(), notes=())
    attached = [file for file in report.files if file.attached]
    downloads = [file for file in report.files if not file.attached]
    if sum(len(file.data) for file in downloads) > DOWNLOAD_BYTES:
        attached += downloads
    elif downloads:
        files = [replace(file, attached=True) for file in downloads]
        buttons.append(Show(label="Download", report=Report("", files=files)))
    return replace(report, files=attached, follow_ups=[*buttons, *report.follow_ups])


def _needs_request(follow_up: FollowUp) -> bool:
    return isinstance(follow_up, Ask | Form) and not follow_up.command


def _with_notes(report: Report, *notes: str) -> Report:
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
