"""Find the legal commanders that typed names mean, or say why there are none."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.cards.card import Card
from core.cards.leaders import can_lead
from core.cards.matching import Fit, fitting_names
from core.cards.pool import Pool
from core.errors import InputError, quoted
from core.formats.commanders import leaders, partners
from core.reporting.wording import listed

COLOUR_PREFERENCE = "GUBRW"


def find_commanders(pool: Pool, typed: Sequence[str], notes: list[str]) -> list[Card]:
    """Return one or two legal commanders, and note each name that had to be corrected."""
    cards = [_find(pool, name) for name in typed]
    notes += [f"Read {quoted(name)} as {c.name}." for name, c in zip(typed, cards, strict=True) if not pool.find(name)]
    if len(cards) == 1 and not can_lead(cards[0]):
        raise InputError(f"{cards[0].name} is a Background. Give it as the partner of a commander that chooses one.")
    if len(cards) == 2 and cards[1].name not in partners(pool).get(cards[0].name, ()):
        legal = partners(pool).get(cards[0].name)
        advice = f"It can pair with {listed(map(quoted, legal), 'or', most=3)}." if legal else "It leads alone."
        raise InputError(f"{cards[0].name} cannot have {cards[1].name} as a partner. {advice}")
    return cards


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
    """Give a colour to a commander that chooses one: a colour that the user's cards need, else a new one."""
    chosen = list(commanders)
    for at, card in enumerate(chosen):
        if "choose a color before the game begins" in card.text:
            have = "".join(each.identity for each in chosen)
            chosen[at] = replace(card, identity=next(c for c in wanted + COLOUR_PREFERENCE if c not in have))
    return chosen
