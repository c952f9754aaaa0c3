"""Takes the turns of one game.

Each turn ranks what could be done, plays the land that lets most of that be paid for, and works down the ranking.
Whenever something changes the hand or the mana, it ranks again.
"""

from collections.abc import Mapping, Sequence

from core.tools.mull.effects import vocabulary as does
from core.tools.mull.effects.vocabulary import Zone
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.simulation.play.casting import boosts_to_pay, carry_out, use_boosts
from core.tools.mull.simulation.play.lands import choose_land, play_land, spendable
from core.tools.mull.simulation.play.offers import DIGS_FOR_GOAL, RAMP, Offer, can_give_up, ranked_offers
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.pieces import Piece
from core.tools.mull.simulation.play.pursuit import Pursuit, Step
from core.tools.mull.simulation.play.resolve import draw, put_onto_battlefield, resolve
from core.tools.mull.simulation.play.table import Table
from core.tools.mull.simulation.play.wants import Wants

MOST_RANKINGS_A_TURN = 30  # A deck that could go on for ever stops here.


class Goldfish:
    """A goldfish plays one game from a kept hand. `last_turn` is the turn that it plays towards."""

    def __init__(self, table: Table, draws_on_turn_one: bool, last_turn: int, steps: Sequence[Step] = ()) -> None:
        self.table = table
        self.goal_met_on: int | None = None
        self.watched: dict[Piece, int] = {}  # Cards not yet castable, each with the last turn that is on time.
        self.on_time: list[Piece] = []
        self._draws_on_turn_one, self._last_turn = draws_on_turn_one, last_turn
        table.hand += table.kit.commanders
        if steps:
            table.pursuit = Pursuit(steps, last_turn, table)

    def watch(self, deadlines: Mapping[Piece, int]) -> None:
        """Note in `on_time` each of these cards that could be cast by its turn, whether or not it is."""
        self.watched = dict(deadlines)

    def begin(self, scry: bool = False) -> None:
        """Do what comes before the first turn."""
        table = self.table
        if scry:
            resolve(table, [does.Scry(1)], table.hand[0])
        for piece in table.hand.copy() if table.kit.has_opening_effects else ():
            script = piece.script
            if script.from_opening_hand:
                table.waiting.append((1, piece, tuple(script.from_opening_hand)))
            on_the_draw = script.starts_in_play_on_the_draw and self._draws_on_turn_one and piece not in table.sources
            if piece in table.hand and (script.starts_in_play or (on_the_draw and len(table.hand) > 1)):
                table.hand.remove(piece)
                table.enter(piece)
                table.cast.append(piece)
                table.spent += 2 * script.starts_in_play
                if on_the_draw:
                    resolve(table, [does.Discard(1, to=Zone.EXILE)], piece)
        self._check_goal()

    def take_turn(self) -> None:
        table = self.table
        table.untap()
        for turn, source, effects in table.waiting.copy():
            if turn == table.turn:
                resolve(table, effects, source)
        if table.turn > 1 or self._draws_on_turn_one:
            draw(table)
        if table.vial_counters:
            self._use_vials()
        for _ in range(MOST_RANKINGS_A_TURN):
            if table.pursuit:
                self._check_goal()
            if not self._work_down(ranked_offers(table, self._last_turn)):
                break
        self._end_turn()

    def _work_down(self, offers: list[Offer]) -> bool:
        """Play a land and take offers. Return True as soon as something has happened that calls for a new ranking."""
        table = self.table
        if table.land_drops and (lands := [piece for piece in table.hand if piece.is_land]):
            if (table.kit.has_untappers or table.pursuit) and table.mana and self._act_before_land(offers):
                return True
            play = choose_land(table, lands, offers)
            play_land(table, play)
            if table.land_drops or table.kit.lands_change_offers or table.pursuit or play.enters.script.enters:
                return True
        if self.watched:
            self._note_castable()
        if table.mana & TOTAL > 3 and len(offers) > 2:
            offers = self._without_wasteful_first(offers)
        guards = table.packer.guards
        has_boosts = table.restricted or table.stored or table.kit.has_rituals
        for rank, demand, worth, option in offers:
            can_pay = (table.mana + guards - demand) & guards == guards
            if not (can_pay or has_boosts) or (option.play.source is Zone.HAND and option.piece not in table.hand):
                continue
            if not can_pay:
                is_worth_cards = rank > DIGS_FOR_GOAL or (worth > min(1, table.lands) and not self._saves_mana())
                boosts = boosts_to_pay(table, option.piece, demand, is_worth_cards)
                if boosts is None:
                    continue
                use_boosts(table, boosts)
            carry_out(table, option, demand)
            table.spent += worth
            if not option.is_plain or not can_pay or table.statics or table.pursuit or table.kit.counts_cards:
                return True
        return False

    def _saves_mana(self) -> bool:
        """Return whether rituals and Treasures are being kept for a spell that the goal needs."""
        pursuit = self.table.pursuit
        return pursuit is not None and any(not piece.is_land for piece in pursuit.to_play | pursuit.too_early)

    def _act_before_land(self, offers: list[Offer]) -> bool:
        """Cast an Amulet before the land that it would untap, or look for a land of the goal before playing another."""
        table, pursuit = self.table, self.table.pursuit
        seeks_land = bool(pursuit and any(piece.is_land for piece in pursuit.to_find))
        if pursuit and seeks_land:
            seeks_land = not any(piece.is_land and piece in pursuit.to_play for piece in table.hand)
        for rank, demand, worth, option in sorted(offers, key=lambda offer: not offer[3].finds_land):
            script = option.piece.script
            untaps = (script.untaps_lands or script.lands_enter_untapped) and option.play.source is Zone.HAND
            seeks = (
                seeks_land and rank > DIGS_FOR_GOAL - 5 and option.play.effects and (option.finds_land or option.digs)
            )
            if (untaps or seeks) and not option.piece.is_land and table.packer.pays(table.mana, demand):
                carry_out(table, option, demand)
                table.spent += worth
                return True
        return False

    def _without_wasteful_first(self, offers: list[Offer]) -> list[Offer]:
        """Pass over the best ordinary spell if the others then use more mana, as two two-drops do with four lands."""
        table = self.table
        for place, (rank, demand, _, _) in enumerate(offers):
            if table.packer.pays(table.mana, demand):
                if rank >= RAMP - 20 or demand & TOTAL == table.mana & TOTAL:
                    return offers
                rest = offers[place + 1 :]
                return rest if spendable(table, table.mana, rest) > spendable(table, table.mana, offers) else offers
        return offers

    def _use_vials(self) -> None:
        """Add a counter to each Aether Vial unless the hand suits it better as it is, and put in a creature."""
        table = self.table
        for vial, counters in enumerate(table.vial_counters.copy()):
            creatures = {
                piece.card.mana_value: piece
                for piece in table.hand
                if piece.is_creature and not piece.is_land and not piece.is_commander
            }
            if counters + 1 in creatures or counters not in creatures:
                table.vial_counters[vial] = counters = counters + 1
            if creature := creatures.get(counters):
                table.hand.remove(creature)
                table.cast.append(creature)
                table.spent += counters
                put_onto_battlefield(table, creature)

    def _note_castable(self) -> None:
        table = self.table
        for piece in list(self.watched):
            x_as_zero = piece.card.cost.count("{X}")
            if piece in table.cast or any(
                option.play.is_cast
                and can_give_up(table, option)
                and boosts_to_pay(table, piece, option.demand - min(option.generic, table.saving(option) + x_as_zero))
                is not None
                for option in piece.options
            ):
                self.on_time.append(piece)
                del self.watched[piece]

    def _check_goal(self) -> None:
        table = self.table
        if table.pursuit:
            table.pursuit.update()
            if table.pursuit.is_met:
                self.goal_met_on, table.pursuit = table.turn, None

    def _end_turn(self) -> None:
        table = self.table
        for last_turn, piece in table.expiring:
            if last_turn == table.turn and piece in table.hand:
                table.hand.remove(piece)
        if (too_many := len(table.hand) - FULL_HAND) > 0:
            too_many -= sum(piece.is_commander for piece in table.hand)
            resolve(table, [does.Discard(max(too_many, 0))], table.hand[0])
        if table.pursuit:
            self._check_goal()
        if self.watched:
            self.watched = {piece: turn for piece, turn in self.watched.items() if turn > table.turn}


def cards_to_bottom(table: Table, count: int) -> list[Piece]:
    """Take the least wanted cards out of an opening hand, one at a time, and return them."""
    bottom = []
    for _ in range(count):
        piece = Wants(table).least_held(table.hand)
        table.hand.remove(piece)
        table.seen.remove(piece)
        bottom.append(piece)
    return bottom
