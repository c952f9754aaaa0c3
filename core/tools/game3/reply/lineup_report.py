"""This module writes the reply to /lineup."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.files.tables import write_csv
from core.reporting.report import Ask, Block, Bullets, File, Report, Text
from core.reporting.wording import listed, percent, plural
from core.requests import LineupRequest
from core.tools.game3.field import EVENT_FIELD
from core.tools.game3.lineups import LineupResult, RankedLineup
from core.tools.game3.reply import follow_ups, phone_layout, remarks
from core.tools.game3.reply.phone_layout import describe_mix, short_name

LIST_CHARACTERS = 1_500
CLOSE = 0.005


def report(request: LineupRequest, result: LineupResult) -> Report:
    """Say which lineup to bring, and rank the next best."""
    whole, event = result.workings.whole, result.workings.event
    table = phone_layout.grid_as_read(result.workings.chosen)
    files = [File("lineups.csv", write_csv(_spreadsheet(result.lineups)), "csv")]
    if not table:
        files.append(File("grid.csv", write_csv(follow_ups.editable(result.workings.chosen, event).table())))
        table = [Text(f"{result.workings.chosen.size_in_words}, in grid.csv.", "The grid:")]
    ranking = Report(
        f"Bring {_joined(result.lineups[0].decks)}.",
        list(_summary(request, result)),
        result.notes,
        files,
        details=[*_details(request, result), *table],
    )
    offers = [
        *_event_field_offer(request, result),
        follow_ups.share(ranking),
        follow_ups.save(request, follow_ups.editable(whole, event)),
    ]
    return replace(ranking, follow_ups=offers, exports={"grid": whole.text})


def _summary(request: LineupRequest, result: LineupResult) -> Iterator[Block]:
    best, *others = result.lineups
    noun = "deck" if request.size == 1 else "lineup"
    matches = "of the time" if request.size == 1 else f"of matches in {result.workings.rules.title}"
    yield Text(f"It wins {percent(best.value, 1)} {matches}, against {_field_in_words(request, result, noun)}.")
    if others and best.value - others[0].value < CLOSE:
        yield Text(f"The next {noun} is within half a point, so bring whichever you play better.")
    if others:
        lines = list(_ranking(result.lineups))
        yield Bullets(lines, f"The best of {plural(result.searched, noun)}")
        if len(lines) < len(result.lineups):
            yield Text(f"The CSV file has all {len(result.lineups):,}.")


def _field_in_words(request: LineupRequest, result: LineupResult, noun: str) -> str:
    if not request.field:
        return f"an even field of {plural(result.opponents, noun)}"
    is_events = result.workings.event and request.field.strip().casefold() == EVENT_FIELD
    return "the event's field" if is_events else "the field given"


def _details(request: LineupRequest, result: LineupResult) -> Iterator[Block]:
    best, workings = result.lineups[0], result.workings
    if result.opponents > 1:
        yield Text(f"{percent(best.worst, 1)}, against {_joined(best.worst_against)}.", "Its worst match:")
    if workings.deck_shares:
        drawn = " Lineups are drawn by these shares, with no deck twice." if request.size > 1 else ""
        yield Text(f"{describe_mix(workings.deck_shares, remarks.MOST_LISTED)}.{drawn}", "The field:")
    if workings.event:
        yield Text(remarks.describe_event(workings.event))


def _event_field_offer(request: LineupRequest, result: LineupResult) -> Iterator[Ask]:
    """Offer the event's shares as the field. They are spelt out, since only the grid is kept for a button."""
    event = result.workings.event
    if event and not request.field:
        shares = {deck: event.shares[deck] for deck in result.workings.chosen.theirs}
        field = ", ".join(f"{deck} {share / sum(shares.values()):.6%}" for deck, share in shares.items())
        yield Ask(label="Use the event's field", changes={"field": field})


def _joined(decks: list[str]) -> str:
    return listed(map(short_name, decks))


def _ranking(lineups: list[RankedLineup]) -> Iterator[str]:
    """Yield a line for each lineup, for as many as fit in a message."""
    characters_left = LIST_CHARACTERS
    for lineup in lineups:
        line = f"{percent(lineup.value, 1)} {_joined(lineup.decks)}"
        characters_left -= len(line)
        if characters_left < 0:
            return
        yield line


def _spreadsheet(lineups: list[RankedLineup]) -> Iterator[list[object]]:
    decks = [f"Deck {at + 1}" for at in range(len(lineups[0].decks))]
    yield ["Rank", *decks, "Win chance", "Worst match", "Against"]
    for rank, lineup in enumerate(lineups, start=1):
        yield [rank, *lineup.decks, f"{lineup.value:.2%}", f"{lineup.worst:.2%}", " + ".join(lineup.worst_against)]
