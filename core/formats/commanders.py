"""Tell which cards may legally lead a deck, alone or in a pair."""

import re
from collections.abc import Iterable

from core.cards.card import Card
from core.cards.leaders import can_lead, is_background
from core.cards.mana import in_order
from core.cards.pool import Pool, per_pool

PARTNER_WITH = re.compile(r"^Partner with ([^(\n]+?)(?: \(|$)", re.MULTILINE)
PARTNER_GROUP = re.compile(r"^(?:Partner ?— ?([^(\n]+?)|(Friends forever))(?: \(|$)", re.MULTILINE)
PARTNER = re.compile(r"(?:^|, )Partner(?: \(|$)", re.MULTILINE | re.IGNORECASE)
UNRANKED = 10**6


@per_pool
def leaders(pool: Pool) -> list[Card]:
    """Return every legal commander and Background, the most played first."""
    found = [c for c in pool.cards if c.commander_legality == "legal" and (can_lead(c) or is_background(c))]
    return sorted(found, key=lambda card: card.rank or UNRANKED)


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


@per_pool
def partners(pool: Pool) -> dict[str, list[str]]:
    """Return the legal partners of each commander that can have one."""
    able = {card.name: pair for card in leaders(pool) if (pair := pairing(card))[1]}
    return {
        name: [other for other, (gives, wants) in able.items() if other != name and asks & gives and offers & wants]
        for name, (offers, asks) in able.items()
    }


def identity_of(commanders: Iterable[Card]) -> str:
    """Return the commanders' combined colour identity."""
    return in_order("".join(card.identity for card in commanders))
