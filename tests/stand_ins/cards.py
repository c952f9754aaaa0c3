"""Small card pools for tests."""

from core.cards.card import BASIC_LANDS, OTHER_FORMATS, Card, ManaSource, packed_legalities
from core.cards.mana import in_order, mana_value
from core.cards.pool import POOL_FILE, Pool
from core.context import Context


def context_with(folder, cards, tags=None, tokens=()):
    """A Context whose pool holds just these cards."""
    Pool.of(cards, tags or {}, tokens).save(folder / POOL_FILE)
    return Context(folder)


def land(name, colours, tapped=False):
    type_line = f"Basic Land — {name}" if name in BASIC_LANDS else "Land"
    return Card(name, type_line, identity=colours, mana=ManaSource(colours, tapped=tapped))


def spell(name, cost, type_line="Sorcery", **facts):
    return Card(name, type_line, cost, mana_value(cost), in_order(cost), **facts)


def legal_in(formats, **others):
    """Legalities for a Card: legal in the formats named, as given in `others`, and not legal in the rest."""
    return packed_legalities(
        dict.fromkeys(OTHER_FORMATS, "not_legal") | dict.fromkeys(formats.split(), "legal") | others
    )
