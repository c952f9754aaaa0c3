"""Count a deck's coloured costs and sources, and share its basic lands out to match them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations

from core.cards.card import Card
from core.cards.mana import SYMBOL
from core.cards.search.card_index import colours_given
from core.cards.search.card_set import CardCounts
from core.tools.brew.model.constraints import Constraint
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import BASIC_OF
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import Boards
from core.tools.brew.solver.program import Integers

Held = Iterable[tuple[Card, int]]
COMMANDER_WEIGHT = 3  # It is cast in every game.


def pips(cards: Held, colours: str) -> dict[str, float]:
    """Count the coloured symbols in costs. A hybrid one is shared between those of its colours that the deck has."""
    counts = dict.fromkeys(colours, 0.0)
    for card, copies in cards:
        for symbol in SYMBOL.findall(card.cost):
            ours = [colour for colour in colours if colour in symbol]
            for colour in ours:
                counts[colour] += copies / len(ours)
    return counts


def sources(cards: Held, colours: str) -> dict[str, int]:
    """Count the lands that make each colour, or fetch it."""
    lands = [(colours_given(card), copies) for card, copies in cards if card.plays_as_land]
    return {colour: sum(copies for given, copies in lands if colour in given) for colour in colours}


def _exchange_basics(deck: CardCounts, problem: DeckProblem, allowed: Callable[[CardCounts], bool]) -> dict[int, int]:
    """Exchange basics, while the rules allow, until each colour's share of the sources is nearest its due.

    Basics cost and score alike, so the solver has no reason to choose between them. A colour's due goes by a power of
    its pips below one, since even a splash needs a fair number of sources.
    """
    pool, commanders, colours = problem.pool, problem.commanders, problem.colours
    held = [(pool.cards[position], copies) for position, copies in deck.items()]
    needs = pips([*held, *((card, COMMANDER_WEIGHT) for card in commanders)], colours)
    weights = {colour: (count + 1) ** 0.6 for colour, count in needs.items()}
    have = sources(held, colours)
    surplus = {
        colour: have[colour] - sum(have.values()) * weights[colour] / sum(weights.values()) for colour in colours
    }
    basic = {colour: pool.position[BASIC_OF[colour]] for colour in colours if BASIC_OF[colour] in pool.position}
    counts = Counter(deck)
    while True:
        for giver, taker in sorted(permutations(basic, 2), key=lambda pair: surplus[pair[1]] - surplus[pair[0]]):
            moved = counts - Counter([basic[giver]]) + Counter([basic[taker]])
            if surplus[giver] - surplus[taker] > 1 + 1e-9 and counts[basic[giver]] and allowed(moved):
                counts = moved
                surplus[giver] -= 1
                surplus[taker] += 1
                break
        else:
            return dict(counts)


def with_basics_balanced(
    values: Integers, problem: DeckProblem, variables: CardVariables, constraints: Sequence[Constraint]
) -> dict[int, int]:
    """Return a solution's deck, with its basics exchanged as far as that costs no score and breaks no rule."""
    deck, side = variables.deck(values), variables.deck(values, Boards.side)
    if problem.start:
        return deck
    basics = variables.among(built_in_reader(problem.pool).cards("t:basic"))
    touched = {
        constraint: constraint.missed_by(values) for constraint in constraints if constraint.weights[basics].any()
    }
    objective = int(variables.objective @ values[: len(variables)])

    def allowed(moved: CardCounts) -> bool:
        after = variables.values(moved, side)
        return int(variables.objective @ after) >= objective and all(
            each.missed_by(after) <= miss for each, miss in touched.items()
        )

    return _exchange_basics(deck, problem, allowed)
