"""How like real decks ours are, for commanders left out of the fitting: python -m tests.bench.brew_quality"""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.sparse.linalg import svds

from core.cards.mana import can_find
from core.cards.pool import POOL_FILE
from core.context import Context
from core.errors import InputError
from core.requests import BrewRequest
from core.tools.brew.answer import answer
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.corpus import CORPUS_FILE, CorpusDeck, open_corpus, write_corpus
from core.tools.brew.scores.network import shipped_predictor
from tests.bench.timing import spread, timed
from tests.shared_data import SHARED, full_data_folder
from training.decks import read_decks, split_decks
from training.measure import spell_overlap

FACTORS, FACTORISED_WEIGHT = 96, 0.3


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


def finished(decks, data, budget=None):
    for deck in decks:
        request = BrewRequest(commander=deck.commanders[0], partner=[*deck.commanders, None][1], budget=budget)
        try:
            seconds, result = timed(answer, request, Context(data))
        except InputError:  # Banned since, or more expensive than the budget.
            continue
        yield deck, result.decks[0].cards, seconds


def show(title, built, pool):
    spells = [overlap(deck.cards, cards, pool) for deck, cards, _ in built]
    lands = np.nanmean([overlap(deck.cards, cards, pool, lands=True) for deck, cards, _ in built])
    print(
        f"{title}, {len(built)} decks: overlap {np.mean(spells):.1%}, 10th percentile {np.percentile(spells, 10):.1%}, "
        f"nonbasic lands {lands:.1%}; {spread([seconds for *_, seconds in built])}"
    )


def compare_corpus_models(decks, data, pool):
    """Print the overlap of three ways to score, by the best-scored spells alone."""
    network, corpus = shipped_predictor(pool), open_corpus(data, pool)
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


def main():
    data = full_data_folder()
    pool = Context(data).cards
    fitted, held_out = split_decks(read_decks(SHARED / "commander/average-decks.jsonl.gz", pool))
    built = list(finished(held_out, data))
    show("No budget", built, pool)
    ours = [blunders(deck.commanders, cards, pool) for deck, cards, _ in built]
    real = [blunders(deck.commanders, deck.cards, pool) for deck, _, _ in built]
    for name in ours[0]:
        print(f"  {name}: {np.mean([b[name] for b in ours]):.0%}; real decks {np.mean([b[name] for b in real]):.0%}")
    show("$100", list(finished(held_out, data, 100)), pool)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(data / POOL_FILE, folder)
        write_corpus(Path(folder, CORPUS_FILE), [CorpusDeck(tuple(d.commanders), tuple(d.cards)) for d in fitted])
        pool = Context(Path(folder)).cards
        compare_corpus_models(held_out, Path(folder), pool)
        show("With the other decks as corpus", list(finished(held_out, Path(folder))), pool)


if __name__ == "__main__":
    main()
