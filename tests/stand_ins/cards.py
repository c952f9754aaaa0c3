"""Small card pools for tests."""

from core.cards.pool import POOL_FILE, Pool
from core.context import Context


def context_with(folder, cards, tags=None, tokens=()):
    """A Context whose pool holds just these cards."""
    Pool.of(cards, tags or {}, tokens).save(folder / POOL_FILE)
    return Context(folder)
