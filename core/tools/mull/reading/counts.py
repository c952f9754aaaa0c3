"""This reads the ways that players write costs, and how many they have of something, in hands and goals alike."""

import re

from core.tools.mull.effects.wording import NUMBER_NAMES

NUMBER_WORDS = {word: number for number, word in enumerate(NUMBER_NAMES)} | {"no": 0, "a": 1, "an": 1}
NUMBER = rf"(?:\d{{1,4}}|(?:{'|'.join(NUMBER_WORDS)})\b)"
LAND_OR_SPELL = r"(?P<land>lands?|landers?|l)|spells?|non-?lands?|creatures?|others?|s"
# "2 lands", "two-lander" or "spell".
COUNT_FIRST = re.compile(rf"(?:(?P<count>{NUMBER})[ x-]*)?(?:{LAND_OR_SPELL})(?: hand)?", re.IGNORECASE)
# "Lands: 2".
COUNT_LAST = re.compile(rf"(?:{LAND_OR_SPELL}) ?[:=x] ?(?P<count>{NUMBER})", re.IGNORECASE)
# "2 Forest", "2x Forest", "Forest x2" or "Forest (2)", but neither "2 3" nor the cost "2XR".
COPIES = re.compile(
    rf"(?P<count>{NUMBER})(?: ?[x×*] | (?!\d+$)|[x×*](?![WUBRGCX]*$))(?P<what>.+)"
    r"|(?P<what_first>.+?) (?:[x×*] ?|\()(?P<count_last>\d{1,4})\)?",
    re.IGNORECASE,
)
LETTERS = re.compile(r"(?:\d?[LS] ?){2,20}", re.IGNORECASE)  # "LLSSSSS" or "2L5S".
MANA_SYMBOL = r"(?:[WUBRGC2]/[WUBRGP](?:/P)?|[WUBRGCX]|\d{1,2}(?![/\d]))"
MANA_COST = re.compile(rf"(?:[{{(]?{MANA_SYMBOL}[}})]?){{1,12}}", re.IGNORECASE)
MANA_VALUE = re.compile(rf"(?P<value>{NUMBER})[ -]?(?:drops?|mana(?: spells?)?|mv|cmc)", re.IGNORECASE)


def read_number(typed: str) -> int:
    """Return the value of text that matched NUMBER."""
    return int(typed) if typed.isdecimal() else NUMBER_WORDS[typed.casefold()]


def split_copies(text: str) -> tuple[int, str]:
    """Split "2 Forest" or "Forest x2" into the count and the rest. Text with no count is one copy."""
    match = COPIES.fullmatch(text)
    if not match:
        return 1, text
    return read_number(match["count"] or match["count_last"]), match["what"] or match["what_first"]
