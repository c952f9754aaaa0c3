"""A quick count of the lists in files, so that too many are refused before the slow work of reading them."""

import re
from collections import Counter
from collections.abc import Sequence

from core import limits
from core.decklists.zones import CONSTRUCTED_DECK, LIMITED_DECK
from core.errors import LimitError
from core.requests import Source

DECK_KEYS = (b'"main":', b'"mainboard":', b'"maindeck":', b'"cards":')
ONCE_A_LIST = re.compile(rb"\n(about|deck|sideboard):?\r?(?=\n)")
RUN_OF_CARDS = re.compile(rb"(?:\n\d{1,4}x? [^\n]*)++")
COUNT = re.compile(rb"\n(\d+)")
SHORTEST_LIST = len(b"1 Opt\n")


def too_many_lists() -> LimitError:
    return LimitError(f"That is more than the limit of {limits.DEDUP_LISTS:,} lists at once.")


def check_list_count(files: Sequence[Source]) -> None:
    """Refuse files that plainly hold too many lists. Each holds one at least, whether or not it can be read."""
    lists = len(files)
    if lists + sum(len(file.data) for file in files) // SHORTEST_LIST <= limits.DEDUP_LISTS:
        return
    for file in files:
        lists += max(0, _plain_lists(b"\n" + file.data.lower()) - 1)
        if lists > limits.DEDUP_LISTS:
            raise too_many_lists()


def _plain_lists(text: bytes) -> int:
    """Count whatever comes at most once in a list. Lists that show none of it are counted as they are read."""
    headings = Counter(ONCE_A_LIST.findall(text))
    marks = max([*headings.values(), *map(text.count, DECK_KEYS)])
    return marks or sum(_is_whole_deck(run) for run in RUN_OF_CARDS.finditer(text))


def _is_whole_deck(run: re.Match[bytes]) -> bool:
    """A limited deck's spare cards may be as many as the deck, but they stand under a blank line."""
    under_a_title = not run.string.endswith((b"\n", b"\n\r"), 0, run.start())
    return sum(map(int, COUNT.findall(run[0]))) >= (LIMITED_DECK if under_a_title else CONSTRUCTED_DECK)
