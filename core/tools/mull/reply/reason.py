"""Gives the one reason for a verdict, in a player's words.

Each function that looks for a fault or a merit returns its words, or an empty string if the hand does not have it.
"""

from collections import Counter

from core.cards.card import COLOUR_NAMES, Card
from core.reporting.wording import listed, percent, plural
from core.tools.mull.exact.hand_odds import HandOdds
from core.tools.mull.game.goals import ChanceGoal
from core.tools.mull.game.mana import is_accelerant, on_time_turn, ways_to_pay
from core.tools.mull.results import KeepAndMulligan

ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}
COLOUR_TURN = 3  # A missing colour should be found by then.
LATE_TURN = 4  # A first spell on this turn is late.
LIKELY = 0.7


def chance_reason(goal: ChanceGoal, chances: KeepAndMulligan) -> str:
    """Explain a verdict on a chance goal by giving both chances."""
    if chances.keep == chances.mulligan:
        return f"The chance of {goal} is {percent(chances.keep)} either way, so the chance a turn later decides."
    places = 1 if percent(chances.keep) == percent(chances.mulligan) else 0
    return (
        f"This hand has {goal} {percent(chances.keep, places)} of the time, "
        f"against {percent(chances.mulligan, places)} if you mulligan."
    )


def curve_reason(odds: HandOdds, should_keep: bool, mulligan_is_free: bool) -> str:
    """Explain a verdict on the curve goal by the hand's worst fault, or by its merit if it has none."""
    lands, size = odds.lands_kept, len(odds.kept)
    serious_fault = _no_lands(odds) or _flood(odds) or _missing_colour(odds) or _late_start(odds)
    fault = serious_fault or _short_of_lands(odds)
    if not should_keep:
        fault = fault or _slow(odds)
        return f"{fault}, and this mulligan is free." if mulligan_is_free else f"{fault}."
    if size == 1:
        return "There is no smaller hand to go to."
    cheap_plays = _cheap_plays(odds) if lands in (1, 2) and not serious_fault else ""
    if cheap_plays:
        return f"{plural(lands, 'land')}, with {cheap_plays}."
    if fault:
        return f"{fault}. That still beats {'an unseen seven' if mulligan_is_free else 'going down a card'}."
    turns = sorted({on_time_turn(card) for card in odds.kept_spells if on_time_turn(card) <= LATE_TURN})
    if turns:
        noun = "turn" if len(turns) == 1 else "turns"
        return f"{plural(lands, 'land')}, and spells for {noun} {listed(map(str, turns))}."
    return f"{plural(lands, 'land')} and {plural(size - lands, 'spell')} is a good mix."


def _no_lands(odds: HandOdds) -> str:
    if odds.lands_kept:
        return ""
    return f"No lands: {percent(odds.chance_of_lands(2, turn=3))} to have two by turn 3"


def _flood(odds: HandOdds) -> str:
    lands = odds.lands_kept
    spells = len(odds.kept) - lands
    is_flooded = (lands >= 4 and spells <= 1) or (lands >= 5 and spells <= 2)
    modal_lands = [held for held in odds.kept if held.is_land and held.card and not held.card.is_land]
    if not is_flooded or len(modal_lands) > 1:  # Modal lands are spells too.
        return ""
    to_cast = f"only {plural(spells, 'spell')}" if spells else "nothing"
    return f"{lands} lands and {to_cast} to cast"


def _missing_colour(odds: HandOdds) -> str:
    """Name the colour that is missed most, if half of the spells or more are waiting for one."""
    if not odds.colours_are_known:
        return ""
    available = {colour for supply in odds.kept_land_supplies for colour in supply.colours}
    for card in odds.kept_spells:
        if is_accelerant(card) and not _colours_lacking(card, available):
            available.update(odds.supply_of(card).colours)
    lacking = [_colours_lacking(card, available) for card in odds.kept_spells]
    stranded = [colours for colours in lacking if colours]
    if not stranded or len(stranded) < len(odds.kept_spells) / 2:
        return ""
    [(colour, spells)] = Counter(colour for colours in stranded for colour in colours).most_common(1)
    if not odds.deck.has_list:
        return f"No {COLOUR_NAMES[colour]} source for {plural(spells, 'spell')}"
    chance = percent(odds.chance_of_colour(colour, COLOUR_TURN))
    return f"No {COLOUR_NAMES[colour]} source: {chance} to find one by turn {COLOUR_TURN}"


def _colours_lacking(card: Card, available: set[str]) -> list[str]:
    """Return the fewest colours that the card still needs. A hybrid symbol counts as its first colour."""
    ways = [sorted({pip[0] for pip in way.pips if available.isdisjoint(pip)}) for way in ways_to_pay(card)]
    return min(ways, key=len)


def _late_start(odds: HandOdds) -> str:
    has_unknown_spell = any(held.card is None for held in odds.kept if not held.is_land)
    if has_unknown_spell or not odds.kept_spells:
        return ""
    first_turn = min(on_time_turn(card) for card in (*odds.kept_spells, *odds.deck.commanders))
    return f"Nothing to cast before turn {first_turn}" if first_turn >= LATE_TURN else ""


def _short_of_lands(odds: HandOdds) -> str:
    lands = odds.lands_kept
    if lands > 2:
        return ""
    chance = percent(odds.chance_of_lands(lands + 1, turn=lands + 1))
    return f"Only {plural(lands, 'land')}: {chance} to have the {ORDINALS[lands + 1]} by turn {lands + 1}"


def _slow(odds: HandOdds) -> str:
    """Say why a hand with no other fault spends too little. This one always has something to say."""
    tapped = sum(supply.tapped for supply in odds.kept_land_supplies)
    if tapped > 1:
        return f"Slow, with {tapped} lands that enter tapped"
    chances = odds.chances_to_cast(odds.kept_spells)
    late = [card for card in odds.kept_spells if chances.get(card, 1) < LIKELY]
    if late:
        return f"{len(late)} of its {plural(len(odds.kept_spells), 'spell')} may well not be cast on time"
    return "It has too little to spend its mana on in the first turns"


def _cheap_plays(odds: HandOdds) -> str:
    chances = odds.chances_to_cast(odds.kept_spells)
    cheap = [card for card in odds.kept_spells if chances.get(card, 0) >= LIKELY and on_time_turn(card) <= 2]
    ramp = [card.front_name for card in cheap if is_accelerant(card)]
    if ramp:
        return f"{listed(dict.fromkeys(ramp))} for more mana"
    return f"{len(cheap)} cheap spells to cast while you draw more" if len(cheap) > 1 else ""
