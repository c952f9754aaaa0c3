"""Read a deck to start from: one that the user wants upgraded, or the last answer less some cards."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.cards.card import BASIC_LANDS, Card
from core.cards.matching import Fit, fitting_names
from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.errors import InputError, quoted
from core.formats.arena import PLAYSET
from core.reporting.wording import listed
from core.tools.brew.rules.parser import rule_lines

COUNT = re.compile(r"(?:([1-9]\d?)x? )?(.*)", re.DOTALL)
MOST_PARTS_IN_A_NAME = 4


@dataclass(frozen=True)
class StartingDeck:
    cards: dict[int, int]  # Copies, by position in the pool.
    additions: int  # The most cards that may come in.
    dropped: list[int] = field(default_factory=list)
    unknown: dict[str, int] = field(default_factory=dict)  # Cards that the pool lacks, which stay.
    side: "StartingDeck | None" = None  # Its sideboard, whose `additions` are counted in the deck's.

    @classmethod
    def of(cls, pool: Pool, counts: Mapping[str, int], additions: int, dropped: Sequence[str] = ()) -> "StartingDeck":
        left = Counter(counts) - Counter(dropped)
        cards = {pool.position[name]: copies for name, copies in left.items() if name in pool.position}
        unknown = {name: copies for name, copies in left.items() if name not in pool.position}
        return cls(cards, additions, [pool.position[name] for name in dropped if name in pool.position], unknown)

    @property
    def size(self) -> int:
        """This counts its cards before any were dropped."""
        return sum(self.cards.values()) + sum(self.unknown.values()) + len(self.dropped)

    @property
    def is_swap(self) -> bool:
        return bool(self.dropped or (self.side and self.side.dropped))


def upgraded_cards(decklist: Decklist, commanders: Sequence[Card]) -> Counter[str]:
    """Return the list's cards without the commanders, wherever in the list those were."""
    cards = decklist.cards(side=False)
    cards.subtract(card.name for card in commanders)
    return +cards


def cards_to_drop(text: str, deck: Mapping[str, int], pool: Pool) -> list[str]:
    """Return a name for each copy to drop, from hurried names and counts between lines, semicolons or commas.

    With no count, a whole playset goes, but only one basic land.
    """
    dropped: Counter[str] = Counter()
    for line in re.split(r"[\n;]", text):
        parts = [part.strip() for part in line.split(",") if part.strip()]
        while parts:
            length = _parts_in_first_name(parts, deck)
            copies, typed = _split_count(", ".join(parts[:length]))
            name = _find_in_deck(typed, deck, pool)
            dropped[name] += copies or (1 if name in BASIC_LANDS or deck[name] > PLAYSET else deck[name])
            del parts[:length]
    if not dropped:
        raise InputError("Name the cards to drop, one a line.")
    return list((dropped & Counter(deck)).elements())


def _split_count(text: str) -> tuple[int, str]:
    match = COUNT.fullmatch(text)
    assert match is not None
    return int(match[1] or 0), match[2]


def _parts_in_first_name(parts: Sequence[str], deck: Mapping[str, int]) -> int:
    """Count the parts that make up the first name, since a name may have commas of its own."""
    for length in range(min(len(parts), MOST_PARTS_IN_A_NAME), 1, -1):
        _, typed = _split_count(", ".join(parts[:length]))
        if fitting_names(typed, deck, Fit.whole_name):
            return length
    return 1


def _find_in_deck(typed: str, deck: Mapping[str, int], pool: Pool) -> str:
    """Return the one card of the deck that the words mean. The name of another real card is no typo."""
    fitting = fitting_names(typed, deck, Fit.whole_words if pool.find(typed) else Fit.typo)
    if len(fitting) > 1:
        raise InputError(f"{quoted(typed)} could be {listed(map(quoted, fitting), 'or', most=4)}. Type more of it.")
    if not fitting:
        raise InputError(f"{quoted(typed)} is not among the deck's cards. Name the cards to drop, one a line.")
    return fitting[0]


def rule_out_dropped(rules: str, dropped: Sequence[str], deck: Mapping[str, int], pool: Pool) -> str:
    """Return the rule text with the dropped cards excluded, and no longer included."""
    unwanted = re.compile(r"include (?:\d+x? )?(.+?)(?: must| cost \d+)?", re.IGNORECASE)

    def stands(line: str) -> bool:
        card = pool.find(match[1]) if (match := unwanted.fullmatch(line)) else None
        return card is None or card.name not in dropped

    lines = [line for _, line in rule_lines(rules) if stands(line)]
    for name, copies in Counter(dropped).items():
        if name in pool.position:
            lines.append(f"exclude {name}" if copies == deck[name] else f'0-{deck[name] - copies} !"{name}"')
    return "\n".join(lines)
