"""List the commanders, partners and themes that autocomplete offers."""

from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.context import Context
from core.formats.commanders import leaders, leads_alone, partners
from core.formats.format_rules import FORMAT_RULES, FormatRules
from core.requests.suggestions import LeaderNames, Suggestions
from core.tools.brew.rules.theme_definitions import themes


def suggestions(context: Context) -> Suggestions:
    pool = context.cards
    by_format = {str(name): _leaders(pool, rules) for name, rules in FORMAT_RULES.items() if rules.has_commanders}
    return Suggestions(by_format, [*themes(), *card_index(pool).creature_types])


def _leaders(pool: Pool, rules: FormatRules) -> LeaderNames:
    return LeaderNames([card.name for card in leaders(pool, rules) if leads_alone(card)], partners(pool, rules))
