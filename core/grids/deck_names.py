"""Deck names: tidying those in a grid, and finding the ones that a player typed."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core import limits
from core.errors import InputError, quoted
from core.wording import listed, printable

LONGEST_NAME = 100
MOST_COMMAS_IN_A_NAME = 3
SHORTEST_MISSPELT_WORD = 4  # One letter is all that tells UB from UW.
EMPHASIS = re.compile(r"(\*\*|__|\*|`)([^*`]+?)\1")
FORMULA_GUARD = re.compile(r"^'(?=[-=+@])")
SUMMARY = re.compile(
    r"(?:vs )?(?:(?:grand |weighted |row |column )?(?:overall|totals?|average|avg|mean|sum)|all(?: decks| opponents)?)"
    r"(?: (?:win ?rate|wr|win|record|games|matches|score))?"
    r"|(?:vs |the |vs the )field|win ?rate|win|wins|losses|draws|record|games|matches|(?:games|matches) played"
    r"|sample(?: size)?|count|rank|tier|notes?|comments?|remarks?|source|link|url|date|(?:last )?updated"
    r"|meta(?:game)?(?: share)?|(?:field )?share"
    r"|(?:your|their) mix|d20 roll|d100 roll"
)
DECK_OR_SUMMARY = {"wr", "wr%", "wr %", "field", "ev"}  # WR is a win rate, or white and red.
CORNER = re.compile(
    r"|(?:my |our |your )?(?:decks?|archetypes?)(?: names?)?|names?|matchups?|win ?rates?|win|mine|me|you|us|rows?"
    r"|vs?|versus|.+ (?:vs?|versus)(?: .*)?|unnamed 0"
)


def tidy(name: str) -> str:
    """A name without the spacing, Markdown and spreadsheet marks around it."""
    name = printable(" ".join(name.replace("\u200b", "").replace("\ufeff", "").split()))
    while found := EMPHASIS.fullmatch(name):
        name = found[2].strip()
    return FORMULA_GUARD.sub("", unicodedata.normalize("NFC", name))


def checked_name(text: str, where: str) -> str:
    name = tidy(text[: LONGEST_NAME * 10])
    if len(name) > LONGEST_NAME:
        raise InputError(f"{where}: the name {quoted(name)} is over the limit of {LONGEST_NAME} characters.")
    return name


def key(name: str) -> str:
    """Two names with one key are one deck."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'").rstrip(".")


def words(name: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", key(name[:LONGEST_NAME])) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare.replace("'", ""))


def is_summary(name: str) -> bool:
    """Whether it heads a line of totals or remarks, not a deck."""
    return SUMMARY.fullmatch(" ".join(words(name))) is not None


def is_corner(text: str) -> bool:
    """Whether it is what people write where the row names meet the header."""
    return "\\" in text or (CORNER.fullmatch(" ".join(words(text))) is not None and (text.isascii() or "↓" in text))


def too_many_decks() -> InputError:
    return InputError(
        f"The grid is over the limit of {limits.GRID_DECKS} decks a side. Keep only the decks that you may meet."
    )


def split(text: str, known: Sequence[str] = (), separator: str = ",") -> list[str]:
    """The names in a typed list. A known name may itself hold the separator."""
    whole = {key(name).replace(" ", "") for name in known if separator in name}
    parts = text.split(separator) if separator in text else re.split(r"[;\n]", text)
    if any(key(tidy(text)) == key(name) for name in known):
        parts = [text]
    names, start = [], 0
    while start < len(parts):
        ends = range(start + MOST_COMMAS_IN_A_NAME + 1, start + 1, -1) if whole else ()
        joins = (end for end in ends if key(separator.join(parts[start:end])).replace(" ", "").strip('"') in whole)
        end = next(joins, start + 1)
        names.append(tidy(separator.join(parts[start:end])))
        start = end
    return [name for name in names if name]


def find(typed: str, names: Sequence[str], among: str, notes: list[str]) -> str:
    """The deck that the player means: by its exact name, or else by the only name that is near."""
    if exact := [name for name in names if key(name) == key(typed)]:
        return exact[0]
    wanted = words(typed)
    spelt = {key(name): (name, words(name)) for name in names}.values() if wanted else ()
    for matches in (_same_letters, _whole_words, _shortened, _misspelt):
        near = [name for name, its_words in spelt if matches(wanted, its_words)]
        if len(near) > 1:
            raise InputError(f"{quoted(typed)} could be {listed(near, 'or', most=6)}. Type the whole name.")
        if near:
            notes.append(f"Took {quoted(typed)} to mean {near[0]}.")
            return near[0]
    closest = process.extract(typed[:LONGEST_NAME], list(dict.fromkeys(names)), scorer=fuzz.WRatio, processor=key)
    offer = "The closest are" if len(names) > len(closest) else "Choose from"
    raise InputError(
        f"{quoted(typed)} is not among {among}. {offer} {listed(name for name, *_ in closest)}. "
        "Put commas between decks."
    )


def _same_letters(typed: list[str], name: list[str]) -> bool:
    return "".join(typed) == "".join(name)


def _whole_words(typed: list[str], name: list[str]) -> bool:
    return set(typed) <= set(name)


def _shortened(typed: list[str], name: list[str]) -> bool:
    rest = iter(name)
    return all(any(word == part or (part.isalpha() and word.startswith(part)) for word in rest) for part in typed)


def _misspelt(typed: list[str], name: list[str]) -> bool:
    def close(part: str, word: str) -> bool:
        slips = part.isalpha() and len(part) >= SHORTEST_MISSPELT_WORD and not set(part) <= set("wubrg")
        return OSA.distance(part, word) <= slips

    return all(any(close(part, word) for word in name) for part in typed)
