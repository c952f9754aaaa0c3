"""List the commanders, partners and themes that autocomplete offers."""

from core.cards.leaders import can_lead
from core.cards.search.card_index import card_index
from core.context import Context
from core.formats.commanders import leaders, partners
from core.requests.suggestions import Suggestions
from core.tools.brew.rules.theme_definitions import themes


def suggestions(context: Context) -> Suggestions:
    pool = context.cards
    commanders = [card.name for card in leaders(pool) if can_lead(card)]
    return Suggestions(commanders, partners(pool), [*themes(), *card_index(pool).creature_types])
