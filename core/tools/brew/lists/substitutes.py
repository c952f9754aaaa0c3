"""Score the cards that could stand in for a deck's own: first what other lists play in its colours, then the rest."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import numpy as np

from core.cards.card import BASIC_LANDS
from core.cards.pool import Pool, per_pool
from core.cards.search.card_index import card_index, colour_bits
from core.cards.search.card_set import CardSet
from core.metagame import clustering
from core.tools.brew.lists.deck_profile import MOST, USUAL_JOB, DeckProfile
from core.tools.brew.lists.kinds import castable, jobs, lists_file
from core.tools.brew.lists.selection.list_tables import Board, holders
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.solver.program import Reals

# In points of score. A card that one in six of the deck's own lists plays beats any of these.
BEST_SUBSTITUTE = 16
PLAIN_DUAL, TAPPED_DUAL, BASIC = 12.0, 2.0, 2.5
SOMETIMES_TAPPED = 0.6  # Of a plain dual's score.
UNPLAYED = 0.2
HIGHEST_UNPLAYED = 4  # In mana value. Popularity in Commander says nothing for a card that is slower.

ANY_LIKENESS = 0.1  # Added to a list's likeness to the deck, so that even a quite different one counts a little.
OF_ONE_DECK = 0.1  # For a card, but for an answer, that one other deck alone plays, most likely for its own plan.
ANOTHER_JOB = 0.25
MUCH_COMPANY, TOO_LITTLE_COMPANY = 10, 0.6
MOST_HOLDERS = 0.9
MIDDLING_RANK = 2_000


def main_substitutes(profile: DeckProfile, colours: str) -> Reals:
    """Score each card of the pool as a stand-in in the main deck. One that does not suit the deck scores nothing."""
    field, pool = profile.field, profile.field.pool
    size, cards = len(pool.cards), built_in_reader(pool).cards
    plain_creatures = cards("t:creature") - _all_of(jobs(pool).values())
    with_our_job = _all_of(profile.jobs.values())
    if profile.main.quantile(plain_creatures, MOST) >= USUAL_JOB:
        with_our_job |= plain_creatures
    answers = _all_of(jobs(pool)[name] for name in lists_file().kinds.interchangeable)
    played = _played_elsewhere(profile, field.main) * _in_good_company(profile)
    spells = played * np.where(with_our_job.flags(size), 1, ANOTHER_JOB)
    spells *= np.where((field.spread > 1) | answers.flags(size), 1, OF_ONE_DECK)
    unplayed = UNPLAYED * _popularity(pool) * np.where((with_our_job & cards("mv<=3")).flags(size), 1, ANOTHER_JOB)
    unplayed *= cards(f"mv<={HIGHEST_UNPLAYED}").flags(size)
    spells = np.maximum(spells, unplayed) * castable(pool, colours).flags(size)
    scores: Reals = spells + _lands(profile, colours, played)
    return scores


def side_substitutes(profile: DeckProfile, colours: str) -> Reals:
    """Score the spells in other lists' sideboards, and then any cheap answer. One deck's alone suit its own plan."""
    field, size = profile.field, len(profile.field.pool.cards)
    answers = _all_of(jobs(field.pool, in_sideboard=True).values())
    scores = _played_elsewhere(profile, field.side) * np.where(answers.flags(size), 1, ANOTHER_JOB)
    scores *= np.where(field.side_spread > 1, 1, ANOTHER_JOB) * _in_good_company(profile, in_sideboard=True)
    cheap_answers = answers & built_in_reader(field.pool).cards("mv<=3")
    scores = np.maximum(scores, UNPLAYED * _popularity(field.pool) * cheap_answers.flags(size))
    suited: Reals = scores * castable(field.pool, colours).flags(size)
    return suited


def _all_of(sets: Iterable[CardSet]) -> CardSet:
    return reduce(or_, sets, CardSet())


def _played_elsewhere(profile: DeckProfile, board: Board) -> Reals:
    """Score cards by their share of the other lists, in which those like this deck count most."""
    field = profile.field
    likeness = (field.spells @ clustering.means(field.spells, [profile.deck.rows.tolist()]).T).toarray()[:, 0]
    weights = field.weights * (likeness + ANY_LIKENESS) / np.sqrt(field.archetype_sizes)
    weights[profile.deck.rows] = 0
    scores: Reals = BEST_SUBSTITUTE * np.sqrt(holders(board, weights) / (weights.sum() or 1))
    return scores


def _in_good_company(profile: DeckProfile, in_sideboard: bool = False) -> Reals:
    """Give 0 to a card that is played only among more artifacts, say, than this deck has, and 1 to any other."""
    field = profile.field
    suits = np.ones(len(field.pool.cards))
    board = field.side if in_sideboard else field.main
    most_holders = MOST_HOLDERS * holders(board)
    for company in map(built_in_reader(field.pool).cards, lists_file().company.values()):
        counts = field.main @ company.flags(len(suits)).astype(np.int16)
        far_more = (counts >= MUCH_COMPANY) & (TOO_LITTLE_COMPANY * counts > profile.main.quantile(company, 0.5))
        suits[holders(board, far_more.astype(float)) > most_holders] = 0
    return suits


def _lands(profile: DeckProfile, colours: str, played: Reals) -> Reals:
    """Score the basic lands of the deck's colours, and the lands that make two of them and little else."""
    pool, index = profile.field.pool, card_index(profile.field.pool)
    size, cards = len(pool.cards), built_in_reader(pool).cards
    made = index.colours("produces") & colour_bits("WUBRG")
    is_dual = (np.bitwise_count(made & colour_bits(colours)) >= 2) & (np.bitwise_count(made) == 2)
    plain = np.where(cards("is:tapland").flags(size), TAPPED_DUAL, PLAIN_DUAL) * (1 + _popularity(pool)) / 2
    plain *= cards(lists_file().kinds.plain_duals).flags(size)
    plain *= np.where(cards(lists_file().kinds.need_basics).flags(size), SOMETIMES_TAPPED, 1)
    scores: Reals = np.maximum(played, plain) * (is_dual & _without_a_catch(pool).flags(size))
    for name, colour in BASIC_LANDS.items():
        if colour in (colours or "CG") and name in pool.position:  # A colourless deck takes any that is legal.
            scores[pool.position[name]] = BASIC if colour != "C" else TAPPED_DUAL
    return scores


@per_pool
def _without_a_catch(pool: Pool) -> CardSet:
    return card_index(pool).where(lambda card: card.is_land and not card.mana_has_catch)


@per_pool
def _popularity(pool: Pool) -> Reals:
    """Run from 1 for the most played card in Commander toward 0. It is all that is known of a card in no list."""
    ranks = np.array([card.rank or len(pool.cards) for card in pool.cards], float)
    popularity: Reals = MIDDLING_RANK / (MIDDLING_RANK + ranks)
    return popularity
