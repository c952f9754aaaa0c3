"""Ranks what the player could do with their cards at this point of a turn."""

from operator import itemgetter

from core.tools.mull.effects import vocabulary as does
from core.tools.mull.effects.vocabulary import Zone
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.pieces import NEVER, Option
from core.tools.mull.simulation.play.pursuit import Pursuit
from core.tools.mull.simulation.play.table import Table

Offer = tuple[float, int, float, Option]  # Its rank, its packed cost now, the mana that it counts for, and the option.

# These are the ranks. An ordinary spell's is the mana that it counts for.
FREE = 110
FOR_GOAL = 100
FINDS_GOAL_CARD = 85
FINDS_LAND_DROP = 80
RAMP = 70
DIGS_FOR_GOAL = 60
SPARE_MANA = 0.5
NOT_NOW = 0

MOST_SAVING_COUNTED = 2  # A discounted spell counts for what was paid, and up to this much of what was saved.
RAMP_PAYS_OFF_IN = 2  # Ramp comes first while so many turns are left.


def ranked_offers(table: Table, last_turn: int) -> list[Offer]:
    """Return what is worth doing, whether or not it can be paid for, with the best first."""
    lands_held = 0
    options: list[Option] = []
    for piece in table.hand:
        lands_held += piece.is_land
        options += piece.options
    if table.usable:
        options += _unused(table)
    turns_left = last_turn - table.turn
    is_short = table.lands + lands_held < min(table.turn + 1, table.kit.useful_lands)
    misses_drop = is_short and not lands_held and table.land_drops > 0
    pursuit = table.pursuit

    offers: list[Offer] = []
    for option in options:
        play = option.play
        saving = table.saving(option) if table.statics or play.discounts else 0
        worth = option.counts_for - (saving - MOST_SAVING_COUNTED if saving > MOST_SAVING_COUNTED else 0)
        rank = _rank_for_goal(table, pursuit, option) if pursuit else None
        if rank is None:
            if option.is_plain and not option.piece.is_land and not option.is_ritual:
                rank = worth or (FREE if play.is_cast else NOT_NOW)
            elif _is_held_back(table, option, lands_held, turns_left):
                continue
            else:
                worth = worth or MOST_SAVING_COUNTED * (play.is_cast and bool(play.gives_up) and not option.is_free)
                rank = _rank(option, worth, turns_left, is_short, misses_drop)
        if rank and not (table.turn == 1 and option.piece.script.needs_target and play.is_cast):
            offers.append((rank, option.demand - saving, worth, option))
    offers.sort(key=itemgetter(0), reverse=True)
    return offers


def _unused(table: Table) -> list[Option]:
    options = table.usable.copy()
    for option in table.used:
        if option in options:
            options.remove(option)
    return options


def _rank(option: Option, worth: float, turns_left: int, is_short: bool, misses_drop: bool) -> float:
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


def _is_held_back(table: Table, option: Option, lands_held: int, turns_left: int) -> bool:
    """Return whether an option would waste a card, whatever mana there is for it."""
    piece, play = option.piece, option.play
    if option.is_ritual or (play.gives_up and not can_give_up(table, option)):
        return True
    if piece.is_land and play.source is Zone.HAND:
        return lands_held - 1 < min(table.land_drops + turns_left, table.kit.useful_lands - table.lands, 2) or not (
            play.is_cast or play.effects
        )
    if play.source is Zone.BATTLEFIELD:
        only_discards = option.discards and not option.digs
        needs_its_mana = piece.is_source and (play.taps or play.to is not Zone.BATTLEFIELD)
        return only_discards or needs_its_mana or bool(play.gives_up and play.gives_up.zone is Zone.BATTLEFIELD)
    if not play.is_cast and play.source is Zone.HAND and play.to is Zone.GRAVEYARD:
        is_castable_soon = piece.cost <= table.lands + min(lands_held, turns_left + 1)
        return not play.effects or (is_castable_soon and (lands_held > 0 or not turns_left))
    if play.gives_up and not option.total and not option.is_free:
        return turns_left > 0  # Two cards for one are spent only when there is no other time for either.
    return _would_be_wasted(table, option)


def _would_be_wasted(table: Table, option: Option) -> bool:
    """Return whether the option is a Pact whose card must wait, or a spell with nothing to bring back or find."""
    for effect in option.play.effects:
        if option.play.to is Zone.GRAVEYARD and len(option.play.effects) == 1:
            if isinstance(effect, does.Reanimate):
                return table.kit.kinds[effect.kind].isdisjoint(table.graveyard)
            if isinstance(effect, does.Search):
                return table.kit.kinds[effect.kind].isdisjoint(table.library)
        if isinstance(effect, does.Later) and effect.effects and isinstance(effect.effects[0], does.Pay):
            return table.mana & TOTAL < _mana_for_a_pact(table, option, effect.effects[0].mana)
    return False


def _mana_for_a_pact(table: Table, pact: Option, debt: int) -> int:
    """Return how much mana must be at hand for a Pact to be worth its debt: nearly that of the goal's spell."""
    pursuit = table.pursuit
    if not pursuit:
        return debt
    if table.turn >= pursuit.turn:
        return 0
    if wanted := pact.finds & pursuit.to_find:
        return min(piece.cost for piece in wanted)
    return min((piece.cost - 1 for piece in table.hand if piece in pursuit.to_play), default=NEVER)


def can_give_up(table: Table, option: Option) -> bool:
    """Return whether there are other cards enough for the option's additional cost."""
    cost = option.play.gives_up
    if not cost:
        return True
    kind = table.kit.kinds[cost.kind]
    available = sum(piece in kind and not piece.is_commander for piece in table.zone(cost.zone))
    return available - (cost.zone is option.play.source and option.piece in kind) >= cost.least


def _rank_for_goal(table: Table, pursuit: Pursuit, option: Option) -> float | None:
    """Return an option's rank if the goal decides it, or else None."""
    piece, play = option.piece, option.play
    if option.is_ritual or (play.gives_up and not can_give_up(table, option)):
        return NOT_NOW
    if play.source is Zone.HAND:
        if piece in pursuit.too_early:
            return NOT_NOW
        if piece in pursuit.to_play and not piece.is_land:
            return FOR_GOAL - option.total / 100 if play.is_cast else NOT_NOW
        if piece in pursuit.to_bury and play.to is Zone.GRAVEYARD:
            return FINDS_GOAL_CARD - option.total
        if piece in pursuit.to_hold and (piece.is_land or piece in pursuit.to_bury):
            return NOT_NOW
    if any(isinstance(effect, does.Cascade) for effect in play.effects):
        if not option.finds.isdisjoint(pursuit.too_early):
            return NOT_NOW
        return None if option.finds.isdisjoint(pursuit.to_play) else FOR_GOAL
    return _rank_as_helper(table, pursuit, option)


def _rank_as_helper(table: Table, pursuit: Pursuit, option: Option) -> float | None:
    piece, play = option.piece, option.play
    if (piece.is_source and play.source is Zone.BATTLEFIELD) or _would_be_wasted(table, option):
        return NOT_NOW
    if not pursuit.to_bury.isdisjoint(table.hand if option.discards else option.buries):
        return FINDS_GOAL_CARD - option.total
    if piece.is_land and play.source is Zone.HAND:
        return None
    if not option.finds.isdisjoint(pursuit.to_find):
        return FINDS_GOAL_CARD + (play.source is Zone.BATTLEFIELD) - option.total / 10
    if pursuit.to_find and option.digs and not option.is_free and not option.ramps:
        return DIGS_FOR_GOAL + (option.mills and bool(pursuit.to_bury)) - option.total
    return None
