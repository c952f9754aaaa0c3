"""Plays games to see how soon things happen: a hand's cards being castable, and a deck's plan or commander landing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from core.cards.card import Card
from core.tools.mull.exact.hypergeometric import hit_chances
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal, Requirement, State
from core.tools.mull.game.hand import Hand
from core.tools.mull.game.mana import on_time_turn
from core.tools.mull.game.rules import FULL_HAND, GameRules
from core.tools.mull.results import CastOnTime
from core.tools.mull.simulation.dealer import Dealer
from core.tools.mull.simulation.play.goldfish import Goldfish
from core.tools.mull.simulation.play.kit import Kit, kit_of
from core.tools.mull.simulation.play.pieces import Piece
from core.tools.mull.simulation.play.pursuit import steps_of
from core.tools.mull.simulation.play.table import Table

LAST_TURN = 10  # A card that costs more is on time if it can be cast by then.
HAND_STREAM, DECK_STREAM = 101, 102
HAND_GAMES = 144
DECK_GAMES = 600
PLAYABLE_LANDS = (2, 3, 4)


class UsualTurn(NamedTuple):
    """This is the first turn by which something has happened in at least half of the games."""

    what: str  # Such as "Tron in play" or "Krenko, Mob Boss cast".
    turn: int
    chance: float


def chances_on_time(
    hand: Hand, bottom: Hand, cards: Sequence[Card], deck: PlayerDeck, rules: GameRules
) -> dict[Card, float]:
    """Return the chance that each kept card or commander can be cast by the turn of its mana value."""
    kit = kit_of(deck.cards, deck.commanders)
    deadlines = _deadlines(kit, cards)
    typed = sorted(hand, key=lambda held: (held.known_by, held.label))
    places = list(range(len(typed)))
    for held in bottom:
        places.remove(next(place for place in places if typed[place] == held))
    dealer = Dealer(kit, stream=(HAND_STREAM,))
    on_time: Counter[Piece] = Counter()
    for dealt, library, luck in dealer.games(dealer.deal_like(typed, HAND_GAMES)) if deadlines else ():
        table = Table(kit, [dealt[place] for place in places], library, luck)
        on_time.update(_castable_in_time(table, deadlines, rules))
    return {piece.card: on_time[piece] / HAND_GAMES for piece in deadlines}


def hardest_to_cast(deck: PlayerDeck, rules: GameRules) -> list[CastOnTime]:
    """Return the chance that each spell could be cast on time from a seven with 2 to 4 lands, the lowest first."""
    kit = kit_of(deck.cards, deck.commanders)
    deadlines = _deadlines(kit, [piece.card for piece in kit.pieces if not piece.is_land])
    on_time: Counter[Piece] = Counter()
    tables = list(_playable_sevens(kit, DECK_GAMES // 2))
    for table in tables:
        on_time.update(_castable_in_time(table, deadlines, rules))
    chances = [CastOnTime(piece.card, turn, on_time[piece] / len(tables)) for piece, turn in deadlines.items()]
    return sorted(chances, key=lambda each: (each.chance, each.turn))


def usual_turn(deck: PlayerDeck, goal: Goal, rules: GameRules) -> UsualTurn | None:
    """Return when the deck's plan, or else its commander, usually lands from a seven with 2 to 4 lands.

    Return None if there is neither, or if it does not land in half of the games by turn 10.
    """
    if isinstance(goal, PlanGoal):
        what, wanted = goal.aim, ChanceGoal(goal.requirements, goal.turn)
    elif deck.commanders:
        commander = Requirement(1, names=frozenset(card.name for card in deck.commanders), state=State.CAST)
        what, wanted = commander.in_words(alone=True), ChanceGoal((commander,), LAST_TURN)
    else:
        return None
    kit = kit_of(deck.cards, deck.commanders)
    steps = steps_of(wanted, kit)
    games = [Goldfish(table, rules.draws_on_turn_one, LAST_TURN, steps) for table in _playable_sevens(kit, DECK_GAMES)]
    for game in games:
        game.begin()
    going = games
    for turn in range(1, LAST_TURN + 1):
        for game in going:
            game.take_turn()
        going = [game for game in going if game.goal_met_on is None]
        if len(going) <= len(games) / 2:
            return UsualTurn(what, turn, 1 - len(going) / len(games))
    return None


def _deadlines(kit: Kit, cards: Sequence[Card]) -> dict[Piece, int]:
    pieces = [kit.piece_of[card] for card in cards if card in kit.piece_of]
    castable = [piece for piece in pieces if any(option.play.is_cast for option in piece.options)]
    return {piece: min(on_time_turn(piece.card), LAST_TURN) for piece in castable}


def _castable_in_time(table: Table, deadlines: Mapping[Piece, int], rules: GameRules) -> list[Piece]:
    goldfish = Goldfish(table, rules.draws_on_turn_one, max(deadlines.values(), default=0) + 1)
    goldfish.watch(deadlines)
    goldfish.begin()
    while goldfish.watched:
        goldfish.take_turn()
    return goldfish.on_time


def _playable_sevens(kit: Kit, games: int) -> Iterator[Table]:
    """Deal sevens with 2 to 4 lands in their true proportions, or any sevens if the deck cannot deal those."""
    dealer = Dealer(kit, stream=(DECK_STREAM,))
    chances = np.array(hit_chances(sum(piece.is_land for piece in kit.library), len(kit.library), FULL_HAND))
    playable = chances * np.isin(np.arange(len(chances)), PLAYABLE_LANDS)
    shares = playable / playable.sum() if playable.any() else chances
    lands = np.repeat(np.arange(len(shares)), np.rint(shares * games).astype(np.int64))
    for hand, library, luck in dealer.games(dealer.deal_with_lands(lands, FULL_HAND)):
        yield Table(kit, hand, library, luck)
