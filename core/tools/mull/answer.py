"""Answers /mull: reads the deck, goal and hand, judges the hand, and works out the odds that explain the verdict."""

from core.cards.card import Card
from core.context import Context
from core.requests import MullRequest
from core.tools.mull.engines import judge_hand
from core.tools.mull.exact.goal_scorer import without_tie_break
from core.tools.mull.exact.hand_odds import HandOdds
from core.tools.mull.game.goals import GOOD_START, ChanceGoal
from core.tools.mull.game.hand import count_lands
from core.tools.mull.game.mana import on_time_turn
from core.tools.mull.game.rules import GameRules
from core.tools.mull.mulligan_value import Judgement
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.hand_checks import check_hand_fits_deck, mulligans_taken, stage_after
from core.tools.mull.reading.typed_deck import read_deck
from core.tools.mull.reading.typed_goal import read_goal
from core.tools.mull.reading.typed_hand import read_hand, refuse_screenshot
from core.tools.mull.reply.notes import hand_notes
from core.tools.mull.reply.reason import chance_reason, curve_reason
from core.tools.mull.results import CastOnTime, HandWorkings, KeepAndMulligan, MullResult

LAND_DROPS = range(1, 7)


def answer(request: MullRequest, context: Context) -> MullResult:
    """Say whether to keep the request's hand."""
    if request.deck:
        refuse_screenshot(request.deck.name)
    deck = read_deck(request, context)
    rules = GameRules.of(deck.format, request.rule, request.seat)
    names = CardNames(deck, context)
    goal = read_goal(request.goal, deck, names)
    hand = read_hand(request.hand, stage_after(request.mulligans, rules).dealt, names)
    check_hand_fits_deck(hand, deck, goal)
    mulligans = mulligans_taken(len(hand), request.mulligans, rules)

    judgement = judge_hand(hand, goal, deck, rules, mulligans)
    values = _values(judgement)
    good_start = _values(judge_hand(hand, GOOD_START, deck, rules, mulligans))

    odds = HandOdds(hand, judgement.bottom, deck, rules)
    spells = _cast_on_time(odds, odds.kept_spells)
    commanders = _cast_on_time(odds, list(deck.commanders))

    if isinstance(goal, ChanceGoal):
        reason = chance_reason(goal, values)
    else:
        reason = curve_reason(odds, judgement.should_keep, rules.stages[mulligans].free)
    workings = HandWorkings(deck, goal, rules, hand, judgement.bottom, odds.lands_kept, spells + commanders)
    context.notes.extend(hand_notes(workings, mulligans, request.mulligans))

    return MullResult(
        verdict="keep" if judgement.should_keep else "mulligan",
        close=judgement.is_close(goal),
        keep=values.keep,
        mulligan=values.mulligan,
        standard_error=judgement.standard_error,
        reason=reason,
        goal=str(goal),
        mulligans=mulligans,
        hand={"lands": count_lands(hand), "spells": len(hand) - count_lands(hand)},
        deck={"lands": deck.lands, "cards": deck.size},
        bottom=[held.label for held in judgement.bottom],
        land_drops={lands: odds.chance_of_lands(lands, turn=lands) for lands in LAND_DROPS},
        land_drops_late={lands: odds.chance_of_lands(lands, turn=lands + 1) for lands in LAND_DROPS},
        start=good_start,
        castable={each.card.name: each.chance for each in spells},
        commanders_castable={each.card.name: each.chance for each in commanders},
        workings=workings,
    )


def _values(judgement: Judgement) -> KeepAndMulligan:
    return KeepAndMulligan(without_tie_break(judgement.keep.value), without_tie_break(judgement.mulligan.value))


def _cast_on_time(odds: HandOdds, cards: list[Card]) -> list[CastOnTime]:
    return [CastOnTime(card, on_time_turn(card), chance) for card, chance in odds.chances_to_cast(cards).items()]
