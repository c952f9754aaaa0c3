"""Find the card that a written name means, whatever a site or a shop puts around it."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.cards.card import Card
from core.cards.leaders import can_lead, is_background
from core.cards.names import name_key
from core.cards.pool import Pool
from core.decklists.decklist import LONGEST_NAME, one_line

REMEMBERED_NAMES = 50_000
REBALANCED = "A-"  # Arena's rebalanced cards have this before their names and their collector numbers.

SET_BEFORE = re.compile(r"\[[\w:#★*-]{0,16}\] ?")
# A known name may end at any of these. An unknown one ends only where no name could go on.
POSSIBLE_END = re.compile(r" ?[(\[<{*^#|$€+]| ?//| [-–—] ")
CERTAIN_END = re.compile(
    r" \((?:[A-Z0-9_]{0,6}|[a-z0-9]{2,6})\)| \(\w{2,6}\) \S*\d| \[| <[^<>]*>| \*\w+\*| [#^]|\+?\|| // (?=[a-z].* )"
)
# As in "(TLA) 146", "[TLA] #146", "[TLA:146]" and "[TLA#146]".
SET_AND_NUMBER = re.compile(r"[(\[](?P<set>\w{2,6})(?:[)\]] ?#?|[:#])(?P<number>[\w-]*\d[\w★†]*)")
# A shop's " - Foil" is the finish, and not the card of that name.
AFTER_RESKIN = re.compile(r" [-–—] (?!foil\b)(.+)", re.IGNORECASE)


class CardMention(NamedTuple):
    """This holds a card as one line or cell of a list mentions it."""

    name: str  # It is the pool's name, or else the name as typed.
    card: Card | None = None
    marks: str = ""  # What stood beside the name: a printing, a category or a comment.
    token: bool = False
    unknown_name: str = ""  # The name as typed, where the pool lacks it and something else showed the card.


class CardFinder:
    """This finds cards by name for one job, and remembers them, since the same names come up again and again.

    `find` is for what is surely a card's name, and also reads a shop's "Reskin - Real name". `find_strictly` does not,
    and is for a line that could be a title, such as "Priya - Living End".
    """

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.find_strictly = lru_cache(REMEMBERED_NAMES)(lambda written: _find(written, pool))
        self.find = lru_cache(REMEMBERED_NAMES)(self._find_past_reskin)
        self.pool_name = lru_cache(REMEMBERED_NAMES)(self._pool_name)

    def find_printed(self, written: str, set_code: str, number: str) -> CardMention:
        """Find a card whose set and collector number are given apart, which decide if the name is unknown."""
        mention = self.find(written)
        if mention.card or mention.token or not mention.name:
            return mention
        return _identified(mention, _printed_card(mention.name, set_code, number, self.pool))

    def may_command(self, name: str) -> bool:
        """Tell whether a card could be one of a deck's commanders. The starter pool lacks most of those."""
        card = self.pool.find(name)
        return self.pool.starter if card is None else can_lead(card) or is_background(card)

    def is_companion(self, name: str) -> bool:
        card = self.pool.find(name)
        return card is not None and ("Companion" in card.keywords or card.text.startswith("Companion —"))

    def _pool_name(self, written: str) -> str:
        """Return the pool's name for a card that is found by its name alone, or else nothing."""
        mention = self.find_strictly(written)
        return mention.name if mention.card and not mention.unknown_name else ""

    def _find_past_reskin(self, written: str) -> CardMention:
        mention = self.find_strictly(written)
        if mention.card or mention.token or not (after := AFTER_RESKIN.search(mention.name)):
            return mention
        real = self.find_strictly(after[1])
        if real.card and _is_main_name(after[1].removesuffix(real.marks), real.card):
            return _identified(mention, real.card)
        return mention


def _identified(unknown: CardMention, card: Card | None) -> CardMention:
    """Return a mention of the card that an unknown name turned out to be, if there is one."""
    return CardMention(card.name, card, unknown.marks, unknown_name=unknown.name) if card else unknown


def _find(written: str, pool: Pool) -> CardMention:
    """Return the longest known name that the text starts with, or else the card of its set and number, if any."""
    text = " ".join(written[: LONGEST_NAME * 4].split())
    before = ""
    if (printing := SET_BEFORE.match(text)) and printing.end() < len(text):
        before, text = printing[0], text[printing.end() :]
    possible_ends = [mark.start() for mark in POSSIBLE_END.finditer(text, 1, LONGEST_NAME)]
    for end in (len(text), *reversed(possible_ends)):
        if mention := _known(text[:end], text[end:], pool):
            return mention
    end = mark.start() if (mark := CERTAIN_END.search(text, 1)) else len(text)
    name, marks = one_line(text[:end]), text[end:]
    printing = SET_AND_NUMBER.search(before + marks)
    if printing and (card := _printed_card(name, printing["set"], printing["number"], pool)):
        return CardMention(card.name, card, marks or before, unknown_name=name)
    return CardMention(name, marks=marks)


def _known(name: str, marks: str, pool: Pool) -> CardMention | None:
    """Return the card or the token that has just this name, or None if there is neither."""
    card = pool.find(name)
    if card and (not card.faces or _is_main_name(name, card)):
        return CardMention(card.name, card, marks)
    # "Blood" is far more often the token than the back of Flesh // Blood.
    if pool.is_token(name) or name.casefold().endswith(" token"):
        return CardMention(one_line(name), marks=marks, token=True)
    return CardMention(card.name, card, marks) if card else None


def _is_main_name(name: str, card: Card) -> bool:
    """Tell whether a name is the card's whole name or its front face's."""
    return name_key(name) in (name_key(card.name), name_key(card.front_name))


def _printed_card(name: str, set_code: str, number: str, pool: Pool) -> Card | None:
    """Return the card of a set and number. A rebalanced card is never taken for the original that shares its number."""
    if not (set_code and number):
        return None
    if name.startswith(REBALANCED):
        number = REBALANCED + number.removeprefix(REBALANCED)
    return pool.find_printing(set_code, number)
