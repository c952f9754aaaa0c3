"""The job that a card does in a deck."""

from core.brew.language.definitions import roles
from core.brew.language.parser import built_in
from core.cards.pool import Pool


def role_of(pool: Pool, position: int) -> str | None:
    """The first role that it fills."""
    return next((name for name in roles() if position in built_in(pool).cards(f"role:{name}")), None)
