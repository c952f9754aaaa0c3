"""Who may lead a deck, alone or in a pair, and which commander a typed name means."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.cards.card import Card
from core.cards.leaders import can_lead, is_background
from core.cards.matching import Fit, fitting_names
from core.cards.pool import Pool, per_pool
from core.errors import InputError, quoted
from core.wording import listed

PARTNER_WITH = re.compile(r"^Partner with ([^(\n]+?)(?: \(|$)", re.MULTILINE)
PARTNER_GROUP = re.compile(r"^(?:Partner ?— ?([^(\n]+?)|(Friends forever))(?: \(|$)", re.MULTILINE)
PARTNER = re.compile(r"(?:^|, )Partner(?: \(|$)", re.MULTILINE | re.IGNORECASE)
UNRANKED = 10**6
COLOUR_PREFERENCE = "GUBRW"


@per_pool
def leaders(pool: Pool) -> list[Card]:
    """Every legal commander and Background, the most played first."""
    found = [c for c in pool.cards if c.commander_legality == "legal" and (can_lead(c) or is_background(c))]
    return sorted(found, key=lambda card: card.rank or UNRANKED)


def pairing(card: Card) -> tuple[set[str], set[str]]:
    """What a card is to a partner, and what it asks of one. Two cards pair when each is what the other asks."""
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
    """For each commander that can have a partner, the legal ones."""
    able = {card.name: pair for card in leaders(pool) if (pair := pairing(card))[1]}
    return {
        name: [other for other, (gives, wants) in able.items() if other != name and asks & gives and offers & wants]
        for name, (offers, asks) in able.items()
    }


def find_commanders(pool: Pool, typed: Sequence[str]) -> tuple[list[Card], list[str]]:
    """One or two legal commanders, and notes on names that were mended."""
    cards = [_find(pool, name) for name in typed]
    notes = [f"Read {quoted(name)} as {c.name}." for name, c in zip(typed, cards, strict=True) if not pool.find(name)]
    if len(cards) == 1 and not can_lead(cards[0]):
        raise InputError(f"{cards[0].name} is a Background. Give it as the partner of a commander that chooses one.")
    if len(cards) == 2 and cards[1].name not in partners(pool).get(cards[0].name, ()):
        legal = partners(pool).get(cards[0].name)
        advice = f"It can pair with {listed(map(quoted, legal), 'or', most=3)}." if legal else "It leads alone."
        raise InputError(f"{cards[0].name} cannot have {cards[1].name} as a partner. {advice}")
    return cards, notes


def _find(pool: Pool, typed: str) -> Card:
    card = pool.find(typed)
    fitting = [card] if card and card in leaders(pool) else fitting_commanders(pool, typed)
    if card and card not in fitting:
        fault = {"banned": "is banned in Commander", "not_legal": "is not legal in Commander"}.get(
            card.commander_legality, "cannot be a commander: that takes a legendary creature, or a card that says so"
        )
        advice = f"Did you mean {fitting[0].name}?" if fitting else "Try: Krenko, Mob Boss"
        raise InputError(f"{card.name} {fault}. {advice}")
    if len(fitting) > 1:
        raise InputError(f"{quoted(typed)} could be {listed((quoted(c.name) for c in fitting), 'or', most=8)}. Which?")
    if fitting:
        return fitting[0]
    if pool.starter:
        names = listed((quoted(card.name) for card in leaders(pool)), most=4)
        advice = f"The built-in cards have {names}. For every card, run: deckhand cards update"
    else:
        near = pool.suggest(typed[:200])
        advice = f"Did you mean {near.name}?" if near else "Give its name, as in: Krenko, Mob Boss"
    raise InputError(f"There is no commander called {quoted(typed)}. {advice}")


def fitting_commanders(pool: Pool, typed: str, loosest: Fit = Fit.typo) -> list[Card]:
    """Return the legal commanders whose names fit the typed words best."""
    names = fitting_names(typed, (card.name for card in leaders(pool)), loosest)
    return [pool.cards[pool.position[name]] for name in names]


def with_colours_chosen(commanders: Sequence[Card], wanted: str) -> list[Card]:
    """A commander such as The Prismatic Piper gets a colour: one that the user's cards need, else a new one."""
    chosen = list(commanders)
    for at, card in enumerate(chosen):
        if "choose a color before the game begins" in card.text:
            have = "".join(each.identity for each in chosen)
            chosen[at] = replace(card, identity=next(c for c in wanted + COLOUR_PREFERENCE if c not in have))
    return chosen
