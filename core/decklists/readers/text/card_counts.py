"""Count the cards in a stretch of text, to judge whether it is a whole list."""

from dataclasses import dataclass

from core.cards.card import BASIC_LANDS
from core.decklists.readers.text.lines import LineKind
from core.decklists.readers.text.outline import Segment
from core.decklists.zones import COMMANDER_DECK, CONSTRUCTED_DECK, FULL_SIDEBOARD, LIMITED_DECK, USUAL_DECK_SIZES, Zone

SINGLETON_LINES = 20  # So many spells with no second copy mean Commander.


@dataclass(slots=True)
class CardCounts:
    """This holds running counts over the segments added so far."""

    zone: Zone = Zone.MAIN  # That of the last heading.
    deck: int = 0  # The main deck and the commanders, and a sideboard that only a blank line marks.
    last_run: int = 0  # The part of `deck` that the last run of cards gave.
    side: int = 0
    commanders: int = 0
    basics: int = 0
    spells: int = 0  # Every card that is not a basic land.
    spell_lines: int = 0
    categorised: bool = False

    def add(self, segment: Segment) -> None:
        if segment.kind is LineKind.HEADING:
            self.zone = segment.line.zone or Zone.MAIN
        elif segment.kind is LineKind.CATEGORY:
            self.categorised = True
        elif segment.kind is LineKind.CARD:
            self._add_cards(segment)

    def _add_cards(self, run: Segment) -> None:
        main, commander, side = Zone.MAIN, Zone.COMMANDER, Zone.SIDE  # Looking up an Enum's member is slow.
        before = self.deck
        for card in run.cards:
            zone = card.zone or self.zone
            if zone is main or zone is commander:
                self.deck += card.copies
                if zone is commander:
                    self.commanders += 1
                if card.mention.name in BASIC_LANDS:
                    self.basics += card.copies
                else:
                    self.spells += card.copies
                    self.spell_lines += 1
            elif zone is side:
                self.side += card.copies
        self.last_run = self.deck - before
        if self.zone in (Zone.COMMANDER, Zone.COMPANION):
            self.zone = Zone.MAIN

    @property
    def singleton(self) -> bool:
        """This tells whether it looks like a Commander deck: it has commanders, or many spells and no second copy."""
        return self.commanders > 0 or self.spells == self.spell_lines >= SINGLETON_LINES

    @property
    def full(self) -> bool:
        """This tells whether it has exactly a usual size, with or without a last run that may be the sideboard."""
        if self.singleton and self.deck > LIMITED_DECK:
            return self.deck == COMMANDER_DECK
        sideboard = self.last_run if self.last_run <= FULL_SIDEBOARD else 0
        return (
            self.deck in (*USUAL_DECK_SIZES, CONSTRUCTED_DECK + FULL_SIDEBOARD)
            or self.deck - sideboard in USUAL_DECK_SIZES
        )

    @property
    def playable(self) -> bool:
        """This tells whether it has both basic lands and other cards, as no single category does."""
        return self.basics > 0 and self.spells > 0

    @property
    def stands_alone(self) -> bool:
        """This tells whether it is a deck, or the commanders that open one, rather than one category of a deck."""
        return self.commanders > 0 or (self.deck >= LIMITED_DECK and (self.playable or (self.singleton and self.full)))

    def finished(self, ahead: "CardCounts") -> bool:
        """Tell whether the list can end here, given what comes next."""
        begun = self.side > 0 or self.deck >= LIMITED_DECK
        if not (self.categorised or self.singleton):
            return begun
        # One category may follow another at any size, so there must be more to go on.
        return (begun and ahead.deck >= LIMITED_DECK) or (self.deck >= CONSTRUCTED_DECK and self.full)

    def completed_by(self, ahead: "CardCounts", extra: int = 0) -> bool:
        """Tell whether what comes next, with some `extra` cards, is just what this list lacks."""
        if self.side:
            return not ahead.side and self.side + ahead.deck + extra == FULL_SIDEBOARD
        if self.deck == CONSTRUCTED_DECK and not self.singleton:
            return False
        whole_sizes = {CONSTRUCTED_DECK, COMMANDER_DECK - 1, COMMANDER_DECK} if self.singleton else {CONSTRUCTED_DECK}
        together = self.deck + ahead.deck + extra
        may_end_in_sideboard = ahead.last_run == FULL_SIDEBOARD
        return together in whole_sizes or (may_end_in_sideboard and together - FULL_SIDEBOARD in whole_sizes)
