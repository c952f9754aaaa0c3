"""These functions serve `deckhand cards import` and `deckhand cards update`."""

import asyncio
from pathlib import Path

import click
import msgspec

from bot import scryfall
from bot.faults import UnavailableError
from bot.terminal.render import progress_bars
from core.cards.bulk import Imported, import_cards
from core.cards.spellbook import import_combos
from core.context import Context
from core.errors import InputError
from core.progress import Progress


def import_files(data: Path, cards: Path, tags: Path | None, combos: Path | None, as_json: bool) -> None:
    with progress_bars() as progress:
        imported = import_cards(data, cards, tags, progress)
        imported_combos = import_combos(data, combos, progress) if combos else None
    notes = (
        []
        if imported.tags
        else ["Without tags, /brew cannot tell what cards do: add --tags with the Oracle Tags file."]
    )
    if as_json:
        click.echo(
            msgspec.json.encode(
                msgspec.to_builtins(imported) | (msgspec.to_builtins(imported_combos) or {}) | {"notes": notes}
            )
        )
    else:
        click.echo("\n".join([str(each) for each in (imported, imported_combos, *notes) if each]))


def update(data: Path, force: bool) -> None:
    if not (force or Context(data).cards.starter or scryfall.fetch_is_due(data, has_pool=True)):
        click.echo("The cards were fetched within the last day, which is as often as Scryfall asks. --force insists.")
        return
    with progress_bars() as progress:
        imported = asyncio.run(_fetch_and_import(data, progress))
    click.echo(imported)


async def _fetch_and_import(data: Path, progress: Progress) -> Imported:
    async with scryfall.bulk_files(data, progress) as (cards, tags):
        try:
            return import_cards(data, cards, tags, progress, scryfall.LEAST_SHARE)
        except InputError as error:
            raise UnavailableError(f"Scryfall's file was not usable, so the pool is unchanged. {error}") from None
