"""What a hand is kept for: spending mana, or having certain cards by a certain turn."""

import re
from dataclasses import dataclass

from core.errors import InputError, quoted
from core.mull.card_names import CardNames
from core.mull.deck import Deck
from core.mull.odds import LAST_TURN
from core.mull.rules import FULL_HAND
from core.mull.typed_hand import COUNT, NUMBER, number, split_copies
from core.wording import listed, plural

WHEN = re.compile(
    rf"(?P<what>.*?),? (?:(?:by|on|at) (?:turn ?|t)|turn ?|t(?=\d))(?P<turn>{NUMBER})"
    r"|(?P<what_now>.*?),? in (?:the |my )?(?:opening )?(?:hand|opener)",
    re.IGNORECASE,
)
COUNTS = re.compile(rf"{NUMBER} ?(?:land|spell)s?(?:[ ,+&]*(?:and )?{NUMBER} ?(?:land|spell)s?)?", re.IGNORECASE)
MOST_CHARACTERS = 600
EXAMPLES = "Try curve, start, low-curve, '3 lands, 5 spells by turn 4' or, with a list, 'Sol Ring by turn 2'."


@dataclass(frozen=True)
class Need:
    """At least so many lands, or spells, or cards among those named."""

    count: int
    is_land: bool | None = None
    names: frozenset[str] = frozenset()

    def met_by(self, name: str, is_land: bool) -> bool:
        return name in self.names or is_land == self.is_land

    def __str__(self) -> str:
        if not self.names:
            return plural(self.count, "land" if self.is_land else "spell")
        names = " or ".join(sorted(self.names))
        return f"{self.count} " * (self.count > 1) + (f"({names})" if len(self.names) > 1 else names)


@dataclass(frozen=True)
class ChanceGoal:
    needs: tuple[Need, ...]
    turn: int  # 0 is the opening hand.

    @property
    def names_cards(self) -> bool:
        return any(need.names for need in self.needs)

    def __str__(self) -> str:
        needs = listed(map(str, self.needs))
        if len(self.needs) == 1:
            needs = needs.removeprefix("(").removesuffix(")") if needs[0] == "(" else needs
        return f"{needs} by turn {self.turn}" if self.turn else f"{needs} in hand"


@dataclass(frozen=True)
class CurveGoal:
    def __str__(self) -> str:
        return "curve"


Goal = ChanceGoal | CurveGoal
START = ChanceGoal((Need(4, is_land=True), Need(4, is_land=False)), 4)
NAMED: dict[str, Goal] = {
    "": CurveGoal(),
    "curve": CurveGoal(),
    "start": START,
    "lowcurve": ChanceGoal((Need(3, is_land=True), Need(5, is_land=False)), 4),
}


def read_goal(text: str, deck: Deck, names: CardNames) -> Goal:
    text = " ".join(text.split()).strip("'\".")
    if named := NAMED.get(re.sub(r"[ _-]", "", text.casefold())):
        return named
    if len(text) > MOST_CHARACTERS or not (match := WHEN.fullmatch(text)):
        raise InputError(f"The goal {quoted(text)} could not be read. {EXAMPLES}")
    what, turn = match["what"] or match["what_now"] or "", number(match["turn"] or "0")
    if turn > LAST_TURN:
        raise InputError(f"The goal {quoted(text)} looks too far ahead. The limit is turn {LAST_TURN}.")
    if COUNTS.fullmatch(what):
        parts = re.findall(rf"{NUMBER} ?(?:land|spell)", what, re.IGNORECASE)
    elif deck.cards:
        parts = [piece for part in what.split("+") for piece in _split(part.strip(), "and", names)]
    else:
        raise InputError(f"The goal {quoted(text)} is not counts, and cards can be named only with a list. {EXAMPLES}")
    needs = _merged([_need(part, deck, names) for part in parts])
    if (most := max(need.count for need in needs)) > FULL_HAND + turn:
        raise InputError(
            f"The goal {quoted(text)} asks for {most} cards, and only {FULL_HAND + turn} are seen by then."
        )
    return ChanceGoal(needs, turn)


def _split(text: str, word: str, names: CardNames) -> list[str]:
    """At a joining word, unless it is within a name, as in Fact or Fiction."""
    pieces, parts = re.split(rf" {word} ", text, flags=re.IGNORECASE), []
    while pieces:
        pair = f" {word} ".join(pieces[:2])
        within = len(pieces) > 1 and any(map(names.exact, (pair, split_copies(pair)[1], *_around_or(pair, word))))
        parts.append(pair if within else pieces[0])
        del pieces[: 1 + within]
    return parts


def _around_or(pair: str, word: str) -> list[str]:
    return [part for part in re.split(" or ", pair) if f" {word} " in part] if word != "or" else []


def _need(text: str, deck: Deck, names: CardNames) -> Need:
    if match := COUNT.fullmatch(text):
        return Need(number(match["count"] or "1"), is_land=bool(match["land"]))
    count, what = (1, text) if names.exact(text) else split_copies(text)
    if re.search(r" or .*\(|\).* or ", what) or what.count("(") != what.count(")"):
        raise InputError(f"In a goal, 'or' joins cards and '+' joins those choices, as in: A or B + C. {EXAMPLES}")
    cards = [names.find(each) for each in _split(what.strip("() "), "or", names)]
    if commander := next((card for card in cards if card not in deck.cards), None):
        raise InputError(f"{commander.name} is the commander, which is always there. Leave it out of the goal.")
    if count > (copies := sum(card in cards for card in deck.cards)):
        raise InputError(f"The goal asks for {quoted(text)}, but the list has only {copies}.")
    return Need(count, names=frozenset(card.name for card in cards))


def _merged(needs: list[Need]) -> tuple[Need, ...]:
    """A card named twice is wanted twice."""
    counts: dict[tuple[bool | None, frozenset[str]], int] = {}
    for need in needs:
        counts[need.is_land, need.names] = counts.get((need.is_land, need.names), 0) + need.count
    return tuple(Need(count, *what) for what, count in counts.items())
