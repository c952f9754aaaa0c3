"""This module ranks what the player could do with their cards at this point of a turn."""

from operator import itemgetter

from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import GameZone
from core.tools.mull.simulation.play.game_card import NEVER, PlayOption
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.goal_progress import GoalProgress
from core.tools.mull.simulation.play.packed_mana import TOTAL

# These are the rank, the packed cost now, the mana that it counts for, and the option. A named tuple is too slow here.
RankedOption = tuple[float, int, float, PlayOption]

# These are the ranks. An ordinary spell's is the mana that it counts for.
FREE = 110
FOR_GOAL = 100
FINDS_GOAL_CARD = 85
FINDS_LAND_DROP = 80
RAMP = 70
DIGS_FOR_GOAL = 60
URGENT = 50  # Each rank above stays over this once its cost is taken off, and no ordinary spell reaches it.
SPARE_MANA = 0.5
NOT_NOW = 0

MOST_SAVING_COUNTED = 2  # A discounted spell counts for what was paid, and up to this much of what was saved.
SHARE_FOR_A_SECOND_LEGEND = 0.5  # It is of use only if the first is answered.
RAMP_PAYS_OFF_IN = 2  # Ramp comes first while so many turns are left.


def ranked_options(game: GameState, last_turn: int) -> list[RankedOption]:
    """Return what is worth doing, whether or not it can be paid for, with the best first."""
    lands_held = 0
    options: list[PlayOption] = []
    for card in game.hand:
        lands_held += card.is_land
        options += card.options
    if game.usable:
        options += _unused(game)
    turns_left = last_turn - game.turn
    is_short = game.lands + lands_held < min(game.turn + 1, game.deck.useful_lands)
    misses_drop = is_short and not lands_held and game.land_drops > 0
    goal = game.goal

    ranking: list[RankedOption] = []
    for option in options:
        play = option.play
        saving = game.saving(option) if game.statics or play.discounts else 0
        worth = option.counts_for - (saving - MOST_SAVING_COUNTED if saving > MOST_SAVING_COUNTED else 0)
        rank = _rank_for_goal(game, goal, option) if goal else None
        if rank is None:
            if option.is_plain and not option.card.is_land and not option.is_ritual:
                rank = worth or (FREE if play.is_cast else NOT_NOW)
            elif _is_held_back(game, option, lands_held, turns_left):
                continue
            else:
                worth = worth or MOST_SAVING_COUNTED * (play.is_cast and bool(play.gives_up) and not option.is_free)
                rank = _rank(option, worth, turns_left, is_short, misses_drop)
        if option.card.is_legendary and play.source is GameZone.HAND and play.is_cast and game.has_legend(option.card):
            rank, worth = min(rank, SPARE_MANA), SHARE_FOR_A_SECOND_LEGEND * worth
        if rank and not (game.turn == 1 and option.card.script.needs_target and play.is_cast):
            ranking.append((rank, option.demand - saving, worth, option))
    ranking.sort(key=itemgetter(0), reverse=True)
    return ranking


def _unused(game: GameState) -> list[PlayOption]:
    options = game.usable.copy()
    for option in game.used:
        if option in options:
            options.remove(option)
    return options


def _rank(option: PlayOption, worth: float, turns_left: int, is_short: bool, misses_drop: bool) -> float:
    if option.is_free:
        return FREE
    if option.play.gives_up and not option.total:
        return SPARE_MANA / 2
    if misses_drop and (option.finds_land or option.digs):
        return FINDS_LAND_DROP + option.finds_land - option.total
    if option.ramps and turns_left >= RAMP_PAYS_OFF_IN:
        return RAMP + option.total / 10
    if is_short and turns_left and (option.finds_land or option.digs):
        return worth + 1.5 + option.finds_land
    return worth + 0.1 * option.digs or SPARE_MANA


def _is_held_back(game: GameState, option: PlayOption, lands_held: int, turns_left: int) -> bool:
    """Return whether an option would waste a card, whatever mana there is for it."""
    card, play = option.card, option.play
    if option.is_ritual or (play.gives_up and not can_give_up(game, option)):
        return True
    if card.is_land and play.source is GameZone.HAND:
        return lands_held - 1 < min(game.land_drops + turns_left, game.deck.useful_lands - game.lands, 2) or not (
            play.is_cast or play.effects
        )
    if play.source is GameZone.BATTLEFIELD:
        only_discards = option.discards and not option.digs
        needs_its_mana = card.is_source and (play.taps or play.to is not GameZone.BATTLEFIELD)
        return only_discards or needs_its_mana or bool(play.gives_up and play.gives_up.zone is GameZone.BATTLEFIELD)
    if not play.is_cast and play.source is GameZone.HAND and play.to is GameZone.GRAVEYARD:
        is_castable_soon = card.cost <= game.lands + min(lands_held, turns_left + 1)
        return not play.effects or (is_castable_soon and (lands_held > 0 or not turns_left))
    if play.gives_up and not option.total and not option.is_free:
        return turns_left > 0  # Two cards for one are spent only when there is no other time for either.
    return _would_be_wasted(game, option)


def _would_be_wasted(game: GameState, option: PlayOption) -> bool:
    """Return whether the option is a Pact whose card must wait, or a spell with nothing to bring back or find."""
    for effect in option.play.effects:
        if option.play.to is GameZone.GRAVEYARD and len(option.play.effects) == 1:
            if isinstance(effect, does.Reanimate):
                return game.deck.kinds[effect.kind].isdisjoint(game.graveyard)
            if isinstance(effect, does.Search):
                return game.deck.kinds[effect.kind].isdisjoint(game.library)
        if isinstance(effect, does.Later) and effect.effects and isinstance(effect.effects[0], does.Pay):
            return game.mana & TOTAL < _mana_for_a_pact(game, option, effect.effects[0].mana)
    return False


def _mana_for_a_pact(game: GameState, pact: PlayOption, debt: int) -> int:
    """Return how much mana must be at hand for a Pact to be worth its debt: nearly that of the goal's spell."""
    goal = game.goal
    if not goal:
        return debt
    if game.turn >= goal.turn:
        return 0
    if wanted := pact.finds & goal.to_find:
        return min(card.cost for card in wanted)
    return min((card.cost - 1 for card in game.hand if card in goal.to_play), default=NEVER)


def can_give_up(game: GameState, option: PlayOption) -> bool:
    """Return whether there are other cards enough for the option's additional cost."""
    cost = option.play.gives_up
    if not cost:
        return True
    kind = game.deck.kinds[cost.kind]
    available = sum(card in kind and not card.is_commander for card in game.zone(cost.zone))
    return available - (cost.zone is option.play.source and option.card in kind) >= cost.least


def _rank_for_goal(game: GameState, goal: GoalProgress, option: PlayOption) -> float | None:
    """Return an option's rank if the goal decides it, or else None."""
    card, play = option.card, option.play
    if option.is_ritual or (play.gives_up and not can_give_up(game, option)):
        return NOT_NOW
    if play.source is GameZone.HAND:
        if card in goal.too_early:
            return NOT_NOW
        if card in goal.to_play and not card.is_land:
            return FOR_GOAL - option.total / 100 if play.is_cast else NOT_NOW
        if card in goal.to_bury and play.to is GameZone.GRAVEYARD:
            return FINDS_GOAL_CARD - option.total
        if card in goal.to_hold and (card.is_land or card in goal.to_bury):
            return NOT_NOW
    if any(isinstance(effect, does.Cascade) for effect in play.effects):
        if not option.finds.isdisjoint(goal.too_early):
            return NOT_NOW
        return None if option.finds.isdisjoint(goal.to_play) else FOR_GOAL
    return _rank_as_helper(game, goal, option)


def _rank_as_helper(game: GameState, goal: GoalProgress, option: PlayOption) -> float | None:
    card, play = option.card, option.play
    if (card.is_source and play.source is GameZone.BATTLEFIELD) or _would_be_wasted(game, option):
        return NOT_NOW
    if not goal.to_bury.isdisjoint(game.hand if option.discards else option.buries):
        return FINDS_GOAL_CARD - option.total
    if card.is_land and play.source is GameZone.HAND:
        return None
    if not option.finds.isdisjoint(goal.to_find):
        return FINDS_GOAL_CARD + (play.source is GameZone.BATTLEFIELD) - option.total / 10
    mills_for_goal = option.mills and bool(goal.to_bury)
    if ((goal.to_find and option.digs) or mills_for_goal) and not option.is_free and not option.ramps:
        return DIGS_FOR_GOAL + mills_for_goal - option.total
    return None
