"""This module reads goals such as "a creature in the graveyard + cast Reanimate or Exhume by turn 2"."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from core.cards.card import Card
from core.errors import InputError, quoted
from core.tools.mull.effects.kinds import is_of_kind
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import Requirement, State
from core.tools.mull.reading.counts import COUNT_FIRST, NUMBER, read_number, split_copies

WHAT_AND_WHEN = re.compile(
    rf"(?P<what>.*?),? (?:(?:by|on|at) (?:turn ?|t)|turn ?|t(?=\d))(?P<turn>{NUMBER})"
    r"|(?P<what_in_hand>.*?),? in (?:the |my )?(?:opening )?(?:hand|opener)",
    re.IGNORECASE,
)
STATES = {
    State.CAST: re.compile(r"(?:cast|play) (.+)|(.+) cast", re.IGNORECASE),
    State.IN_PLAY: re.compile(r"(.+) (?:in play|on the battlefield)", re.IGNORECASE),
    State.IN_GRAVEYARD: re.compile(r"(.+) in (?:the |my )?(?:graveyard|yard)", re.IGNORECASE),
}
COMMANDER = re.compile(r"(?:(?:my|the|a|either) |(?P<both>both ))?(?:commanders?|general)", re.IGNORECASE)
KIND = re.compile(
    r"(?:[\w-]+ )*(?:card|creature|artifact|enchantment|instant|sorcery|planeswalker|equipment|aura)s?(?: with .+)?",
    re.IGNORECASE,
)
OR_OUTSIDE_BRACKETS = re.compile(r" or .*\(|\).* or ")


@dataclass(frozen=True)
class GoalReader:
    """A reader turns words into requirements for one deck. How names are looked up is the caller's choice."""

    deck: PlayerDeck
    is_name: Callable[[str], object]
    cards_named: Callable[[str], list[Card]]

    def requirements(self, what: str) -> tuple[Requirement, ...]:
        """Read parts that are joined by "+" or "and". A card that is named twice is wanted twice."""
        parts = [piece for part in what.split("+") for piece in self._split_at_word(part.strip(), "and")]
        return merged([self.requirement(part) for part in parts])

    def requirement(self, text: str) -> Requirement:
        state, text = self._state_of(text)
        if (match := COUNT_FIRST.fullmatch(text)) and not KIND.fullmatch(text):
            return Requirement(read_number(match["count"] or "1"), is_land=bool(match["land"]), state=state)
        if commander := COMMANDER.fullmatch(text):
            return self._commander(both=bool(commander["both"]))
        count, what = (1, text) if self.is_name(text) else split_copies(text)
        if OR_OUTSIDE_BRACKETS.search(what) or what.count("(") != what.count(")"):
            raise InputError("In a goal, 'or' joins cards and '+' joins those choices, as in: A or B + C by turn 3.")
        choices = self._split_at_word(what.strip("() "), "or")
        cards = [card for choice in choices for card in self._of_kind(choice) or self.cards_named(choice)]
        if state is State.SEEN and any(card in self.deck.commanders for card in cards):
            state = State.CAST  # A commander is always at hand.
        if state is State.CAST and all(card.is_land for card in cards):
            state = State.IN_PLAY
        label = (text if count == 1 else what) if any(map(self._of_kind, choices)) else ""
        return Requirement(count, names=frozenset(card.name for card in cards), state=state, label=label)

    def _state_of(self, text: str) -> tuple[State, str]:
        for state, pattern in STATES.items():
            if (match := pattern.fullmatch(text)) and not self.is_name(text):
                return state, match[match.lastindex or 0]
        return State.SEEN, text

    def _commander(self, both: bool) -> Requirement:
        if not self.deck.commanders:
            raise InputError("That list has no commander. Put it under a line that says Commander, above Deck.")
        names = frozenset(card.name for card in self.deck.commanders)
        return Requirement(len(names) if both else 1, names=names, state=State.CAST)

    def _of_kind(self, text: str) -> list[Card]:
        if self.is_name(text) or not KIND.fullmatch(text):
            return []
        return [card for card in dict.fromkeys(self.deck.cards) if is_of_kind(card, text)]

    def _split_at_word(self, text: str, word: str) -> list[str]:
        """Split the text at "and" or "or", except where the word is part of a name, as in Fact or Fiction."""
        pieces = re.split(rf" {word} (?!less\b|greater\b|more\b)", text, flags=re.IGNORECASE)
        parts = []
        while pieces:
            part = pieces.pop(0)
            if pieces and self._word_is_in_a_name(f"{part} {word} {pieces[0]}", word):
                part = f"{part} {word} {pieces.pop(0)}"
            parts.append(part)
        return parts

    def _word_is_in_a_name(self, text: str, word: str) -> bool:
        _, bare = split_copies(self._state_of(text)[1])
        choices_with_word = [choice for choice in (*text.split(" or "), *bare.split(" or ")) if f" {word} " in choice]
        return any(self.is_name(each) for each in (text, bare, *choices_with_word))


def what_and_when(text: str) -> tuple[str, int]:
    """Part a goal's requirements from its turn, which is 0 for the opening hand."""
    match = WHAT_AND_WHEN.fullmatch(text)
    if not match:
        raise InputError(f"The goal {quoted(text)} names no turn.")
    return match["what"] or match["what_in_hand"] or "", read_number(match["turn"] or "0")


def copies_in(deck: PlayerDeck, requirement: Requirement) -> int:
    """Return how many cards of the deck count towards a requirement."""
    return sum(requirement.is_met_by(card.name, card.plays_as_land) for card in (*deck.cards, *deck.commanders))


def merged(requirements: list[Requirement]) -> tuple[Requirement, ...]:
    """Add up the requirements that ask for the same cards."""
    totals: Counter[Requirement] = Counter()
    for requirement in requirements:
        totals[replace(requirement, count=1)] += requirement.count
    return tuple(replace(requirement, count=total) for requirement, total in totals.items())
