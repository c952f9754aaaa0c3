"""The names that autocomplete offers."""

from core.brew.commanders import leaders, partners
from core.brew.language.catalogue import catalogue_of
from core.brew.language.definitions import themes
from core.cards.leaders import can_lead
from core.context import Context
from core.suggestions import Suggestions


def suggestions(context: Context) -> Suggestions:
    pool = context.cards
    commanders = [card.name for card in leaders(pool) if can_lead(card)]
    return Suggestions(commanders, partners(pool), [*themes(), *catalogue_of(pool).creature_types])
