"""Every tool's slash command reaches its answer by the one path in this module."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from bot.chat.bot_base import Interaction
from bot.chat.inputs.forms import form_modal, main_form
from bot.chat.inputs.saved_defaults import find_saved_defaults, remember_choices
from bot.chat.inputs.sources import load_inputs
from bot.chat.responder import Destination, Responder, responding
from bot.chat.send_answer import answer_request
from bot.store.stored_replies import StoredReply
from core.requests import Request
from core.requests.options import build_request, missing_option_error, options_of, source_options

Command = TypeVar("Command", bound=Callable[..., Any])


async def run_command(interaction: Interaction, request_type: type[Request], *, private: bool, **given: Any) -> None:
    """Build a Request from a command's options and answer it, or open a form if its main option is missing."""
    async with responding(interaction, Destination.private if private else Destination.public) as responder:
        notes: list[str] = []
        options = given | await find_saved_defaults(responder, request_type, given, notes)
        async with load_inputs(responder, request_type, options) as fields:
            request = build_request(request_type, fields)
            if request.blank:
                await _ask_for_main_option(responder, request)
                return
            await answer_request(responder, request, notes)
        await remember_choices(responder, request_type, options)


async def _ask_for_main_option(responder: Responder, request: Request) -> None:
    form = main_form(type(request))
    stored = StoredReply(request, [form], responder.hidden)
    reply_id = await responder.store.replies.add(responder.actor, stored, hidden=True)
    if reply_id is None:
        raise missing_option_error(type(request))
    await responder.open_form(form_modal(form, request, reply_id, 0))


def described_by(request_type: type[Request]) -> Callable[[Command], Command]:
    """Describe a command's options with the help on its Request's fields."""
    descriptions = {name: option.about.help for name, option in options_of(request_type).items()}
    for name, source in source_options(request_type).items():
        descriptions[name] = f"{descriptions[name]}: typed, or a saved name"
        descriptions[source.upload] = f"The same as {name}, as a file"
    descriptions["private"] = "Show the reply only to me"

    def decorate(command: Command) -> Command:
        wanted = {name: text for name, text in descriptions.items() if name in command.__annotations__}
        return app_commands.describe(**wanted)(command)

    return decorate
