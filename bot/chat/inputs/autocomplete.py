"""This module serves autocomplete from lists of names in memory and from saved items, with no worker involved."""

from collections.abc import Callable, Coroutine, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from discord.app_commands import Choice

from bot.chat.bot_base import Interaction, actor_of
from core.cards.names import name_key
from core.requests import GameFormat, SourceKind
from core.requests.suggestions import LeaderNames
from core.tools.mull.reading.completion import completions

MOST_CHOICES = 25
CHOICE_CHARACTERS = 100

Choices = list[Choice[str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]

cached_key = lru_cache(maxsize=16_384)(name_key)


def choices_for(names: Iterable[str], typed: str, before: str = "") -> Choices:
    """Offer the names that hold every typed word: first those that start with the text, then in the order given."""
    key = name_key(typed)
    words = key.split()
    found = [name for name in names if all(word in cached_key(name) for word in words)]
    found.sort(key=lambda name: not cached_key(name).startswith(key))
    values = [before + name for name in found if len(before + name) <= CHOICE_CHARACTERS]
    return [Choice(name=value, value=value) for value in values[:MOST_CHOICES]]


def _leaders(interaction: Interaction) -> LeaderNames:
    """Return who may lead in the format that has been chosen so far."""
    return interaction.client.suggestions.leaders.get(
        interaction.namespace.format or GameFormat.commander, LeaderNames()
    )


async def commanders(interaction: Interaction, typed: str) -> Choices:
    return choices_for(_leaders(interaction).commanders, typed)


async def partners(interaction: Interaction, typed: str) -> Choices:
    known = _leaders(interaction)
    commander = interaction.namespace.commander or ""
    meant = [choice.value for choice in choices_for(known.commanders, commander)] if commander else []
    meant = [name for name in meant if cached_key(name) == name_key(commander)] or meant
    if len(meant) != 1:
        return []
    return choices_for(known.partners.get(meant[0], ()), typed)


async def themes(interaction: Interaction, typed: str) -> Choices:
    return choices_for(interaction.client.suggestions.themes, typed)


def saved(kind: SourceKind | None = None) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        items = await interaction.client.store.saved.all(actor_of(interaction), kind)
        return choices_for((item.label for item in items), typed)

    return complete


async def hand(interaction: Interaction, typed: str) -> Choices:
    """Complete a hand card by card, from the saved deck that is named."""
    store, actor = interaction.client.store.saved, actor_of(interaction)
    deck = await store.find(actor, interaction.namespace.deck or "", SourceKind.deck)
    if deck is None:
        return []
    hands = completions(typed, await store.text(actor, deck), CHOICE_CHARACTERS)
    return [Choice(name=each, value=each) for each in islice(hands, MOST_CHOICES)]


async def saved_for_server(interaction: Interaction, typed: str) -> Choices:
    items = await interaction.client.store.saved.all(actor_of(interaction))
    return choices_for((item.label for item in items if item.of_server), typed)


def grid_decks(*, mine: bool) -> Completer:
    """Complete the last of several decks, from the saved grid that is named or else from the server's default."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        store, actor = interaction.client.store.saved, actor_of(interaction)
        named = interaction.namespace.grid
        grid = await (store.find(actor, named, SourceKind.grid) if named else store.default_grid(actor))
        if grid is None:
            return []
        *earlier, last = (part.strip() for part in typed.split(","))
        taken = set(map(name_key, earlier))
        decks = (
            deck for deck in dict.fromkeys(await store.decks(actor, grid, mine=mine)) if cached_key(deck) not in taken
        )
        return choices_for(decks, last, before="".join(f"{deck}, " for deck in earlier))

    return complete


async def events(interaction: Interaction, typed: str) -> Choices:
    return choices_for(
        (event.name for event in await interaction.client.store.events.all(actor_of(interaction))), typed
    )
