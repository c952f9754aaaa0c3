"""This module reads how a permanent taps for mana, and when a land enters untapped."""

import re

from core.cards.mana import mana_value
from core.tools.mull.effects.effect_types import Count, GameZone, ManaAbility
from core.tools.mull.effects.kinds import is_kind
from core.tools.mull.effects.wording import COST, KIND, MANA, N, mana_made, number
from core.tools.mull.game.mana import ANY_COLOUR

CHOSEN_TYPE = "creature of the chosen type"  # The simulator chooses the deck's most common one.
TAP_FOR_MANA = re.compile(
    rf"(?:(?P<cost>{COST}), )?\{{t\}}(?:, pay \d life|, remove a \w+ counter from ~|, sacrifice a food)?"
    rf"(?:, tap an untapped (?P<helper>{KIND}) you control)?: (?:choose a color\. )?add (?P<mana>{MANA})(?P<rest>.*)"
)
AS_MANY = re.compile(rf" for each (?P<kind>{KIND}) (?:you control|on the battlefield)\.")
MOST_COUNTED = 4
IMPRINTED = Count("colorless card with mana value 7 or greater", zone=GameZone.HAND)


def read_mana_abilities(line: str) -> list[ManaAbility] | None:
    """Return what a line of text taps for, or None if it is no mana ability or has a condition that cannot be read."""
    match = TAP_FOR_MANA.fullmatch(line.replace("one mana of any of the exiled card's colors", "one mana of any color"))
    if not match:
        return None
    mana, rest = mana_made(match["mana"]), match["rest"]
    if "commander's color identity" in rest or "could produce" in rest:
        mana = (ANY_COLOUR,)
    if (counted := AS_MANY.match(rest)) and is_kind(counted["kind"]):
        return [ManaAbility(mana * n, (Count(counted["kind"], n),)) for n in range(1, MOST_COUNTED + 1)]
    if re.match(r" for each| equal to|, where", rest):
        return None
    needs = _needs(match["helper"], rest)
    only_for = _only_for(rest)
    if needs is None or only_for is None:
        return None
    if only_for == "abilities":
        return []
    ability = ManaAbility(mana, needs, only_for, mana_value((match["cost"] or "").upper()))
    return [ability, *_improvement(rest)]


def read_condition(words: str) -> Count | None:
    """Read what follows "you control", such as "two or fewer other lands" or "a Swamp or a Mountain"."""
    match = re.fullmatch(rf"(?P<n>{N})(?: or (?P<side>more|fewer))? (?P<kind>{KIND})", words)
    if not match or not is_kind(match["kind"]):
        return None
    count = number(match["n"])
    return Count(match["kind"], 0, count) if match["side"] == "fewer" else Count(match["kind"], count)


def _needs(helper: str | None, rest: str) -> tuple[Count, ...] | None:
    if helper:
        return (Count(helper),)
    if "among legendary" in rest:
        return (Count("legendary creature or legendary planeswalker"),)
    if "activate only if" not in rest:
        return ()
    controlled = re.search(r"activate only if (?:~ entered this turn or if )?you control ([^.]*)", rest)
    condition = read_condition(controlled[1]) if controlled else None
    return (condition,) if condition else None


def _only_for(rest: str) -> str | None:
    if "spend this mana only" not in rest:
        return ""
    if "of the chosen type" in rest:
        return CHOSEN_TYPE
    spells = re.search(rf"only to cast ({KIND}) spells?(?:[.,]| or | and )", rest)
    if not spells:
        return "abilities" if "only to activate" in rest else None
    return spells[1] if is_kind(spells[1]) else None


def _improvement(rest: str) -> list[ManaAbility]:
    """Read a clause such as "If you control an Urza's Mine and an Urza's Tower, add {C}{C} instead"."""
    match = re.search(
        rf"if (?:you control (?P<kinds>[^,]*)|a card is exiled with ~), add (?P<mana>{MANA}) instead", rest
    )
    if not match:
        return []
    conditions = [read_condition(words) for words in match["kinds"].split(" and ")] if match["kinds"] else [IMPRINTED]
    needs = tuple(condition for condition in conditions if condition)
    return [ManaAbility(mana_made(match["mana"]), needs)] if len(needs) == len(conditions) else []
