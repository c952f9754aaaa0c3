"""The reply to /lineup."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.files.tables import write_csv
from core.reporting.report import Block, Bullets, File, Report, Text
from core.reporting.wording import listed, percent, plural
from core.requests import LineupRequest, MatchFormat
from core.tools.game3.lineups import LineupResult, RankedLineup
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.reply import follow_ups, phone_layout
from core.tools.game3.reply.phone_layout import short_name

LIST_CHARACTERS = 1_500
CLOSE = 0.005


def report(request: LineupRequest, result: LineupResult) -> Report:
    """Say which lineup to bring, and rank the next best."""
    whole = result.workings.whole
    ranking = Report(
        f"Bring {listed(map(short_name, result.lineups[0].decks))}.",
        list(_blocks(request, result)),
        [note for note in result.notes if note != result.warning],
        [File("lineups.csv", write_csv(_spreadsheet(result.lineups)), "csv")],
    )
    offers = [follow_ups.share(ranking), follow_ups.save(request, whole)]
    return replace(ranking, follow_ups=offers, exports={"grid": whole.text})


def _blocks(request: LineupRequest, result: LineupResult) -> Iterator[Block]:
    if result.warning:
        yield Text(result.warning)
    best, *others = result.lineups
    rules = MatchRules(MatchFormat(request.format), request.bans)
    field = "your field" if request.field else f"an even field of {plural(result.opponents, 'lineup')}"
    yield Text(f"It wins {percent(best.value, 1)} of matches in {rules.title}, against {field}.")
    if result.opponents > 1:
        yield Text(f"Its worst match is {percent(best.worst, 1)}, against {_joined(best.worst_against)}.")
    if others and best.value - others[0].value < CLOSE:
        yield Text("The next lineup is within half a point, so bring whichever you play better.")
    if others:
        lines = list(_ranking(result.lineups))
        yield Bullets(lines, f"The best of {plural(result.searched, 'lineup')}")
        if len(lines) < len(result.lineups):
            yield Text(f"The CSV file has all {len(result.lineups):,}.")
    grid = result.workings.chosen
    yield from phone_layout.grid_as_read(grid) or [Text(f"{grid.size_in_words}.", "Read:")]


def _joined(decks: list[str]) -> str:
    return " + ".join(map(short_name, decks))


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
