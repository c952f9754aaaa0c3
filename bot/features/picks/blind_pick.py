"""This module starts a blind pick, takes each player's deck, and words the post that both of them watch."""

import discord
from msgspec.structs import replace

from bot.chat.inputs.forms import Submission, menu_box, modal, people_box, text_box
from bot.chat.output.controls import Button
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.store.picks import Pick
from core import limits
from core.errors import InputError
from core.reporting.report import Bullets, Field, Report, Text
from core.reporting.wording import clipped
from core.requests import SourceKind

DECK_BOX = Field("deck", "The deck that you will play", hint="It cannot be changed afterwards.", required=True)
OPPONENT_BOX = "opponent"
OWN_DECKS_BOX = "own_deck"
RULES_NOTE = (
    f"Both decks are revealed together. A pick cannot be changed, and lapses after {limits.PICK_MINUTES} minutes."
)


async def start_pick(responder: Responder, opponent: discord.User) -> None:
    if opponent.bot:
        raise InputError("A bot cannot pick a deck. Name your opponent.")
    own_name = responder.interaction.user.display_name
    pick = await responder.store.picks.start(responder.actor, own_name, opponent.id, opponent.display_name)
    await responder.send(*_pick_post(pick))


@serves("pick-choose-opponent")
async def ask_for_opponent(responder: Responder) -> None:
    box = people_box(OPPONENT_BOX, "Your opponent", "The pick is posted in this channel.", chosen=(), most=1)
    await responder.open_form(modal("Blind pick", route("pick-start"), [], box))


@serves("pick-start", Destination.public)
async def start_from_form(responder: Responder) -> None:
    chosen = Submission.of(responder.interaction).chosen(OPPONENT_BOX)
    if not chosen:
        raise InputError("Choose your opponent.")
    await start_pick(responder, await responder.bot.fetch_user(int(chosen[0])))


@serves("pick", Destination.same_message)
async def ask_for_deck(responder: Responder, pick_id: int) -> None:
    pick = await responder.store.picks.get(responder.actor, pick_id)
    if pick.over:
        await _refresh_post(responder, pick.id)
        return
    pick.check_can_lock(responder.actor)
    target = route("pick-lock", pick.id)
    if decks := await _own_decks(responder):
        other = text_box(replace(DECK_BOX, label="Or another, by name", required=False))
        form = modal("Lock in a deck", target, [], menu_box(OWN_DECKS_BOX, "One of your decks", decks), other)
    else:
        form = modal("Lock in a deck", target, [DECK_BOX])
    await responder.open_form(form)


async def _own_decks(responder: Responder) -> list[str]:
    """Return the names of the decks that the player has submitted in this server, and then of those they saved."""
    submitted = await responder.store.entries.own_deck_names(responder.actor)
    saved = await responder.store.saved.all(responder.actor, SourceKind.deck)
    names = [deck or f"their list for {event}" for deck, event in submitted] + [item.name for item in saved]
    return list(dict.fromkeys(clipped(name, limits.NAME_CHARACTERS) for name in names))


@serves("pick-lock", Destination.same_message)
async def lock_in(responder: Responder, pick_id: int) -> None:
    form = Submission.of(responder.interaction)
    decks = {*form.chosen(OWN_DECKS_BOX), form.text(DECK_BOX.name).strip()} - {""}
    if len(decks) != 1:
        raise InputError("Nothing is locked in yet. Choose one of your decks or type a name, but not both.")
    await responder.store.picks.lock_in(responder.actor, pick_id, decks.pop())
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
