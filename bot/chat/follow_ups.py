"""What happens when a button or menu under an answer is used. Anyone but its owner gets a private copy."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.answers import send_answer, with_controls
from bot.chat.controls import Submitted, modal, route, tick_box
from bot.chat.forms import form_modal, form_options, refilled
from bot.chat.reply import Place, Reply, refusal
from bot.chat.respond import work_out
from bot.chat.shelf import saved_report
from bot.chat.sources import gathered
from bot.faults import UnavailableError
from bot.store.replies import EXPIRED
from core.errors import InputError
from core.report import Ask, Field, FollowUp, Form, Report, Save, Show
from core.requests import Kind, Request
from core.requests.options import changed, documents


@dataclass(frozen=True)
class Pressed:
    follow_up: FollowUp
    stored_request: Request | None
    own: bool
    private: bool

    @property
    def request(self) -> Request:
        if self.stored_request is None:
            raise InputError(EXPIRED)
        return self.stored_request


async def _look_up(reply: Reply, reply_id: str, index: int) -> Pressed:
    remembered, own = await reply.store.replies.get(reply.actor, reply_id)
    if not 0 <= index < len(remembered.follow_ups):
        raise InputError(EXPIRED)
    reply.subjects = remembered.subjects
    request = remembered.request
    if request and not own:
        owned = [name for name, document in documents(type(request)).items() if document.kind == Kind.collection]
        request = changed(request, dict.fromkeys(owned))
    return Pressed(remembered.follow_ups[index], request, own, remembered.private or not own)


async def press(reply: Reply, reply_id: str, index: int) -> None:
    pressed = await _look_up(reply, reply_id, index)
    match pressed.follow_up:
        case Ask(changes=changes):
            reply.move_to(_place(reply, pressed))
            await _answer_again(reply, changed(pressed.request, changes))
        case Form() as form:
            await reply.open(form_modal(form, pressed.request, reply_id, index))
        case Show(report=report, public=public):
            reply.move_to(Place.public if public and pressed.own else Place.private)
            await send_answer(reply, pressed.stored_request, report)
        case Save(kind=kind, name=name):
            box = Field("name", "Name", name, required=True)
            replacing = tick_box("replace", "Replace one of the same name")
            await reply.open(modal(f"Save this {kind}", route("form", reply_id, index), [box], replacing))


async def submit(reply: Reply, reply_id: str, index: int) -> None:
    submitted = Submitted.of(reply.interaction)
    reply.pasted = submitted.all_text
    pressed = await _look_up(reply, reply_id, index)
    match pressed.follow_up:
        case Save() as save:
            reply.pasted = ""  # It is only a name.
            replacing = bool(submitted.values.get("replace"))
            thing = await reply.store.saved.add(reply.actor, submitted.text("name"), save, replace=replacing)
            await reply.send(saved_report(thing))
        case Form() as form:
            reply.move_to(_place(reply, pressed))
            await _submit_form(reply, pressed, form, submitted)
        case _:
            raise InputError(EXPIRED)


async def _submit_form(reply: Reply, pressed: Pressed, form: Form, submitted: Submitted) -> None:
    request = pressed.request
    try:
        async with gathered(reply, type(request), form_options(form, type(request), submitted)) as fields:
            await _answer_again(reply, changed(request, form.changes | fields))
    except (InputError, UnavailableError) as error:
        report: Report = replace(refusal(error), follow_ups=[refilled(form, submitted)])
        report, controls = await with_controls(reply, request, report, hidden=True, private=pressed.private)
        if not controls:
            raise
        await reply.whisper(report, controls)


async def _answer_again(reply: Reply, request: Request) -> None:
    await send_answer(reply, request, await work_out(reply, request))


def _place(reply: Reply, pressed: Pressed) -> Place:
    """The owner's new answer replaces the old one, where that is seen by the same people."""
    message = reply.interaction.message
    if pressed.own and message and message.flags.ephemeral == pressed.private:
        return Place.same_message
    return Place.private if pressed.private else Place.public
