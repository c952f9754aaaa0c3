"""Applies effects to a game. There is one function for each kind of effect in `effects.vocabulary`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from core.tools.mull.effects import vocabulary as does
from core.tools.mull.effects.vocabulary import Effect, Zone
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.pieces import Piece
from core.tools.mull.simulation.play.table import Table
from core.tools.mull.simulation.play.wants import USEFUL, Wants

E = TypeVar("E", bound=Effect)
Resolver = Callable[[Table, E, Piece], None]
RESOLVERS: dict[type[Effect], Resolver[Any]] = {}
MOST_ENTRIES = 60  # Permanents that bring in one another for ever stop here.


def resolves(kind: type[E]) -> Callable[[Resolver[E]], Resolver[E]]:
    def register(resolver: Resolver[E]) -> Resolver[E]:
        RESOLVERS[kind] = resolver
        return resolver

    return register


def resolve(table: Table, effects: Iterable[Effect], source: Piece) -> None:
    for effect in effects:
        RESOLVERS[type(effect)](table, effect, source)


def put_onto_battlefield(table: Table, piece: Piece, tapped: bool = False) -> None:
    """Put a card that was not cast onto the battlefield, and resolve what it does on entering."""
    table.entries += 1
    if table.entries < MOST_ENTRIES:
        table.enter(piece, tapped)
        if piece.script.enters:
            resolve(table, piece.script.enters, piece)
        if table.statics:
            trigger_on_entering(table, piece)


def trigger_on_entering(table: Table, piece: Piece) -> None:
    for watcher in table.statics.copy():
        for kind, effects in watcher.script.on_enter:
            if watcher is not piece and piece in table.kit.kinds[kind]:
                resolve(table, effects, watcher)


def draw(table: Table) -> None:
    """Draw a card, or dredge if there are lands enough."""
    if table.kit.has_dredge and table.lands > 1 and any(piece.script.dredge for piece in table.graveyard):
        dredger = max(table.graveyard, key=lambda piece: piece.script.dredge)
        table.take_from_graveyard(dredger)
        table.hand.append(dredger)
        for milled in table.take_from_top(dredger.script.dredge):
            table.put(milled, Zone.GRAVEYARD)
    elif table.library:
        piece = table.library.pop()
        table.hand.append(piece)
        table.seen.append(piece)
        if table.known_on_top:
            table.known_on_top -= 1


def _receive(table: Table, piece: Piece, to: Zone, tapped: bool = False) -> None:
    """Put a card that came from the library into a zone."""
    if to is Zone.HAND or to is Zone.BATTLEFIELD:
        table.seen.append(piece)
    if to is Zone.BATTLEFIELD and piece.card.is_land == piece.is_land:
        put_onto_battlefield(table, piece, tapped)
    else:
        table.put(piece, to)


def to_part_with(table: Table, to: Zone) -> tuple[Piece, float]:
    """Return the card in hand that is best sent to a zone, and how much it would be missed."""
    cards = [piece for piece in table.hand if not piece.is_commander]
    wants = Wants(table)
    if to is Zone.GRAVEYARD:
        for piece in cards:
            if piece.script.dredge or (table.pursuit and piece in table.pursuit.to_bury):
                return piece, 0
    piece = wants.least_held(cards)
    return piece, wants.held(piece)


@resolves(does.Draw)
def _draw(table: Table, effect: does.Draw, source: Piece) -> None:
    for _ in range(effect.cards):
        draw(table)


@resolves(does.Discard)
def _discard(table: Table, effect: does.Discard, source: Piece) -> None:
    cards = [piece for piece in table.hand if not piece.is_commander]
    has_choice = not effect.at_random and effect.cards < len(cards)
    for _ in range(min(effect.cards, len(cards))):
        if not has_choice:
            table.luck, place = divmod(table.luck, len(cards))
            piece = cards.pop(place)
        else:
            piece, _ = to_part_with(table, effect.to)
        table.discard(piece, effect.to)


@resolves(does.DiscardIfUseful)
def _discard_if_useful(table: Table, effect: does.DiscardIfUseful, source: Piece) -> None:
    if table.pursuit and (useful := [piece for piece in table.hand if piece in table.pursuit.to_bury]):
        table.discard(useful[0])


@resolves(does.Rummage)
def _rummage(table: Table, effect: does.Rummage, source: Piece) -> None:
    parted = 0
    for _ in range(min(effect.cards, sum(not piece.is_commander for piece in table.hand))):
        piece, missed = to_part_with(table, effect.to)
        if missed >= USEFUL:
            break
        table.discard(piece, effect.to)
        parted += 1
    for _ in range(parted):
        draw(table)


@resolves(does.Scry)
def _scry(table: Table, effect: does.Scry, source: Piece) -> None:
    wants = Wants(table)
    to_bury = table.pursuit.to_bury if table.pursuit and effect.rest is Zone.GRAVEYARD else ()
    for piece in sorted(table.take_from_top(effect.cards), key=wants.new):
        stays = piece not in to_bury and wants.new(piece) >= wants.worth_a_draw
        table.put(piece, Zone.TOP if stays else effect.rest)


@resolves(does.Look)
def _look(table: Table, effect: does.Look, source: Piece) -> None:
    cards, kind = table.take_from_top(effect.cards), table.kit.kinds[effect.kind]
    for _ in range(effect.take):
        wants = Wants(table)
        to_bury = table.pursuit.to_bury if table.pursuit and effect.rest is Zone.GRAVEYARD else ()
        choices = [piece for piece in cards if piece in kind and piece not in to_bury]
        if not choices:
            break
        best = max(choices, key=wants.new)
        cards.remove(best)
        _receive(table, best, effect.to)
    for piece in cards:
        table.put(piece, effect.rest)


@resolves(does.Impulse)
def _impulse(table: Table, effect: does.Impulse, source: Piece) -> None:
    for piece in table.take_from_top(effect.cards):
        _receive(table, piece, Zone.HAND)
        table.expiring.append((table.turn + effect.turns - 1, piece))


@resolves(does.Search)
def _search(table: Table, effect: does.Search, source: Piece) -> None:
    kind = table.kit.kinds[effect.kind]
    for _ in range(effect.cards):
        choices = [piece for piece in table.kit.pieces if piece in kind and piece in table.library]
        if not choices:
            return
        best = max(choices, key=Wants(table).for_zone(effect.to))
        table.take_from_library(best)
        _receive(table, best, effect.to, effect.tapped)


@resolves(does.Evolve)
def _evolve(table: Table, effect: does.Evolve, source: Piece) -> None:
    kind = f"creature with mana value {table.sacrificed_value + effect.more}{' or less' if effect.or_less else ''}"
    _search(table, does.Search(kind, Zone.BATTLEFIELD), source)


@resolves(does.Reanimate)
def _reanimate(table: Table, effect: does.Reanimate, source: Piece) -> None:
    if choices := [piece for piece in table.graveyard if piece in table.kit.kinds[effect.kind] and piece is not source]:
        best = max(choices, key=lambda piece: piece.card.mana_value)
        table.take_from_graveyard(best)
        put_onto_battlefield(table, best)


@resolves(does.Cascade)
def _cascade(table: Table, effect: does.Cascade, source: Piece) -> None:
    kind = table.kit.kinds[effect.kind]
    if kind.isdisjoint(table.library):
        return
    while (piece := table.take_from_top(1)[0]) not in kind:
        table.put(piece, Zone.BOTTOM)
    table.seen.append(piece)
    table.cast.append(piece)
    table.spent += min(piece.cost, source.cost)
    if piece.options and piece.options[0].play.to is Zone.BATTLEFIELD:
        put_onto_battlefield(table, piece)


@resolves(does.AddMana)
def _add_mana(table: Table, effect: does.AddMana, source: Piece) -> None:
    table.add_mana(table.packer.supply(effect.mana))


@resolves(does.StoreMana)
def _store_mana(table: Table, effect: does.StoreMana, source: Piece) -> None:
    table.stored.append(table.packer.supply(effect.mana))


@resolves(does.Token)
def _token(table: Table, effect: does.Token, source: Piece) -> None:
    for _ in range(min(effect.count, 4)):
        table.enter(table.kit.tokens[effect.type_line])


@resolves(does.ExtraLandDrop)
def _extra_land_drop(table: Table, effect: does.ExtraLandDrop, source: Piece) -> None:
    table.land_drops += 1


@resolves(does.PutFromHand)
def _put_from_hand(table: Table, effect: does.PutFromHand, source: Piece) -> None:
    kind = table.kit.kinds[effect.kind]
    if choices := [piece for piece in table.hand if piece in kind and not piece.is_commander]:
        best = max(choices, key=lambda piece: (piece.card.mana_value, piece.supply & TOTAL, piece.script.enters_tapped))
        table.hand.remove(best)
        if best.script.fetches and not best.is_source:
            table.put(best, Zone.GRAVEYARD)
            _search(table, does.Search(best.script.fetches.kind, Zone.BATTLEFIELD, tapped=effect.tapped), best)
        else:
            put_onto_battlefield(table, best, effect.tapped)


@resolves(does.LoseLands)
def _lose_lands(table: Table, effect: does.LoseLands, source: Piece) -> None:
    """Give up the lands that give least. A bounce land returns itself if it will be untapped again."""
    replays = effect.to is Zone.HAND and any(piece.script.untaps_lands for piece in table.statics)
    is_last_bounce_land = not any(piece.lands_lost for piece in table.hand)

    def worth_keeping(land: Piece) -> float:
        if land is source:
            return (0 if is_last_bounce_land else 3.5) if replays else 9
        is_waited_for = bool(land.partners) or any(
            each is land and turn > table.turn for turn, each, _ in table.waiting
        )
        return (land.supply & TOTAL) + land.script.enters_tapped + 3 * is_waited_for

    for _ in range(min(effect.lands, table.lands)):
        land = min((piece for piece in table.sources if piece.is_land), key=worth_keeping)
        table.leave(land, effect.to)
        table.waiting = [each for each in table.waiting if each[1] is not land or land in table.battlefield]


@resolves(does.Leave)
def _leave(table: Table, effect: does.Leave, source: Piece) -> None:
    if source in table.battlefield:
        table.leave(source, Zone.GRAVEYARD)


@resolves(does.Pay)
def _pay(table: Table, effect: does.Pay, source: Piece) -> None:
    table.mana -= min(effect.mana, table.mana & TOTAL)


@resolves(does.Later)
def _later(table: Table, effect: does.Later, source: Piece) -> None:
    table.waiting.append((table.turn + effect.turns, source, effect.effects))
