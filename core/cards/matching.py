"""This is the one fuzzy matcher. It tells which of some names a few hurried words mean.

`fitting_names` is for acting on what was typed. It accounts for every typed word, so it never swallows one that means
something else. `nearest_names` is only for suggestions, which the user confirms.
"""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core.cards.names import front_face, name_key

LONGEST_TYPED = 200
SHORTEST_WORD_WITH_A_TYPO = 4
LETTERS_PER_TYPO = 5
SUGGESTION_CUTOFF = 65  # Out of 100, which is the same spelling.
WORD = re.compile(r"[^\W_]+|_{2,}|[$€£]")  # A blank, as in "_____ Goblin", and a currency are words too.
COLOUR_LETTERS = set("wubrg")


class Fit(IntEnum):
    """These are the ways in which typed words can fit a name, from the closest to the loosest."""

    whole_name = 1  # "krenko mobboss"
    given_name = 2  # "krenko"
    whole_words = 3  # "mob boss"
    word_starts = 4  # "kren mob"
    initials = 5  # "kmb"
    typo = 6  # "krenok"


class NameParts(NamedTuple):
    words: tuple[str, ...]
    front_words: tuple[str, ...]
    given_words: tuple[str, ...]  # Those before the comma.
    word_forms: frozenset[str]  # Each word, and "urza" for "Urza's".


Words = tuple[str, ...]


def name_words(name: str) -> Words:
    """Return a name's words, without case, accents or punctuation."""
    return tuple(WORD.findall(name_key(name[:LONGEST_TYPED])))


def fitting_names(typed: str, names: Iterable[str], loosest: Fit = Fit.typo) -> list[str]:
    """Return the names that fit in the closest way that any does. More than one means that the text is unclear."""
    words = name_words(typed)
    if not words:
        return []
    parts = {name: _parts(name) for name in names}
    for fit, fits in _TESTS.items():
        found = [name for name in parts if fit <= loosest and fits(words, parts[name])]
        if found:
            return found
    if loosest < Fit.typo:
        return []
    typos = {name: count for name in parts if (count := _count_typos(words, parts[name])) is not None}
    fewest = min(typos.values(), default=0)
    return [name for name, count in typos.items() if count == fewest]


def nearest_names(typed: str, names: Iterable[str], count: int = 1, cutoff: float = SUGGESTION_CUTOFF) -> list[str]:
    """Return up to `count` names that are spelt most like the text, the nearest first.

    Only the text's letter case is folded, so give the names as keys or in lower case where that matters.
    """
    text = typed[:LONGEST_TYPED].casefold()
    matches = process.extract(text, list(names), scorer=fuzz.ratio, limit=count, score_cutoff=cutoff)
    return [name for name, _, _ in matches]


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """Return a question that offers the nearest name, or nothing if no name is near."""
    by_key = {name_key(name): name for name in names}
    nearest = nearest_names(name_key(typed[:LONGEST_TYPED]), by_key)
    return f"Did you mean {by_key[nearest[0]]}?" if nearest else ""


@lru_cache(maxsize=8_192)
def _parts(name: str) -> NameParts:
    words, front = name_words(name), front_face(name)
    without_possessives = name_words(name.replace("'s ", " "))
    given = _without_article(name_words(front.partition(",")[0]))
    return NameParts(words, name_words(front), given, frozenset(words + without_possessives))


def _without_article(words: Words) -> Words:
    return words[1:] if words[:1] == ("the",) else words


def _is_whole_name(typed: Words, name: NameParts) -> bool:
    return "".join(typed) in ("".join(name.words), "".join(name.front_words))


def _is_given_name(typed: Words, name: NameParts) -> bool:
    return bool(name.given_words) and _without_article(typed) == name.given_words


def _are_whole_words(typed: Words, name: NameParts) -> bool:
    known = all(word in name.word_forms or word.removesuffix("s") in name.word_forms for word in typed)
    return known and len(set(typed)) == len(typed)  # "Bolt Bolt" is two cards.


def _are_word_starts(typed: Words, name: NameParts) -> bool:
    unused = list(name.words)
    for start in sorted(typed, key=len, reverse=True):
        word = next((word for word in unused if word == start or (start.isalpha() and word.startswith(start))), None)
        if word is None:
            return False
        unused.remove(word)
    return True


def _are_initials(typed: Words, name: NameParts) -> bool:
    initials = "".join(word[0] for word in name.front_words)
    return len(initials) > 1 and typed == (initials,)


def _count_typos(typed: Words, name: NameParts) -> int | None:
    """Count the typos that would make the words this name, or some of its words. None means that there are too many."""
    if len(typed) > len(name.words) or any(_must_be_exact(word) and word not in name.words for word in typed):
        return None
    letters = "".join(typed)
    in_whole = min(OSA.distance(letters, "".join(words)) for words in (name.words, name.front_words))
    if in_whole <= len(letters) // LETTERS_PER_TYPO:
        return in_whole
    in_words = 0
    for word in typed:
        allowed = max(1, len(word) // LETTERS_PER_TYPO) if len(word) >= SHORTEST_WORD_WITH_A_TYPO else 0
        typos = min(OSA.distance(word, form) for form in name.word_forms)
        if typos > allowed:
            return None
        in_words += typos
    return in_words or None


def _must_be_exact(word: str) -> bool:
    """Tell whether one changed character would change the meaning, as in "UB" against "UW", or in a number."""
    return not word.isalpha() or set(word) <= COLOUR_LETTERS


_TESTS: dict[Fit, Callable[[Words, NameParts], bool]] = {
    Fit.whole_name: _is_whole_name,
    Fit.given_name: _is_given_name,
    Fit.whole_words: _are_whole_words,
    Fit.word_starts: _are_word_starts,
    Fit.initials: _are_initials,
}
