"""Count the lists in files quickly, so that too many are refused before the slow work of reading them.

The count may fall short, and then the limit is met while reading. It must never run over.
"""

import re
from collections import Counter
from collections.abc import Sequence

from core import limits
from core.decklists.zones import (
    CONSTRUCTED_DECK,
    LETTERS,
    LIMITED_DECK,
    Zone,
    is_role_heading,
    is_type_heading,
    zone_named,
)
from core.errors import LimitError
from core.requests import Source

DECK_KEYS = (b'"main":', b'"mainboard":', b'"maindeck":', b'"cards":')
ONCE_A_LIST = re.compile(rb"\n(about|deck|sideboard):?\r?(?=\n)")
POSSIBLE_HEADING = re.compile(rb"\n([^\d\n]{2,40}+)(?:\d{1,3}[^\d\n]{0,8}+)?(?=\n)")
RUN_OF_CARDS = re.compile(rb"(?:\n\d{1,4}x? [^\n]*)++")
COUNT = re.compile(rb"\n(\d+)")
SHORTEST_LIST = len(b"1 Opt\n")
BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


def too_many_lists() -> LimitError:
    return LimitError(f"That is more than the limit of {limits.DEDUP_LISTS:,} lists at once.")


def check_list_count(files: Sequence[Source]) -> None:
    """Refuse files that plainly hold too many lists. Each holds one at least, whether or not it can be read."""
    lists = len(files)
    if lists + sum(len(file.data) for file in files) // SHORTEST_LIST <= limits.DEDUP_LISTS:
        return
    for file in files:
        # Without its zero bytes, UTF-16 has the same digits and English headings as any other encoding.
        text = b"\n" + file.data.replace(b"\0", b"").lstrip(BYTE_ORDER_MARKS).lower()
        lists += max(0, _count_lists(text) - 1)
        if lists > limits.DEDUP_LISTS:
            raise too_many_lists()


def _count_lists(text: bytes) -> int:
    """Count whatever comes at most once in a list: a zone's heading or key, a category, or a whole deck of cards."""
    headings = Counter(ONCE_A_LIST.findall(text))
    if marks := max([*headings.values(), *map(text.count, DECK_KEYS)]):
        return marks
    return max(_count_by_categories(text), sum(_is_whole_deck(run) for run in RUN_OF_CARDS.finditer(text)))


def _count_by_categories(text: bytes) -> int:
    """Count the commonest heading, such as "Lands (24)". Each zone of a list may repeat a category once."""
    headings: Counter[str] = Counter()
    for written, times in Counter(POSSIBLE_HEADING.findall(text)).items():
        headings[" ".join(LETTERS.findall(written.decode(errors="replace")))] += times
    zones = sum(times for words, times in headings.items() if zone_named(words.removesuffix(" cards")))
    categories = [times for words, times in headings.items() if is_type_heading(words) or is_role_heading(words)]
    commonest = max(categories, default=0)
    sideboards = sum(times for words, times in headings.items() if zone_named(words) is Zone.SIDE)
    return max(commonest - zones, min(commonest, sideboards))


def _is_whole_deck(run: re.Match[bytes]) -> bool:
    """Tell whether a run of cards is a deck. A limited deck's spare cards may be as many, but stand under a gap."""
    under_a_title = not run.string.endswith((b"\n", b"\n\r"), 0, run.start())
    return sum(map(int, COUNT.findall(run[0]))) >= (LIMITED_DECK if under_a_title else CONSTRUCTED_DECK)
