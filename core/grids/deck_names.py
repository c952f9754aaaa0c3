"""This module tidies the deck names in a grid, and finds the ones that a player typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from core import limits
from core.cards.matching import fitting_names, nearest_names
from core.errors import InputError, quoted
from core.reporting.wording import listed, printable

LONGEST_NAME = 100
MOST_COMMAS_IN_A_NAME = 3
NAMES_OFFERED = 5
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
    """Return a name without the spacing, Markdown and spreadsheet marks around it."""
    name = printable(" ".join(name.replace("\u200b", "").replace("\ufeff", "").split()))
    while found := EMPHASIS.fullmatch(name):
        name = found[2].strip()
    return FORMULA_GUARD.sub("", unicodedata.normalize("NFC", name))


def checked_name(text: str, where: str) -> str:
    """Tidy a name, and refuse one that is too long. `where` tells the user its place."""
    name = tidy(text[: LONGEST_NAME * 10])
    if len(name) > LONGEST_NAME:
        raise InputError(f"{where}: the name {quoted(name)} is over the limit of {LONGEST_NAME} characters.")
    return name


def key(name: str) -> str:
    """Return the form in which names are compared: two names with one key are one deck."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'").rstrip(".")


def distinct(names: Iterable[str]) -> list[str]:
    """Return each deck once, as it was first spelt."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(key(name), name)
    return list(by_key.values())


def words(name: str) -> list[str]:
    """Return a name's words, without case, accents or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", key(name[:LONGEST_NAME])) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare.replace("'", ""))


@lru_cache(maxsize=1024)
def is_summary(name: str) -> bool:
    """Tell whether the name heads a line of totals or remarks, and not a deck."""
    return SUMMARY.fullmatch(" ".join(words(name))) is not None


def is_corner(text: str) -> bool:
    """Tell whether the text is what people write where the row names meet the header."""
    return "\\" in text or (CORNER.fullmatch(" ".join(words(text))) is not None and (text.isascii() or "↓" in text))


def too_many_decks() -> InputError:
    """Return the error for a grid that is past the limit."""
    return InputError(
        f"The grid is over the limit of {limits.GRID_DECKS} decks a side. Keep only the decks that you may meet."
    )


def split(text: str, known: Sequence[str] = (), separator: str = ",") -> list[str]:
    """Split a typed list into names. A known name may itself hold the separator."""
    with_separator = {key(name).replace(" ", "") for name in known if separator in name}
    parts = text.split(separator) if separator in text else re.split(r"[;\n]", text)
    if any(key(tidy(text)) == key(name) for name in known):
        parts = [text]
    names, start = [], 0
    while start < len(parts):
        ends = range(start + MOST_COMMAS_IN_A_NAME + 1, start + 1, -1) if with_separator else ()
        joined = {end: key(separator.join(parts[start:end])).replace(" ", "").strip('"') for end in ends}
        end = next((end for end in ends if joined[end] in with_separator), start + 1)
        names.append(tidy(separator.join(parts[start:end])))
        start = end
    return [name for name in names if name]


def find(typed: str, names: Sequence[str], among: str, notes: list[str]) -> str:
    """Return the deck that the player means: the one with that exact name, or else the only one that fits."""
    decks = {key(name): name for name in distinct(names)}
    if key(typed) in decks:
        return decks[key(typed)]
    fitting = fitting_names(typed, decks.values())
    if len(fitting) > 1:
        raise InputError(f"{quoted(typed)} could be {listed(fitting, 'or', most=6)}. Type the whole name.")
    if fitting:
        notes.append(f"Took {quoted(typed)} to mean {fitting[0]}.")
        return fitting[0]
    nearest = [decks[name] for name in nearest_names(typed, decks, NAMES_OFFERED, cutoff=0)]
    offer = "The closest are" if len(decks) > len(nearest) else "Choose from"
    raise InputError(f"{quoted(typed)} is not among {among}. {offer} {listed(nearest)}. Put commas between decks.")
