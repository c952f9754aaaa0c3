"""Find the legal commanders that typed names mean, or say why there are none."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.cards.card import Card, Legality
from core.cards.matching import Fit, fitting_names
from core.cards.pool import Pool
from core.errors import InputError, UnclearError, quoted
from core.formats.arena import as_played
from core.formats.commanders import leader_legality, leaders, leads_alone, may_lead, partners
from core.formats.companions import companions
from core.formats.format_rules import COMMANDER, FORMAT_RULES, FormatRules
from core.reporting.wording import listed

COLOUR_PREFERENCE = "GUBRW"
MOST_CHOICES = 8

Partners = Mapping[str, list[str]]


def find_leaders(
    pool: Pool, typed: Sequence[str], notes: list[str], rules: FormatRules = COMMANDER
) -> tuple[list[Card], Card | None]:
    """Return the commanders, and the companion if the last of several names is one.

    A name that fits several commanders is refused, with the options that would choose each.
    """
    fitting = [_fitting(pool, name, rules) for name in typed]
    has_companion = len(typed) > 1 and any(card.name in companions() for card in fitting[-1])
    if has_companion:
        fitting[-1] = [card for card in fitting[-1] if card.name in companions()]
    if len(fitting) - has_companion == 2:
        fitting[:2] = _able_to_pair(partners(pool, rules), *fitting[:2])
    for at, cards in enumerate(fitting):
        if len(cards) > 1:
            raise _which(typed, at, cards)
    found = [cards[0] for cards in fitting]
    notes += [f"Read {quoted(name)} as {c.name}." for name, c in zip(typed, found, strict=True) if pool.find(name) != c]
    commanders, companion = (found[:-1], found[-1]) if has_companion else (found, None)
    _check_together(partners(pool, rules), commanders)
    return commanders, companion


def _able_to_pair(partners_of: Partners, firsts: list[Card], seconds: list[Card]) -> list[list[Card]]:
    """Narrow two names' commanders to those that can be partners, if any can."""
    pairs = [(one, other) for one in firsts for other in seconds if other.name in partners_of.get(one.name, ())]
    return [list(dict.fromkeys(side)) for side in zip(*pairs, strict=True)] or [firsts, seconds]


def _which(typed: Sequence[str], unclear: int, cards: list[Card]) -> UnclearError:
    choices = {}
    for card in cards[:MOST_CHOICES]:
        names = [*typed[:unclear], card.name, *typed[unclear + 1 :]]
        partner = names.pop() if len(names) > 1 else None
        choices[card.front_name] = {"commander": " + ".join(names), "partner": partner}
    could_be = listed((quoted(card.name) for card in cards), "or", most=MOST_CHOICES)
    return UnclearError(f"{quoted(typed[unclear])} could be {could_be}. Which?", choices)


def _check_together(partners_of: Partners, cards: Sequence[Card]) -> None:
    """Refuse commanders that cannot lead a deck as they stand."""
    if len(cards) == 1 and not leads_alone(cards[0]):
        raise InputError(f"{cards[0].name} is a Background. Give it as the partner of a commander that chooses one.")
    if len(cards) == 2 and cards[1].name not in partners_of.get(cards[0].name, ()):
        legal = partners_of.get(cards[0].name)
        advice = f"It can pair with {listed(map(quoted, legal), 'or', most=3)}." if legal else "It leads alone."
        raise InputError(f"{cards[0].name} cannot have {cards[1].name} as a partner. {advice}")


def _fitting(pool: Pool, typed: str, rules: FormatRules) -> list[Card]:
    """Return the commanders that a name could mean, or refuse it if there is none."""
    card = pool.find(typed)
    card = card and as_played(card, pool, rules)
    fitting = [card] if card and may_lead(card, rules) else fitting_commanders(pool, typed, rules)
    if fitting and (card is None or card in fitting):
        return fitting
    if card := card or _meant_in_another_format(pool, typed):
        advice = f"Did you mean {fitting[0].name}?" if fitting else _where_it_leads(card) or _example(pool, rules)
        raise InputError(f"{card.name} {_why_not(card, rules)}. {advice}")
    if pool.starter:
        names = listed((quoted(card.name) for card in leaders(pool, rules)), most=4)
        advice = f"The built-in cards have {names}. For every card, run: deckhand cards update"
    else:
        near = pool.suggest(typed[:200])
        advice = f"Did you mean {near.name}?" if near else _example(pool, rules)
    raise InputError(f"There is no commander called {quoted(typed)} in {rules.title}. {advice}")


def _meant_in_another_format(pool: Pool, typed: str) -> Card | None:
    """Return the one commander of Commander's whose name holds these words, if there is just one."""
    fitting = fitting_commanders(pool, typed, COMMANDER, Fit.whole_words)
    return fitting[0] if len(fitting) == 1 else None


def _why_not(card: Card, rules: FormatRules) -> str:
    faults = {
        Legality.banned: f"is banned in {rules.title}",
        Legality.restricted: f"is banned as a commander in {rules.title}",
        Legality.not_legal: f"is not legal in {rules.title}",
        Legality.unknown: f"is not known to be legal in {rules.title}",
    }
    of_another_kind = f"cannot be a commander: in {rules.title} that takes {rules.leaders.value}"
    return faults.get(leader_legality(card, rules), of_another_kind)


def _where_it_leads(card: Card) -> str:
    formats = [rules.name for rules in FORMAT_RULES.values() if rules.has_commanders and may_lead(card, rules)]
    return f"It can lead with the format set to {listed(formats, 'or')}." if formats else ""


def _example(pool: Pool, rules: FormatRules) -> str:
    return next((f"Try: {card.name}" for card in leaders(pool, rules) if leads_alone(card)), "")


def fitting_commanders(pool: Pool, typed: str, rules: FormatRules, loosest: Fit = Fit.typo) -> list[Card]:
    """Return the legal commanders whose names fit the typed words best."""
    every = [card.name for card in leaders(pool, rules)]
    names = fitting_names(typed, every, loosest)
    if loosest >= Fit.whole_words and names and not pool.find(typed):
        # "gitrog" is all of one given name, but as much the name of The Gitrog Monster.
        names += [name for name in every if name not in names and _is_called(name, typed)]
    return [pool.cards[pool.position[name]] for name in names]


def _is_called(name: str, typed: str) -> bool:
    """Tell whether a name without a comma starts with these whole words, after any article."""
    start = f"{typed.casefold().removeprefix('the ')} "
    return "," not in name and name.casefold().removeprefix("the ").startswith(start)


def chooses_colour(card: Card) -> bool:
    return "choose a color before the game begins" in card.text


def with_colours_chosen(commanders: Sequence[Card], wanted: str) -> list[Card]:
    """Give a colour to a commander that chooses one: a colour that the user's cards need, else a new one."""
    chosen = list(commanders)
    for at, card in enumerate(chosen):
        if chooses_colour(card):
            have = "".join(each.identity for each in chosen)
            chosen[at] = replace(card, identity=next(c for c in wanted + COLOUR_PREFERENCE if c not in have))
    return chosen
