"""Bring card names, as people type them, to one spelling."""

import re
import unicodedata

SPELLINGS = str.maketrans(
    {"æ": "ae", "’": "", "‘": "", "ʼ": "", "`": "", "´": "", "'": "", "꞉": ":", "–": "-", "—": "-"}
)
IGNORED = re.compile(r'[\u0300-\u036f\u200b-\u200d\ufeff,"“”®™]')
SLASHES = re.compile(r"\s*/+\s*")


def name_key(name: str) -> str:
    """Return one spelling for a name, whatever its case, accents, apostrophes, commas, slashes or spacing."""
    key = name.casefold()
    if not key.isascii():
        key = unicodedata.normalize("NFKD", IGNORED.sub("", key.translate(SPELLINGS)))
    key = IGNORED.sub("", key).replace("'", "").replace("`", "")
    return " ".join((SLASHES.sub("/", key) if "/" in key else key).split())


def front_face(name: str) -> str:
    return name.partition(" // ")[0]
