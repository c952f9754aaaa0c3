"""How much the player wants a card. Scrying, searching, discarding and bottoming all go by this."""

from collections.abc import Callable, Iterable

from core.tools.mull.effects.vocabulary import Zone
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.pieces import NEVER, Piece, with_source
from core.tools.mull.simulation.play.table import Table

GOAL_CARD = 100
FINDS_GOAL_CARD = 80
NEXT_LAND = 70  # The next land drop depends on it.
URGENT = 50  # While a land or a card of the goal is missing, a scry keeps nothing that is wanted less.
SPELL = 40  # Less 2 for each mana that it costs.
LATER_LAND = 47  # Less 10 for each turn before it would be played.
USEFUL = 20  # Otherwise, a scry keeps what is wanted this much.
SPARE_LAND = 8
MISSING_COLOUR = 15
OUT_OF_REACH = 12


class Wants:
    """These are the player's wants at one moment."""

    def __init__(self, table: Table) -> None:
        self._table, self._pursuit = table, table.pursuit
        if table.pursuit:
            table.pursuit.update()
        self._lands, self._colours, self._needed = len(table.sources), table.colours, 0
        self._ramp = 0
        for piece in table.hand:
            if piece.is_land:
                self._lands += 1
                self._colours = with_source(self._colours, piece.colours_within_reach)
            else:
                self._needed |= piece.colours_needed
                self._ramp += piece.is_source

    @property
    def worth_a_draw(self) -> int:
        """Return how much a card must be wanted to be left on top of the library."""
        is_short = self._land(self._lands) == NEXT_LAND or (self._pursuit and self._pursuit.to_find)
        return URGENT if is_short else USEFUL

    def new(self, piece: Piece) -> float:
        """Return how much a card is wanted that is not in hand."""
        if self._pursuit and piece in self._pursuit.to_find:
            return GOAL_CARD + (piece.is_land and self._lands <= self._table.turn) - min(piece.cost, 9) / 10
        if not piece.is_land:
            return self._spell(piece)
        adds_colour = with_source(self._colours, piece.colours_within_reach) & self._needed & ~self._colours
        return self._land(self._lands) + MISSING_COLOUR * bool(adds_colour) + self._quality(piece, copies_held=0)

    def held(self, piece: Piece) -> float:
        """Return how much a card in hand would be missed."""
        if piece.is_commander or (self._pursuit and piece in self._pursuit.to_hold):
            return GOAL_CARD
        if not piece.is_land:
            return self._spell(piece) - (self._table.hand.count(piece) > 1)
        others = self._table.hand.copy()
        others.remove(piece)
        without = self._table.colours
        for other in others:
            if other.is_land:
                without = with_source(without, other.colours_within_reach)
        is_only_source = self._colours & ~without & self._needed
        return self._land(self._lands - 1) + MISSING_COLOUR * bool(is_only_source) + self._quality(piece, copies_held=1)

    def for_zone(self, zone: Zone) -> Callable[[Piece], float]:
        """Return the measure by which a search chooses a card for that zone."""
        return {Zone.BATTLEFIELD: self._in_play, Zone.GRAVEYARD: self._buried}.get(zone, self.new)

    def least_held(self, pieces: Iterable[Piece]) -> Piece:
        return min(dict.fromkeys(pieces), key=self.held)

    def _in_play(self, piece: Piece) -> float:
        """A card that goes straight to the battlefield costs nothing, and is best if it gives mana."""
        if self._pursuit and piece in self._pursuit.to_play:
            return GOAL_CARD * 2
        if piece.is_land:
            return self.new(piece) + NEXT_LAND * piece.is_source
        return piece.card.mana_value + USEFUL * (piece.is_source or piece.script.untaps_lands)

    def _buried(self, piece: Piece) -> float:
        return GOAL_CARD * bool(self._pursuit and piece in self._pursuit.to_bury) + piece.card.mana_value

    def _land(self, others: int) -> int:
        if others >= max(self._table.kit.useful_lands, 2):
            return SPARE_LAND
        turns_ahead = others - max(self._table.turn, 1)
        return NEXT_LAND if turns_ahead <= 0 else max(SPARE_LAND, LATER_LAND - 10 * turns_ahead)

    def _quality(self, land: Piece, copies_held: int) -> float:
        """Return a little extra for a land that makes more mana, sooner, or that is a spell as well."""
        table = self._table
        quality = (land.supply & TOTAL) + len(land.restricted) + bool(land.options) - land.script.enters_tapped / 2
        if self._pursuit and not land.finds_on_entering.isdisjoint(self._pursuit.to_find):
            quality += SPELL
        if land.partners and table.hand.count(land) + table.battlefield.count(land) <= copies_held:
            quality += 15 * len(land.partners.intersection(table.hand + table.battlefield))
        if land.lands_lost and any(piece.script.untaps_lands for piece in table.statics + table.hand):
            quality += 30 * (sum(bool(piece.lands_lost) for piece in table.hand) <= copies_held)
        return quality

    def _spell(self, piece: Piece) -> float:
        pursuit, digs, ramps = self._pursuit, False, False
        for option in piece.options:
            if pursuit and option.total <= self._lands + 1:
                if not option.finds.isdisjoint(pursuit.to_find):
                    return FINDS_GOAL_CARD - option.total
                if (option.discards and pursuit.to_bury) or not option.buries.isdisjoint(pursuit.to_bury):
                    return FINDS_GOAL_CARD - option.total - 10
            if option.total <= max(1, self._lands):
                digs |= option.digs or option.finds_land
                ramps |= option.ramps
        want = SPELL - 2 * min(piece.cost, 9) if piece.cost < NEVER else 0
        if piece.cost > self._lands + self._ramp + 1:
            want -= OUT_OF_REACH
        if piece.colours_needed & ~self._colours:
            want -= OUT_OF_REACH // 2
        if digs and ((pursuit and pursuit.to_find) or self._lands < 3):
            want = max(want, SPELL) + 4
        if ramps and pursuit and any(each.cost > self._lands for each in pursuit.to_hold if each.cost < NEVER):
            return max(want, URGENT + 10 - piece.cost)
        return want + 6 * (ramps and self._table.turn < 3)
