"""Which card a few hurried words mean: its name, a short form, its initials, or a slip."""

from collections.abc import Iterable
from functools import cached_property

from rapidfuzz import fuzz, process

from core.cards.card import Card
from core.cards.names import name_key
from core.cards.pool import Pool
from core.context import Context
from core.errors import InputError, quoted
from core.mull.deck import Deck
from core.wording import listed

SLIP_CUTOFF = 78
JOINED_SLIP_CUTOFF = 88
SHORTEST_FORM = 3
CLEARLY_MORE_PLAYED = 3  # With no list, a short form means a card only if it outranks the next by this factor.
UNRANKED = 100_000


def _words(text: str) -> list[str]:
    return [key for word in text.replace("-", " ").split() if (key := name_key(word))]


class CardNames:
    """Names within the deck's list if it has one, else within the whole pool. `notes` says what was mended."""

    def __init__(self, deck: Deck, context: Context) -> None:
        self._deck, self._context = deck, context
        self._listed = {name_key(card.name): card for card in (*deck.commanders, *deck.cards)}
        self.notes: list[str] = []

    @cached_property
    def _pool(self) -> Pool:
        return self._context.cards

    def exact(self, typed: str) -> Card | None:
        """The card of just that name, or its plural, whether or not the list has it."""
        for name in (typed, typed.removesuffix("s"), typed.removesuffix("S"), typed.removesuffix("es")):
            if card := self._listed.get(name_key(name)) or self._pool.find(name):
                return card
        return None

    def across_commas(self, typed: str) -> Card | None:
        """The card whose name, commas and all, this is, starts with, or is one slip from."""
        card = self.exact(typed)
        key, (head, _, tail) = name_key(typed), typed.partition(",")
        if not card and len(name_key(tail)) >= SHORTEST_FORM and not (self.exact(tail) or tail.strip()[0].isdigit()):
            cards = self._listed or self._pool.by_key
            starting = [each for name, each in cards.items() if name.startswith(key)]
            near = process.extractOne(key, cards.keys(), scorer=fuzz.ratio, score_cutoff=JOINED_SLIP_CUTOFF)
            card = starting[0] if starting else cards[near[0]] if near else None
            if card and fuzz.ratio(name_key(head), name_key(card.name.partition(",")[0])) < SLIP_CUTOFF:
                return None
        return card if card and card.name.count(",") >= typed.count(",") else None

    def plain(self, typed: str) -> Card | None:
        """The card that the words name beyond doubt, if any."""
        card = self.exact(typed)
        if not self._listed or (card and name_key(card.name) in self._listed):
            return card
        fitting = self._fitting(typed, self._listed.values(), loosely=not card)
        return fitting[0] if len(fitting) == 1 and not (card and card.name in self._deck.side) else None

    def find(self, typed: str) -> Card:
        """Raises InputError unless one card is meant."""
        real = self.exact(typed)
        if card := self.plain(typed):
            return self.noted(typed, card) if real and real != card else card
        if real:
            where = "only in the sideboard" if real.name in self._deck.side else "not in the list"
            raise InputError(f"{real.name} is {where}. Name cards from the main deck.")
        if self._listed:
            fitting = self._fitting(typed, self._listed.values(), loosely=True) or self._slips(typed)
        else:
            fitting = self._most_played(typed)
        if len(fitting) == 1:
            return self.noted(typed, fitting[0])
        if fitting:
            names = listed([quoted(each.name) for each in fitting], "or", most=4)
            raise InputError(f"{quoted(typed)} could be {names}. Type more of the name.")
        if self._listed:
            raise InputError(f"No card in the list is called {quoted(typed)}. Put commas between the cards.")
        raise InputError(
            f"No card is called {quoted(typed)}. Type counts (2 lands), or names and costs with commas between them "
            "(2 Forest, Island, 2, 3, 1G, 5)."
        )

    def noted(self, typed: str, card: Card) -> Card:
        if (note := f"Read {quoted(typed)} as {card.name}.") not in self.notes and self.exact(typed) != card:
            self.notes.append(note)
        return card

    @staticmethod
    def _fitting(typed: str, cards: Iterable[Card], loosely: bool) -> list[Card]:
        """The cards that fit in the closest way that any does: by given name, whole words, initials, or word starts."""
        words = _words(typed)
        key = "".join(words)
        fits: list[list[Card]] = [[], [], [], []]
        for card in cards if len(key) >= 2 and len(set(words)) == len(words) else ():  # Bolt Bolt is two cards.
            own = _words(card.name)
            bare = own + _words(card.name.replace("'s ", " "))
            if words == _words(card.front_name.partition(",")[0]):
                fits[0].append(card)
            elif all(word in bare or word.removesuffix("s") in bare for word in words):
                fits[1].append(card)
            elif loosely and key == "".join(word[0] for word in _words(card.front_name)):
                fits[2].append(card)
            elif loosely and len(key) >= SHORTEST_FORM and all(any(o.startswith(w) for o in own) for w in words):
                fits[3].append(card)
        return next(filter(None, fits), [])

    def _slips(self, typed: str) -> list[Card]:
        key = name_key(typed)
        scores = {
            card: max(fuzz.ratio(key, form) for form in (name, name_key(card.front_name), *_words(card.name)))
            for name, card in self._listed.items()
        }
        best = max(*scores.values(), SLIP_CUTOFF)
        return [card for card, score in scores.items() if score == best]

    def _most_played(self, typed: str) -> list[Card]:
        longest = max(_words(typed), key=len, default="").removesuffix("s")
        holding = {card for key, card in self._pool.by_key.items() if len(longest) > 2 and longest in key}
        fitting = sorted(self._fitting(typed, holding, loosely=False), key=lambda c: (c.rank or UNRANKED, c.name))
        if len(fitting) > 1 and (fitting[0].rank or UNRANKED) * CLEARLY_MORE_PLAYED < (fitting[1].rank or UNRANKED):
            return fitting[:1]
        if not fitting and (suggested := self._pool.suggest(typed)):
            return [suggested]
        return fitting or sorted(self._fitting(typed, holding, loosely=True), key=lambda card: card.name)
