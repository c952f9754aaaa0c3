"""What fills the options that a user leaves out: their saved collection, their server's grid, their usual decks."""

from dataclasses import dataclass, field
from typing import Any

from bot.chat.reply import Reply
from bot.store.saved import NO_COLLECTION, Thing
from core.errors import quoted
from core.requests import BrewRequest, Game3Request, Kind, LineupRequest, Request


@dataclass
class Usual:
    options: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    decks_to_remember: tuple[Thing, str] | None = None


async def usual_options(reply: Reply, kind: type[Request], given: dict[str, Any]) -> Usual:
    if kind is BrewRequest and not (given.get("collection") or given.get("collection_file")):
        return await _saved_collection(reply)
    if kind in (Game3Request, LineupRequest) and not given.get("file"):
        return await _server_grid(reply, kind, given)
    return Usual()


async def _saved_collection(reply: Reply) -> Usual:
    for latest in await reply.store.saved.all(reply.actor, Kind.collection):
        note = f"Your saved collection was used. To build without it, add collection:{NO_COLLECTION}"
        return Usual({"collection": latest.label}, [note])
    return Usual()


async def _server_grid(reply: Reply, kind: type[Request], given: dict[str, Any]) -> Usual:
    saved, usual = reply.store.saved, Usual()
    mine, theirs = given.get("mine"), given.get("theirs")
    grid = await saved.find(reply.actor, given["grid"], Kind.grid) if given.get("grid") else None
    # A bare /game3 opens the form even where there is a default: the whole grid is rarely the question.
    wants_default = not given.get("grid") and (mine or theirs or kind is LineupRequest)
    if wants_default and (grid := await saved.default_grid(reply.actor)):
        usual.options["grid"] = grid.label
        usual.notes.append(f"The grid is this server's default, {quoted(grid.name)}.")
    if grid and grid.of_server and kind is Game3Request:
        if mine:
            usual.decks_to_remember = (grid, mine)
        elif theirs and (mine := await saved.usual_decks(reply.actor, grid)):
            usual.options["mine"] = mine
            usual.notes.append(f"Your decks are as last time: {mine}. Give mine: to change them.")
    return usual
