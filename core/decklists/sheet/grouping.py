"""Sort a main deck into the groups in which players discuss it: by role in Commander, and otherwise by card type."""

from collections.abc import Mapping

from core.cards.card import Card
from core.cards.pool import Pool
from core.cards.search.role_definitions import roles
from core.decklists.decklist import Decklist

LANDS, UNKNOWN, OTHER = "Lands", "Not recognised", "Other cards"
# A card goes under the first of its types that is here.
TYPE_HEADINGS = {
    "Creature": "Creatures",
    "Planeswalker": "Planeswalkers",
    "Battle": "Battles",
    "Instant": "Instants",
    "Sorcery": "Sorceries",
    "Artifact": "Artifacts",
    "Enchantment": "Enchantments",
}
LEAST_SHARE_WITH_ROLES = 0.2  # If fewer of the spells have a role, roles say little about the deck.


def group_cards(decklist: Decklist, cards: Mapping[str, Card], pool: Pool) -> dict[str, dict[str, int]]:
    """Return the copies of each card under each heading, in the order shown. `cards` holds the known ones."""
    spells = [card for name, card in cards.items() if name in decklist.main and not card.is_land]
    role_titles = _role_titles(spells, pool) if decklist.commanders else {}
    type_headings = TYPE_HEADINGS
    if role_titles:  # "Creatures" would be untrue, with the mana creatures under Ramp.
        type_headings = {card_type: f"Other {heading.lower()}" for card_type, heading in TYPE_HEADINGS.items()}
    role_headings = [role.title for role in roles().values() if role.title != LANDS]
    groups: dict[str, dict[str, int]] = {
        heading: {} for heading in (*role_headings, *type_headings.values(), OTHER, LANDS, UNKNOWN)
    }
    for name, copies in in_curve_order(decklist.main, cards).items():
        groups[role_titles.get(name) or _type_heading(cards.get(name), type_headings)][name] = copies
    return {heading: counts for heading, counts in groups.items() if counts}


def in_curve_order(counts: Mapping[str, int], cards: Mapping[str, Card]) -> dict[str, int]:
    """Sort spells by mana value and then by name. Lands follow, the basic ones last, and then unknown cards."""

    def place(name: str) -> tuple[bool, bool, bool, float, str]:
        card = cards.get(name) or Card(name, "")
        return name not in cards, card.is_land, card.is_basic, card.mana_value, name

    return {name: counts[name] for name in sorted(counts, key=place)}


def _role_titles(spells: list[Card], pool: Pool) -> dict[str, str]:
    """Return the title of each spell's role, or nothing at all if few have one."""
    from core.cards.search.roles import role_of  # It is slow to import, and a sixty-card deck never needs it.

    found = {card.name: role_of(pool, pool.position[card.name]) for card in spells}
    titles = {name: roles()[role].title for name, role in found.items() if role}
    return titles if len(titles) >= LEAST_SHARE_WITH_ROLES * len(spells) else {}


def _type_heading(card: Card | None, headings: Mapping[str, str]) -> str:
    if card is None:
        return UNKNOWN
    if card.is_land:
        return LANDS
    types = card.front_type.split()
    return next((heading for card_type, heading in headings.items() if card_type in types), OTHER)
