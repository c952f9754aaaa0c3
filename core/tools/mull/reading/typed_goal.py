"""Reads a goal: one that has a name, such as "curve", or counts or cards that are wanted by a turn."""

import re
from collections import Counter
from dataclasses import replace

from core.errors import InputError, quoted
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import GOOD_START, LOW_CURVE_START, ChanceGoal, CurveGoal, Goal, Requirement
from core.tools.mull.game.rules import FULL_HAND, LAST_TURN
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.counts import COUNT_FIRST, NUMBER, read_number, split_copies

NAMED_GOALS: dict[str, Goal] = {"": CurveGoal(), "curve": CurveGoal(), "start": GOOD_START, "lowcurve": LOW_CURVE_START}
WHAT_AND_WHEN = re.compile(
    rf"(?P<what>.*?),? (?:(?:by|on|at) (?:turn ?|t)|turn ?|t(?=\d))(?P<turn>{NUMBER})"
    r"|(?P<what_in_hand>.*?),? in (?:the |my )?(?:opening )?(?:hand|opener)",
    re.IGNORECASE,
)
ONE_COUNT = rf"{NUMBER} ?(?:land|spell)"
ONLY_COUNTS = re.compile(rf"{ONE_COUNT}s?(?:[ ,+&]*(?:and )?{ONE_COUNT}s?)?", re.IGNORECASE)
OR_OUTSIDE_BRACKETS = re.compile(r" or .*\(|\).* or ")
MAX_CHARACTERS = 600
EXAMPLES = "Try curve, start, low-curve, '3 lands, 5 spells by turn 4' or, with a list, 'Sol Ring by turn 2'."


def read_goal(text: str, deck: PlayerDeck, names: CardNames) -> Goal:
    """Return the goal that the text describes. It can name cards only if the deck has a list."""
    text = " ".join(text.split()).strip("'\".")
    if named := NAMED_GOALS.get(re.sub(r"[ _-]", "", text.casefold())):
        return named
    match = WHAT_AND_WHEN.fullmatch(text) if len(text) <= MAX_CHARACTERS else None
    if not match:
        raise InputError(f"The goal {quoted(text)} could not be read. {EXAMPLES}")
    what = match["what"] or match["what_in_hand"] or ""
    turn = read_number(match["turn"] or "0")
    if turn > LAST_TURN:
        raise InputError(f"The goal {quoted(text)} looks too far ahead. The limit is turn {LAST_TURN}.")
    if ONLY_COUNTS.fullmatch(what):
        parts = re.findall(ONE_COUNT, what, re.IGNORECASE)
    elif deck.has_list:
        parts = [piece for part in what.split("+") for piece in _split_at_word(part.strip(), "and", names)]
    else:
        raise InputError(f"The goal {quoted(text)} is not counts, and cards can be named only with a list. {EXAMPLES}")
    requirements = _merge_repeats([_read_requirement(part, deck, names) for part in parts])
    wanted, seen = max(requirement.count for requirement in requirements), FULL_HAND + turn
    if wanted > seen:
        raise InputError(f"The goal {quoted(text)} asks for {wanted} cards, and only {seen} are seen by then.")
    return ChanceGoal(requirements, turn)


def _read_requirement(text: str, deck: PlayerDeck, names: CardNames) -> Requirement:
    if match := COUNT_FIRST.fullmatch(text):
        return Requirement(read_number(match["count"] or "1"), is_land=bool(match["land"]))
    count, what = (1, text) if names.find_exact(text) else split_copies(text)
    if OR_OUTSIDE_BRACKETS.search(what) or what.count("(") != what.count(")"):
        raise InputError(f"In a goal, 'or' joins cards and '+' joins those choices, as in: A or B + C. {EXAMPLES}")
    cards = [names.resolve(name) for name in _split_at_word(what.strip("() "), "or", names)]
    for card in cards:
        if card not in deck.cards:
            raise InputError(f"{card.name} is the commander, which is always there. Leave it out of the goal.")
    copies = sum(card in cards for card in deck.cards)
    if count > copies:
        raise InputError(f"The goal asks for {quoted(text)}, but the list has only {copies}.")
    return Requirement(count, names=frozenset(card.name for card in cards))


def _split_at_word(text: str, word: str, names: CardNames) -> list[str]:
    """Split the text at "and" or "or", except where the word is part of a name, as in Fact or Fiction."""
    pieces = re.split(f" {word} ", text, flags=re.IGNORECASE)
    parts = []
    while pieces:
        part = pieces.pop(0)
        if pieces and _word_is_in_a_name(f"{part} {word} {pieces[0]}", word, names):
            part = f"{part} {word} {pieces.pop(0)}"
        parts.append(part)
    return parts


def _word_is_in_a_name(text: str, word: str, names: CardNames) -> bool:
    _, without_count = split_copies(text)
    choices_with_word = [choice for choice in text.split(" or ") if f" {word} " in choice]
    return any(names.find_exact(each) for each in (text, without_count, *choices_with_word))


def _merge_repeats(requirements: list[Requirement]) -> tuple[Requirement, ...]:
    """Add up the requirements that ask for the same cards, so that a card named twice is wanted twice."""
    totals: Counter[Requirement] = Counter()
    for requirement in requirements:
        totals[replace(requirement, count=1)] += requirement.count
    return tuple(replace(requirement, count=total) for requirement, total in totals.items())
