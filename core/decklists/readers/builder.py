"""Every reader fills a DecklistBuilder, so the rules about zones are stated once."""

import re
from typing import NamedTuple

from core import limits
from core.cards.names import name_key
from core.decklists.decklist import LONGEST_TITLE, Decklist, one_line
from core.decklists.readers.card_finder import CardFinder, CardMention
from core.decklists.zones import COMMANDER_DECK, LEFT_OUT, MOST_COMMANDERS, Zone
from core.errors import LimitError, quoted

ALL_ZONES = tuple(Zone)  # An Enum is slow to loop over, and an event has many lists.
WHOLE_NUMBER = re.compile(r"x? ?(\d{1,30}|\d{1,3}(?:,\d{3}){1,9})(?:[.,]00?)? ?[x×]?", re.IGNORECASE)


class Remark(NamedTuple):
    """This records something that was assumed or left out. The remarks on one topic become one note."""

    topic: str
    detail: str = ""


def parse_count(written: str) -> int | None:
    """Read a count as people and spreadsheets write it (4, 4x, 4.0 or 1,200), or return None."""
    match = WHOLE_NUMBER.fullmatch(written.strip())
    return int(match[1].replace(",", "")) if match else None


def bad_count_message(place: str, written: str) -> str:
    return (
        f"{place}: the count in {quoted(written)} must be a whole number up to {limits.COPIES:,}, "
        "as in: 4 Lightning Bolt"
    )


def check_row_count(rows: int) -> None:
    if rows > limits.COLLECTION_ROWS:
        raise LimitError(f"A list or collection has more than the limit of {limits.COLLECTION_ROWS:,} rows.")


class DecklistBuilder:
    """This collects one list's cards while it is read, with the remarks on it and any reason to refuse it."""

    def __init__(self, finder: CardFinder, title: str = "", result: str = "") -> None:
        self.finder = finder
        self.title, self.result = title, result
        self.archetype = self.event = self.date = ""
        self.collection = False
        self.commanders_stated = False  # A Commander heading was seen, even if nothing is under it.
        self.zones: dict[Zone, dict[str, int]] = {zone: {} for zone in ALL_ZONES}
        self.unknown: dict[str, str] = {}  # The first spelling of each, by its name_key.
        self.remarks: list[Remark] = []
        self.refusal = ""  # Why the list cannot be used.

    def refuse(self, refusal: str) -> None:
        """Mark the list as unusable. The first reason given is the one that the user sees."""
        self.refusal = self.refusal or refusal

    def remark(self, topic: str, detail: str = "") -> None:
        self.remarks.append(Remark(topic, detail))

    def add(self, zone: Zone, mention: CardMention, count: int) -> None:
        """Add copies of a card to a zone. A token goes among the tokens, wherever it was written."""
        name = mention.name
        if not count:
            self.remark("Left out, with a count of 0", name)
            return
        if mention.unknown_name:
            topic = "Told from a set and number, or from the name after a dash"
            self.remark(topic, f"{quoted(mention.unknown_name, 40)} as {name}")
        if mention.token:
            zone = Zone.TOKENS
        elif mention.card is None and zone not in LEFT_OUT:
            name = self.unknown.setdefault(name_key(name), name)
        cards = self.zones[zone]
        total = cards[name] = cards.get(name, 0) + count
        if total > limits.COPIES:
            self.refuse(f"{quoted(name)} adds up to more than the limit of {limits.COPIES:,} copies.")

    def add_written(self, zone: Zone, name: str, count: str, place: str, set_code: str = "", number: str = "") -> None:
        """Add a card from a format that keeps its name and its count apart. No count means one copy."""
        copies = parse_count(count) if count else 1
        if not name.strip():
            self.refuse(f"{place}: a card has no name. Export the list again, with card names.")
        elif copies is None or copies > limits.COPIES:
            self.refuse(bad_count_message(place, f"{count} {name}"))
        else:
            self.add(zone, self.finder.find_printed(name, set_code, number), copies)

    def size(self, zone: Zone) -> int:
        return sum(self.zones[zone].values())

    @property
    def empty(self) -> bool:
        zones = self.zones
        return not (zones[Zone.MAIN] or zones[Zone.SIDE] or zones[Zone.COMMANDER] or zones[Zone.COMPANION])

    def could_command(self, cards: dict[str, int]) -> bool:
        """Tell whether those cards are just the commanders that the main deck lacks."""
        if self.commanders_stated or self.zones[Zone.COMMANDER] or not 0 < len(cards) <= MOST_COMMANDERS:
            return False
        one_of_each = sum(cards.values()) == len(cards)
        fill_a_hundred = self.size(Zone.MAIN) + len(cards) == COMMANDER_DECK
        return one_of_each and fill_a_hundred and all(map(self.finder.may_command, cards))

    def _take_commanders_from_sideboard(self) -> None:
        """Move the commanders out of the sideboard, where Magic Online keeps them and any companion."""
        side, companions = self.zones[Zone.SIDE], self.zones[Zone.COMPANION]
        leaders = {name: copies for name, copies in side.items() if name not in companions}
        if not self.could_command(leaders):
            if companions:
                return
            leaders = {name: copies for name, copies in side.items() if not self.finder.is_companion(name)}
            if self.size(Zone.SIDE) != len(leaders) + 1 or not self.could_command(leaders):
                return
            (companion,) = side.keys() - leaders.keys()
            companions[companion] = 1
            self.remark("Read as the companion, since it stands beside the commander", companion)
        for name in leaders:
            self.zones[Zone.COMMANDER][name] = side.pop(name)
            self.remark("Read as a commander, though in the sideboard", name)

    def finish(self) -> Decklist:
        """Return the Decklist, with each commander and companion counted once, and the unplayed zones left out."""
        if len(self.zones[Zone.SIDE]) <= MOST_COMMANDERS + 1:
            self._take_commanders_from_sideboard()
        main, side, commanders = self.zones[Zone.MAIN], self.zones[Zone.SIDE], self.zones[Zone.COMMANDER]
        for name in commanders:
            if main.pop(name, 0):
                self.remark("Counted once, as a commander, though also in the main deck", name)
        for name in self.zones[Zone.COMPANION]:
            side.setdefault(name, 1)
        for zone, what in LEFT_OUT.items():
            for name in self.zones[zone]:
                self.remark(f"Left out {what}", name)
        return Decklist(
            name=one_line(self.title, LONGEST_TITLE),
            main=main,
            side=side,
            commanders=list(commanders),
            unknown=list(self.unknown.values()),
            companion=next(iter(self.zones[Zone.COMPANION]), ""),
            result=one_line(self.result, LONGEST_TITLE),
            archetype=self.archetype and one_line(self.archetype, limits.NAME_CHARACTERS),
            event=self.event and one_line(self.event, LONGEST_TITLE),
            date=self.date,
            collection=self.collection,
        )
