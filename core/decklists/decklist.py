"""A Decklist holds one list's cards by zone, whatever form it was read from."""

from collections import Counter
from unicodedata import normalize

from msgspec import Struct, field

from core.reporting.wording import clipped, printable

LONGEST_NAME = 150
LONGEST_TITLE = 100


class Decklist(Struct, kw_only=True):
    """Card names are the pool's, or as typed for those in `unknown`. A commander is not also in `main`."""

    name: str = ""
    main: dict[str, int] = field(default_factory=dict)
    side: dict[str, int] = field(default_factory=dict)
    commanders: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    companion: str = ""  # It is counted in `side`.
    result: str = ""  # How its player did, as given: "1st Place", "5-0".
    archetype: str = ""  # What its player or its event calls the deck.
    event: str = ""
    date: str = ""  # The day of the event, as in 2025-01-25.
    collection: bool = False  # It came from a table of cards with no zones.

    @property
    def size(self) -> int:
        """This counts the cards that a game starts with: the main deck and the commanders."""
        return sum(self.main.values()) + len(self.commanders)

    @property
    def side_size(self) -> int:
        return sum(self.side.values())

    def cards(self, *, side: bool = True) -> Counter[str]:
        """Return the copies of each card, with the zones pooled."""
        pooled = Counter(self.main)
        pooled.update(self.commanders)
        if side:
            pooled.update(self.side)
        return pooled


def one_line(text: str, width: int = LONGEST_NAME) -> str:
    """Return a user's words on one line of bounded length, with no control characters."""
    composed = normalize("NFC", text[: width * 4])  # macOS stores an accent apart from its letter.
    return clipped(" ".join(printable(composed).split()), width)
