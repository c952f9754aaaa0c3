"""One interaction's reply: acknowledged in time, seen by the right people, and sent even when things go wrong."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto

import aiohttp
import discord
from discord import ui

from bot.chat.controls import Control
from bot.chat.host import Interaction, actor_of
from bot.chat.render import Message, render
from bot.faults import UnavailableError, log, log_bug
from bot.store.erasure import Subject
from core.errors import InputError
from core.report import File, Report, Text

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_MESSAGE = 10008
LARGE_UPLOAD_BYTES = 256 * 1024  # Uploading more might outlast the 3 seconds that a first response has.
LAST_CALL_SECONDS = 2.0
RESTARTING = "The bot is restarting. Please try again in a minute."


class Place(Enum):
    private = auto()
    public = auto()
    same_message = auto()  # The one that holds the control that was used.


class Reply:
    def __init__(self, interaction: Interaction, place: Place) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.store = self.bot.store
        self.actor = actor_of(interaction)
        self.place = place
        self.working = asyncio.Event()
        self.pasted = ""  # What the user would lose by a refusal, which therefore gives it back.
        self.subjects: frozenset[Subject] = frozenset()  # The events and other users whose data the answer may hold.
        self._answered = False
        self._thinking = False
        self._lock = asyncio.Lock()  # An interaction takes just one first response.

    @property
    def hidden(self) -> bool:
        """Whether only the user sees what `send` sends."""
        if self.place is Place.same_message and self.interaction.message:
            return self.interaction.message.flags.ephemeral
        return self.place is Place.private

    def move_to(self, place: Place) -> None:
        """Choose where the answer goes. Once Discord has been told, it is too late, and the place stays."""
        if not self.interaction.response.is_done() and not self._lock.locked():
            self.place = place

    def begin_job(self) -> None:
        """Note that the answer now waits on a worker, unless the bot is stopping and takes no more jobs."""
        if self.bot.stopping:
            raise UnavailableError(RESTARTING)
        self.working.set()

    async def acknowledge(self) -> None:
        async with self._lock:
            if not self.interaction.response.is_done():
                thinking = self.place is not Place.same_message
                await self.interaction.response.defer(ephemeral=self.place is Place.private, thinking=thinking)
                self._thinking = thinking

    async def send(self, report: Report, controls: Sequence[Control] = ()) -> int | None:
        """Send the answer, and return its message's id."""
        message = await self._rendered(report, controls)
        async with self._lock:
            response = self.interaction.response
            try:
                if response.is_done():
                    edited = await self.interaction.edit_original_response(
                        view=message.view(), attachments=message.files()
                    )
                    self._thinking = False
                    return edited.id
                if self.place is not Place.same_message:
                    return await self._new_message(message, self.hidden)
                await response.edit_message(view=message.view(), attachments=message.files())
                return self.interaction.message.id if self.interaction.message else None
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                self._thinking = False
                return await self._new_message(message, self.hidden)

    async def add(self, report: Report, controls: Sequence[Control] = ()) -> None:
        """Send one message of a private answer that may take several."""
        await self.whisper(report, controls)
        self._answered = True

    async def whisper(self, report: Report, controls: Sequence[Control] = ()) -> None:
        """Tell the user alone, wherever the answer was to go."""
        if self.place is Place.private and not self._answered:
            await self.send(report, controls)
            return
        message = await self._rendered(report, controls)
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

    async def open(self, form: ui.Modal) -> None:
        async with self._lock:
            if self.interaction.response.is_done():
                raise UnavailableError("The form took too long to open. Please try again.")
            await self.interaction.response.send_modal(form)

    async def _rendered(self, report: Report, controls: Sequence[Control]) -> Message:
        arguments = (report, controls, self.interaction.filesize_limit)
        if sum(len(file.data) for file in report.files) < LARGE_UPLOAD_BYTES:
            return render(*arguments)
        await self.acknowledge()
        return await asyncio.to_thread(render, *arguments)  # It may have to zip.

    async def _new_message(self, message: Message, hidden: bool) -> int | None:
        response = self.interaction.response
        if not response.is_done():
            return (
                await response.send_message(view=message.view(), files=message.files(), ephemeral=hidden)
            ).message_id
        followup = self.interaction.followup
        return (await followup.send(view=message.view(), files=message.files(), ephemeral=hidden, wait=True)).id


def refusal(error: InputError | UnavailableError, pasted: str = "") -> Report:
    warning = Text(f"⚠️ {error}")
    if not pasted.strip():
        return Report("", [warning])
    copy = File("your-text.txt", pasted.encode(errors="replace"))
    return Report("", [warning, Text("Here is your text, so that it is not lost.")], files=[copy])


@asynccontextmanager
async def replying(interaction: Interaction, place: Place = Place.private) -> AsyncIterator[Reply]:
    """The guard round every command and control: it defers a slow one, and turns any exception into a message."""
    reply, bot, task = Reply(interaction, place), interaction.client, asyncio.current_task()
    assert task is not None
    bot.replying.add(task)
    deferral = asyncio.create_task(_acknowledge_soon(reply))
    try:
        yield reply
    except (InputError, UnavailableError) as error:
        await _tell(reply, error)
    except asyncio.CancelledError:
        if bot.stopping:
            await _tell(reply, UnavailableError(RESTARTING))
        raise
    except Exception as error:
        apology = (
            f"Sorry, that went wrong on our side. If it happens again, quote {log_bug(error)} to whoever runs the bot."
        )
        await _tell(reply, UnavailableError(apology))
    finally:
        deferral.cancel()
        bot.replying.discard(task)


async def _acknowledge_soon(reply: Reply) -> None:
    """Deferring rules out a form and fixes the reply's place, so until a job is running it waits for the last call."""
    wait = reply.bot.config.defer_seconds
    await asyncio.sleep(wait)
    with suppress(TimeoutError):
        await asyncio.wait_for(reply.working.wait(), max(0, LAST_CALL_SECONDS - wait))
    with suppress(*DELIVERY_ERRORS):  # Sending the answer meets the same fault, and reports it.
        await reply.acknowledge()


async def _tell(reply: Reply, error: InputError | UnavailableError) -> None:
    try:
        await reply.whisper(refusal(error, reply.pasted))
    except DELIVERY_ERRORS as failure:
        log.warning(
            "Discord took no reply (%s), so trying a direct message.", getattr(failure, "status", "no connection")
        )
        with suppress(*DELIVERY_ERRORS):
            await reply.interaction.user.send(
                "Discord would not take my reply to your last command. Please try it again."
            )
