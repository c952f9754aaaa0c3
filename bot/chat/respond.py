"""The one path from a slash command to its answer."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from discord import app_commands

from bot.chat.answers import noted, send_answer
from bot.chat.forms import form_modal, main_form
from bot.chat.host import Interaction
from bot.chat.reply import Place, Reply, replying
from bot.chat.sources import gathered
from bot.chat.usual import usual_options
from bot.faults import UnavailableError
from bot.store.replies import Remembered
from core.report import Report
from core.requests import Request
from core.requests.options import build, documents, missing, options

F = TypeVar("F", bound=Callable[..., Any])


async def respond(interaction: Interaction, kind: type[Request], *, private: bool, **given: Any) -> None:
    async with replying(interaction, Place.private if private else Place.public) as reply:
        usual = await usual_options(reply, kind, given)
        async with gathered(reply, kind, given | usual.options) as fields:
            request = build(kind, fields)
            if request.blank:
                await _ask_for_main_option(reply, request)
                return
            report = await work_out(reply, request)
        if usual.decks_to_remember:
            with suppress(UnavailableError):
                await reply.store.saved.remember_decks(reply.actor, *usual.decks_to_remember)
        await send_answer(reply, request, noted(report, *usual.notes))


async def work_out(reply: Reply, request: Request) -> Report:
    reply.begin_job()
    return await reply.bot.workers.report(request, reply.actor.user)


async def _ask_for_main_option(reply: Reply, request: Request) -> None:
    form = main_form(type(request))
    reply_id = await reply.store.replies.add(reply.actor, Remembered(request, [form], reply.hidden), hidden=True)
    if reply_id is None:
        raise missing(type(request))
    await reply.open(form_modal(form, request, reply_id, 0))


def described_by(kind: type[Request]) -> Callable[[F], F]:
    """Describe a command's options with the help on its Request's fields."""
    descriptions = {name: option.about.help for name, option in options(kind).items()}
    for name, document in documents(kind).items():
        descriptions[name] = f"{descriptions[name]}: typed, or a saved name"
        descriptions[document.upload] = f"The same as {name}, as a file"
    descriptions["private"] = "Show the reply only to me"

    def decorate(command: F) -> F:
        wanted = {name: text for name, text in descriptions.items() if name in command.__annotations__}
        return app_commands.describe(**wanted)(command)

    return decorate
