"""Say what each Commander bracket allows, and estimate a deck's bracket from that."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from core.cards.combos import Combo
from core.cards.pool import Pool
from core.cards.search.query import lenient_search

LOWEST, HIGHEST = 2, 4  # Brackets 1 and 5 are a matter of intent, which no list shows.
EARLY_TAG = "R"  # Commander Spellbook's tag for a combo that comes early in a game.


class Allowance(Struct, frozen=True, forbid_unknown_fields=True):
    """This describes a kind of card that some brackets limit."""

    kind: str
    one_card: str  # How to speak of one such card.
    query: str
    most: dict[int, int]  # By bracket. One that is not listed allows any number.
    is_official_list: bool = False  # True of the Game Changers, which Wizards lists; the other kinds are judgements.
    needs_tags: bool = False  # A pool without the query's tag cannot tell which cards these are.


@cache
def allowances(bracket: int) -> list[Allowance]:
    """Return the allowances that limit a deck in this bracket."""
    text = (files(__package__) / "brackets.toml").read_bytes()
    every = msgspec.toml.decode(text, type=dict[str, list[Allowance]])["allowances"]
    return [allowance for allowance in every if bracket in allowance.most]


class BracketReason(Struct, frozen=True):
    """This names cards that keep a deck out of the brackets below `bracket`."""

    bracket: int
    kind: str
    cards: Sequence[str]
    is_combo: bool = False  # The cards count together, rather than each by itself.


class BracketEstimate(Struct, frozen=True):
    bracket: int
    reasons: list[BracketReason]  # The highest bracket first.
    unchecked: list[str]  # The kinds of card, or "combos", that could not be looked for. They could only raise it.


def least_bracket(combo: Combo) -> int:
    """Return the lowest bracket whose decks may hold a combo."""
    if combo.is_turn_loop or (combo.is_pair and combo.tag == EARLY_TAG):
        return HIGHEST
    return 3 if combo.is_pair else 1


def estimate_bracket(pool: Pool, cards: Iterable[str], combos: Iterable[Combo] | None) -> BracketEstimate:
    """Return the lowest of brackets 2 to 4 that a deck fits, given its cards, commanders included, and its combos."""
    positions = {name: pool.position[name] for name in cards if name in pool.position}
    reasons = []
    for allowance in allowances(LOWEST):
        matching = lenient_search(pool).cards(allowance.query)
        if held := [name for name, position in positions.items() if position in matching]:
            too_low = [bracket for bracket, most in allowance.most.items() if len(held) > most]
            reasons.append(BracketReason(max(too_low) + 1, allowance.kind, held))
    for combo in combos or ():
        if (bracket := least_bracket(combo)) > LOWEST:
            reasons.append(BracketReason(bracket, _kind_of(combo), combo.cards, is_combo=True))
    reasons.sort(key=lambda reason: -reason.bracket)
    unchecked = [*(["combos"] if combos is None else []), *unseen_kinds(pool)]
    return BracketEstimate(reasons[0].bracket if reasons else LOWEST, reasons, unchecked)


def unseen_kinds(pool: Pool) -> list[str]:
    """Return the kinds of card that the estimate cannot look for, because the pool lacks their tags."""
    return [each.kind for each in allowances(LOWEST) if each.needs_tags and not lenient_search(pool).cards(each.query)]


def _kind_of(combo: Combo) -> str:
    if combo.is_turn_loop:
        return "extra-turn loop"
    return "early two-card combo" if combo.tag == EARLY_TAG else "two-card combo"
