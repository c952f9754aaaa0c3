"""This module says how much the player wants a card. Scrying, searching, discarding and bottoming all go by this."""

from collections.abc import Callable, Iterable

from core.tools.mull.effects.effect_types import GameZone
from core.tools.mull.simulation.play.game_card import NEVER, GameCard, with_source
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.packed_mana import TOTAL

GOAL_CARD = 100
FINDS_GOAL_CARD = 80
NEXT_LAND = 70  # The next land drop depends on it.
URGENT = 50  # While a land or a card of the goal is missing, a scry keeps nothing that is wanted less.
ONLY_PAYOFF = 45
SPELL = 40  # Less 2 for each mana that it costs, and plus 1 for a creature, which is of use by itself.
LATER_LAND = 47  # Less 10 for each turn before it would be played.
USEFUL = 20  # Otherwise, a scry keeps what is wanted this much.
SPARE_LAND = 8
MISSING_COLOUR = 15
OUT_OF_REACH = 12


class CardValues:
    """This says what each card is worth to the player at one moment."""

    def __init__(self, game: GameState) -> None:
        self._game, self._goal = game, game.goal
        if game.goal:
            game.goal.update()
        self._lands, self._colours, self._needed = len(game.sources), game.colours, 0
        self._ramp = 0
        for card in game.hand:
            if card.is_land:
                self._lands += 1
                self._colours = with_source(self._colours, card.colours_within_reach)
            else:
                self._needed |= card.colours_needed
                self._ramp += card.is_source

    @property
    def worth_a_draw(self) -> int:
        """Return how much a card must be wanted to be left on top of the library."""
        is_short = self._land(self._lands) == NEXT_LAND or (self._goal and (self._goal.to_find or self._goal.to_bury))
        return URGENT if is_short else USEFUL

    def if_gained(self, card: GameCard) -> float:
        """Return how much a card is wanted that is not in hand."""
        if self._goal and card in self._goal.to_find:
            return GOAL_CARD + (card.is_land and self._lands <= self._game.turn) - min(card.cost, 9) / 10
        if not card.is_land:
            return self._spell(card)
        adds_colour = with_source(self._colours, card.colours_within_reach) & self._needed & ~self._colours
        return self._land(self._lands) + MISSING_COLOUR * bool(adds_colour) + self._quality(card, copies_held=0)

    def in_hand(self, card: GameCard) -> float:
        """Return how much a card in hand would be missed."""
        if card.is_commander or (self._goal and card in self._goal.to_hold):
            return GOAL_CARD
        if self._goal and card in self._goal.payoffs:
            is_the_only_one = sum(map(self._goal.payoffs.__contains__, self._game.hand)) == 1
            return ONLY_PAYOFF if is_the_only_one else SPELL + min(card.cost, 9) / 10
        if not card.is_land:
            return self._spell(card) - (self._game.hand.count(card) > 1)
        others = self._game.hand.copy()
        others.remove(card)
        without = self._game.colours
        for other in others:
            if other.is_land:
                without = with_source(without, other.colours_within_reach)
        is_only_source = self._colours & ~without & self._needed
        return self._land(self._lands - 1) + MISSING_COLOUR * bool(is_only_source) + self._quality(card, copies_held=1)

    def for_zone(self, zone: GameZone) -> Callable[[GameCard], float]:
        """Return the measure by which a search chooses a card for that zone."""
        return {GameZone.BATTLEFIELD: self._in_play, GameZone.GRAVEYARD: self._buried}.get(zone, self.if_gained)

    def worst_in_hand(self, cards: Iterable[GameCard]) -> GameCard:
        return min(dict.fromkeys(cards), key=self.in_hand)

    def _in_play(self, card: GameCard) -> float:
        """A card that goes straight to the battlefield costs nothing, and is best if it gives mana."""
        if self._goal and card in self._goal.to_play:
            return GOAL_CARD * 2
        if card.is_land:
            return self.if_gained(card) + NEXT_LAND * card.is_source
        return card.printed.mana_value + USEFUL * (card.is_source or card.script.untaps_lands)

    def _buried(self, card: GameCard) -> float:
        return GOAL_CARD * bool(self._goal and card in self._goal.to_bury) + card.printed.mana_value

    def _land(self, others: int) -> int:
        if others >= max(self._game.deck.useful_lands, 2):
            return SPARE_LAND
        turns_ahead = others - max(self._game.turn, 1)
        return NEXT_LAND if turns_ahead <= 0 else max(SPARE_LAND, LATER_LAND - 10 * turns_ahead)

    def _quality(self, land: GameCard, copies_held: int) -> float:
        """Return a little extra for a land that makes more mana, sooner, or that is a spell as well."""
        game = self._game
        quality = (land.supply & TOTAL) + len(land.restricted) + bool(land.options) - land.script.enters_tapped / 2
        if self._goal and not land.finds_on_entering.isdisjoint(self._goal.to_find):
            quality += SPELL
        if land.partners and game.hand.count(land) + game.battlefield.count(land) <= copies_held:
            quality += 15 * len(land.partners.intersection(game.hand + game.battlefield))
        if land.lands_lost and any(card.script.untaps_lands for card in game.statics + game.hand):
            quality += 30 * (sum(bool(card.lands_lost) for card in game.hand) <= copies_held)
        return quality

    def _spell(self, card: GameCard) -> float:
        goal, digs, ramps = self._goal, False, False
        for option in card.options:
            if goal and option.total <= self._lands + 1:
                if not option.finds.isdisjoint(goal.to_find):
                    return FINDS_GOAL_CARD - option.total
                if (option.discards and goal.to_bury) or not option.buries.isdisjoint(goal.to_bury):
                    return FINDS_GOAL_CARD - option.total - 10
            if option.total <= max(1, self._lands):
                digs |= option.digs or option.finds_land
                ramps |= option.ramps
        want = SPELL - 2 * min(card.cost, 9) + card.is_creature if card.cost < NEVER else 0
        if card.cost > self._lands + self._ramp + 1:
            want -= OUT_OF_REACH
        if card.colours_needed & ~self._colours:
            want -= OUT_OF_REACH // 2
        if digs and ((goal and goal.to_find) or self._lands < 3):
            want = max(want, SPELL) + 4
        if ramps and goal and any(each.cost > self._lands for each in goal.to_hold if each.cost < NEVER):
            return max(want, URGENT + 10 - card.cost)
        return want + 6 * (ramps and self._game.turn < 3)
