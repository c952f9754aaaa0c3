"""This answers /mullguide: makes a deck's table of keeps for each seat, and follows the lands of games played by it."""

from itertools import pairwise

import numpy as np

from core.context import Context
from core.requests import MullGuideRequest, Seat
from core.tools.mull.engines import Engine, choose_engine, exact_engine, needs_playing
from core.tools.mull.exact.goal_scorer import without_tie_break
from core.tools.mull.exact.mana_development import ManaDevelopment, chance_first_to_land
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal, Goal
from core.tools.mull.game.rules import GameRules
from core.tools.mull.mulligan_value import Estimate, Judgement, StageHands, unseen_hand_value
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.typed_deck import read_deck
from core.tools.mull.reading.typed_goal import read_goal
from core.tools.mull.reply.notes import guide_notes
from core.tools.mull.results import GuideResult, GuideWorkings, SeatGuide, UsualTurn
from core.tools.mull.simulation.timing import hardest_to_cast, usual_turn

TURNS = range(1, 11)
LAND_RACES = range(2, 9)
EXTRA_LANDS = range(-2, 3)
SMALLEST_HAND_SHOWN = 4


def answer(request: MullGuideRequest, context: Context) -> GuideResult:
    """Say which land counts to keep with the request's deck, at each hand size and in each seat."""
    deck = read_deck(request, context)
    goal = read_goal(request.goal, deck, CardNames(deck, context))
    play_rules = GameRules.of(deck.format, request.rule, Seat.play)
    draw_rules = GameRules.of(deck.format, request.rule, Seat.draw)

    engine = choose_engine(goal, deck, play_rules)
    play, play_mana = _seat_guide(engine, goal, deck, play_rules)
    if draw_rules == play_rules:  # In Commander every seat draws on turn 1.
        draw, draw_mana = play, play_mana
    else:
        draw, draw_mana = _seat_guide(choose_engine(goal, deck, draw_rules), goal, deck, draw_rules)

    hardest = hardest_to_cast(deck, goal, play_rules) if deck.has_list else []
    context.notes.extend(guide_notes(goal, engine.is_sampled))
    return GuideResult(
        goal=str(goal),
        deck={"lands": deck.lands, "cards": deck.size},
        play=play,
        draw=draw,
        draw_lead_by_turn={turn: draw.lands_by_turn[turn] - play.lands_by_turn[turn] for turn in TURNS},
        first_to_lands={nth: chance_first_to_land(nth, play_mana, draw_mana, deck) for nth in LAND_RACES},
        usual_turn=_usual_turns(deck, goal, {Seat.play: play_rules, Seat.draw: draw_rules}) or None,
        hardest_to_cast={each.card.name: each.chance for each in hardest} or None,
        workings=GuideWorkings(deck, goal, play_rules, hardest),
    )


def _usual_turns(deck: PlayerDeck, goal: Goal, rules_by_seat: dict[Seat, GameRules]) -> dict[str, UsualTurn]:
    """Return when the plan or the commander usually lands, for each seat in which it does."""
    usual = {rules: usual_turn(deck, goal, rules) for rules in set(rules_by_seat.values())}
    return {seat.value: turn for seat, rules in rules_by_seat.items() if (turn := usual[rules])}


def _seat_guide(engine: Engine, goal: Goal, deck: PlayerDeck, rules: GameRules) -> tuple[SeatGuide, ManaDevelopment]:
    stage_hands = engine.hands_by_stage()
    value = unseen_hand_value(stage_hands)
    mulligan_values = [unseen_hand_value(stage_hands[taken + 1 :]) for taken in range(len(stage_hands))]
    tables = list(map(_judge_land_counts, stage_hands, mulligan_values))
    keeps = [[lands for lands, judgement in table.items() if judgement.should_keep] for table in tables]

    mana = ManaDevelopment.of(deck, rules, stage_hands, keeps)
    lands_by_turn = {turn: mana.mean_lands_in_play(turn) for turn in TURNS}
    growth = [after - before for before, after in pairwise([0, *lands_by_turn.values()])]

    shown = {stage.label: taken for taken, stage in enumerate(rules.stages) if stage.kept >= SMALLEST_HAND_SHOWN}
    guide = SeatGuide(
        value=without_tie_break(value),
        keeps={label: keeps[taken] for label, taken in shown.items()},
        close={
            label: [lands for lands, judgement in tables[taken].items() if judgement.is_close(goal)]
            for label, taken in shown.items()
        },
        keep_values={
            label: {lands: without_tie_break(judgement.keep.value) for lands, judgement in tables[taken].items()}
            for label, taken in shown.items()
        },
        mulligan_values={label: without_tie_break(mulligan_values[taken]) for label, taken in shown.items()},
        hand_sizes={label: mana.stage_chances[taken] for label, taken in shown.items()},
        lands_by_turn=lands_by_turn,
        growth_by_turn=dict(zip(TURNS, growth, strict=True)),
        library_land_share=mana.library_land_share(),
        value_by_lands=_value_by_lands_in_deck(value, goal, deck, rules),
    )
    return guide, mana


def _judge_land_counts(hands: StageHands, mulligan_value: float) -> dict[int, Judgement]:
    """Judge the average hand of each land count that the stage can deal."""
    land_counts = np.unique(hands.lands_dealt).tolist()
    return {lands: Judgement(hands.value_with_lands(lands), Estimate(mulligan_value)) for lands in land_counts}


def _value_by_lands_in_deck(value: float, goal: Goal, deck: PlayerDeck, rules: GameRules) -> dict[int, float]:
    """Shift the deck's value by the exact effect of a few lands more or fewer, which sampling error would drown."""
    if isinstance(goal, ChanceGoal) and needs_playing(goal, deck):
        return {deck.lands: value}  # No exact engine sees what such a goal depends on.
    exact = exact_engine(goal, deck, rules).values_with_extra_lands(EXTRA_LANDS)
    return {deck.lands + extra: without_tie_break(value + each - exact[0]) for extra, each in exact.items()}
