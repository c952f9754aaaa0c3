"""Tell which cards may legally lead a deck, alone or in a pair."""

import re
from collections.abc import Iterable

from core.cards.card import Card, Legality
from core.cards.leaders import can_lead, has_a_body, is_background
from core.cards.mana import in_order
from core.cards.pool import Pool, kept, per_pool
from core.formats.format_rules import COMMANDER, FormatRules, Leaders, Restriction

PARTNER_WITH = re.compile(r"^Partner with ([^(\n]+?)(?: \(|$)", re.MULTILINE)
PARTNER_GROUP = re.compile(r"^(?:Partner ?— ?([^(\n]+?)|(Friends forever))(?: \(|$)", re.MULTILINE)
PARTNER = re.compile(r"(?:^|, )Partner(?: \(|$)", re.MULTILINE | re.IGNORECASE)
CHOOSES_A_COLOUR = "is your commander, choose a color"
UNRANKED = 10**6


def is_leader_type(card: Card, rules: FormatRules = COMMANDER) -> bool | None:
    """Tell whether the card is of a kind that leads decks in a format, or None if that takes a rarity that is unknown.

    A Background counts, though it cannot lead alone.
    """
    if rules.leaders is Leaders.uncommons:
        if not (has_a_body(card) or is_background(card)):
            return False
        if card.legality(rules.name) is Legality.restricted:
            return True
        return "u" in card.rarities if card.rarities else None
    is_planeswalker = {"Legendary", "Planeswalker"} <= set(card.front_type.split())
    return can_lead(card) or is_background(card) or (is_planeswalker and rules.leaders is not Leaders.legends)


def leader_legality(card: Card, rules: FormatRules = COMMANDER) -> Legality:
    """Return a card's legality in the command zone, whatever its kind. `restricted` means banned only there."""
    legality = card.legality(rules.name)
    if rules.restricted is Restriction.only_as_commander and legality in (Legality.not_legal, Legality.restricted):
        # The format's list is of cards for the other 99. Any card that tournaments allow may lead.
        return Legality.not_legal if card.commander_legality == "not_legal" else Legality.legal
    return legality


def may_lead(card: Card, rules: FormatRules = COMMANDER) -> bool:
    """Tell whether the card is known to be allowed in a format's command zone."""
    return leader_legality(card, rules) is Legality.legal and bool(is_leader_type(card, rules))


def leads_alone(leader: Card) -> bool:
    """Tell whether a card that may be in the command zone can be the only one there."""
    return can_lead(leader) or not is_background(leader)


@per_pool
def leaders(pool: Pool, rules: FormatRules = COMMANDER) -> list[Card]:
    """Return every legal commander and Background of a format, the most played first."""
    return [pool.cards[position] for position in _leader_positions(pool, rules)]


@kept
def _leader_positions(pool: Pool, rules: FormatRules) -> list[int]:
    found = [position for position, card in enumerate(pool.cards) if may_lead(card, rules)]
    return sorted(found, key=lambda position: pool.cards[position].rank or UNRANKED)


def pairing(card: Card) -> tuple[set[str], set[str]]:
    """Return what a card is to a partner, and what it asks of one. Two cards pair when each is what the other asks."""
    offers = {(first or second).casefold() for first, second in PARTNER_GROUP.findall(card.text)}
    if PARTNER.search(card.text) or (not card.text and "Partner" in card.keywords):
        offers.add("partner")
    asks = set(offers)
    if named := PARTNER_WITH.search(card.text):
        offers.add(card.front_name)
        asks.add(named[1])
    for held, offer, ask in (
        ("Choose a Background" in card.text, "chooser", "background"),
        (is_background(card), "background", "chooser"),
        ("Doctor's companion" in card.text, "companion", "doctor"),
        (card.front_type.endswith("Creature — Time Lord Doctor"), "doctor", "companion"),
    ):
        if held:
            offers.add(offer)
            asks.add(ask)
    return offers, asks


def can_pair(first: Card, second: Card) -> bool:
    """Tell whether two cards' abilities let them lead one deck together."""
    (offers, asks), (gives, wants) = pairing(first), pairing(second)
    return first.name != second.name and bool(asks & gives and offers & wants)


@kept
def partners(pool: Pool, rules: FormatRules = COMMANDER) -> dict[str, list[str]]:
    """Return the legal partners of each commander that can have one."""
    able = {card.name: pair for card in leaders(pool, rules) if (pair := pairing(card))[1]}
    return {
        name: [other for other, (gives, wants) in able.items() if other != name and asks & gives and offers & wants]
        for name, (offers, asks) in able.items()
    }


def identity_of(commanders: Iterable[Card]) -> str:
    """Return the commanders' combined colour identity."""
    return in_order("".join(card.identity for card in commanders))
