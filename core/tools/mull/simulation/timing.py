"""This module plays games to see how soon a hand's cards can be cast, and a deck's plan or commander lands."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from core.cards.card import Card
from core.tools.mull.exact.hypergeometric import hit_chances
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal, Requirement, State
from core.tools.mull.game.hand import Hand
from core.tools.mull.game.mana import on_time_turn
from core.tools.mull.game.rules import FULL_HAND, GameRules
from core.tools.mull.results import CastOnTime, UsualTurn
from core.tools.mull.simulation.dealer import Dealer
from core.tools.mull.simulation.play.game_card import GameCard
from core.tools.mull.simulation.play.game_deck import GameDeck, game_deck_of
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.goal_progress import GameGoal
from core.tools.mull.simulation.play.goldfish import Goldfish

LAST_TURN = 10  # A card that costs more is on time if it can be cast by then.
HAND_STREAM, DECK_STREAM = 101, 102
HAND_GAMES = 144
USUAL_TURN_GAMES = 400
SHORTLIST_GAMES = 100
GAMES_PER_HARD_CARD = 100
HARDEST_CARDS = 8
PLAYABLE_LANDS = (2, 3, 4)


def chances_on_time(
    hand: Hand, bottom: Hand, cards: Sequence[Card], deck: PlayerDeck, rules: GameRules
) -> dict[Card, float]:
    """Return the chance that each kept card or commander can be cast by the turn of its mana value."""
    game_deck = game_deck_of(deck.cards, deck.commanders)
    deadlines = _deadlines([game_deck.card_for[card] for card in cards if card in game_deck.card_for])
    if not deadlines:
        return {}
    typed = sorted(hand, key=lambda held: (held.known_by, held.label))
    places = list(range(len(typed)))
    for held in bottom:
        places.remove(next(place for place in places if typed[place] == held))
    dealer = Dealer(game_deck, stream=(HAND_STREAM,))
    games = [
        GameState(game_deck, [dealt[place] for place in places], library, random_number)
        for dealt, library, random_number in dealer.games(dealer.deal_like(typed, HAND_GAMES))
    ]
    return {card.printed: chance for card, chance in _chances_to_cast(games, deadlines, rules).items()}


def hardest_to_cast(deck: PlayerDeck, goal: Goal, rules: GameRules) -> list[CastOnTime]:
    """Return the spells that are least often castable on time from a seven with 2 to 4 lands, the hardest first.

    One set of games picks them out. Each is then played again from the hand, so that lands are chosen to suit it.
    """
    game_deck = game_deck_of(deck.cards, deck.commanders)
    deadlines = _deadlines([card for card in game_deck.distinct_cards if _is_meant_for_its_turn(card, goal)])
    rough = _chances_to_cast(list(_playable_sevens(game_deck, SHORTLIST_GAMES)), deadlines, rules)
    hardest = []
    for card in sorted(rough, key=rough.__getitem__)[:HARDEST_CARDS]:
        games = list(_playable_sevens(game_deck, GAMES_PER_HARD_CARD))
        for game in games:
            _swap_into_hand(card, game)
        chance = _chances_to_cast(games, {card: deadlines[card]}, rules)[card]
        hardest.append(CastOnTime(card.printed, deadlines[card], chance))
    return sorted(hardest, key=lambda each: (each.chance, each.turn))


def usual_turn(deck: PlayerDeck, goal: Goal, rules: GameRules) -> UsualTurn | None:
    """Return when the deck's plan, or else its commander, usually lands from a seven with 2 to 4 lands.

    Return None if there is neither, or if it does not land in half of the games by turn 10.
    """
    if isinstance(goal, PlanGoal):
        what, wanted = goal.aim, ChanceGoal(goal.requirements, LAST_TURN)
    elif deck.commanders:
        commander = Requirement(1, names=frozenset(card.name for card in deck.commanders), state=State.CAST)
        what, wanted = commander.in_words(alone=True), ChanceGoal((commander,), LAST_TURN)
    else:
        return None
    game_deck = game_deck_of(deck.cards, deck.commanders)
    game_goal, games = GameGoal.of(wanted, game_deck), list(_playable_sevens(game_deck, USUAL_TURN_GAMES))
    going = [Goldfish(game, rules.draws_on_turn_one, LAST_TURN, game_goal) for game in games]
    for goldfish in going:
        goldfish.begin()
    for turn in range(1, LAST_TURN + 1):
        for goldfish in going:
            goldfish.take_turn()
        going = [goldfish for goldfish in going if goldfish.goal_met_on is None]
        if len(going) <= len(games) / 2:
            return UsualTurn(what, turn, 1 - len(going) / len(games))
    return None


def _is_meant_for_its_turn(card: GameCard, goal: Goal) -> bool:
    """Rule out a land, a spell with X, and a card that is there to be cycled or to lie in the graveyard."""
    requirements = goal.requirements if isinstance(goal, ChanceGoal) else ()
    is_buried = any(each.state is State.IN_GRAVEYARD and card.printed.name in each.names for each in requirements)
    return not (card.is_land or "X" in card.printed.cost or card.script.cycles or is_buried)


def _deadlines(cards: Sequence[GameCard]) -> dict[GameCard, int]:
    castable = [card for card in cards if any(option.play.is_cast for option in card.options)]
    return {card: min(on_time_turn(card.printed), LAST_TURN) for card in castable}


def _chances_to_cast(
    games: Sequence[GameState], deadlines: Mapping[GameCard, int], rules: GameRules
) -> dict[GameCard, float]:
    on_time: Counter[GameCard] = Counter()
    for game in games:
        goldfish = Goldfish(game, rules.draws_on_turn_one, max(deadlines.values(), default=0) + 1)
        goldfish.watch(deadlines)
        goldfish.begin()
        while goldfish.watched:
            goldfish.take_turn()
        on_time.update(goldfish.on_time)
    return {card: on_time[card] / len(games) for card in deadlines}


def _swap_into_hand(card: GameCard, game: GameState) -> None:
    """Have a copy of the card change places with a spell of the opening hand, unless it is at hand already."""
    spells = [place for place, held in enumerate(game.hand) if not held.is_land]
    if spells and card not in game.hand and not card.is_commander:
        game.library[game.library.index(card)], game.hand[spells[0]] = game.hand[spells[0]], card


def _playable_sevens(deck: GameDeck, games: int) -> Iterator[GameState]:
    """Deal sevens with 2 to 4 lands in their true proportions, or any sevens if the deck cannot deal those."""
    dealer = Dealer(deck, stream=(DECK_STREAM,))
    chances = np.array(hit_chances(sum(card.is_land for card in deck.library), len(deck.library), FULL_HAND))
    playable = chances * np.isin(np.arange(len(chances)), PLAYABLE_LANDS)
    shares = playable / playable.sum() if playable.any() else chances
    lands = np.repeat(np.arange(len(shares)), np.rint(shares * games).astype(np.int64))
    for hand, library, random_number in dealer.games(dealer.deal_with_lands(lands, FULL_HAND)):
        yield GameState(deck, hand, library, random_number)
