"""Autocomplete, from lists of names in memory and from the user's own saved things. No worker is involved."""

from collections.abc import Callable, Coroutine, Iterable
from functools import lru_cache
from typing import Any

from discord.app_commands import Choice

from bot.chat.host import Interaction, actor_of
from core.cards.names import name_key
from core.requests import Kind

MOST_CHOICES = 25
CHOICE_CHARACTERS = 100

Choices = list[Choice[str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]

_key = lru_cache(maxsize=16_384)(name_key)


def matching(names: Iterable[str], typed: str, before: str = "") -> Choices:
    """Names that hold every word typed: first those that start with it, and otherwise in the order given."""
    key = name_key(typed)
    words = key.split()
    found = [name for name in names if all(word in _key(name) for word in words)]
    found.sort(key=lambda name: not _key(name).startswith(key))
    values = [before + name for name in found if len(before + name) <= CHOICE_CHARACTERS]
    return [Choice(name=value, value=value) for value in values[:MOST_CHOICES]]


async def commanders(interaction: Interaction, typed: str) -> Choices:
    return matching(interaction.client.suggestions.commanders, typed)


async def partners(interaction: Interaction, typed: str) -> Choices:
    known = interaction.client.suggestions
    commander = interaction.namespace.commander or ""
    meant = [choice.value for choice in matching(known.commanders, commander)] if commander else []
    exact = [name for name in meant if _key(name) == name_key(commander)] or meant
    return matching(known.partners.get(exact[0], ()), typed) if len(exact) == 1 else []


async def themes(interaction: Interaction, typed: str) -> Choices:
    return matching(interaction.client.suggestions.themes, typed)


def saved(kind: Kind | None = None) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        things = await interaction.client.store.saved.all(actor_of(interaction), kind)
        return matching((thing.label for thing in things), typed)

    return complete


def grid_decks(*, mine: bool) -> Completer:
    """Completes the last of several decks, from the saved grid that is named or else the server's default."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        store, actor, named = interaction.client.store.saved, actor_of(interaction), interaction.namespace.grid
        grid = await (store.find(actor, named, Kind.grid) if named else store.default_grid(actor))
        if grid is None:
            return []
        *earlier, last = (part.strip() for part in typed.split(","))
        taken = set(map(name_key, earlier))
        decks = (deck for deck in dict.fromkeys(await store.decks(actor, grid, mine=mine)) if _key(deck) not in taken)
        return matching(decks, last, before="".join(f"{deck}, " for deck in earlier))

    return complete


async def events(interaction: Interaction, typed: str) -> Choices:
    return matching((event.name for event in await interaction.client.store.events.all(actor_of(interaction))), typed)
