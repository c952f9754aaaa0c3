"""This module serves the buttons, menus and forms under an answer. Anyone but its owner gets a private copy."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.inputs.forms import Submission, form_modal, form_options, modal, refilled, tick_box
from bot.chat.inputs.sources import load_inputs
from bot.chat.responder import Destination, Responder, refusal
from bot.chat.routes import route, serves
from bot.chat.send_answer import answer_request, prepare_answer, send_answer
from bot.faults import UnavailableError
from bot.store.saved import NOUNS, authorised_owner
from bot.store.stored_replies import EXPIRED
from core.errors import InputError
from core.reporting.report import Ask, Field, FollowUp, Form, Report, Save, Show
from core.requests import Request, SourceKind
from core.requests.options import build_request, source_options, with_changes
from core.requests.registry import COMMANDS

REQUEST_TYPES = {request_type.command: request_type for request_type in COMMANDS}


@dataclass(frozen=True)
class Press:
    """This is a follow-up that someone has chosen, with what is needed to serve it."""

    follow_up: FollowUp
    stored_request: Request | None
    by_owner: bool
    private: bool

    @property
    def request(self) -> Request:
        """Return the Request that the follow-up changes: the one that was answered, or a new one that it starts."""
        if isinstance(self.follow_up, Ask | Form) and self.follow_up.command:
            return build_request(REQUEST_TYPES[self.follow_up.command], self.follow_up.changes)
        if self.stored_request is None:
            raise InputError(EXPIRED)
        return self.stored_request


async def look_up_press(responder: Responder, reply_id: str, index: int) -> Press:
    stored, by_owner = await responder.store.replies.get(responder.actor, reply_id)
    if not 0 <= index < len(stored.follow_ups):
        raise InputError(EXPIRED)
    responder.subjects = stored.subjects
    request = stored.request
    if request and not by_owner:
        request = _without_collections(request)
    return Press(stored.follow_ups[index], request, by_owner, private=stored.private or not by_owner)


def _without_collections(request: Request) -> Request:
    """Clear the owner's collection, which is not for others to use or see."""
    sources = source_options(type(request))
    return with_changes(request, {name: None for name in sources if sources[name].kind == SourceKind.collection})


@serves("follow")
async def follow_up(responder: Responder, reply_id: str, index: int) -> None:
    index = int(responder.menu_choice or index)
    press = await look_up_press(responder, reply_id, index)
    match press.follow_up:
        case Ask(changes=changes):
            responder.redirect(_destination(responder, press))
            answered = await answer_request(responder, with_changes(press.request, changes))
            if answered and responder.destination is Destination.same_message and responder.hidden:
                # Its buttons are gone, and a long run of presses must not push the user's other replies out.
                await responder.store.replies.discard(responder.actor, reply_id)
        case Form() as form:
            await responder.open_form(form_modal(form, press.request, reply_id, index))
        case Show(report=report, public=public):
            if public and press.by_owner:
                await responder.store.events.check_shareable(responder.actor, responder.subjects)
                responder.redirect(Destination.public)
            await send_answer(responder, press.stored_request, report)
        case Save() as save:
            authorised_owner(responder.actor, save.server_default)
            name_box = Field("name", "Name", save.name, required=True)
            replace_box = tick_box("replace", "Replace one of the same name", ticked=save.server_default)
            target = route("saved-from-reply", reply_id, index)
            await responder.open_form(modal(f"Save this {NOUNS[save.kind]}", target, [name_box], replace_box))


@serves("form")
async def submit_form(responder: Responder, reply_id: str, index: int) -> None:
    """Answer the Request again with what the form holds. A mistake gets a button that reopens the form as it was."""
    submission = Submission.of(responder.interaction)
    responder.pasted = submission.all_text
    press = await look_up_press(responder, reply_id, index)
    form, request = press.follow_up, press.request
    if not isinstance(form, Form):
        raise InputError(EXPIRED)
    responder.redirect(_destination(responder, press))
    try:
        async with load_inputs(responder, type(request), form_options(form, type(request), submission)) as fields:
            await answer_request(responder, with_changes(request, form.changes | fields))
    except (InputError, UnavailableError) as error:
        report: Report = replace(refusal(error), follow_ups=[refilled(form, submission)])
        report, controls = await prepare_answer(responder, request, report, hidden=True, private=press.private)
        if not controls:
            raise
        await responder.tell_privately(report, controls)


def _destination(responder: Responder, press: Press) -> Destination:
    """Choose where a new answer goes. The owner's replaces the old one, if the same people would see both."""
    if isinstance(press.follow_up, Ask | Form) and press.follow_up.command:
        return Destination.private  # Another command's answer is no replacement for this one.
    message = responder.interaction.message
    if press.by_owner and message and message.flags.ephemeral == press.private:
        return Destination.same_message
    return Destination.private if press.private else Destination.public
