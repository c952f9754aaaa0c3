"""The `deckhand` command. Each subcommand imports what it needs when it runs, so that --help is quick."""

import os
import sys
from pathlib import Path

import click

from bot.folders import data_folder
from bot.terminal.commands import command
from core.errors import InputError
from core.requests import COMMANDS, CorpusRequest
from core.wording import printable

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(commands=[command(kind) for kind in COMMANDS], context_settings={"help_option_names": ["-h", "--help"]})
def deckhand() -> None:
    """Magic: The Gathering questions, answered with real mathematics."""


@deckhand.group()
def cards() -> None:
    """Load Scryfall's cards."""


@cards.command("import")
@click.argument("cards_file", metavar="CARDS", type=EXISTING_FILE)
@click.option("--tags", type=EXISTING_FILE, help="The Oracle Tags file")
def cards_import(cards_file: Path, tags: Path | None) -> None:
    """Build the card pool from Scryfall bulk files on disk."""
    from bot.terminal.render import progress_bars
    from core.cards.bulk import import_cards

    with progress_bars() as progress:
        imported = import_cards(data_folder(), cards_file, tags, progress)
    click.echo(imported)


@deckhand.group(commands=[command(CorpusRequest)])
def corpus() -> None:
    """Teach /brew from your own Commander lists."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The arrays are small: more threads only spin.
    try:
        deckhand()
    except InputError as error:
        click.echo(printable(str(error)), err=True)
        sys.exit(2)
