"""Tell which job a card does in a deck."""

from core.cards.pool import Pool
from core.cards.search.query import lenient_search
from core.cards.search.role_definitions import roles


def role_of(pool: Pool, position: int) -> str | None:
    """Return the first role that the card fills, if any."""
    return next((name for name in roles() if position in lenient_search(pool).cards(f"role:{name}")), None)
