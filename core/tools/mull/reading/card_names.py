"""This finds the card that a few hurried words mean: its name, a short form, a nickname, its initials, or a typo."""

from collections.abc import Collection, Iterable
from functools import cached_property

from core.cards.card import Card
from core.cards.matching import Fit, fitting_names, name_words, nearest_names
from core.cards.names import name_key
from core.cards.pool import Pool
from core.context import Context
from core.errors import InputError, quoted
from core.reporting.result import Doubt
from core.reporting.wording import listed
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.reading.slang import name_behind

SHORTEST_INITIALS = 2
SHORTEST_WORD_START = 3
# How alike, out of 100, a mistyped name with a comma must be to the real one: as a whole, and before the comma.
WHOLE_NAME_CUTOFF = 88
GIVEN_NAME_CUTOFF = 78
CLEARLY_MORE_PLAYED = 3  # With no list, a short form means a card only if it outranks the next by this factor.
UNRANKED = 100_000
NEAREST_SHOWN = 3


class CardNames:
    """This looks names up in the deck's list if it has one, and otherwise in the whole pool."""

    def __init__(self, deck: PlayerDeck, context: Context, *, with_sideboard: bool = False) -> None:
        self.deck, self.notes = deck, context.notes
        self._context = context
        self._with_sideboard = with_sideboard
        self._in_list = {name_key(card.name): card for card in (*deck.commanders, *deck.cards)}
        self._guesses_noted = 0

    @property
    def pool(self) -> Pool:
        return self._context.cards

    @cached_property
    def _sideboard(self) -> list[Card]:
        """Return the cards that may have been boarded in and are not in the main deck already."""
        cards = map(self.pool.find, self.deck.sideboard if self._with_sideboard else ())
        return [card for card in cards if card and name_key(card.name) not in self._in_list]

    def find_exact(self, typed: str) -> Card | None:
        """Return the card with just that name, or its plural, whether or not the list has it."""
        for name in (typed, typed.removesuffix("s"), typed.removesuffix("S"), typed.removesuffix("es")):
            if card := self._in_list.get(name_key(name)) or self.pool.find(name):
                return card
        return None

    def find_unambiguous(self, typed: str) -> Card | None:
        """Return the card that the words name beyond doubt, if there is one. A typo is never beyond doubt."""
        exact = self.find_exact(typed)
        if not self._in_list:
            is_half_a_card = exact and exact.faces  # "Push" is Fatal Push before it is Push // Pull.
            return (self._nicknamed(typed) or exact) if is_half_a_card else (exact or self._nicknamed(typed))
        if exact and self._is_listed(exact):
            return exact
        if exact and exact.name in self.deck.sideboard:
            return None
        fitting = self.called_in_main_deck(typed) if exact else self._short_form_in_list(typed)
        return fitting[0] if len(fitting) == 1 else None

    def called_in_main_deck(self, typed: str) -> list[Card]:
        """Return the main deck's cards that have the typed words, whole, in their names."""
        return _fitting(typed, self._in_list.values(), Fit.whole_words)

    def find_with_commas(self, typed: str) -> Card | None:
        """Return the one card that text with commas in it names, or None if the commas seem to separate cards."""
        card = self.find_exact(typed) or self._guess_with_commas(typed)
        if not card:
            return None
        is_other_name = self.pool.find(typed) == card and name_key(typed) not in name_key(card.name)
        if card.name.count(",") < typed.count(",") and not is_other_name:
            return None
        self._note_guess(typed, card)
        return self.resolve(card.name)

    def resolve(self, typed: str) -> Card:
        """Return the card that the words mean, and note any guess. Raise InputError unless just one card is meant."""
        exact = self.find_exact(typed)
        if card := self.find_unambiguous(typed):
            nicknamed = self._nicknamed(typed)
            if exact or (card == nicknamed and not self.called_in_main_deck(typed)):
                self._note_guess(typed, card)
            if nicknamed and nicknamed != card and not self._in_list:
                self.notes.append(Doubt(f"{card.name} is a card's whole name. For {nicknamed.name}, type all of that."))
            return card
        if exact:
            raise self._not_listed(exact)
        candidates = self._candidates_in_list(typed) if self._in_list else self._candidates_in_pool(typed)
        if len(candidates) == 1:
            self._note_guess(typed, candidates[0])
            return candidates[0]
        if candidates:
            names = listed([quoted(each.name) for each in candidates], "or", most=4)
            raise InputError(f"{quoted(typed)} could be {names}. Type more of the name.")
        if nicknamed := self._nicknamed(typed):
            raise self._not_listed(nicknamed)
        if self._in_list:
            raise InputError(
                f"No card in the list is called {quoted(typed)}. {self._nearest(typed)} Put commas between the cards."
            )
        raise InputError(
            f"No card is called {quoted(typed)}. Type counts (2 lands), or names and costs with commas between them "
            "(2 Forest, Island, 2, 3, 1G, 5)."
        )

    def _is_listed(self, card: Card) -> bool:
        return name_key(card.name) in self._in_list or card in self._sideboard

    def _not_listed(self, card: Card) -> InputError:
        if card.name in self.deck.sideboard:
            return InputError(f"{card.name} is only in the sideboard. Name cards from the main deck.")
        return InputError(f"{card.name} is not in the list. {self._nearest(card.front_name)}")

    def _nearest(self, typed: str) -> str:
        """Return a sentence on the list's cards that are spelt most like the text, in whole or by one word."""
        spellings: dict[str, list[str]] = {}
        for card in dict.fromkeys((*self.deck.cards, *self._sideboard)):
            for spelling in (name_key(card.front_name), *name_words(card.front_name)):
                spellings.setdefault(spelling, []).append(card.front_name)
        nearest = nearest_names(name_key(typed), spellings, count=len(spellings), cutoff=0)
        names = list(dict.fromkeys(name for spelling in nearest for name in spellings[spelling]))
        return f"The nearest: {listed(map(quoted, names[:NEAREST_SHOWN]))}."

    def _nicknamed(self, typed: str) -> Card | None:
        name = name_behind(typed)
        return self.pool.find(name) if name else None

    def _short_form_in_list(self, typed: str) -> list[Card]:
        """Return the cards that a short form fits: whole words first, and the main deck before the sideboard."""
        by_words = self.called_in_main_deck(typed)
        nicknamed = self._nicknamed(typed)
        if not by_words and nicknamed and self._is_listed(nicknamed):
            return [nicknamed]
        return (
            by_words
            or _fitting(typed, self._sideboard, Fit.whole_words)
            or _fitting_short_form(typed, self._in_list.values())
            or _fitting_short_form(typed, self._sideboard)
        )

    def _note_guess(self, typed: str, card: Card) -> None:
        """Say how a name was read, ahead of the other notes, because a wrong guess changes the answer most."""
        note = f"Read {quoted(typed)} as {card.name}."
        if note not in self.notes and self.find_exact(typed) != card:
            self.notes.insert(self._guesses_noted, note)
            self._guesses_noted += 1

    def _guess_with_commas(self, typed: str) -> Card | None:
        """Return the card whose name starts with the text or is a typo away, unless a second card follows the comma."""
        given_name, _, rest = typed.partition(",")
        if len(name_key(rest)) < SHORTEST_WORD_START or self.find_exact(rest) or rest.strip()[0].isdigit():
            return None
        in_either_board = self._in_list | {name_key(card.name): card for card in self._sideboard}
        cards, key = in_either_board or self.pool.by_key, name_key(typed)
        keys = [each for each in cards if each.startswith(key)] or nearest_names(key, cards, cutoff=WHOLE_NAME_CUTOFF)
        if not keys:
            return None
        card = cards[keys[0]]
        real_given_name = name_key(card.name.partition(",")[0])
        return card if nearest_names(name_key(given_name), [real_given_name], cutoff=GIVEN_NAME_CUTOFF) else None

    def _candidates_in_list(self, typed: str) -> list[Card]:
        cards = [*self._in_list.values(), *self._sideboard]
        if fitting := self._short_form_in_list(typed):
            return fitting
        if self._nicknamed(typed):  # It is another card's nickname, so it is no typo.
            return []
        return _fitting(typed, cards, Fit.typo) or self._by_other_names(typed, cards)

    def _by_other_names(self, typed: str, cards: list[Card]) -> list[Card]:
        """Return the cards that the words fit under the name of a reskin or a translation."""
        names = {card.name for card in cards}
        others = {key: card for key, card in self.pool.by_key.items() if card.name in names}
        return list(dict.fromkeys(others[key] for key in fitting_names(typed, others, Fit.whole_words)))

    def _candidates_in_pool(self, typed: str) -> list[Card]:
        """Return the pool's cards that the words may mean, or just one if it is played far more than the others."""
        pool = self.pool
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
