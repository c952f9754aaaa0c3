"""Sending a Report with its follow-ups, which are stored so that their buttons work after a restart."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from bot.chat.controls import Button, Control, Menu, route
from bot.chat.reply import Reply
from bot.faults import UnavailableError
from bot.store.replies import Remembered
from core.report import FollowUp, Report, Save, Show
from core.requests import Request, Source
from core.requests.options import options


async def send_answer(reply: Reply, request: Request | None, report: Report) -> None:
    report, controls = await with_controls(reply, request, report, hidden=reply.hidden, private=reply.hidden)
    await reply.send(report, controls)


async def with_controls(
    reply: Reply, request: Request | None, report: Report, *, hidden: bool, private: bool
) -> tuple[Report, list[Control]]:
    """Store what can be stored of a Report's follow-ups. The answer matters more, so it goes out regardless."""
    if not report.follow_ups:
        return report, []
    self_contained = [each for each in report.follow_ups if isinstance(each, Show | Save)]
    compact = request and _compact(request, report.exports)
    try:
        for kept_request, follow_ups in ((compact, report.follow_ups), (None, self_contained)):
            remembered = Remembered(kept_request, follow_ups, private, reply.subjects)
            if reply_id := await reply.store.replies.add(reply.actor, remembered, hidden=hidden):
                if len(follow_ups) < len(report.follow_ups):
                    report = noted(report, "The input is too large to keep, so some buttons are missing.")
                return report, _controls(reply_id, follow_ups)
    except UnavailableError:
        return noted(report, "The bot's storage is full or failing, so this reply has no buttons."), []
    return noted(report, "This reply is too large to keep, so it has no buttons."), []


def noted(report: Report, *notes: str) -> Report:
    return replace(report, notes=[*notes, *report.notes])


def _compact(request: Request, exports: dict[str, str]) -> Request:
    """The Request with each upload replaced by the tool's own text for it."""
    changes: dict[str, object] = {}
    for name, text in exports.items():
        old = getattr(request, name)
        if options(type(request))[name].many:
            changes[name] = (Source.of(text),)
        elif old is not None:
            changes[name] = Source.of(text, PurePath(old.name).stem)
    return replace(request, **changes)


def _controls(reply_id: str, follow_ups: Sequence[FollowUp]) -> list[Control]:
    controls: dict[str | int, Control] = {}
    for index, follow_up in enumerate(follow_ups):
        target = route("follow", reply_id, index)
        if not follow_up.menu:
            controls[index] = Button(follow_up.label, target)
        elif isinstance(menu := controls.setdefault(follow_up.menu, Menu(follow_up.menu, target, {})), Menu):
            menu.choices[str(index)] = follow_up.label
    return list(controls.values())
