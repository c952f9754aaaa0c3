"""Read the ways in which players speak of Arena's wildcards."""

import re

from core.formats.arena import WILDCARD_RARITIES
from core.tools.brew.rules.subjects import NUMBER

RARITY = r"(?:mythic(?: rare)?|rare|uncommon|common)s?"
WORD = r"(?:wild ?cards?|wcs?)"
WILDCARDS = rf"(?P<rarities>{RARITY}(?:(?: or | and |/|, ){RARITY})* )?{WORD}"
# A count and a rarity whose word "wildcards" comes only after further counts.
SHORTENED = re.compile(
    rf"\b((?:{NUMBER}|no) {RARITY})(?=(?:(?:,? (?:and|but) |, )(?:{NUMBER}|no) {RARITY})+ {WORD}\b)", re.IGNORECASE
)


def spelt_out(line: str) -> str:
    """Turn "5 rare and 2 mythic wildcards" into two whole phrases, lest the first be read as five rare cards."""
    return SHORTENED.sub(r"\1 wildcards", line)


def wildcards_subject(typed_rarities: str) -> str:
    """Return the rule language's words for wildcards of the rarities that were typed."""
    words = {
        word.removesuffix("s") for word in re.findall("[a-z]+", typed_rarities.lower().replace("mythic rare", "mythic"))
    }
    rarities = " or ".join(rarity for rarity in reversed(WILDCARD_RARITIES) if rarity in words)
    return f"{rarities} wildcards".strip()
