"""The changes between two decks, each cut paired with its addition."""

from collections import Counter

from msgspec import Struct, field

from core.brew.brief import Brief
from core.brew.language.card_set import Deck
from core.brew.roles import role_of


class Swap(Struct):
    """One side is None where the deck had too many cards or too few."""

    out: str | None
    into: str | None = field(name="in")
    gain: float = 0


def swaps_between(before: Deck, after: Deck, brief: Brief) -> list[Swap]:
    """Best first. Like goes for like where it can: the same role, else a land for a land or a spell for a spell."""
    pool, scores = brief.pool, brief.scores
    cuts = sorted((Counter(before) - Counter(after)).elements(), key=scores.__getitem__)
    additions = sorted((Counter(after) - Counter(before)).elements(), key=lambda at: -scores[at])
    swaps = []
    for kind in (lambda at: role_of(pool, at), lambda at: pool.cards[at].is_land, lambda at: None):
        for added in list(additions):
            if (cut := next((at for at in cuts if kind(at) == kind(added)), None)) is not None:
                cuts.remove(cut)
                additions.remove(added)
                swaps.append(
                    Swap(pool.cards[cut].name, pool.cards[added].name, round(scores[added] - scores[cut], 1).item())
                )
    swaps += [Swap(None, pool.cards[at].name, round(scores[at], 1).item()) for at in additions]
    return sorted(swaps, key=lambda swap: -swap.gain) + [Swap(pool.cards[at].name, None) for at in cuts]
