"""A deck to start from: one that the user owns and wants upgraded, or the last answer less some cards."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.brew.language.parser import rule_lines
from core.cards.card import Card
from core.cards.names import front_face, name_key
from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.errors import InputError, quoted
from core.wording import listed

SLIP_CUTOFF = 80
COUNT = re.compile(r"^\d{1,2}x? ")


@dataclass(frozen=True)
class StartingDeck:
    cards: dict[int, int]  # Copies, by position in the pool.
    additions: int  # The most cards that may come in.
    dropped: list[int] = field(default_factory=list)
    unknown: dict[str, int] = field(default_factory=dict)  # Cards that the pool lacks, which stay.

    @classmethod
    def of(cls, pool: Pool, counts: Mapping[str, int], additions: int, dropped: Sequence[str] = ()) -> "StartingDeck":
        left = Counter(counts) - Counter(dropped)
        cards = {pool.position[name]: copies for name, copies in left.items() if name in pool.position}
        unknown = {name: copies for name, copies in left.items() if name not in pool.position}
        return cls(cards, additions, [pool.position[name] for name in dropped if name in pool.position], unknown)


def upgraded_cards(decklist: Decklist, commanders: Sequence[Card]) -> Counter[str]:
    """All but the commanders, wherever in the list those were."""
    cards = decklist.cards(side=False)
    cards.subtract(card.name for card in commanders)
    return +cards


def cards_to_drop(text: str, deck: Mapping[str, int]) -> list[str]:
    """Names, or parts of names, between lines, semicolons or commas."""
    found: list[str] = []
    for line in filter(str.strip, re.split(r"[\n;]", text)):
        parts = [COUNT.sub("", part.strip()) for part in line.split(",") if part.strip()]
        while parts:
            whole = next((n for n in range(len(parts[:4]), 1, -1) if _named(", ".join(parts[:n]), deck)), 1)
            found.append(_one_of(", ".join(parts[:whole]), deck))
            del parts[:whole]
    if not found:
        raise InputError("Name the cards to drop, one a line.")
    return list((Counter(found) & Counter(deck)).elements())


def _named(typed: str, deck: Mapping[str, int]) -> list[str]:
    return [name for name in deck if name_key(typed) in (name_key(name), name_key(front_face(name)))]


def _one_of(typed: str, deck: Mapping[str, int]) -> str:
    from rapidfuzz import fuzz

    key = name_key(typed)
    fitting = (
        _named(typed, deck)
        or [name for name in deck if f" {key}" in f" {name_key(name)}"]
        or [name for name in deck if fuzz.ratio(key, name_key(name)) >= SLIP_CUTOFF]
    )
    if len(fitting) > 1:
        raise InputError(f"{quoted(typed)} could be {listed(map(quoted, fitting), 'or', most=4)}. Type more of it.")
    if not fitting:
        raise InputError(f"{quoted(typed)} is not among the deck's cards. Name the cards to drop, one a line.")
    return fitting[0]


def remembering(rules: str, dropped: Sequence[str], deck: Mapping[str, int], pool: Pool) -> str:
    """The rules with the dropped cards ruled out, and no longer included."""
    unwanted = re.compile(r"include (?:\d+x? )?(.+?)(?: must| cost \d+)?", re.IGNORECASE)

    def stands(line: str) -> bool:
        card = pool.find(match[1]) if (match := unwanted.fullmatch(line)) else None
        return card is None or card.name not in dropped

    lines = [line for _, line in rule_lines(rules) if stands(line)]
    for name, copies in Counter(dropped).items():
        if name in pool.position:
            lines.append(f"exclude {name}" if copies == deck[name] else f'0-{deck[name] - copies} !"{name}"')
    return "\n".join(lines)
