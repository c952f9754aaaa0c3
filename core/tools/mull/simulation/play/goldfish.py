"""This module takes the turns of one game.

Each turn ranks what could be done, plays the land that lets most of that be paid for, and works down the ranking.
Whenever something changes the hand or the mana, it ranks again.
"""

from collections.abc import Mapping

from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import GameZone
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.simulation.play.card_values import CardValues
from core.tools.mull.simulation.play.casting import boosts_to_pay, carry_out, use_boosts
from core.tools.mull.simulation.play.game_card import GameCard, PlayOption
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.goal_progress import GameGoal, GoalProgress
from core.tools.mull.simulation.play.lands import choose_land, play_land, spendable
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.priorities import (
    DIGS_FOR_GOAL,
    FOR_GOAL,
    MOST_SAVING_COUNTED,
    URGENT,
    RankedOption,
    can_give_up,
    ranked_options,
)
from core.tools.mull.simulation.play.resolve import draw, put_onto_battlefield, resolve

MOST_RANKINGS_A_TURN = 30  # A deck that could go on for ever stops here.


class Goldfish:
    """A goldfish plays one game from a kept hand. `last_turn` is the turn that it plays towards."""

    def __init__(self, game: GameState, draws_on_turn_one: bool, last_turn: int, goal: GameGoal | None = None) -> None:
        self.game = game
        self.goal_met_on: int | None = None
        self.watched: dict[GameCard, int] = {}  # Cards not yet castable, each with the last turn that is on time.
        self.on_time: list[GameCard] = []
        self._draws_on_turn_one, self._last_turn = draws_on_turn_one, last_turn
        game.hand += game.deck.commanders
        if goal:
            game.goal = GoalProgress(goal, game)

    def watch(self, deadlines: Mapping[GameCard, int]) -> None:
        """Note in `on_time` each of these cards that could be cast by its turn, whether or not it is."""
        self.watched = dict(deadlines)

    def begin(self, scry: bool = False) -> None:
        """Do what comes before the first turn."""
        game = self.game
        if scry:
            resolve(game, [does.Scry(1)], game.hand[0])
        for card in game.hand.copy() if game.deck.has_opening_effects else ():
            script = card.script
            if script.from_opening_hand:
                game.waiting.append((1, card, tuple(script.from_opening_hand)))
            on_the_draw = script.starts_in_play_on_the_draw and self._draws_on_turn_one and card not in game.sources
            if card in game.hand and (script.starts_in_play or (on_the_draw and len(game.hand) > 1)):
                game.hand.remove(card)
                game.enter(card)
                game.cast.append(card)
                game.spent += MOST_SAVING_COUNTED * script.starts_in_play
                if on_the_draw:
                    resolve(game, [does.Discard(1, to=GameZone.EXILE)], card)
        self._check_goal()

    def take_turn(self) -> None:
        game = self.game
        game.untap()
        for turn, source, effects in game.waiting.copy():
            if turn == game.turn:
                resolve(game, effects, source)
        if game.turn > 1 or self._draws_on_turn_one:
            draw(game)
        if game.vial_counters:
            self._use_vials()
        for _ in range(MOST_RANKINGS_A_TURN):
            if game.goal:
                self._check_goal()
            if not self._work_down(ranked_options(game, self._last_turn)):
                break
        self._end_turn()

    def _work_down(self, ranking: list[RankedOption]) -> bool:
        """Play a land and take the options in order. Return True as soon as something calls for a new ranking."""
        game = self.game
        if game.land_drops and (lands := [card for card in game.hand if card.is_land]):
            if (game.deck.has_untappers or game.goal) and game.mana and self._act_before_land(ranking):
                return True
            play = choose_land(game, lands, self._due_now() + ranking if self.watched else ranking)
            play_land(game, play)
            if game.land_drops or game.deck.lands_change_options or game.goal or play.enters.script.enters:
                return True
        if self.watched:
            self._note_castable()
        if game.mana & TOTAL > 3 and len(ranking) > 2:
            ranking = self._without_wasteful_first(ranking)
        guards = game.packer.guards
        has_boosts = game.restricted or game.stored or game.deck.has_rituals
        for rank, demand, worth, option in ranking:
            can_pay = (game.mana + guards - demand) & guards == guards
            if not (can_pay or has_boosts) or (option.play.source is GameZone.HAND and option.card not in game.hand):
                continue
            if not can_pay:
                is_worth_cards = rank > DIGS_FOR_GOAL or (worth > min(1, game.lands) and not self._saves_mana())
                boosts = boosts_to_pay(game, option.card, demand, is_worth_cards)
                if boosts is None:
                    continue
                use_boosts(game, boosts)
            carry_out(game, option, demand, worth)
            changes_ranking = not option.is_plain or option.card.is_legendary or not can_pay
            if changes_ranking or game.statics or game.goal or game.deck.counts_cards:
                return True
        return False

    def _saves_mana(self) -> bool:
        """Return whether rituals and Treasures are being kept for a spell that the goal needs."""
        goal = self.game.goal
        return goal is not None and any(not card.is_land for card in goal.to_play | goal.too_early)

    def _act_before_land(self, ranking: list[RankedOption]) -> bool:
        """Cast an Amulet before the land that it would untap, or look for a land of the goal before playing another."""
        game, goal = self.game, self.game.goal
        seeks_land = bool(goal and any(card.is_land for card in goal.to_find))
        if goal and seeks_land:
            seeks_land = not any(card.is_land and card in goal.to_play for card in game.hand)
        for rank, demand, worth, option in sorted(ranking, key=lambda ranked: not ranked[-1].finds_land):
            script = option.card.script
            untaps = (script.untaps_lands or script.lands_enter_untapped) and option.play.source is GameZone.HAND
            seeks = seeks_land and rank > URGENT and option.play.effects and (option.finds_land or option.digs)
            if (untaps or seeks) and not option.card.is_land and game.packer.pays(game.mana, demand):
                carry_out(game, option, demand, worth)
                return True
        return False

    def _without_wasteful_first(self, ranking: list[RankedOption]) -> list[RankedOption]:
        """Pass over the best ordinary spell if the others then use more mana, as two two-drops do with four lands."""
        game = self.game
        for place, (rank, demand, _, _) in enumerate(ranking):
            if game.packer.pays(game.mana, demand):
                if rank >= URGENT or demand & TOTAL == game.mana & TOTAL:
                    return ranking
                rest = ranking[place + 1 :]
                return rest if spendable(game, game.mana, rest) > spendable(game, game.mana, ranking) else ranking
        return ranking

    def _use_vials(self) -> None:
        """Add a counter to each Aether Vial unless the hand suits it better as it is, and put in a creature."""
        game = self.game
        for vial, counters in enumerate(game.vial_counters.copy()):
            creatures = {
                card.printed.mana_value: card
                for card in game.hand
                if card.is_creature and not card.is_land and not card.is_commander
            }
            if counters + 1 in creatures or counters not in creatures:
                game.vial_counters[vial] = counters = counters + 1
            if creature := creatures.get(counters):
                game.hand.remove(creature)
                game.cast.append(creature)
                game.spent += counters
                put_onto_battlefield(game, creature)

    def _due_now(self) -> list[RankedOption]:
        """Return the watched cards whose turn it is, for the land to be chosen to suit them."""
        due = [card for card, turn in self.watched.items() if turn == self.game.turn and card in self.game.hand]
        return [(FOR_GOAL, demand, 0, option) for card in due for option, demand in self._ways_to_cast(card)[:1]]

    def _note_castable(self) -> None:
        game = self.game
        for card in list(self.watched):
            payments = (boosts_to_pay(game, card, demand) for _, demand in self._ways_to_cast(card))
            if card in game.cast or any(boosts is not None for boosts in payments):
                self.on_time.append(card)
                del self.watched[card]

    def _ways_to_cast(self, card: GameCard) -> list[tuple[PlayOption, int]]:
        """Return each way with its packed cost now, with X as 0."""
        game, x_as_zero = self.game, card.printed.cost.count("{X}")
        casts = [option for option in card.options if option.play.is_cast and can_give_up(game, option)]
        return [(option, option.demand - min(option.generic, game.saving(option) + x_as_zero)) for option in casts]

    def _check_goal(self) -> None:
        game = self.game
        if game.goal:
            game.goal.update()
            if game.goal.is_met:
                self.goal_met_on, game.goal = game.turn, None

    def _end_turn(self) -> None:
        game = self.game
        for last_turn, card in game.expiring:
            if last_turn == game.turn and card in game.hand:
                game.hand.remove(card)
        if (too_many := len(game.hand) - FULL_HAND) > 0:
            too_many -= sum(card.is_commander for card in game.hand)
            resolve(game, [does.Discard(max(too_many, 0))], game.hand[0])
        if game.goal:
            self._check_goal()
        if self.watched:
            self.watched = {card: turn for card, turn in self.watched.items() if turn > game.turn}


def cards_to_bottom(game: GameState, count: int) -> list[GameCard]:
    """Take the least wanted cards out of an opening hand, one at a time, and return them."""
    bottom = []
    for _ in range(count):
        card = CardValues(game).worst_in_hand(game.hand)
        game.hand.remove(card)
        game.seen.remove(card)
        bottom.append(card)
    return bottom
