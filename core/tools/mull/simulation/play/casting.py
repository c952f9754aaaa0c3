"""Pays for an option and carries it out, with whatever rituals, Treasures and other cards that takes."""

from collections.abc import Iterator
from typing import NamedTuple

from core.tools.mull.effects.vocabulary import Count, Zone
from core.tools.mull.simulation.play.pieces import Option, Piece
from core.tools.mull.simulation.play.resolve import resolve, to_part_with, trigger_on_entering
from core.tools.mull.simulation.play.table import Table
from core.tools.mull.simulation.play.wants import Wants


class Boost(NamedTuple):
    """A boost is mana beyond what the sources give for any spell."""

    mana: int
    demand: int = 0
    ritual: Option | None = None
    restricted_to: frozenset[Piece] | None = None  # With neither of these, it is stored mana.


def boosts_to_pay(table: Table, piece: Piece, demand: int, spends_cards: bool = True) -> list[Boost] | None:
    """Return the boosts that would pay a cost, or None if even all of them would not."""
    packer, mana, used = table.packer, table.mana, []
    for boost in _boosts(table, piece, spends_cards):
        if packer.pays(mana, demand):
            break
        if packer.pays(mana, boost.demand):
            mana = packer.add(mana - boost.demand, boost.mana)
            used.append(boost)
    return used if packer.pays(mana, demand) else None


def _boosts(table: Table, piece: Piece, spends_cards: bool) -> Iterator[Boost]:
    for spells, mana in table.restricted:
        if piece in spells:
            yield Boost(mana, restricted_to=spells)
    if spends_cards:
        yield from map(Boost, table.stored)
        if table.kit.has_rituals:
            rituals = [each for held in table.hand if held is not piece for each in held.options if each.is_ritual]
            for ritual in sorted(rituals, key=lambda ritual: ritual.total):
                if not ritual.play.gives_up:
                    yield Boost(ritual.adds, ritual.demand - table.saving(ritual), ritual)


def use_boosts(table: Table, boosts: list[Boost]) -> None:
    for boost in boosts:
        if boost.ritual:
            table.hand.remove(boost.ritual.piece)
            table.put(boost.ritual.piece, boost.ritual.play.to)
            table.cast.append(boost.ritual.piece)
        elif boost.restricted_to:
            table.restricted.remove((boost.restricted_to, boost.mana))
        else:
            table.stored.remove(boost.mana)
        table.mana = table.packer.add(table.mana - boost.demand, boost.mana)


def carry_out(table: Table, option: Option, demand: int) -> None:
    """Cast a spell or activate an ability, whose cost after discounts is `demand`."""
    piece, play = option.piece, option.play
    table.mana -= demand
    _take_up(table, option)
    if play.gives_up:
        _give_up(table, play.gives_up)
    if play.discounts:
        _use_helpers(table, option, saved=option.demand - demand)
    if play.is_cast:
        table.cast.append(piece)
        if table.statics:
            _trigger_on_casting(table, piece)
    if play.source is not Zone.BATTLEFIELD:
        if play.to is Zone.BATTLEFIELD:
            table.enter(piece)
            trigger_on_entering(table, piece)
        else:
            table.put(piece, play.to)
    if play.effects:
        resolve(table, play.effects, piece)


def _take_up(table: Table, option: Option) -> None:
    """Take the option's card from where it is, or mark a permanent's ability as used for the turn."""
    piece, play = option.piece, option.play
    if play.source is Zone.HAND:
        table.hand.remove(piece)
        if not play.is_cast and play.to is Zone.GRAVEYARD:
            table.discarded.append(piece)
    elif play.source is Zone.GRAVEYARD:
        table.take_from_graveyard(piece)
    elif play.to is Zone.BATTLEFIELD:
        table.used.append(option)
    else:
        table.leave(piece, play.to)


def _trigger_on_casting(table: Table, piece: Piece) -> None:
    for watcher in table.statics.copy():
        for kind, effects in watcher.script.on_cast:
            if piece in table.kit.kinds[kind]:
                resolve(table, effects, watcher)


def _give_up(table: Table, cost: Count) -> None:
    kind = table.kit.kinds[cost.kind]
    for _ in range(cost.least):
        choices = [piece for piece in table.zone(cost.zone) if piece in kind and not piece.is_commander]
        if not choices:
            return
        if cost.zone is Zone.HAND:
            discards = cost.kind == "card"  # A card of any kind is discarded; one of a certain colour is exiled.
            piece = to_part_with(table, Zone.GRAVEYARD)[0] if discards else Wants(table).least_held(choices)
            table.discard(piece, Zone.GRAVEYARD if discards else Zone.EXILE)
        elif cost.zone is Zone.GRAVEYARD:
            table.take_from_graveyard(choices[0])
        else:
            piece = min(choices, key=lambda piece: (piece.is_source, piece.cost))
            table.leave(piece, Zone.GRAVEYARD)
            table.sacrificed_value = int(piece.card.mana_value)


def _use_helpers(table: Table, option: Option, saved: int) -> None:
    """Exile the cards that were delved, or tap those that were used to convoke or improvise."""
    for discount in option.play.discounts:
        if discount.uses_them and discount.zone is Zone.GRAVEYARD:
            for piece in table.graveyard[:saved]:
                table.take_from_graveyard(piece)
        elif discount.uses_them:
            table.helpers_tapped += saved
