"""This module fills options that a user leaves out from what they or their server have saved.

A Request says which of its fields are filled, by marking them with `SavedDefault`, `SavedGoal` or `RememberedChoice`.
"""

from contextlib import suppress
from typing import Any

from bot.chat.responder import Responder
from bot.faults import UnavailableError
from bot.store.saved import NO_DEFAULT, NOUNS, SavedItem
from core.errors import quoted
from core.requests import Request, SourceKind
from core.requests.base import RememberedChoice, SavedDefault, SourceOption
from core.requests.options import options_of

Given = dict[str, Any]


async def find_saved_defaults(
    responder: Responder, request_type: type[Request], given: Given, notes: list[str]
) -> Given:
    """Return values for the marked options that were left out, and add a note on each."""
    found: Given = {}
    for name, option in options_of(request_type).items():
        if given.get(name):
            continue
        value = None
        if option.saved_default and option.source:
            value = await _default_item(responder, option.source, option.saved_default, given, notes)
        elif option.saved_goal and (deck := given.get(option.saved_goal.deck)):
            value = await _goal_saved_with(responder, deck, notes)
        elif option.remembered and given.get(option.remembered.only_with):
            value = await _last_choice(responder, name, option.remembered, given | found, notes)
        if value:
            found[name] = value
    return found


async def remember_choices(responder: Responder, request_type: type[Request], options: Given) -> None:
    """Keep what was chosen from a server's grid, for the next time that the user leaves it out."""
    for name, option in options_of(request_type).items():
        if option.remembered and options.get(name):
            with suppress(UnavailableError):  # The answer matters more.
                if grid := await _server_grid(responder, options.get(option.remembered.grid)):
                    await responder.store.saved.remember_decks(responder.actor, grid, options[name])


async def _default_item(
    responder: Responder, source: SourceOption, default: SavedDefault, given: Given, notes: list[str]
) -> str | None:
    others = [value for other in default.only_with if (value := given.get(other))]
    is_wanted = (others or not default.only_with) and not any(value in default.not_for for value in others)
    if given.get(source.upload) or not is_wanted:
        return None
    for item in await responder.store.saved.all(responder.actor, source.kind):
        if default.of_server and item.is_default:
            notes.append(f"This used the server's default {NOUNS[source.kind]}, {quoted(item.name)}.")
            return item.label
        if not default.of_server and not item.of_server:
            notes.append(f"Your saved {source.kind} was used. To build without it, add {source.kind}:{NO_DEFAULT}")
            return item.label
    return None


async def _goal_saved_with(responder: Responder, deck_name: str, notes: list[str]) -> str | None:
    deck = await responder.store.saved.find(responder.actor, deck_name, SourceKind.deck)
    if deck is None or not deck.goal:
        return None
    notes.append(f"The goal is the one saved with {deck.name}.")
    return deck.goal


async def _last_choice(
    responder: Responder, name: str, choice: RememberedChoice, options: Given, notes: list[str]
) -> str | None:
    grid = await _server_grid(responder, options.get(choice.grid))
    decks = await responder.store.saved.remembered_decks(responder.actor, grid) if grid else None
    if decks:
        notes.append(f"Your decks are as last time: {decks}. Give {name}: to change them.")
    return decks


async def _server_grid(responder: Responder, name: str | None) -> SavedItem | None:
    grid = await responder.store.saved.find(responder.actor, name, SourceKind.grid) if name else None
    return grid if grid and grid.of_server else None
