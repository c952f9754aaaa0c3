"""This module writes every figure of a guide as CSV, one to a row."""

from collections.abc import Iterator

from core.files.tables import write_csv
from core.reporting.report import File
from core.tools.mull.results import GuideResult, SeatGuide

HEADER: list[object] = ["Figure", "Seat", "Cards", "Lands", "Turn", "Value"]


def guide_csv(result: GuideResult) -> File:
    rows = [HEADER, *_seat_rows("play", result.play), *_seat_rows("draw", result.draw)]
    rows += [_row("lead in lands", "draw", lead, turn=turn) for turn, lead in result.draw_lead_by_turn.items()]
    rows += [_row("first to land", "play", chance, lands=nth) for nth, chance in result.first_to_lands.items()]
    for seat, landing in (result.usual_turn or {}).items():
        rows.append(_row(f"usual turn: {landing.what}", seat, landing.chance, turn=landing.turn))
    for each in result.workings.hardest:
        rows.append(_row(f"cast on time: {each.card.name}", "play", each.chance, turn=each.turn))
    return File("mulligans.csv", write_csv(rows), "csv")


def _seat_rows(seat: str, guide: SeatGuide) -> Iterator[list[object]]:
    yield _row("overall value", seat, guide.value)
    for cards, values in guide.keep_values.items():
        yield _row("share of games", seat, guide.hand_sizes[cards], cards=cards)
        yield _row("mulligan value", seat, guide.mulligan_values[cards], cards=cards)
        for lands, value in values.items():
            verdict = "keep" if lands in guide.keeps[cards] else "mulligan"
            if lands in guide.close[cards]:
                verdict += " (close)"
            yield _row("keep value", seat, value, cards=cards, lands=lands)
            yield _row("verdict", seat, verdict, cards=cards, lands=lands)
    for turn, mean in guide.lands_by_turn.items():
        yield _row("lands in play", seat, mean, turn=turn)
    for turn, growth in guide.growth_by_turn.items():
        yield _row("growth in lands", seat, growth, turn=turn)
    yield _row("library land share", seat, guide.library_land_share)
    for lands, value in guide.value_by_lands.items():
        yield _row("value with lands in deck", seat, value, lands=lands)


def _row(
    figure: str, seat: str, value: float | str, *, cards: str = "", lands: int | str = "", turn: int | str = ""
) -> list[object]:
    return [figure, seat, cards, lands, turn, value]
