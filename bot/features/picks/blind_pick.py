"""This module starts a blind pick, takes each player's deck, and words the post that both of them watch."""

import discord

from bot.chat.inputs.forms import Submission, modal
from bot.chat.output.controls import Button
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.store.picks import Pick
from core import limits
from core.errors import InputError
from core.reporting.report import Bullets, Field, Report, Text

DECK_BOX = Field("deck", "The deck that you will play", hint="It cannot be changed afterwards.", required=True)
RULES_NOTE = (
    f"Both decks are revealed together. A pick cannot be changed, and lapses after {limits.PICK_MINUTES} minutes."
)


async def start_pick(responder: Responder, opponent: discord.User) -> None:
    if opponent.bot:
        raise InputError("A bot cannot pick a deck. Name your opponent.")
    own_name = responder.interaction.user.display_name
    pick = await responder.store.picks.start(responder.actor, own_name, opponent.id, opponent.display_name)
    await responder.send(*_pick_post(pick))


@serves("pick", Destination.same_message)
async def ask_for_deck(responder: Responder, pick_id: int) -> None:
    pick = await responder.store.picks.get(responder.actor, pick_id)
    if pick.over:
        await _refresh_post(responder, pick.id)
        return
    pick.check_can_lock(responder.actor)
    await responder.open_form(modal("Lock in a deck", route("pick-lock", pick.id), [DECK_BOX]))


@serves("pick-lock", Destination.same_message)
async def lock_in(responder: Responder, pick_id: int) -> None:
    deck = Submission.of(responder.interaction).text(DECK_BOX.name)
    await responder.store.picks.lock_in(responder.actor, pick_id, deck)
    await _refresh_post(responder, pick_id)


async def _refresh_post(responder: Responder, pick_id: int) -> None:
    async with responder.bot.post_lock(route("pick", pick_id)):
        pick = await responder.store.picks.get(responder.actor, pick_id)
        await responder.send(*_pick_post(pick))


def _pick_post(pick: Pick) -> tuple[Report, list[Button]]:
    if pick.revealed:
        decks = [Text(f"plays {picker.deck}.", picker.name) for picker in pick.pickers]
        return Report("Both decks are locked in.", decks), []
    headline = "Blind pick: " + " against ".join(picker.name for picker in pick.pickers)
    if pick.expired:
        return Report(headline, [Text("This pick expired, and nothing was revealed. Start another with /pick.")]), []
    states = [f"{picker.name} {'has locked in' if picker.locked else 'is choosing'}." for picker in pick.pickers]
    button = Button("Lock in a deck", route("pick", pick.id), discord.ButtonStyle.primary)
    return Report(headline, [Bullets(states)], [RULES_NOTE]), [button]
