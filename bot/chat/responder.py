"""A Responder answers one interaction: in time, to the right people, and even when things go wrong."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord import ui

from bot.chat.bot_base import Interaction, actor_of
from bot.chat.output.controls import Control
from bot.chat.output.render import RenderedMessage, render
from bot.faults import UnavailableError, log, log_bug
from bot.store.erasure import Subject
from core.errors import InputError
from core.reporting.report import File, Report, Text
from core.requests import Request

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_MESSAGE = 10008
LARGE_UPLOAD_BYTES = 256 * 1024  # Uploading more might outlast the 3 seconds that a first response has.
LAST_CALL_SECONDS = 2.0
RESTARTING = "The bot is restarting. Please try again in a minute."


class Destination(Enum):
    private = auto()
    public = auto()
    same_message = auto()  # The one that holds the control that was used.


class Responder:
    def __init__(self, interaction: Interaction, destination: Destination) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.store = self.bot.store
        self.actor = actor_of(interaction)
        self.destination = destination
        self.working = asyncio.Event()
        self.pasted = ""  # What the user would lose by a refusal, which therefore gives it back.
        self.subjects: frozenset[Subject] = frozenset()  # The events and other users whose data the answer may hold.
        self._answered = False
        self._thinking = False
        self._lock = asyncio.Lock()  # An interaction takes just one first response.

    @property
    def hidden(self) -> bool:
        """Tell whether only the user sees what `send` sends."""
        if self.destination is Destination.same_message and self.interaction.message:
            return self.interaction.message.flags.ephemeral
        return self.destination is Destination.private

    @property
    def menu_choice(self) -> str | None:
        """Return the value that was chosen, if the interaction came from a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return next(iter(data.get("values", ())), None)

    def redirect(self, destination: Destination) -> None:
        """Choose where the answer goes. Once Discord has been told it is too late, and this does nothing."""
        if not self.interaction.response.is_done() and not self._lock.locked():
            self.destination = destination

    def begin_job(self) -> None:
        """Note that the answer now waits on a worker, unless the bot is stopping and takes no more jobs."""
        if self.bot.stopping:
            raise UnavailableError(RESTARTING)
        self.working.set()

    async def run_job(self, request: Request) -> Report:
        """Have a worker answer the Request."""
        self.begin_job()
        return await self.bot.workers.report(request, self.actor.user)

    async def acknowledge(self) -> None:
        async with self._lock:
            if not self.interaction.response.is_done():
                thinking = self.destination is not Destination.same_message
                await self.interaction.response.defer(
                    ephemeral=self.destination is Destination.private, thinking=thinking
                )
                self._thinking = thinking

    async def send(self, report: Report, controls: Sequence[Control] = ()) -> int | None:
        """Send the answer, and return its message's id."""
        message = await self._render(report, controls)
        async with self._lock:
            response = self.interaction.response
            try:
                if response.is_done():
                    edited = await self.interaction.edit_original_response(
                        view=message.view(), attachments=message.files()
                    )
                    self._thinking = False
                    return edited.id
                if self.destination is not Destination.same_message:
                    return await self._new_message(message, self.hidden)
                await response.edit_message(view=message.view(), attachments=message.files())
                return self.interaction.message.id if self.interaction.message else None
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                self._thinking = False
                return await self._new_message(message, self.hidden)

    async def send_another(self, report: Report, controls: Sequence[Control] = ()) -> None:
        """Send one message of a private answer that may take several."""
        await self.tell_privately(report, controls)
        self._answered = True

    async def tell_privately(self, report: Report, controls: Sequence[Control] = ()) -> None:
        """Tell the user alone, wherever the answer was to go."""
        if self.destination is Destination.private and not self._answered:
            await self.send(report, controls)
            return
        message = await self._render(report, controls)
        async with self._lock:
            if self._thinking:
                # A public "thinking" cannot turn private, and would swallow the first follow-up.
                with suppress(discord.NotFound):
                    await self.interaction.edit_original_response(content="…")
            await self._new_message(message, hidden=True)
            if self._thinking:
                self._thinking = False
                with suppress(discord.NotFound):
                    await self.interaction.delete_original_response()

    async def open_form(self, form: ui.Modal) -> None:
        async with self._lock:
            if self.interaction.response.is_done():
                raise UnavailableError("The form took too long to open. Please try again.")
            await self.interaction.response.send_modal(form)

    async def _render(self, report: Report, controls: Sequence[Control]) -> RenderedMessage:
        arguments = (report, controls, self.interaction.filesize_limit)
        if sum(len(file.data) for file in report.files) < LARGE_UPLOAD_BYTES:
            return render(*arguments)
        await self.acknowledge()
        return await asyncio.to_thread(render, *arguments)  # It may have to zip.

    async def _new_message(self, message: RenderedMessage, hidden: bool) -> int | None:
        response = self.interaction.response
        if not response.is_done():
            sent = await response.send_message(view=message.view(), files=message.files(), ephemeral=hidden)
            return sent.message_id
        followup = self.interaction.followup
        return (await followup.send(view=message.view(), files=message.files(), ephemeral=hidden, wait=True)).id


def refusal(error: InputError | UnavailableError, pasted: str = "") -> Report:
    warning = Text(f"⚠️ {error}")
    if not pasted.strip():
        return Report("", [warning])
    copy = File("your-text.txt", pasted.encode(errors="replace"), attached=True)
    return Report("", [warning, Text("Here is your text, so that it is not lost.")], files=[copy])


@asynccontextmanager
async def responding(
    interaction: Interaction, destination: Destination = Destination.private
) -> AsyncIterator[Responder]:
    """Guard a command or a control: defer a slow one, and turn any exception into a message."""
    responder = Responder(interaction, destination)
    bot, task = interaction.client, asyncio.current_task()
    assert task is not None
    bot.responding_tasks.add(task)
    deferral = asyncio.create_task(_acknowledge_soon(responder))
    try:
        yield responder
    except (InputError, UnavailableError) as error:
        await _send_refusal(responder, error)
    except asyncio.CancelledError:
        if bot.stopping:
            await _send_refusal(responder, UnavailableError(RESTARTING))
        raise
    except Exception as error:
        apology = (
            f"Sorry, that went wrong on our side. If it happens again, quote {log_bug(error)} to whoever runs the bot."
        )
        await _send_refusal(responder, UnavailableError(apology))
    finally:
        deferral.cancel()
        bot.responding_tasks.discard(task)


async def _acknowledge_soon(responder: Responder) -> None:
    """Defer the answer once it is slow.

    Deferring rules out a form and fixes the destination, so until a job is running this waits for the last call.
    """
    wait = responder.bot.config.defer_seconds
    await asyncio.sleep(wait)
    with suppress(TimeoutError):
        await asyncio.wait_for(responder.working.wait(), max(0, LAST_CALL_SECONDS - wait))
    with suppress(*DELIVERY_ERRORS):  # Sending the answer meets the same fault, and reports it.
        await responder.acknowledge()


async def _send_refusal(responder: Responder, error: InputError | UnavailableError) -> None:
    try:
        await responder.tell_privately(refusal(error, responder.pasted))
    except DELIVERY_ERRORS as failure:
        log.warning(
            "Discord took no reply (%s), so trying a direct message.", getattr(failure, "status", "no connection")
        )
        with suppress(*DELIVERY_ERRORS):
            await responder.interaction.user.send(
                "Discord would not take my reply to your last command. Please try it again."
            )
