"""The shared posts that several people act on: an event's sign-up, and a blind pick."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.chat.controls import Button, route
from bot.chat.render import render
from bot.chat.reply import DELIVERY_ERRORS, Reply
from bot.store.events import Event
from bot.store.picks import Pick
from core import limits
from core.report import Bullets, Report, Text
from core.wording import plural

Post = tuple[Report, list[Button]]


def event_post(event: Event) -> Post:
    count = Text("", f"{plural(event.lists, 'list')} in.")
    organisers = [Button(label, route(f"event-{label.lower()}", event.id)) for label in ("Export", "Group")]
    if event.open:
        about = Text("Press Submit to enter your decklist. Only the organiser sees it, and a later one replaces it.")
        submit = Button("Submit", route("event-submit", event.id), ButtonStyle.primary)
        buttons = [submit, Button("Close", route("event-open", event.id, 0)), *organisers]
    else:
        about = Text("Submissions are closed.")
        delete = Button("Delete", route("event-delete", event.id), ButtonStyle.danger)
        buttons = [Button("Reopen", route("event-open", event.id, 1)), *organisers, delete]
    notes = [f"{'The other' if event.open else 'These'} buttons are for the organiser."]
    return Report(event.name, [about, count], notes), buttons


async def show_event(reply: Reply, event_id: int) -> None:
    """Bring the post whose button was pressed up to date."""
    async with reply.bot.post_lock(route("event", event_id)):
        await reply.send(*event_post(await reply.store.events.get(reply.actor, event_id)))


async def show_event_elsewhere(reply: Reply, event_id: int) -> None:
    """Bring an event's post up to date, if the bot can reach it. If not, the next press does."""
    async with reply.bot.post_lock(route("event", event_id)):
        await edit_event_post(reply, event := await reply.store.events.get(reply.actor, event_id), event_post(event))


async def edit_event_post(reply: Reply, event: Event, post: Post) -> None:
    if event.message:
        channel = reply.bot.get_partial_messageable(event.channel)
        with suppress(*DELIVERY_ERRORS):
            view = render(*post, discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES).view()
            await channel.get_partial_message(event.message).edit(view=view)


def pick_post(pick: Pick) -> Post:
    if pick.revealed:
        return Report("Both decks are locked in.", [Text(f"plays {p.deck}.", p.name) for p in pick.pickers]), []
    headline = f"Blind pick: {pick.pickers[0].name} against {pick.pickers[1].name}"
    if pick.past_time:
        return Report(headline, [Text("This pick expired, and nothing was revealed. Start another with /pick.")]), []
    states = Bullets([f"{p.name} {'has locked in' if p.locked else 'is choosing'}." for p in pick.pickers])
    note = (
        f"Both decks are revealed together. A pick cannot be changed, and lapses after {limits.PICK_MINUTES} minutes."
    )
    return Report(headline, [states], [note]), [Button("Lock in a deck", route("pick", pick.id), ButtonStyle.primary)]


async def show_pick(reply: Reply, pick_id: int) -> None:
    async with reply.bot.post_lock(route("pick", pick_id)):
        await reply.send(*pick_post(await reply.store.picks.get(reply.actor, pick_id)))
