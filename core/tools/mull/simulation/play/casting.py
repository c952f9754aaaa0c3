"""This module pays for an option and carries it out, with whatever rituals, Treasures and other cards that takes."""

from collections.abc import Iterator
from typing import NamedTuple

from core.tools.mull.effects.effect_types import Count, GameZone
from core.tools.mull.simulation.play.card_values import CardValues
from core.tools.mull.simulation.play.game_card import GameCard, PlayOption
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.resolve import resolve, to_part_with, trigger_on_entering


class Boost(NamedTuple):
    """A boost is mana beyond what the sources give for any spell."""

    mana: int
    demand: int = 0
    ritual: PlayOption | None = None
    restricted_to: frozenset[GameCard] | None = None  # With neither of these, it is stored mana.


def boosts_to_pay(game: GameState, card: GameCard, demand: int, spends_cards: bool = True) -> list[Boost] | None:
    """Return the boosts that would pay a cost, or None if even all of them would not."""
    packer, mana, used = game.packer, game.mana, []
    for boost in _boosts(game, card, spends_cards):
        if packer.pays(mana, demand):
            break
        if packer.pays(mana, boost.demand):
            mana = packer.add(mana - boost.demand, boost.mana)
            used.append(boost)
    return used if packer.pays(mana, demand) else None


def _boosts(game: GameState, card: GameCard, spends_cards: bool) -> Iterator[Boost]:
    for spells, mana in game.restricted:
        if card in spells:
            yield Boost(mana, restricted_to=spells)
    if spends_cards:
        yield from map(Boost, game.stored)
        if game.deck.has_rituals:
            rituals = [each for held in game.hand if held is not card for each in held.options if each.is_ritual]
            for ritual in sorted(rituals, key=lambda ritual: ritual.total):
                if not ritual.play.gives_up:
                    yield Boost(ritual.adds, ritual.demand - game.saving(ritual), ritual)


def use_boosts(game: GameState, boosts: list[Boost]) -> None:
    for boost in boosts:
        if boost.ritual:
            game.hand.remove(boost.ritual.card)
            game.put(boost.ritual.card, boost.ritual.play.to)
            game.cast.append(boost.ritual.card)
        elif boost.restricted_to:
            game.restricted.remove((boost.restricted_to, boost.mana))
        else:
            game.stored.remove(boost.mana)
        game.mana = game.packer.add(game.mana - boost.demand, boost.mana)


def carry_out(game: GameState, option: PlayOption, demand: int, worth: float) -> None:
    """Cast a spell or activate an ability, whose cost after discounts is `demand`, and count it as `worth` mana."""
    card, play = option.card, option.play
    game.mana -= demand
    game.spent += worth
    _take_up(game, option)
    if play.gives_up:
        _give_up(game, play.gives_up)
    if play.discounts:
        _use_helpers(game, option, saved=option.demand - demand)
    if play.is_cast:
        game.cast.append(card)
        if game.statics:
            _trigger_on_casting(game, card)
    if play.source is not GameZone.BATTLEFIELD:
        if play.to is not GameZone.BATTLEFIELD:
            game.put(card, play.to)
        elif game.has_legend(card):
            game.put(card, GameZone.GRAVEYARD)
            return
        else:
            game.enter(card)
            trigger_on_entering(game, card)
    if play.effects:
        resolve(game, play.effects, card)


def _take_up(game: GameState, option: PlayOption) -> None:
    """Take the option's card from where it is, or mark a permanent's ability as used for the turn."""
    card, play = option.card, option.play
    if play.source is GameZone.HAND:
        game.hand.remove(card)
        if not play.is_cast and play.to is GameZone.GRAVEYARD:
            game.discarded.append(card)
    elif play.source is GameZone.GRAVEYARD:
        game.take_from_graveyard(card)
    elif play.to is GameZone.BATTLEFIELD:
        game.used.append(option)
    else:
        game.leave(card, play.to)


def _trigger_on_casting(game: GameState, card: GameCard) -> None:
    for watcher in game.statics.copy():
        for kind, effects in watcher.script.on_cast:
            if card in game.deck.kinds[kind]:
                resolve(game, effects, watcher)


def _give_up(game: GameState, cost: Count) -> None:
    kind = game.deck.kinds[cost.kind]
    for _ in range(cost.least):
        choices = [card for card in game.zone(cost.zone) if card in kind and not card.is_commander]
        if not choices:
            return
        if cost.zone is GameZone.HAND:
            discards = cost.kind == "card"  # A card of any kind is discarded; one of a certain colour is exiled.
            card = to_part_with(game, GameZone.GRAVEYARD)[0] if discards else CardValues(game).worst_in_hand(choices)
            game.discard(card, GameZone.GRAVEYARD if discards else GameZone.EXILE)
        elif cost.zone is GameZone.GRAVEYARD:
            game.take_from_graveyard(choices[0])
        else:
            card = min(choices, key=lambda card: (card.is_source, card.cost))
            game.leave(card, GameZone.GRAVEYARD)
            game.sacrificed_value = int(card.printed.mana_value)


def _use_helpers(game: GameState, option: PlayOption, saved: int) -> None:
    """Exile the cards that were delved, or tap those that were used to convoke or improvise."""
    for discount in option.play.discounts:
        if discount.uses_them and discount.zone is GameZone.GRAVEYARD:
            for card in game.graveyard[:saved]:
                game.take_from_graveyard(card)
        elif discount.uses_them:
            game.helpers_tapped += saved
