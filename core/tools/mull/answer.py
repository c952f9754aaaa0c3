"""This module answers /mull: it reads the input, judges the hand, and works out the odds behind the verdict."""

from core.cards.card import Card
from core.context import Context
from core.requests import MullRequest
from core.tools.mull.engines import cast_on_time, deck_to_play, judge_hand, needs_playing
from core.tools.mull.exact.goal_scorer import without_tie_break
from core.tools.mull.exact.hand_odds import HandOdds
from core.tools.mull.game.goals import GOOD_START, ChanceGoal, CurveGoal, PlanGoal
from core.tools.mull.game.hand import count_lands
from core.tools.mull.mulligan_value import Judgement
from core.tools.mull.reading.hand_checks import check_hand_fits_deck
from core.tools.mull.reading.situation import read_situation
from core.tools.mull.reply.notes import hand_notes, unread_notes
from core.tools.mull.reply.reason import KeptHand, chance_reason, curve_reason, plan_reason
from core.tools.mull.results import HandWorkings, KeepAndMulligan, MullResult, PlanUsed
from core.tools.mull.unread_cards import unread_cards

LAND_DROPS = range(1, 7)


def answer(request: MullRequest, context: Context) -> MullResult:
    """Say whether to keep the request's hand."""
    deck, rules, goal, hand, mulligans = read_situation(request, context)
    check_hand_fits_deck(hand, deck, CurveGoal() if needs_playing(goal, deck) else goal)

    judgement = judge_hand(hand, goal, deck, rules, mulligans)
    values = _values(judgement)
    good_start = _values(judge_hand(hand, GOOD_START, deck, rules, mulligans))
    played_deck = deck_to_play(hand, deck)
    unread = unread_cards(hand, played_deck, goal, rules, judgement, context)

    odds = HandOdds(hand, judgement.bottom, deck, rules)
    on_time = cast_on_time(odds, played_deck)
    outcomes = KeepAndMulligan(judgement.keep.outcome or 0, judgement.mulligan.outcome or 0)
    plan = None
    if isinstance(goal, PlanGoal):
        a_turn_later = min(1.0, outcomes.keep + judgement.plan_a_turn_late)
        plan = PlanUsed(goal.name, goal.aim, goal.turn, outcomes.keep, outcomes.mulligan, a_turn_later)
        reason = plan_reason(plan, KeptHand.of(odds, played_deck, on_time), judgement.should_keep)
    elif isinstance(goal, ChanceGoal):
        reason = chance_reason(goal, values)
    else:
        reason = curve_reason(
            KeptHand.of(odds, played_deck, on_time), judgement.should_keep, rules.stages[mulligans].free
        )
    is_counted = judgement.keep.outcome is None
    mana_spent = None if is_counted or isinstance(goal, ChanceGoal) else outcomes
    workings = HandWorkings(deck, goal, rules, hand, judgement.bottom, odds.lands_kept, on_time, mana_spent)
    context.notes.extend([*unread_notes(unread), *hand_notes(workings, mulligans, is_counted)])

    return MullResult(
        verdict="keep" if judgement.should_keep else "mulligan",
        close=judgement.is_close(goal),
        sure=not unread.could_turn_verdict,
        unread=[card.name for card in unread.cards],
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
        castable=_by_name(odds.chances_to_cast(odds.kept_spells)),
        commanders_castable=_by_name(odds.chances_to_cast(deck.commanders)),
        on_time={each.card.name: each.chance for each in on_time},
        plan=plan,
        workings=workings,
    )


def _values(judgement: Judgement) -> KeepAndMulligan:
    return KeepAndMulligan(without_tie_break(judgement.keep.value), without_tie_break(judgement.mulligan.value))


def _by_name(chances: dict[Card, float]) -> dict[str, float]:
    return {card.name: chance for card, chance in chances.items()}
