"""This module applies effects to a game. There is one function for each kind of effect in `effects.effect_types`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import Effect, GameZone
from core.tools.mull.simulation.play.card_values import USEFUL, CardValues
from core.tools.mull.simulation.play.game_card import GameCard
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.packed_mana import TOTAL

E = TypeVar("E", bound=Effect)
Resolver = Callable[[GameState, E, GameCard], None]
RESOLVERS: dict[type[Effect], Resolver[Any]] = {}
MOST_ENTRIES = 60  # Permanents that bring in one another for ever stop here.


def resolves(kind: type[E]) -> Callable[[Resolver[E]], Resolver[E]]:
    def register(resolver: Resolver[E]) -> Resolver[E]:
        RESOLVERS[kind] = resolver
        return resolver

    return register


def resolve(game: GameState, effects: Iterable[Effect], source: GameCard) -> None:
    for effect in effects:
        RESOLVERS[type(effect)](game, effect, source)


def put_onto_battlefield(game: GameState, card: GameCard, tapped: bool = False) -> None:
    """Put a card that was not cast onto the battlefield, and resolve what it does on entering."""
    game.entries += 1
    if game.entries < MOST_ENTRIES:
        game.enter(card, tapped)
        if card.script.enters:
            resolve(game, card.script.enters, card)
        if game.statics:
            trigger_on_entering(game, card)


def trigger_on_entering(game: GameState, card: GameCard) -> None:
    for watcher in game.statics.copy():
        for kind, effects in watcher.script.on_enter:
            if watcher is not card and card in game.deck.kinds[kind]:
                resolve(game, effects, watcher)


def draw(game: GameState) -> None:
    """Draw a card, or dredge if there are lands enough."""
    if game.deck.has_dredge and game.lands > 1 and any(card.script.dredge for card in game.graveyard):
        dredger = max(game.graveyard, key=lambda card: card.script.dredge)
        game.take_from_graveyard(dredger)
        game.hand.append(dredger)
        for milled in game.take_from_top(dredger.script.dredge):
            game.put(milled, GameZone.GRAVEYARD)
    elif game.library:
        card = game.library.pop()
        game.hand.append(card)
        game.seen.append(card)
        if game.known_on_top:
            game.known_on_top -= 1


def _receive(game: GameState, card: GameCard, to: GameZone, tapped: bool = False) -> None:
    """Put a card that came from the library into a zone."""
    if to is GameZone.HAND or to is GameZone.BATTLEFIELD:
        game.seen.append(card)
    if to is GameZone.BATTLEFIELD and card.printed.is_land == card.is_land:
        put_onto_battlefield(game, card, tapped)
    else:
        game.put(card, to)


def to_part_with(game: GameState, to: GameZone) -> tuple[GameCard, float]:
    """Return the card in hand that is best sent to a zone, and how much it would be missed."""
    cards = [card for card in game.hand if not card.is_commander]
    values = CardValues(game)
    if to is GameZone.GRAVEYARD:
        for card in cards:
            if card.script.dredge or (game.goal and card in game.goal.to_bury):
                return card, 0
    card = values.worst_in_hand(cards)
    return card, values.in_hand(card)


@resolves(does.Draw)
def _draw(game: GameState, effect: does.Draw, source: GameCard) -> None:
    for _ in range(effect.cards):
        draw(game)


@resolves(does.Discard)
def _discard(game: GameState, effect: does.Discard, source: GameCard) -> None:
    cards = [card for card in game.hand if not card.is_commander]
    has_choice = not effect.at_random and effect.cards < len(cards)
    for _ in range(min(effect.cards, len(cards))):
        if not has_choice:
            game.random_number, place = divmod(game.random_number, len(cards))
            card = cards.pop(place)
        else:
            card, _ = to_part_with(game, effect.to)
        game.discard(card, effect.to)


@resolves(does.DiscardIfUseful)
def _discard_if_useful(game: GameState, effect: does.DiscardIfUseful, source: GameCard) -> None:
    if game.goal and (useful := [card for card in game.hand if card in game.goal.to_bury]):
        game.discard(useful[0])


@resolves(does.Rummage)
def _rummage(game: GameState, effect: does.Rummage, source: GameCard) -> None:
    parted = 0
    for _ in range(min(effect.cards, sum(not card.is_commander for card in game.hand))):
        card, missed = to_part_with(game, effect.to)
        if missed >= USEFUL:
            break
        game.discard(card, effect.to)
        parted += 1
    for _ in range(parted):
        draw(game)


@resolves(does.Scry)
def _scry(game: GameState, effect: does.Scry, source: GameCard) -> None:
    values = CardValues(game)
    to_bury = game.goal.to_bury if game.goal and effect.rest is GameZone.GRAVEYARD else ()
    for card in sorted(game.take_from_top(effect.cards), key=values.if_gained):
        stays = card not in to_bury and values.if_gained(card) >= values.worth_a_draw
        game.put(card, GameZone.TOP if stays else effect.rest)


@resolves(does.Look)
def _look(game: GameState, effect: does.Look, source: GameCard) -> None:
    cards, kind = game.take_from_top(effect.cards), game.deck.kinds[effect.kind]
    for _ in range(effect.take):
        values = CardValues(game)
        to_bury = game.goal.to_bury if game.goal and effect.rest is GameZone.GRAVEYARD else ()
        choices = [card for card in cards if card in kind and card not in to_bury]
        if not choices:
            break
        best = max(choices, key=values.if_gained)
        cards.remove(best)
        _receive(game, best, effect.to)
    for card in cards:
        game.put(card, effect.rest)


@resolves(does.Impulse)
def _impulse(game: GameState, effect: does.Impulse, source: GameCard) -> None:
    for card in game.take_from_top(effect.cards):
        _receive(game, card, GameZone.HAND)
        game.expiring.append((game.turn + effect.turns - 1, card))


@resolves(does.Search)
def _search(game: GameState, effect: does.Search, source: GameCard) -> None:
    kind = game.deck.kinds[effect.kind]
    for _ in range(effect.cards):
        choices = [card for card in game.deck.distinct_cards if card in kind and card in game.library]
        if not choices:
            return
        best = max(choices, key=CardValues(game).for_zone(effect.to))
        game.take_from_library(best)
        _receive(game, best, effect.to, effect.tapped)


@resolves(does.Evolve)
def _evolve(game: GameState, effect: does.Evolve, source: GameCard) -> None:
    kind = f"creature with mana value {game.sacrificed_value + effect.more}{' or less' if effect.or_less else ''}"
    _search(game, does.Search(kind, GameZone.BATTLEFIELD), source)


@resolves(does.Reanimate)
def _reanimate(game: GameState, effect: does.Reanimate, source: GameCard) -> None:
    if choices := [card for card in game.graveyard if card in game.deck.kinds[effect.kind] and card is not source]:
        best = max(choices, key=lambda card: card.printed.mana_value)
        game.take_from_graveyard(best)
        put_onto_battlefield(game, best)


@resolves(does.Cascade)
def _cascade(game: GameState, effect: does.Cascade, source: GameCard) -> None:
    kind = game.deck.kinds[effect.kind]
    if kind.isdisjoint(game.library):
        return
    while (card := game.take_from_top(1)[0]) not in kind:
        game.put(card, GameZone.BOTTOM)
    game.seen.append(card)
    game.cast.append(card)
    game.spent += min(card.cost, source.cost)
    if card.options and card.options[0].play.to is GameZone.BATTLEFIELD:
        put_onto_battlefield(game, card)


@resolves(does.AddMana)
def _add_mana(game: GameState, effect: does.AddMana, source: GameCard) -> None:
    game.add_mana(game.packer.supply(effect.mana))


@resolves(does.StoreMana)
def _store_mana(game: GameState, effect: does.StoreMana, source: GameCard) -> None:
    game.stored.append(game.packer.supply(effect.mana))


@resolves(does.Token)
def _token(game: GameState, effect: does.Token, source: GameCard) -> None:
    for _ in range(min(effect.count, 4)):
        game.enter(game.deck.tokens[effect.type_line])


@resolves(does.ExtraLandDrop)
def _extra_land_drop(game: GameState, effect: does.ExtraLandDrop, source: GameCard) -> None:
    game.land_drops += 1


@resolves(does.PutFromHand)
def _put_from_hand(game: GameState, effect: does.PutFromHand, source: GameCard) -> None:
    kind = game.deck.kinds[effect.kind]
    if choices := [card for card in game.hand if card in kind and not card.is_commander]:
        best = max(choices, key=lambda card: (card.printed.mana_value, card.supply & TOTAL, card.script.enters_tapped))
        game.hand.remove(best)
        if best.script.fetches and not best.is_source:
            game.use_fetch_land(best)
            _search(game, does.Search(best.script.fetches.kind, GameZone.BATTLEFIELD, tapped=effect.tapped), best)
        else:
            put_onto_battlefield(game, best, effect.tapped)


@resolves(does.LoseLands)
def _lose_lands(game: GameState, effect: does.LoseLands, source: GameCard) -> None:
    """Give up the lands that give least. A bounce land returns itself if it will be untapped again."""
    replays = effect.to is GameZone.HAND and any(card.script.untaps_lands for card in game.statics)
    is_last_bounce_land = not any(card.lands_lost for card in game.hand)

    def worth_keeping(land: GameCard) -> float:
        if land is source:
            return (0 if is_last_bounce_land else 3.5) if replays else 9
        is_waited_for = bool(land.partners) or any(each is land and turn > game.turn for turn, each, _ in game.waiting)
        return (land.supply & TOTAL) + land.script.enters_tapped + 3 * is_waited_for

    for _ in range(min(effect.lands, game.lands)):
        land = min((card for card in game.sources if card.is_land), key=worth_keeping)
        game.leave(land, effect.to)
        game.waiting = [each for each in game.waiting if each[1] is not land or land in game.battlefield]


@resolves(does.Leave)
def _leave(game: GameState, effect: does.Leave, source: GameCard) -> None:
    if source in game.battlefield:
        game.leave(source, GameZone.GRAVEYARD)


@resolves(does.Pay)
def _pay(game: GameState, effect: does.Pay, source: GameCard) -> None:
    game.mana -= min(effect.mana, game.mana & TOTAL)


@resolves(does.Later)
def _later(game: GameState, effect: does.Later, source: GameCard) -> None:
    game.waiting.append((game.turn + effect.turns, source, effect.effects))
