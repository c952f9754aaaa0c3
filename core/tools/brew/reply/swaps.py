"""List the changes between two decks, each cut paired with its addition."""

from collections import Counter
from collections.abc import Callable

from core.cards.search.card_set import CardCounts
from core.cards.search.roles import role_of
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.starting_deck import upgraded_cards
from core.tools.brew.reply.result import Swap


def swaps_between(before: CardCounts, after: CardCounts, problem: DeckProblem) -> list[Swap]:
    """Return the swaps, best first.

    A card replaces one of its role if it can, else a land a land or a spell a spell.
    """
    pool, scores = problem.pool, problem.scores
    cuts = sorted((Counter(before) - Counter(after)).elements(), key=scores.__getitem__)
    additions = sorted((Counter(after) - Counter(before)).elements(), key=lambda at: -scores[at])
    swaps = []
    likenesses: list[Callable[[int], object]] = [
        lambda at: role_of(pool, at),
        lambda at: pool.cards[at].is_land,
        lambda at: None,  # Whatever is left over pairs with anything.
    ]
    for kind in likenesses:
        for added in list(additions):
            if (cut := next((at for at in cuts if kind(at) == kind(added)), None)) is not None:
                cuts.remove(cut)
                additions.remove(added)
                swaps.append(
                    Swap(pool.cards[cut].name, pool.cards[added].name, round(scores[added] - scores[cut], 1).item())
                )
    swaps += [Swap(None, pool.cards[at].name, round(scores[at], 1).item()) for at in additions]
    return sorted(swaps, key=lambda swap: -swap.gain) + [Swap(pool.cards[at].name, None) for at in cuts]


def swaps_from_upgrade(deck: CardCounts, problem: DeckProblem) -> list[Swap] | None:
    if problem.upgrade is None:
        return None
    position, owned = problem.pool.position, upgraded_cards(problem.upgrade, problem.commanders)
    return swaps_between({position[name]: n for name, n in owned.items() if name in position}, deck, problem)
