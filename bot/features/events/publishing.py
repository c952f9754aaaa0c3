"""This module publishes a closed event, and then lets anyone in its server look up a player's list."""

from bot.chat.inputs.forms import Submission, modal
from bot.chat.output.controls import MENU_CHOICES, Menu
from bot.chat.responder import Destination, Responder
from bot.chat.routes import route, serves
from bot.features.events.entries import list_report
from bot.features.events.in_flight import wait_for_lists
from bot.features.events.post import refresh_pressed_post
from core.cards.matching import fitting_names
from core.errors import InputError, quoted
from core.reporting.report import Field, Report

PLAYER_BOX = Field("player", "The player", hint="Their name in this server, or a part of it.", required=True)


@serves("event-publish", Destination.same_message)
async def publish(responder: Responder, event_id: int) -> None:
    await wait_for_lists(responder, await responder.store.events.get_organised(responder.actor, event_id))
    await responder.store.events.publish(responder.actor, event_id)
    await refresh_pressed_post(responder, event_id)


@serves("event-look-up")
async def ask_whose_list(responder: Responder, event_id: int) -> None:
    players = await responder.store.entries.published_players(responder.actor, event_id)
    if not players:
        raise InputError("This event has no lists.")
    if len(players) <= MENU_CHOICES:
        await _offer_players(responder, event_id, players)
    else:
        await responder.open_form(modal("Look up a list", route("event-find", event_id), [PLAYER_BOX]))


@serves("event-find")
async def find_player(responder: Responder, event_id: int) -> None:
    typed = Submission.of(responder.interaction).text(PLAYER_BOX.name).strip()
    players = await responder.store.entries.published_players(responder.actor, event_id)
    # Players' names are not always words, so any part of one fits.
    names = {name for name in players.values() if typed.casefold() in name.casefold()}
    names = names or set(fitting_names(typed, players.values()))
    found = {player: name for player, name in players.items() if name in names}
    if not found:
        raise InputError(f"No player in this event has a name like {quoted(typed)}.")
    if len(found) == 1:
        await _show_list(responder, event_id, next(iter(found)))
    else:
        await _offer_players(responder, event_id, dict(sorted(found.items(), key=lambda item: len(item[1]))))


async def _offer_players(responder: Responder, event_id: int, players: dict[int, str]) -> None:
    menu = Menu("Choose a player", route("event-show", event_id), {str(id_): name for id_, name in players.items()})
    notes = [f"{len(players):,} names fit, and the closest are offered."] if len(players) > MENU_CHOICES else []
    await responder.send(Report("Whose list?", notes=notes), [menu])


@serves("event-show")
async def show_chosen_list(responder: Responder, event_id: int) -> None:
    await _show_list(responder, event_id, int(responder.menu_choice or 0))


async def _show_list(responder: Responder, event_id: int, player: int) -> None:
    entry = await responder.store.entries.published(responder.actor, event_id, player)
    event = await responder.store.events.get(responder.actor, event_id)
    await responder.send(await list_report(responder, event, entry, f"{entry.name}'s list for {event.name}"))
