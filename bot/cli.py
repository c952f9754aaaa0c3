"""This is the `deckhand` command. Each subcommand imports what it needs when it runs, so that --help is quick."""

import os
import sys
from pathlib import Path

import click

from bot.config import data_folder, load_config
from bot.faults import UnavailableError
from bot.terminal.commands import command
from core.errors import InputError
from core.reporting.wording import printable
from core.requests import CorpusRequest
from core.requests.registry import COMMANDS

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(commands=list(map(command, COMMANDS)), context_settings={"help_option_names": ["-h", "--help"]})
def deckhand() -> None:
    """Magic: The Gathering questions, answered with real mathematics."""


@deckhand.command()
@click.option("--config", type=EXISTING_FILE, help="The settings (default: config.toml here or in the data folder)")
def run(config: Path | None) -> None:
    """Start the bot."""
    from bot.launch import launch

    launch(load_config(config, data_folder()), data_folder())


@deckhand.command()
def demo() -> None:
    """Show one worked example of each tool."""
    from bot.terminal.demo import show_demo

    show_demo()


@deckhand.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database, even while the bot runs."""
    from bot.store.database import back_up

    back_up(data_folder(), file)
    click.echo(f"The database is copied to {click.format_filename(file)}.")


@deckhand.group()
def cards() -> None:
    """Load Scryfall's cards and Commander Spellbook's combos."""


@cards.command("import")
@click.argument("cards_file", metavar="CARDS", type=EXISTING_FILE)
@click.option("--tags", type=EXISTING_FILE, help="The Oracle Tags file")
@click.option("--combos", type=EXISTING_FILE, help="Commander Spellbook's variants.json, gzipped or not")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object")
def cards_import(cards_file: Path, tags: Path | None, combos: Path | None, as_json: bool) -> None:
    """Load the cards, and any tags and combos, from bulk files on disk."""
    from bot.terminal.cards import import_files

    import_files(data_folder(), cards_file, tags, combos, as_json)


@cards.command("update")
@click.option("--force", is_flag=True, help="Fetch even if that was done lately")
def cards_update(force: bool) -> None:
    """Fetch Scryfall's cards and Commander Spellbook's combos."""
    from bot.terminal.cards import update

    update(data_folder(), force)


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
    except (UnavailableError, OSError) as error:
        click.echo(printable(str(error)), err=True)
        sys.exit(1)
    except MemoryError:
        click.echo("That was too large for the memory available. Try it with less.", err=True)
        sys.exit(2)
