"""This words the reply to /mullguide: a picture of what to keep, the tables as details, and every figure as CSV."""

from collections.abc import Mapping, Sequence

from core.reporting.report import Ask, Block, FollowUp, Report, Table, Text
from core.reporting.wording import listed, percent
from core.requests import MullGuideRequest, MullRequest, Seat
from core.tools.mull.game.goals import ChanceGoal, Goal, PlanGoal
from core.tools.mull.game.rules import FREE_LABEL
from core.tools.mull.reply.card_words import name_within
from core.tools.mull.reply.deck_summary import deck_summary, save_offer_and_exports
from core.tools.mull.reply.guide_chart import guide_chart
from core.tools.mull.reply.guide_csv import guide_csv
from core.tools.mull.results import CastOnTime, GuideResult, GuideWorkings, SeatGuide

Seats = Mapping[str, SeatGuide]  # By the heading of each seat's column.

TURNS_SHOWN = (3, 5, 7, 10)
LAND_RACES_SHOWN = (4, 6, 8)
CLOSE_CALLS_SHOWN = 10
HARDEST_IN_SUMMARY = 3
EASY_TO_CAST = 0.9
NAME_WIDTH = 26
TOO_RARE_FOR_CLOSE_CALLS = "4"  # A hand size's label.


def report(request: MullGuideRequest, result: GuideResult) -> Report:
    """Lay out a deck's guide, with one column in Commander and otherwise one for each seat."""
    setup = result.workings
    if setup.rules.is_commander:
        seats = chart_seats = {"Any seat": result.play}
    else:
        seats = {"Play": result.play, "Draw": result.draw}
        chart_seats = {"On the play": result.play, "On the draw": result.draw}
    headline = _headline(result)
    alt_text = f"Which hands to keep, by size and lands, and lands in play by turn. {headline}"
    blocks: list[Block] = [
        Text(f"{deck_summary(setup)}.{_aim(result)}"),
        *_usual_turn(result),
        *_hardest_in_brief(setup.hardest),
        guide_chart(chart_seats, alt_text),
    ]
    details: list[Block] = [
        _keeps(result, seats),
        Text(_how_hands_are_scored(result)),
        *_close_calls(setup.goal, seats),
        *_hardest_in_full(setup),
        *_value_by_lands(result, seats),
        _lands_in_play(result, seats),
        _races_and_library(result, seats),
    ]
    saves, exports = save_offer_and_exports(setup.deck)
    follow_ups: list[FollowUp] = [*_practise(request, exports), *saves]
    return Report(headline, blocks, result.notes, [guide_csv(result)], follow_ups, exports, details)


def _headline(result: GuideResult) -> str:
    goal = result.workings.goal
    if isinstance(goal, PlanGoal):  # A land count would mislead, since the hand's other cards decide.
        return f"Mulligan for the plan: {goal.aim} by turn {goal.turn}."
    first_seven = next(iter(result.play.keeps))
    play, draw = result.play.keeps[first_seven], result.draw.keeps[first_seven]
    if not (play or draw):
        return "No land count alone makes a first seven worth keeping."
    if play == draw:
        return f"Keep a first seven with {_format_counts(play)} lands."
    return f"Keep a first seven with {_format_counts(play)} lands on the play, and {_format_counts(draw)} on the draw."


def _aim(result: GuideResult) -> str:
    goal = result.workings.goal
    if isinstance(goal, PlanGoal):
        return " Which cards you hold matters more than how many are lands: the picture shows only the average hand."
    return f" The goal is {goal}." if isinstance(goal, ChanceGoal) else ""


def _how_hands_are_scored(result: GuideResult) -> str:
    goal, turns = result.workings.goal, result.workings.rules.curve_turns
    if isinstance(goal, PlanGoal):
        return "A hand scores 100 if the plan is on time with seven cards, and less if it is late or with fewer."
    if isinstance(goal, ChanceGoal):
        return "A hand is worth its chance of the goal."
    return f"A hand scores the mana that you put to work in {turns} turns, plus the cards that you keep."


def _usual_turn(result: GuideResult) -> list[Block]:
    if not result.usual_turn:
        return []
    whens = {seat: f"by turn {each.turn} ({percent(each.chance)})" for seat, each in result.usual_turn.items()}
    if result.workings.rules.is_commander:
        when = whens[Seat.play]
    else:
        when = listed(f"{when} on the {seat}" for seat, when in whens.items())
    what = next(iter(result.usual_turn.values())).what
    return [Text(f"{what} {when}, from a seven with 2 to 4 lands.", "Usually:")]


def _hardest_in_brief(hardest: Sequence[CastOnTime]) -> list[Block]:
    cards = [
        f"{each.card.front_name} ({percent(each.chance)} by turn {each.turn})"
        for each in hardest[:HARDEST_IN_SUMMARY]
        if each.chance < EASY_TO_CAST
    ]
    return [Text(f"{listed(cards)}.", "Hardest to cast:")] if cards else []


def _hardest_in_full(setup: GuideWorkings) -> list[Block]:
    if not setup.hardest:
        return []
    rows = [[name_within(each.card, NAME_WIDTH), str(each.turn), percent(each.chance)] for each in setup.hardest]
    seat = "" if setup.rules.is_commander else ", on the play"
    meaning = f"These are the odds of having the mana for it by that turn, from a seven with 2 to 4 lands{seat}."
    return [Table(["Card", "Turn", "Odds"], rows, "Hardest to cast on time"), Text(meaning)]


def _practise(request: MullGuideRequest, exports: Mapping[str, str]) -> list[Ask]:
    """Offer to deal hands from the deck, if it has a list."""
    options = {"format": request.format, "rule": request.rule, "goal": request.goal}
    return [Ask(label="Practise", command=MullRequest.command, changes={**exports, **options})] if exports else []


def _keeps(result: GuideResult, seats: Seats) -> Table:
    rows = [
        [_format_hand_size(label), *(_format_counts(seat.keeps[label]) for seat in seats.values())]
        for label in result.play.keeps
    ]
    return Table(["Cards", *seats], rows, "Keep with this many lands dealt")


def _close_calls(goal: Goal, seats: Seats) -> list[Block]:
    rows = []
    for name, seat in seats.items():
        for label, land_counts in seat.close.items():
            if label == TOO_RARE_FOR_CLOSE_CALLS:
                continue
            for lands in land_counts:
                call = "keep" if lands in seat.keeps[label] else "mull"
                gap = abs(seat.keep_values[label][lands] - seat.mulligan_values[label])
                row = [_format_hand_size(label), str(lands), call, _format_gap(goal, gap)]
                rows.append([name, *row] if len(seats) > 1 else row)
    if not rows:
        return []
    header = ["Cards", "Lands", "Call", "By"]
    return [Table(["Seat", *header] if len(seats) > 1 else header, rows[:CLOSE_CALLS_SHOWN], "Close calls")]


def _value_by_lands(result: GuideResult, seats: Seats) -> list[Block]:
    if len(result.play.value_by_lands) == 1:
        return []
    is_chance = isinstance(result.workings.goal, ChanceGoal)
    rows = []
    for lands in result.play.value_by_lands:
        label = f"{lands} (yours)" if lands == result.workings.deck.lands else str(lands)
        values = [seat.value_by_lands[lands] for seat in seats.values()]
        rows.append([label, *(percent(value, 1) if is_chance else f"{value:.2f}" for value in values)])
    title = "Chance of the goal, by land count" if is_chance else "Score, by land count"
    return [Table(["Lands", *seats], rows, title)]


def _lands_in_play(result: GuideResult, seats: Seats) -> Table:
    columns = {name: seat.lands_by_turn for name, seat in seats.items()}
    if len(seats) > 1:
        columns["Gap"] = result.draw_lead_by_turn
    rows = [[str(turn), *(f"{by_turn[turn]:.2f}" for by_turn in columns.values())] for turn in TURNS_SHOWN]
    return Table(["Turn", *columns], rows, "Lands in play, from draws alone")


def _races_and_library(result: GuideResult, seats: Seats) -> Text:
    deck = result.workings.deck
    races = listed(f"to {nth} lands in {percent(result.first_to_lands[nth])}" for nth in LAND_RACES_SHOWN)
    shares = listed(dict.fromkeys(percent(seat.library_land_share, 1) for seat in seats.values()), "or")
    return Text(
        f"Going first, you win the race {races} of games. "
        f"After mulligans the library is {shares} lands, against {percent(deck.lands / deck.size, 1)} before."
    )


def _format_hand_size(label: str) -> str:
    return "Free 7" if label == FREE_LABEL else label


def _format_counts(counts: Sequence[int]) -> str:
    """Write ascending land counts as "2-5" if they are consecutive, and otherwise as "2,4" or "no"."""
    if len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]}-{counts[-1]}"
    return ",".join(map(str, counts)) or "no"


def _format_gap(goal: Goal, gap: float) -> str:
    if isinstance(goal, PlanGoal):
        return f"{100 * gap:.0f}"
    return f"{gap:.0%}" if isinstance(goal, ChanceGoal) else f"{gap:.2f}".removeprefix("0")
