"""From a name as written, with whatever a site puts around it, to the card that it means."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.cards.card import Card
from core.cards.leaders import can_lead, is_background
from core.cards.names import name_key
from core.cards.pool import Pool
from core.decklists.decklist import LONGEST_NAME, one_line

REMEMBERED_NAMES = 50_000

SET_BEFORE = re.compile(r"\[[\w:#★*-]{0,16}\] ?")
# A known name may end at any of these. An unknown one ends only where no name could go on.
POSSIBLE_END = re.compile(r" ?[(\[<{*^#|$€+]| ?//| [-–—] ")
CERTAIN_END = re.compile(
    r" \((?:[A-Z0-9_]{0,6}|[a-z0-9]{2,6})\)| \(\w{2,6}\) \S*\d| \[| <[^<>]*>| \*\w+\*| [#^]|\+?\|| // (?=[a-z].* )"
)


class CardMention(NamedTuple):
    name: str  # The pool's, or else as typed.
    card: Card | None = None
    marks: str = ""  # What followed the name: a printing, a category, a comment.
    token: bool = False


class CardFinder:
    """Finds cards by name for one reading, in which the same names come up again and again."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.find = lru_cache(REMEMBERED_NAMES)(lambda written: _find(written, pool))

    def may_command(self, name: str) -> bool:
        """Whether the card could be one of a deck's commanders. The starter pool lacks most of those."""
        card = self.pool.find(name)
        return self.pool.starter if card is None else can_lead(card) or is_background(card)


def _find(written: str, pool: Pool) -> CardMention:
    text = " ".join(written[: LONGEST_NAME * 4].split())
    if printing := SET_BEFORE.match(text):
        text = text[printing.end() :] or text
    for end in [len(text), *reversed([mark.start() for mark in POSSIBLE_END.finditer(text, 1, LONGEST_NAME)])]:
        if mention := _known(text[:end], text[end:], pool):
            return mention
    end = mark.start() if (mark := CERTAIN_END.search(text, 1)) else len(text)
    return CardMention(one_line(text[:end]), marks=text[end:])


def _known(name: str, marks: str, pool: Pool) -> CardMention | None:
    card = pool.find(name)
    if card and (not card.faces or name_key(name) in (name_key(card.name), name_key(card.front_name))):
        return CardMention(card.name, card, marks)
    # "Blood" is far more often the token than the back of Flesh // Blood.
    if pool.is_token(name) or name.casefold().endswith(" token"):
        return CardMention(one_line(name), marks=marks, token=True)
    return CardMention(card.name, card, marks) if card else None
