"""The one reason for a verdict on the curve goal, in a player's words."""

from collections import Counter

from core.cards.card import COLOUR_NAMES, Card
from core.mull.costs import is_accelerant, on_time, ways_to_pay
from core.mull.hand import lands_in
from core.mull.outlook import Outlook
from core.wording import listed, percent, plural

ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}
COLOUR_TURN = 3
LATE_TURN = 4
LIKELY = 0.7


def reason(outlook: Outlook, keeps: bool, free: bool) -> str:
    lands, size = lands_in(outlook.kept), len(outlook.kept)
    fault = _no_lands(outlook) or _flood(outlook) or _missing_colour(outlook) or _late_start(outlook)
    if not keeps:
        fault = fault or _short_of_lands(outlook) or _slow(outlook)
        return f"{fault}, and this mulligan is free." if free else f"{fault}."
    if size == 1:
        return "There is no smaller hand to go to."
    if lands in (1, 2) and not fault and (helpers := _cheap_plays(outlook)):
        return f"{plural(lands, 'land')}, with {helpers}."
    if fault := fault or _short_of_lands(outlook):
        return f"{fault}. That still beats {'an unseen seven' if free else 'going down a card'}."
    plays = sorted({on_time(card) for card in outlook.spells if on_time(card) <= LATE_TURN})
    if plays:
        return f"{plural(lands, 'land')}, and spells for {'turns' if plays[1:] else 'turn'} {listed(map(str, plays))}."
    return f"{plural(lands, 'land')} and {plural(size - lands, 'spell')} is a good mix."


def _no_lands(outlook: Outlook) -> str:
    return "" if lands_in(outlook.kept) else f"No lands: {percent(outlook.land_drop(2, 3))} to have two by turn 3"


def _flood(outlook: Outlook) -> str:
    lands = lands_in(outlook.kept)
    spells = len(outlook.kept) - lands
    if lands < 4 or spells > 1 + (lands > 4):
        return ""
    if sum(bool(held.card and held.is_land and not held.card.is_land) for held in outlook.kept) > 1:
        return ""  # Modal lands are spells too.
    return f"{lands} lands and {'only ' + plural(spells, 'spell') if spells else 'nothing'} to cast"


def _missing_colour(outlook: Outlook) -> str:
    """A colour that half of the spells or more are waiting for."""
    if not outlook.lands_known:
        return ""
    made = {colour for source in outlook.held for colour in source.colours}
    for card in outlook.spells:
        if is_accelerant(card) and not _lacking(card, made):
            made.update(outlook.supply(card).colours)
    waiting = Counter(colour for card in outlook.spells for colour in _lacking(card, made))
    if not waiting or 2 * sum(bool(_lacking(card, made)) for card in outlook.spells) < len(outlook.spells):
        return ""
    colour, spells = waiting.most_common(1)[0]
    if not outlook.deck.cards:
        return f"No {COLOUR_NAMES[colour]} source for {plural(spells, 'spell')}"
    odds = percent(outlook.colour_by(colour, COLOUR_TURN))
    return f"No {COLOUR_NAMES[colour]} source: {odds} to find one by turn {COLOUR_TURN}"


def _lacking(card: Card, made: set[str]) -> list[str]:
    ways = [sorted({pip[0] for pip in way.pips if made.isdisjoint(pip)}) for way in ways_to_pay(card)]
    return min(ways, key=len)


def _late_start(outlook: Outlook) -> str:
    if any(held.card is None for held in outlook.kept if not held.is_land) or not outlook.spells:
        return ""
    first = min(on_time(card) for card in (*outlook.spells, *outlook.deck.commanders))
    return f"Nothing to cast before turn {first}" if first >= LATE_TURN else ""


def _short_of_lands(outlook: Outlook) -> str:
    lands = lands_in(outlook.kept)
    if lands > 2:
        return ""
    odds = percent(outlook.land_drop(lands + 1, lands + 1))
    return f"Only {plural(lands, 'land')}: {odds} to have the {ORDINALS[lands + 1]} by turn {lands + 1}"


def _slow(outlook: Outlook) -> str:
    if (tapped := sum(source.tapped for source in outlook.held)) > 1:
        return f"Slow, with {tapped} lands that enter tapped"
    chances = outlook.castable(outlook.spells)
    if late := [card for card in outlook.spells if chances.get(card.name, 1) < LIKELY]:
        return f"{len(late)} of its {plural(len(outlook.spells), 'spell')} may well not be cast on time"
    return "It has too little to spend its mana on in the first turns"


def _cheap_plays(outlook: Outlook) -> str:
    chances = outlook.castable(outlook.spells)
    ready = [card for card in outlook.spells if chances.get(card.name, 0) >= LIKELY and on_time(card) <= 2]
    if ramp := [card.front_name for card in ready if is_accelerant(card)]:
        return f"{listed(dict.fromkeys(ramp))} for more mana"
    return f"{len(ready)} cheap spells to cast while you draw more" if len(ready) > 1 else ""
