"""This module words an event's public post, and keeps it up to date."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.chat.bot_base import BotBase
from bot.chat.output.controls import Button
from bot.chat.output.render import render
from bot.chat.responder import DELIVERY_ERRORS, Responder
from bot.chat.routes import route
from bot.store.events import Event
from core.formats.format_rules import FORMAT_RULES
from core.reporting.report import Report, Text
from core.reporting.wording import plural

Post = tuple[Report, list[Button]]


def event_post(event: Event) -> Post:
    players_buttons = _players_buttons(event)
    facts = [Text(FORMAT_RULES[event.format].title, "Format:")] if event.format else []
    if event.open and event.deadline:
        facts.append(Text("", "Closes:", moment=round(event.deadline)))
    blocks = [Text(_state(event)), *facts, Text("", f"{plural(event.lists, 'list')} in.")]
    note = f"The buttons after {players_buttons[-1].label} are for the organisers."
    return Report(event.name, blocks, [note]), [*players_buttons, *_organisers_buttons(event)]


def _state(event: Event) -> str:
    if event.open:
        return "Press Submit to enter your decklist, or to see, replace or withdraw it. Only the organisers see it."
    return "The lists are published: look up any player's." if event.published else "Submissions are closed."


def _players_buttons(event: Event) -> list[Button]:
    if event.open:
        return [Button("Submit", route("event-submit", event.id), ButtonStyle.primary)]
    own_list = Button("My list", route("event-submit", event.id))
    if event.published:
        return [Button("Look up", route("event-look-up", event.id), ButtonStyle.primary), own_list]
    return [own_list]


def _organisers_buttons(event: Event) -> list[Button]:
    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, route(f"event-{action}", event.id), style)

    switch = Button("Close" if event.open else "Reopen", route("event-open", event.id, not event.open))
    always = [switch, button("Roster", "roster"), button("Export", "export"), button("Group", "group")]
    if event.open:
        return [*always, button("Organisers", "organisers")]
    sharing = button("Post groups", "post-groups") if event.published else button("Publish", "publish")
    deletion = button("Delete", "delete", ButtonStyle.danger)
    return [*always, sharing, button("Results", "results"), button("Organisers", "organisers"), deletion]


async def refresh_pressed_post(responder: Responder, event_id: int) -> None:
    """Bring the post whose button was pressed up to date."""
    async with responder.bot.post_lock(route("event", event_id)):
        event = await responder.store.events.get(responder.actor, event_id)
        await responder.send(*event_post(event))


async def refresh_post(responder: Responder, event_id: int) -> None:
    """Bring an event's post up to date from elsewhere, if the bot can reach it. If not, the next press does."""
    async with responder.bot.post_lock(route("event", event_id)):
        event = await responder.store.events.get(responder.actor, event_id)
        await edit_post(responder.bot, event, event_post(event))


async def show_passed_deadlines(bot: BotBase) -> None:
    """Make the posts say closed of the events whose deadlines have passed, even while the bot was down."""
    for event in await bot.store.events.close_due():
        await edit_post(bot, event, event_post(event))


async def edit_post(bot: BotBase, event: Event, post: Post) -> None:
    if event.message:
        channel = bot.get_partial_messageable(event.channel)
        with suppress(*DELIVERY_ERRORS):
            view = render(*post, discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES).view()
            await channel.get_partial_message(event.message).edit(view=view)
