"""Read what a deck is to be built around: some cards, an archetype, or both."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core import limits
from core.cards.card import Card, Legality
from core.cards.matching import Fit, did_you_mean, fitting_names, name_words
from core.errors import InputError, UnclearError, quoted
from core.reporting.wording import listed
from core.tools.brew.lists.selection.list_tables import ListTables

BETWEEN = re.compile(r"(\s*[,;\n]\s*|\s+(?:and|\+|&|with)\s+)", re.IGNORECASE)
COUNT = re.compile(r"^([1-4])x? (?=\S)")
MOST_PARTS_IN_A_NAME = 4
CHOICES = 5


@dataclass(frozen=True)
class Around:
    cards: dict[int, int]  # By position in the pool: the copies that were asked for, or 0 to go by the lists.
    archetypes: list[str]  # The lists of any of these fit.


def read_around(text: str, field: ListTables, notes: list[str]) -> Around:
    """Read names between commas, of which a name may have its own."""
    pieces = BETWEEN.split(text.strip())
    if len(pieces) > 2 * MOST_PARTS_IN_A_NAME * limits.AROUND_CARDS:
        raise _too_many()
    names, cards = _Names(field), {}
    archetypes: list[str] = []
    for typed in names.split(pieces):
        count = None if names.is_exact(typed) else COUNT.match(typed)
        found = names.find(typed[count.end() if count else 0 :], notes)
        if isinstance(found, Card):
            _check_legal(found, field)
            cards[field.pool.position[found.name]] = int(count[1]) if count else 0
        elif archetypes:
            raise InputError(f"Give one archetype, not both {quoted(archetypes[0])} and {quoted(found[0])}.")
        else:
            archetypes = found
    if len(cards) > limits.AROUND_CARDS:
        raise _too_many()
    return Around(cards, archetypes)


def other_choices(field: ListTables, message: str) -> InputError:
    """Return a refusal that offers the field's largest archetypes instead."""
    names = [name for name, _ in Counter(filter(None, field.archetypes)).most_common(CHOICES)]
    if not names:
        return InputError(message)
    return UnclearError(f"{message} Their main decks are {listed(names)}.", {name: {"around": name} for name in names})


def _too_many() -> InputError:
    return InputError(f"Name at most {limits.AROUND_CARDS} cards to build around. To start from a list, use upgrade.")


def _check_legal(card: Card, field: ListTables) -> None:
    legality = field.rules.legality(card)
    if legality in (Legality.banned, Legality.not_legal):
        status = "banned" if legality is Legality.banned else "not legal"
        raise InputError(f"{card.name} is {status} in {field.rules.title}. Build around another card.")


class _Names:
    """This finds what some words name. An archetype goes before a card, as "Living End" and "Burn" are both."""

    def __init__(self, field: ListTables) -> None:
        self._field, self._pool = field, field.pool
        self._archetypes = list(dict.fromkeys(filter(None, field.archetypes)))

    @cached_property
    def _played(self) -> list[str]:
        return [self._pool.cards[at].name for at in self._field.played.positions()]

    def split(self, pieces: Sequence[str]) -> Iterator[str]:
        """Yield the longest names that the pieces make. Every other piece is what stood between two parts."""
        while pieces:
            runs = ["".join(pieces[:end]) for end in range(1, min(len(pieces), 2 * MOST_PARTS_IN_A_NAME) + 1, 2)]
            whole = (at for at, run in enumerate(runs) if self.is_exact(run) or self.is_exact(COUNT.sub("", run)))
            longest = max(whole, default=0)
            if runs[longest]:
                yield runs[longest]
            pieces = pieces[2 * longest + 2 :]

    def is_exact(self, typed: str) -> bool:
        return bool(self._named(typed) or self._pool.find(typed))

    def _named(self, typed: str) -> list[str]:
        return [name for name in self._archetypes if name_words(name) == name_words(typed)]

    def find(self, typed: str, notes: list[str]) -> Card | list[str]:
        """Return a card, or the archetypes that fit. Part of a name will do, with a note."""
        if archetypes := self._named(typed):
            return archetypes
        card = self._pool.find(typed)
        if card and card.name in self._played:
            return card
        if archetypes := fitting_names(typed, self._archetypes, Fit.whole_words):
            return archetypes
        if card:
            return card
        names = fitting_names(typed, self._played)
        if len(names) > 1:
            raise InputError(f"{quoted(typed)} could be {listed(map(quoted, names), 'or', most=4)}. Type more of it.")
        if names:
            notes.append(f"Read {quoted(typed)} as {names[0]}.")
            return self._pool.cards[self._pool.position[names[0]]]
        if archetypes := fitting_names(typed, self._archetypes):
            return archetypes
        hint = did_you_mean(typed, [*self._archetypes, *self._played])
        message = f"{quoted(typed)} is no card in the pool, and no deck in these lists. {hint}"
        raise other_choices(self._field, message.strip())
