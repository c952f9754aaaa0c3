"""A deck's tables in brief, as a picture, and in full as CSV."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from core.files import write_csv
from core.mull.goals import ChanceGoal
from core.mull.guide import GuideResult, SeatGuide
from core.mull.guide_chart import guide_chart
from core.mull.setting import deck_line, deck_to_save
from core.report import Block, File, Report, Table, Text
from core.requests import MullGuideRequest
from core.wording import listed, percent

TURNS_SHOWN = (3, 5, 7, 10)
LAND_RACES_SHOWN = (4, 6, 8)
CLOSE_CALLS_SHOWN = 10


def report(request: MullGuideRequest, result: GuideResult) -> Report:
    deck, is_chance = result.workings.deck, isinstance(result.workings.goal, ChanceGoal)
    seats = {"Any seat": result.play} if result.workings.rules.commander else {"Play": result.play, "Draw": result.draw}

    def worth(value: float) -> str:
        return percent(value, 1) if is_chance else f"{value:.2f}"

    def margin(gap: float) -> str:
        return f"{gap:.0%}" if is_chance else f"{gap:.2f}".removeprefix("0")

    headline = _headline(result)
    keeps = [[_size(label), *(_span(seat.keeps[label]) for seat in seats.values())] for label in result.play.keeps]
    by_lands = [
        [
            f"{lands}{' (yours)' * (lands == deck.lands)}",
            *(worth(seat.value_by_lands[lands]) for seat in seats.values()),
        ]
        for lands in result.play.value_by_lands
    ]
    titled = {name if len(seats) == 1 else f"On the {name.lower()}": seat for name, seat in seats.items()}
    blocks: list[Block] = [
        Text(f"{deck_line(request, deck)}. The goal is {_goal(result)}."),
        Table(["Cards", *seats], keeps, "Keep with this many lands dealt"),
        guide_chart(titled, margin, f"Which hands to keep, by size and lands, and lands in play by turn. {headline}"),
        *_close_calls(seats, margin),
        Table(
            ["Lands", *seats], by_lands, "Chance of the goal, by land count" if is_chance else "Score, by land count"
        ),
        *_development(result, seats),
    ]
    saves, exports = deck_to_save(deck)
    table = File("mulligans.csv", write_csv(_every_figure(result)), "csv")
    return Report(headline, blocks, result.notes, [table], saves, exports)


def _headline(result: GuideResult) -> str:
    first = next(iter(result.play.keeps))
    play, draw = result.play.keeps[first], result.draw.keeps[first]
    if not (play or draw):
        return "No land count alone makes a first seven worth keeping."
    if play == draw:
        return f"Keep a first seven with {_span(play)} lands."
    return f"Keep a first seven with {_span(play)} lands on the play, and {_span(draw)} on the draw."


def _goal(result: GuideResult) -> str:
    if isinstance(result.workings.goal, ChanceGoal):
        return result.goal
    return f"the curve score: the mana you spend in {result.workings.rules.curve_turns} turns, plus the cards you keep"


def _size(label: str) -> str:
    return "Free 7" if label == "free" else label


def _span(counts: Sequence[int]) -> str:
    if len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]}-{counts[-1]}"
    return ",".join(map(str, counts)) or "no"


def _close_calls(seats: Mapping[str, SeatGuide], margin: Callable[[float], str]) -> list[Block]:
    rows = [
        [
            *([name] if len(seats) > 1 else []),
            _size(label),
            str(lands),
            ("keep" if lands in seat.keeps[label] else "mull"),
            margin(abs(seat.keep_values[label][lands] - seat.mulligan_values[label])),
        ]
        for name, seat in seats.items()
        for label, counts in seat.close.items()
        for lands in counts
        if label != "4"
    ]
    return [
        Table([*["Seat"] * (len(seats) > 1), "Cards", "Lands", "Call", "By"], rows[:CLOSE_CALLS_SHOWN], "Close calls")
    ] * bool(rows)


def _development(result: GuideResult, seats: Mapping[str, SeatGuide]) -> list[Block]:
    rows = [[str(turn), *(f"{seat.lands_by_turn[turn]:.2f}" for seat in seats.values())] for turn in TURNS_SHOWN]
    deck = result.workings.deck
    shares = listed(dict.fromkeys(percent(seat.library_land_share, 1) for seat in seats.values()), "or")
    words = f"After mulligans the library is {shares} lands, against {percent(deck.lands / deck.size, 1)} before."
    races = listed(f"to {nth} lands in {percent(result.first_to_lands[nth])}" for nth in LAND_RACES_SHOWN)
    words = f"Going first, you win the race {races} of games. {words}"
    header = ["Turn", *seats]
    if len(seats) > 1:
        header.append("Gap")
        rows = [[*row, f"{result.draw_lead_by_turn[turn]:.2f}"] for turn, row in zip(TURNS_SHOWN, rows, strict=True)]
    return [Table(header, rows, "Lands in play"), Text(words)]


def _every_figure(result: GuideResult) -> Iterator[list[object]]:
    yield ["Figure", "Seat", "Cards", "Lands", "Turn", "Value"]
    for name, seat in (("play", result.play), ("draw", result.draw)):
        yield ["overall value", name, "", "", "", seat.value]
        for label, values in seat.keep_values.items():
            yield ["share of games", name, label, "", "", seat.hand_sizes[label]]
            yield ["mulligan value", name, label, "", "", seat.mulligan_values[label]]
            for lands, value in values.items():
                verdict = "keep" if lands in seat.keeps[label] else "mulligan"
                yield ["keep value", name, label, lands, "", value]
                yield ["verdict", name, label, lands, "", verdict + " (close)" * (lands in seat.close[label])]
        yield from (["lands in play", name, "", "", turn, mean] for turn, mean in seat.lands_by_turn.items())
        yield from (["growth in lands", name, "", "", turn, mean] for turn, mean in seat.growth_by_turn.items())
        yield ["library land share", name, "", "", "", seat.library_land_share]
        yield from (["value with lands in deck", name, "", n, "", value] for n, value in seat.value_by_lands.items())
    yield from (["lead in lands", "draw", "", "", turn, lead] for turn, lead in result.draw_lead_by_turn.items())
    yield from (["first to land", "play", "", nth, "", chance] for nth, chance in result.first_to_lands.items())
