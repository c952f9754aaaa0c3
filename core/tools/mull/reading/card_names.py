"""Finds the card that a few hurried words mean: its name, a short form, its initials, or a typo."""

from collections.abc import Collection, Iterable

from core.cards.card import Card
from core.cards.matching import Fit, fitting_names, name_words, nearest_names
from core.cards.names import name_key
from core.context import Context
from core.errors import InputError, quoted
from core.reporting.wording import listed
from core.tools.mull.game.deck import PlayerDeck

SHORTEST_INITIALS = 2
SHORTEST_WORD_START = 3
# How alike, out of 100, a mistyped name with a comma must be to the real one: as a whole, and before the comma.
WHOLE_NAME_CUTOFF = 88
GIVEN_NAME_CUTOFF = 78
CLEARLY_MORE_PLAYED = 3  # With no list, a short form means a card only if it outranks the next by this factor.
UNRANKED = 100_000


class CardNames:
    """Looks names up in the deck's list if it has one, and otherwise in the whole pool."""

    def __init__(self, deck: PlayerDeck, context: Context) -> None:
        self._context = context
        self._sideboard = deck.sideboard
        self._in_list = {name_key(card.name): card for card in (*deck.commanders, *deck.cards)}
        self._guesses_noted = 0

    def find_exact(self, typed: str) -> Card | None:
        """Return the card with just that name, or its plural, whether or not the list has it."""
        for name in (typed, typed.removesuffix("s"), typed.removesuffix("S"), typed.removesuffix("es")):
            if card := self._in_list.get(name_key(name)) or self._context.cards.find(name):
                return card
        return None

    def find_unambiguous(self, typed: str) -> Card | None:
        """Return the card that the words name beyond doubt, if there is one. A typo is never beyond doubt."""
        exact = self.find_exact(typed)
        if not self._in_list or (exact and name_key(exact.name) in self._in_list):
            return exact
        if exact and exact.name in self._sideboard:
            return None
        cards = self._in_list.values()
        fitting = _fitting(typed, cards, Fit.whole_words) if exact else _fitting_short_form(typed, cards)
        return fitting[0] if len(fitting) == 1 else None

    def find_with_commas(self, typed: str) -> Card | None:
        """Return the one card that text with commas in it names, or None if the commas seem to separate cards."""
        card = self.find_exact(typed) or self._guess_with_commas(typed)
        if not card or card.name.count(",") < typed.count(","):
            return None
        self._note_guess(typed, card)
        return self.resolve(card.name)

    def resolve(self, typed: str) -> Card:
        """Return the card that the words mean, and note any guess. Raise InputError unless just one card is meant."""
        exact = self.find_exact(typed)
        if card := self.find_unambiguous(typed):
            if exact:
                self._note_guess(typed, card)
            return card
        if exact:
            where = "only in the sideboard" if exact.name in self._sideboard else "not in the list"
            raise InputError(f"{exact.name} is {where}. Name cards from the main deck.")
        candidates = self._candidates_in_list(typed) if self._in_list else self._candidates_in_pool(typed)
        if len(candidates) == 1:
            self._note_guess(typed, candidates[0])
            return candidates[0]
        if candidates:
            names = listed([quoted(each.name) for each in candidates], "or", most=4)
            raise InputError(f"{quoted(typed)} could be {names}. Type more of the name.")
        if self._in_list:
            raise InputError(f"No card in the list is called {quoted(typed)}. Put commas between the cards.")
        raise InputError(
            f"No card is called {quoted(typed)}. Type counts (2 lands), or names and costs with commas between them "
            "(2 Forest, Island, 2, 3, 1G, 5)."
        )

    def _note_guess(self, typed: str, card: Card) -> None:
        """Say how a name was read, ahead of the other notes, because a wrong guess changes the answer most."""
        note = f"Read {quoted(typed)} as {card.name}."
        if note not in self._context.notes and self.find_exact(typed) != card:
            self._context.notes.insert(self._guesses_noted, note)
            self._guesses_noted += 1

    def _guess_with_commas(self, typed: str) -> Card | None:
        """Return the card whose name starts with the text or is a typo away, unless a second card follows the comma."""
        given_name, _, rest = typed.partition(",")
        if len(name_key(rest)) < SHORTEST_WORD_START or self.find_exact(rest) or rest.strip()[0].isdigit():
            return None
        cards, key = self._in_list or self._context.cards.by_key, name_key(typed)
        keys = [each for each in cards if each.startswith(key)] or nearest_names(key, cards, cutoff=WHOLE_NAME_CUTOFF)
        if not keys:
            return None
        card = cards[keys[0]]
        real_given_name = name_key(card.name.partition(",")[0])
        return card if nearest_names(name_key(given_name), [real_given_name], cutoff=GIVEN_NAME_CUTOFF) else None

    def _candidates_in_list(self, typed: str) -> list[Card]:
        cards = self._in_list.values()
        return _fitting_short_form(typed, cards) or _fitting(typed, cards, Fit.typo)

    def _candidates_in_pool(self, typed: str) -> list[Card]:
        """Return the pool's cards that the words may mean, or just one if it is played far more than the others."""
        pool = self._context.cards
        # Matching against the whole pool is slow, so only names that hold the longest word are tried.
        longest_word = max(name_words(typed), key=len, default="").removesuffix("s")
        shortlist = set()
        if len(longest_word) >= SHORTEST_WORD_START:
            shortlist = {card for key, card in pool.by_key.items() if longest_word in key}
        fitting = sorted(_fitting(typed, shortlist, Fit.whole_words), key=lambda card: (_rank(card), card.name))
        if len(fitting) > 1 and _rank(fitting[0]) * CLEARLY_MORE_PLAYED < _rank(fitting[1]):
            return fitting[:1]
        if fitting:
            return fitting
        if suggested := pool.suggest(typed):
            return [suggested]
        return sorted(_fitting_short_form(typed, shortlist), key=lambda card: card.name)


def _fitting(typed: str, cards: Iterable[Card], loosest: Fit) -> list[Card]:
    if _letters_in(typed) < SHORTEST_INITIALS:
        return []
    by_name = {card.name: card for card in cards}
    return [by_name[name] for name in fitting_names(typed, by_name, loosest)]


def _fitting_short_form(typed: str, cards: Collection[Card]) -> list[Card]:
    """Return the cards that fit by whole words, else by initials, else by the starts of words.

    Players abbreviate by initials, so "PE" is Prismatic Ending even when the list has Persist too.
    """
    if by_words := _fitting(typed, cards, Fit.whole_words):
        return by_words
    by_starts = _fitting(typed, cards, Fit.word_starts)
    if by_initials := _fitting(typed, (card for card in cards if card not in by_starts), Fit.initials):
        return by_initials
    return by_starts if _letters_in(typed) >= SHORTEST_WORD_START else []


def _letters_in(typed: str) -> int:
    return sum(map(len, name_words(typed)))


def _rank(card: Card) -> int:
    return card.rank or UNRANKED
