"""One dispatcher serves every button, menu and form.

A component's id is a route, such as `event-open:12:1`: a handler's name and then its arguments. It says all that is
needed to serve the component, so buttons and open forms outlive a restart. Shared posts outlive releases too, so the
routes on them must keep their names and arguments.
"""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from bot.chat.bot_base import Interaction
from bot.chat.responder import Destination, responding
from core.errors import InputError

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

UNKNOWN_ROUTE = "This button is from another version of the bot, and no longer works. Run the command again."


@dataclass(frozen=True)
class Route:
    handler: Callable[..., Awaitable[None]]
    destination: Destination

    def parse(self, words: list[str]) -> list[Any]:
        """Convert a route's words to the types that the handler takes after its Responder."""
        _, *parameters = inspect.signature(self.handler).parameters.values()
        try:
            pairs = zip(words, parameters, strict=True)
            return [msgspec.convert(word, parameter.annotation, strict=False) for word, parameter in pairs]
        except (ValueError, msgspec.ValidationError):
            raise InputError(UNKNOWN_ROUTE) from None


_ROUTES: dict[str, Route] = {}


def route(name: str, *arguments: int | str) -> str:
    """Return the component id that leads to the handler of this name."""
    words = [str(int(argument)) if isinstance(argument, bool) else str(argument) for argument in arguments]
    return ":".join([name, *words])


def serves(name: str, destination: Destination = Destination.private) -> Callable[[Handler], Handler]:
    """Register a function as the handler of a route. It is given a Responder and then the route's arguments."""

    def register(handler: Handler) -> Handler:
        _ROUTES[name] = Route(handler, destination)
        return handler

    return register


async def dispatch(interaction: Interaction) -> None:
    """Serve a press of a button, a choice from a menu or a submitted form. Any other interaction is ignored."""
    component_id = dict(interaction.data or {}).get("custom_id")
    if not isinstance(component_id, str):
        return
    name, *words = component_id.split(":")
    found = _ROUTES.get(name)
    async with responding(interaction, found.destination if found else Destination.private) as responder:
        if found is None:
            raise InputError(UNKNOWN_ROUTE)
        await found.handler(responder, *found.parse(words))
