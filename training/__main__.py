"""The command that fits the network: python -m training --help"""

import logging
from pathlib import Path

import click

from core.context import Context
from core.reporting.wording import plural
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.network import Predictor
from core.tools.brew.scores.weights_file import WEIGHTS_FILE, load_network, save_network
from training.decks import HELD_OUT, read_decks, split_decks
from training.fit import fit_network
from training.measure import spell_overlap


@click.command()
@click.argument("data_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("deck_files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--hold-out", type=click.IntRange(min=0), default=HELD_OUT, help="How many decks to keep for measuring.")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS_FILE, help="Where to save.")
def main(data_folder: Path, deck_files: tuple[Path, ...], hold_out: int, output: Path) -> None:
    """Fit the network to the decks in DECK_FILES with the cards in DATA_FOLDER, save it, and measure it."""
    pool = Context(data_folder).cards
    if pool.starter:
        raise click.UsageError(f"{data_folder} holds no card pool. To fetch one, run: deckhand cards update")
    decks = [deck for path in deck_files for deck in read_decks(path, pool)]
    fitted, held_out = split_decks(decks, hold_out)
    if not fitted:
        raise click.UsageError(f"Holding out {hold_out} of {len(decks)} decks leaves none to fit on.")
    cards = card_features(pool)
    save_network(fit_network(cards, fitted), output)
    click.echo(f"Fitted on {plural(len(fitted), 'deck')}, and saved to {output}.")
    if held_out:
        predictor = Predictor(load_network(output), cards)  # From the file, since saving rounds the weights.
        overlap = spell_overlap(cards, held_out, predictor.shares)
        click.echo(f"Overlap on {plural(len(held_out), 'held-out deck')}: {overlap:.1%}")


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main()
