"""Find the commanders that suit a theme."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from core.cards.card import Card
from core.cards.pool import Pool
from core.formats.commanders import leaders, leads_alone
from core.formats.format_rules import COMMANDER, FormatRules
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.theme_definitions import Theme
from core.tools.brew.strategy.playbook import built_on

PLAYBOOK_WEIGHT = 2  # In signs.
MEMBER_WEIGHT = 0.5  # For being one of the theme's cards.


def commanders_for(
    pool: Pool, theme: Theme, count: int, suits: Callable[[Card], bool] = leads_alone, rules: FormatRules = COMMANDER
) -> list[Card]:
    """Return the commanders that the playbook builds on a theme or that show most signs of it, by popularity."""
    cards, size = built_in_reader(pool).cards, len(pool.cards)
    fits = MEMBER_WEIGHT * cards(theme.cards).flags(size) + np.sum([cards(s).flags(size) for s in theme.signs], axis=0)
    for card in filter(None, map(pool.find, built_on(theme.name))):
        fits[pool.position[card.name]] += PLAYBOOK_WEIGHT
    fitting = {card: fit for card in leaders(pool, rules) if (fit := fits[pool.position[card.name]])}
    best_first = sorted(fitting, key=lambda card: -fitting[card])
    return list(islice((card for card in best_first if leads_alone(card) and suits(card)), count))
