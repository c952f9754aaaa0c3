"""This module values the player's own hand: chooses what to put on the bottom, and plays the rest."""

from collections import Counter

import numpy as np

from core.tools.mull.game.hand import Hand, HandCard
from core.tools.mull.game.rules import MulliganStage
from core.tools.mull.mulligan_value import CLOSE_CURVE_GAP, Estimate
from core.tools.mull.simulation.dealer import Dealer, Deals
from core.tools.mull.simulation.hand_features import HandFeatures
from core.tools.mull.simulation.play.card_values import CardValues
from core.tools.mull.simulation.play.game_card import GameCard
from core.tools.mull.simulation.regression import Floats, controlled
from core.tools.mull.simulation.scoring import GameResult, GameScorer

OWN_STREAM = 100  # The streams under this belong to the stages.
GAMES_TO_CHOOSE_A_BOTTOM = 48
CARDS_TRIED = 3  # The least wanted ones, besides the least wanted land and spell.


class OwnHand:
    """This gathers the games of one hand. A hand with unnamed cards is dealt anew, and bottomed, for each game."""

    def __init__(self, scorer: GameScorer, hand: Hand, stage: MulliganStage) -> None:
        self._scorer, self._stage, self._features = scorer, stage, HandFeatures(scorer)
        self._hand = sorted(hand, key=lambda held: (held.known_by, held.label))
        self._dealer = Dealer(scorer.deck, stream=(OWN_STREAM,))
        self._results: list[GameResult] = []
        self._controls: list[Floats] = []
        self._bottoms: Counter[tuple[HandCard, ...]] = Counter()
        deals = self._dealer.deal_like(self._hand, GAMES_TO_CHOOSE_A_BOTTOM)
        is_known = (np.sort(deals.hands) == np.sort(deals.hands[0])).all()
        self._chosen_bottom = self._best_bottom(deals) if is_known else None

    @property
    def bottom(self) -> tuple[HandCard, ...]:
        return self._bottoms.most_common(1)[0][0]

    @property
    def share_a_turn_late(self) -> float:
        return sum(result.is_a_turn_late for result in self._results) / len(self._results)

    def play(self, games: int) -> Estimate:
        """Play more games, and return the value of keeping by all of them so far."""
        deals = self._dealer.deal_like(self._hand, games)
        self._controls.append(self._features.draw_controls(deals))
        for hand, library, random_number in self._dealer.games(deals):
            bottom = self._chosen_bottom
            if bottom is None:
                bottom = self._scorer.usual_bottom(hand, self._stage.bottomed)
            self._bottoms[self._as_typed(hand, bottom)] += 1
            self._results.append(self._play(hand, bottom, library, random_number))
        draw_controls, one_stratum = np.vstack(self._controls), np.zeros(len(self._results), np.int64)
        (scores, errors), (outcomes, _) = (
            controlled(figures, draw_controls, one_stratum) for figures in np.array(self._results, float).T[:2]
        )
        return Estimate(float(scores.mean()), float(errors.var() / len(errors)), float(outcomes.mean()))

    def _play(
        self, hand: list[GameCard], bottom: list[GameCard], library: list[GameCard], random_number: int
    ) -> GameResult:
        kept = hand.copy()
        for card in bottom:
            kept.remove(card)
        return self._scorer.play(kept, bottom + library, random_number, self._stage)

    def _best_bottom(self, deals: Deals) -> list[GameCard]:
        """Choose one card at a time, on the same draws. A less wanted card goes unless another is clearly better."""
        games = list(self._dealer.games(deals))
        hand, left = games[0][0], games[0][0].copy()
        bottom: list[GameCard] = []
        least_gain = 0 if self._scorer.goal else CLOSE_CURVE_GAP
        for still_to_go in reversed(range(self._stage.bottomed)):
            ranked = sorted(dict.fromkeys(left), key=CardValues(self._scorer.opening(left)).in_hand)
            least_of_each = {card.is_land: card for card in reversed(ranked)}
            tried = list(dict.fromkeys([*ranked[:CARDS_TRIED], *least_of_each.values()]))
            scores = []
            for card in tried:
                rest = left.copy()
                rest.remove(card)
                under = [*bottom, card, *self._scorer.usual_bottom(rest, still_to_go)]
                scores.append(
                    [self._play(hand, under, library, random_number).score for _, library, random_number in games]
                )
            best = 0
            for rival in range(1, len(tried)):
                gains = np.subtract(scores[rival], scores[best])
                if gains.mean() > max(gains.std() / np.sqrt(len(games)), least_gain):
                    best = rival
            bottom.append(tried[best])
            left.remove(bottom[-1])
        return bottom

    def _as_typed(self, hand: list[GameCard], bottom: list[GameCard]) -> tuple[HandCard, ...]:
        places: list[int] = []
        for card in bottom:
            places.append(max(place for place, held in enumerate(hand) if held is card and place not in places))
        return tuple(self._hand[place] for place in sorted(places))
