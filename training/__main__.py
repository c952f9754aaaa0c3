"""This command fits a network: python -m training --help"""

import logging
from pathlib import Path

import click

from core.context import Context
from core.reporting.wording import plural
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.network import Predictor
from core.tools.brew.scores.sources import CASUAL, score_sources
from core.tools.brew.scores.weights_file import WEIGHTS_FOLDER, load_network, save_network
from training.decks import read_decks, split_decks
from training.fit import LARGE, SMALL, fit_network
from training.measure import spell_overlap


@click.command()
@click.argument("data_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("deck_files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--source", type=click.Choice([CASUAL, *score_sources()]), default=CASUAL, help="Which network to fit.")
@click.option("--hold-out", is_flag=True, help="Keep some decks out of the fit, and measure with them.")
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS_FOLDER, help="A folder.")
def main(data_folder: Path, deck_files: tuple[Path, ...], source: str, hold_out: bool, output: Path) -> None:
    """Fit a network to the decks in DECK_FILES with the cards in DATA_FOLDER, and save it."""
    pool = Context(data_folder).cards
    if pool.starter:
        raise click.UsageError(f"{data_folder} holds no card pool. To fetch one, run: deckhand cards update")
    decks = [deck for path in deck_files for deck in read_decks(path, pool)]
    fitted, held_out = split_decks(decks) if hold_out else (decks, [])
    if not fitted:
        raise click.UsageError(f"Of {plural(len(decks), 'deck')} whose commanders are known, none is left to fit on.")
    cards, path = card_features(pool), output / f"{source}.npz"
    output.mkdir(parents=True, exist_ok=True)
    save_network(fit_network(cards, fitted, LARGE if source == CASUAL else SMALL), path)
    click.echo(f"Fitted on {plural(len(fitted), 'deck')}, and saved to {path}.")
    if held_out:
        predictor = Predictor(load_network(path), cards)  # From the file, since saving rounds the weights.
        overlap = spell_overlap(cards, held_out, predictor.shares)
        click.echo(f"Overlap on {plural(len(held_out), 'held-out deck')}: {overlap:.1%}")


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main()
