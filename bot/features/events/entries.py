"""This module does what a player asks of an event: enter a list, see it, replace it and withdraw it."""

import discord
from discord import ButtonStyle
from msgspec.structs import replace

from bot.chat.inputs.forms import Submission, modal, upload_box
from bot.chat.inputs.preview import read_one, under_heading
from bot.chat.inputs.sources import Uploads, posted_in
from bot.chat.output.controls import Button
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.features.events.in_flight import in_flight
from bot.features.events.post import refresh_post, refresh_pressed_post
from bot.store.entries import SubmittedList
from bot.store.events import Event
from core import limits
from core.errors import InputError
from core.reporting.report import Code, Field, File, Report, Save, Text
from core.reporting.wording import clipped
from core.requests import Source, SourceKind

LIST_BOX = Field("list", "Your decklist", hint="Paste it, or type the name of a deck that you have saved.", long=True)


@serves("event-submit")
async def show_or_ask_for_list(responder: Responder, event_id: int) -> None:
    event = await responder.store.events.get(responder.actor, event_id)
    entry = await responder.store.entries.own(responder.actor, event.id)
    if entry is None:
        await _ask_for_list(responder, event, "event-enter")
        return
    buttons = [
        Button("Replace", route("event-replace", event.id), ButtonStyle.primary),
        Button("Withdraw", route("event-withdraw", event.id), ButtonStyle.danger),
    ]
    report = await list_report(responder, event, entry, f"Your list is in for {event.name}.")
    await responder.send(report, buttons if event.open else [])


@serves("event-replace")
async def ask_for_replacement(responder: Responder, event_id: int) -> None:
    await _ask_for_list(responder, await responder.store.events.get(responder.actor, event_id), "event-enter-again")


async def _ask_for_list(responder: Responder, event: Event, target: str) -> None:
    event.check_open()
    await responder.open_form(modal(event.name, route(target, event.id), [LIST_BOX], upload_box(1)))


@serves("event-enter", Destination.same_message)  # So that the post's count can follow the private receipt.
async def enter_first_list(responder: Responder, event_id: int) -> None:
    await enter_own_list(responder, event_id)
    await refresh_pressed_post(responder, event_id)


@serves("event-enter-again")
async def enter_own_list(responder: Responder, event_id: int) -> None:
    form = Submission.of(responder.interaction)
    responder.pasted = form.text(LIST_BOX.name)
    event = await responder.store.events.get(responder.actor, event_id)
    await _enter(responder, event, responder.interaction.user, responder.pasted, form.uploads)


async def enter_posted_list(responder: Responder, message: discord.Message) -> None:
    """Enter the list in a player's message, for the organiser who chose that message."""
    text, uploads = posted_in(message)
    responder.pasted = text.data.decode() if text else ""
    event = await _current_event(responder)
    if message.author.bot:
        raise InputError("That message is from a bot. Choose one that the player posted.")
    await _enter(responder, event, message.author, text, uploads)
    await refresh_post(responder, event.id)


async def _current_event(responder: Responder) -> Event:
    """Return the actor's open event that was posted last in this channel or, failing that, in this server."""
    events = [event for event in await responder.store.events.all(responder.actor) if event.open]
    if not events:
        raise InputError("You have no open event in this server. Start one with /collect.")
    return next((event for event in events if event.channel == responder.interaction.channel_id), events[0])


async def _enter(
    responder: Responder,
    event: Event,
    player: discord.User | discord.Member,
    text: str | Source | None,
    uploads: Uploads,
) -> None:
    """Read and check a player's list, store it whatever its problems, and send a private receipt.

    `event` is as it stood when the list arrived, so a Close while the list waits for a worker does not shut it out.
    """
    event.check_open()
    with in_flight(responder, event):
        await responder.acknowledge()
        preview, save = await read_one(responder, SourceKind.deck, text, uploads, event.format)
        entry = SubmittedList(player.id, player.display_name, save.text, clipped(save.name, limits.NAME_CHARACTERS))
        replaced = await responder.store.entries.submit(responder.actor, event.id, entry)
    responder.pasted = ""
    whose = "Your" if player.id == responder.actor.user else f"{player.display_name}'s"
    await responder.tell_privately(under_heading(_receipt_heading(event, whose, save, replaced), preview))


def _receipt_heading(event: Event, whose: str, save: Save, replaced: bool) -> Report:
    headline, advice = f"{whose} list is in for {event.name}.", "Check that it was read rightly."
    if save.problems and event.format:
        headline = f"⚠️ Not legal. {whose} list is in for {event.name}, but flagged."
        advice = "The organisers see this too. Send a corrected list before the event closes."
    elif save.unchecked and event.format:
        headline = f"{whose} list is in for {event.name}, but could not be fully checked."
    return Report(headline, [Text(f"It replaces the earlier one. {advice}" if replaced else advice)])


async def list_report(responder: Responder, event: Event, entry: SubmittedList, headline: str) -> Report:
    """Show an entered list with today's verdict on it. Nothing is stored, so there is no copy to erase later."""
    preview, _ = await read_one(responder, SourceKind.deck, Source.of(entry.text), None, event.format)
    return under_heading(Report(headline), replace(preview, details=[Code(entry.text.strip())]))


@serves("event-withdraw", Destination.same_message)
async def withdraw(responder: Responder, event_id: int) -> None:
    entry = await responder.store.entries.withdraw(responder.actor, event_id)
    about = Text("Here it is, in case you change your mind. Press Submit to enter a list again.")
    await responder.send(Report("Your list is withdrawn.", [about], files=[File("list.txt", entry.text.encode())]))
    await refresh_post(responder, event_id)
