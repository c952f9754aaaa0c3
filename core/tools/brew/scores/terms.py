"""Describe cards as sets of terms, such as the tag "ramp", the word "draw" and the phrase "you cast".

The network's weights are keyed by these terms, so they carry over to cards that it has never seen.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from core.cards.card import Card, Legality
from core.cards.pool import Pool
from core.tools.brew.scores.term_index import MIN_CARDS, Mask, Occurrences, TermIndex

PUNCTUATION = '.,:;()"•—'
PLURAL_ENDING = re.compile(r"(?<=x)es$|(?<=[cs]h)es$|(?<=\w\w[^su'])s$")
EVERGREEN = (
    "flying|trample|vigilance|haste|flash|reach|first strike|double strike|menace|lifelink|deathtouch|defender|hexproof"
    "|indestructible|partner|choose a background|friends forever|doctor's companion"
)
KEYWORD_LINE = re.compile(rf"^(?:(?:{EVERGREEN}|ward \{{\d\}})(?:, )?)+(?: \(.*\))?$", re.IGNORECASE | re.MULTILINE)
FLAVOUR_WORDS = re.compile(r"^[A-Z][\w'-]*(?: [\w'-]+)+ — (?=\S)", re.MULTILINE)
WIDEST_FORMATS = ("commander", "duel", "brawl")  # The others with commanders have no card that these lack.
TOKEN_REACH = 4  # In "Goblin Warrior artifact creature token", a type stands this many words before "token".


def index_terms(pool: Pool) -> dict[str, TermIndex]:
    """Return an index for each kind of term, over the cards that are legal in a format with commanders.

    Four kinds are about subtypes. A card may be a Goblin ("subtype"), make Goblin tokens ("token"), speak of Goblins
    otherwise ("mention"), or be tagged as caring about them ("typal").
    """
    legal = [any(card.legality(name) is Legality.legal for name in WIDEST_FORMATS) for card in pool.cards]

    def collect(terms_of: Callable[[Card], Iterable[str]]) -> Occurrences:
        cards = zip(pool.cards, legal, strict=True)
        return Occurrences.of(terms_of(card) if is_legal else () for card, is_legal in cards)

    subtypes = collect(_subtypes).respell(stem)
    known_subtypes = set(subtypes.vocabulary)

    printed_words = collect(_words)
    words = printed_words.respell(lambda word: stem(word.strip(PUNCTUATION)))
    is_subtype = words.matches(lambda word: word in known_subtypes)
    describes_token = _precedes_token(words)

    tags = _tags(pool)
    tags = tags.select(np.array(legal, dtype=bool)[tags.cards])
    typal = tags.select(tags.matches(lambda tag: tag.startswith("typal-")))
    typal = typal.respell(lambda tag: stem(tag.removeprefix("typal-")))

    by_kind = {
        "tag": tags,
        "word": words,
        "phrase": _phrases(words, ends_sentence=printed_words.matches(lambda word: "." in word)),
        "stat": collect(_stats),
        "type": collect(_types).respell(stem),
        "keyword": collect(lambda card: card.keywords).respell(stem),
        "subtype": subtypes,
        "token": words.select(is_subtype & describes_token),
        "mention": words.select(is_subtype & ~describes_token),
        "typal": typal.select(typal.matches(lambda word: word in known_subtypes)),
    }
    return {kind: TermIndex(occurrences, len(pool.cards)) for kind, occurrences in by_kind.items()}


def stem(word: str) -> str:
    """Return one spelling for a word and its plural, though not always a real one: "Zombies" gives "zomby"."""
    word = word.lower()
    if word.endswith("s"):
        word = PLURAL_ENDING.sub("", word)
    if word.endswith("ie"):
        return word.removesuffix("ie") + "y"
    if word.endswith(("lve", "rve")):
        return word.removesuffix("ve") + "f"
    return word


def _types(card: Card) -> list[str]:
    return [word for face in card.type_line.split("//") for word in face.partition("—")[0].split()]


def _subtypes(card: Card) -> list[str]:
    faces = card.type_line.replace("Time Lord", "Time-Lord").split("//")  # Or every "time" in rules text would name it.
    return [word for face in faces for word in face.partition("—")[2].split()]


def _words(card: Card) -> list[str]:
    """Return the words of a card's rules text, with "~" for its own name.

    A line such as "Flying, haste" is left out, so that the word "flying" marks a card that cares about it or grants it.
    So is an ability's title, since "Top of the Food Chain" has nothing to do with Food.
    """
    name = card.front_name
    short_name = name.partition(",")[0]
    text = FLAVOUR_WORDS.sub("", card.text) if "—" in card.text else card.text
    return KEYWORD_LINE.sub("", text).replace(name, "~").replace(short_name, "~").split()


def _stats(card: Card) -> list[str]:
    """Return terms for a card's mana value, colour identity, power and toughness, and for an X in its cost."""
    return _spell_stats(card.mana_value, card.identity, card.power, card.toughness, "X" in card.cost)


@lru_cache(maxsize=4096)  # Most cards share their stats with many others.
def _spell_stats(mana_value: float, identity: str, power: str | None, toughness: str | None, has_x: bool) -> list[str]:
    stats = [f"mana value {min(mana_value, 9):.0f}", *identity]
    if power:
        stats += [f"power {power}", f"toughness {toughness}"]
    if has_x:
        stats.append("X")
    return stats


def _tags(pool: Pool) -> Occurrences:
    tags = list(pool.tags)
    tagged = [pool.tagged(tag) for tag in tags]
    terms = np.repeat(np.arange(len(tags), dtype=np.int32), [len(cards) for cards in tagged])
    no_cards = np.empty(0, dtype=np.int32)  # A pool may have no tags, and numpy will not join nothing.
    return Occurrences(tags, terms, np.concatenate([no_cards, *tagged], dtype=np.int32))


def _precedes_token(words: Occurrences) -> Mask:
    """Tell for each word whether "token" follows it closely."""
    is_token = words.matches(lambda word: word == "token")
    precedes = np.zeros_like(is_token)
    for distance in range(1, TOKEN_REACH + 1):
        precedes[:-distance] |= is_token[distance:]
    return precedes


def _phrases(words: Occurrences, ends_sentence: Mask) -> Occurrences:
    """Return the pairs of neighbouring words within a sentence."""
    joined = ~ends_sentence[:-1] & (words.cards[:-1] == words.cards[1:])
    vocabulary, size = words.vocabulary, len(words.vocabulary)
    codes = words.terms[:-1][joined] * np.int64(size) + words.terms[1:][joined]  # A pair is two digits in base `size`.
    distinct, terms, counts = np.unique(codes, return_inverse=True, return_counts=True)
    repeated = counts >= MIN_CARDS  # The index would drop the others, and spelling them out is slow.
    pairs = (divmod(code, size) for code in distinct[repeated].tolist())
    phrases = [f"{vocabulary[first]} {vocabulary[second]}" for first, second in pairs]
    renumbered = np.cumsum(repeated, dtype=np.int32) - 1
    return Occurrences(phrases, renumbered[terms], words.cards[1:][joined]).select(repeated[terms])
