"""How like real decks ours are, for decks left out of the fitting: python -m tests.bench.brew_quality [PART...]

The shipped networks were fitted on every deck, so this fits others without the decks that it measures. That takes a
few minutes, once: they are kept in .pool_cache/held-out. Delete that folder after changing the scores or the engines.
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.sparse.linalg import svds

from core.cards.combos import COMBOS_FILE
from core.cards.mana import can_find
from core.cards.pool import POOL_FILE
from core.context import Context
from core.errors import InputError
from core.requests import BrewRequest
from core.tools.brew.answer import answer
from core.tools.brew.scores import network
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.corpus import CORPUS_FILE, CorpusDeck, open_corpus, write_corpus
from core.tools.brew.scores.network import shipped_predictor
from core.tools.brew.scores.sources import CASUAL
from core.tools.brew.strategy import playbook, strategy
from tests.bench.timing import spread
from tests.shared_data import PROJECT, SHARED, full_data_folder
from training.__main__ import main as fit
from training.decks import Deck, read_decks, split_decks
from training.measure import spell_overlap

HELD_OUT_WEIGHTS = PROJECT / ".pool_cache" / "held-out"
DECK_FILES = {CASUAL: ("average-decks", "more-average-decks"), "tournament": ("cedh",)}
FACTORS, FACTORISED_WEIGHT = 96, 0.3
SAMPLE = 100  # Decks, for the parts that need no more.


class Built(NamedTuple):
    real: Deck
    cards: dict[str, int]
    seconds: float  # Of processor time.


@contextmanager
def scored_by(weights, data):
    """Yield a copy of the data folder in which other weights score the cards.

    What is derived from a network is kept beside the pool, so the shipped one and this one must not share a folder.
    """
    with tempfile.TemporaryDirectory() as folder, patch.object(network, "WEIGHTS_FOLDER", weights):
        for name in (POOL_FILE, COMBOS_FILE):
            shutil.copy(data / name, folder)
        yield Path(folder)


def overlap(real, ours, pool, lands=False):
    wanted = {name for name in real if pool.find(name).is_land == lands and not pool.find(name).is_basic}
    return len(wanted & set(ours)) / len(wanted) if wanted else np.nan


def blunders(commanders, counts, pool):
    cards = [pool.find(name) for name in Counter(counts).elements()]
    creatures = [card for card in cards if "Creature" in card.front_type]
    tribes = Counter(word for card in creatures for word in card.front_type.partition(" — ")[2].split())
    ramp = set(pool.tagged("ramp"))
    enablers = {
        "Herald's Horn": (12, max(tribes.values(), default=0)),
        "Hardened Scales": (8, sum("+1/+1 counter" in card.text for card in cards) - 1),
        "Garruk's Uprising": (6, sum((card.power or "").isdecimal() and int(card.power) >= 4 for card in creatures)),
    }
    fetches = [card.mana for card in cards if card.is_land and card.mana and card.mana.finds]
    colours = {colour for name in commanders for colour in pool.find(name).identity}
    return {
        "A fetch land that finds nothing": any(not any(can_find(f, card) for card in cards) for f in fetches),
        "Command Tower in one colour": len(colours) <= 1 and "Command Tower" in counts,
        "A payoff with nothing to feed it": any(
            name in counts and has < least for name, (least, has) in enablers.items()
        ),
        "22 or more ramp cards": sum(pool.position[card.name] in ramp for card in cards) >= 22,
        "Under 12 creatures": len(creatures) < 12,
    }


def finished(decks, data, **options):
    built = []
    for deck in decks:
        request = BrewRequest(commander=deck.commanders[0], partner=[*deck.commanders, None][1], **options)
        started = time.process_time()
        try:
            result = answer(request, Context(data))
        except InputError:  # Banned since, or more expensive than the budget.
            continue
        built.append(Built(deck, result.decks[0].cards, time.process_time() - started))
    return built


def without_playbook(decks, data, **options):
    def unremembered(pool):
        return lambda commanders: strategy.strategies_of(pool, [commanders])[0]

    with patch.object(playbook, "_sections", dict), patch.object(strategy, "_recent_strategies", unremembered):
        return finished(decks, data, **options)


def show(title, built, pool, target=None):
    spells = [overlap(deck.cards, cards, pool) for deck, cards, _ in built]
    lands = np.nanmean([overlap(deck.cards, cards, pool, lands=True) for deck, cards, _ in built])
    verdict = f" (target {target:.0%}: {'met' if np.mean(spells) >= target else 'MISSED'})" if target else ""
    print(
        f"{title}, {len(built)} decks: overlap {np.mean(spells):.1%}{verdict}, "
        f"10th percentile {np.percentile(spells, 10):.1%}, nonbasic lands {lands:.1%}; "
        f"{spread([each.seconds for each in built])}",
        flush=True,
    )


def split(source, data):
    """Return a source's fitted and held-out decks, after making sure that its held-out network exists."""
    paths = [SHARED / f"commander/{name}.jsonl.gz" for name in DECK_FILES[source]]
    if not (HELD_OUT_WEIGHTS / f"{source}.npz").exists():
        options = ["--source", source, "--hold-out", "--output", str(HELD_OUT_WEIGHTS)]
        fit([str(data), *map(str, paths), *options], standalone_mode=False)
    return split_decks([deck for path in paths for deck in read_decks(path, Context(data).cards)])


def casual(data, pool):
    _, held_out = split(CASUAL, data)
    much_built = [deck for deck in held_out if playbook.playbook_entries(deck.leaders(pool))]
    guided = finished(much_built, data)
    rest = finished([deck for deck in held_out if deck not in much_built], data)
    show("Much-built commanders, which have a playbook entry", guided, pool, target=0.58)
    show("The rest", rest, pool, target=0.52)
    show("All", guided + rest, pool)
    ours = [blunders(deck.commanders, cards, pool) for deck, cards, _ in guided + rest]
    real = [blunders(deck.commanders, deck.cards, pool) for deck, _, _ in guided + rest]
    for name in ours[0]:
        print(f"  {name}: {np.mean([b[name] for b in ours]):.0%}; real decks {np.mean([b[name] for b in real]):.0%}")
    show("Much-built commanders without the playbook", without_playbook(much_built, data), pool)


def budget(data, pool):
    fitted, held_out = split(CASUAL, data)
    played = {name for deck in fitted + held_out for name in deck.cards}
    built = finished(held_out[:SAMPLE], data, budget=30)
    show("$30", built, pool)
    unplayed = [sum(name not in played and not pool.find(name).is_basic for name in each.cards) for each in built]
    print(f"  With three cards that no average deck plays: {np.mean(np.array(unplayed) >= 3):.1%} (target 10% at most)")


def tournament(data, pool):
    split(CASUAL, data)
    fitted, held_out = split("tournament", data)
    built = finished(held_out[:SAMPLE], data, bracket=5)
    show("Bracket 5, against later tournament lists", built, pool, target=0.55)
    known = {tuple(deck.commanders) for deck in fitted}
    show("  Commanders never seen", [each for each in built if tuple(each.real.commanders) not in known], pool)
    show("  Without the playbook", without_playbook(held_out[:SAMPLE], data, bracket=5), pool)


def compare_corpus_models(decks, data, pool):
    """Print the overlap of three ways to score, by the best-scored spells alone."""
    network, corpus = shipped_predictor(pool, CASUAL), open_corpus(data, pool)
    factors = svds(corpus.shares, FACTORS, rng=1)[2]

    def nearest_commanders(commander):
        return corpus.blend_with_neighbours(commander, network.shares(commander))

    def factorised(commander):
        predicted, candidate_factors = network.shares(commander), factors[:, commander.candidates]
        projected = (candidate_factors @ predicted) @ candidate_factors
        return (1 - FACTORISED_WEIGHT) * predicted + FACTORISED_WEIGHT * projected

    models = {
        "the network alone": network.shares,
        "nearest commanders": nearest_commanders,
        "matrix factorisation": factorised,
    }
    overlaps = [f"{name} {spell_overlap(card_features(pool), decks, shares):.1%}" for name, shares in models.items()]
    print("Before solving: " + ", ".join(overlaps))


def corpus(data, pool):
    fitted, held_out = split(CASUAL, data)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(data / POOL_FILE, folder)
        write_corpus(Path(folder, CORPUS_FILE), [CorpusDeck(tuple(d.commanders), tuple(d.cards)) for d in fitted])
        pool = Context(Path(folder)).cards
        compare_corpus_models(held_out[:SAMPLE], Path(folder), pool)
        show("With the other decks as corpus", finished(held_out[:SAMPLE], Path(folder)), pool)


PARTS = {"casual": casual, "budget": budget, "tournament": tournament, "corpus": corpus}


def main(parts, data):
    with scored_by(HELD_OUT_WEIGHTS, data) as apart:
        for part in parts:
            PARTS[part](apart, Context(apart).cards)


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS, full_data_folder())
