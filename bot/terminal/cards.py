"""These functions serve `deckhand cards import` and `deckhand cards update`."""

import asyncio
from pathlib import Path

import click
import msgspec

from bot import downloads, scryfall, spellbook
from bot.faults import UnavailableError
from bot.terminal.render import progress_bars
from core.cards.bulk import Imported, import_cards
from core.cards.spellbook import ImportedCombos, import_combos
from core.context import Context
from core.dispatch import derive_ahead
from core.errors import InputError
from core.progress import Progress


def import_files(data: Path, cards: Path, tags: Path | None, combos: Path | None, as_json: bool) -> None:
    with progress_bars() as progress:
        imported = import_cards(data, cards, tags, progress)
        try:
            imported_combos = import_combos(data, combos, progress) if combos else None
        except InputError as error:
            raise InputError(f"{error} The cards were imported, and the combos are unchanged.") from None
        _index_cards(data, progress)
    notes = []
    if not imported.tags:
        notes.append("Without tags, /brew cannot tell what cards do: add --tags with the Oracle Tags file.")
    if Context(data).combos is None:
        notes.append("Without combos, brackets may come out too low: add --combos with Commander Spellbook's file.")
    if as_json:
        counts = msgspec.to_builtins(imported) | msgspec.to_builtins(imported_combos or ImportedCombos())
        click.echo(msgspec.json.encode(counts | {"notes": notes}))
    else:
        click.echo("\n".join(str(line) for line in (imported, imported_combos, *notes) if line))


def update(data: Path, force: bool) -> None:
    """Fetch whatever is due. Everything else works without new combos, so failing to get them is only a warning."""
    context = Context(data)
    if force or not context.cards.knows_formats or scryfall.fetch_is_due(data, has_pool=True):
        with progress_bars() as progress:
            imported = asyncio.run(_fetch_cards(data, progress))
            _index_cards(data, progress)
        click.echo(imported)
    else:
        click.echo("The cards were fetched within the last day, which is as often as Scryfall asks. --force insists.")

    if force or context.combos is None or spellbook.fetch_is_due(data, has_combos=True):
        try:
            with progress_bars() as progress:
                imported_combos = asyncio.run(_fetch_combos(data, progress))
            click.echo(imported_combos)
        except UnavailableError as error:
            click.echo(f"Warning: {error}", err=True)
    else:
        click.echo("The combos are fetched once a week, and are not due yet. --force insists.")


def _index_cards(data: Path, progress: Progress) -> None:
    progress("Indexing the cards", 0, 0)
    derive_ahead(data)


async def _fetch_cards(data: Path, progress: Progress) -> Imported:
    async with scryfall.bulk_files(data, progress) as (cards, tags):
        try:
            return import_cards(data, cards, tags, progress, downloads.LEAST_SHARE)
        except InputError as error:
            raise UnavailableError(f"Scryfall's file was not usable, so the pool is unchanged. {error}") from None


async def _fetch_combos(data: Path, progress: Progress) -> ImportedCombos:
    async with spellbook.variants_file(data, progress) as variants:
        try:
            return import_combos(data, variants, progress, downloads.LEAST_SHARE)
        except InputError as error:
            raise UnavailableError(f"Spellbook's file was not usable, so the combos are unchanged. {error}") from None
