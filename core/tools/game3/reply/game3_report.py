"""This module writes the reply to /game3."""

from collections.abc import Iterator

from core.files.tables import write_csv
from core.reporting.report import Block, Bullets, File, Report, Text
from core.reporting.wording import percent
from core.requests import Game3Request, MatchFormat
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.reading import records_grid
from core.tools.game3.reply import follow_ups, match_buttons, phone_layout, remarks
from core.tools.game3.reply.match_report import match_report
from core.tools.game3.reply.phone_layout import describe_mix, played_decks, short_name
from core.tools.game3.result import Game3Result, MatchResult

LARGEST_WITHOUT_PICTURE = 9  # Cells.


def report(request: Game3Request, result: Game3Result | MatchResult) -> Report:
    """Say what to play and why, with buttons to follow the match, edit, share and save."""
    if isinstance(result, MatchResult):
        return match_report(result)
    workings, rules = result.workings, result.workings.position.rules
    grid, grid_details = _grid(request, result)
    mix, trust = _first_mix(result, rules), list(_trust(result))
    details = [*_details(result, rules), *grid_details]
    files = [File("game3.csv", write_csv(_spreadsheet(result)), "csv")]
    # The shared copy never sees the pick and the ban that were drawn, or the reply to a read.
    shared_headline = f"{rules.title}: {percent(result.value, 1)} to win with best play."
    shared = Report(shared_headline, [mix, *trust, *grid], result.notes, files, details=details)
    if result.read:  # The summary is about the read, so what concerns the mix moves to the details.
        details, trust = [mix, Text(_win_chance(result, rules)), *trust, *details], []
    whole, chosen = (follow_ups.editable(each, workings.event) for each in (workings.whole, workings.chosen))
    return Report(
        _headline(result, rules),
        [*_reasons(request, result, rules), *trust, *grid],
        result.notes,
        files,
        details=details,
        follow_ups=[
            *match_buttons.offers(workings),
            follow_ups.edit(request, whole, chosen, result.mine, result.theirs),
            follow_ups.share(shared),
            follow_ups.save(request, whole),
        ],
        exports={"grid": workings.whole.text},
    )


def _headline(result: Game3Result, rules: MatchRules) -> str:
    deck = result.read.best if result.read else result.pick
    on_read = " on your read" if result.read else ""
    if result.ban:
        then = f" After the likeliest bans, open with {deck}{on_read}." if result.read else ""
        return f"Ban {result.ban}.{then}"
    if rules.eliminates:
        return f"Open with {deck}{on_read}."
    return f"Play {deck}{' in game 3' if rules.format is MatchFormat.duo else ''}{on_read}."


def _reasons(request: Game3Request, result: Game3Result, rules: MatchRules) -> Iterator[Block]:
    """Say why that is the answer and what it wins, which is for the asker alone."""
    if result.my_bans:
        yield Text(remarks.how_drawn(result.my_bans, "mix of bans"))
    elif not result.read:
        yield Text(remarks.how_drawn(result.mine))
    if result.read:
        yield Text(remarks.describe_read(result.read, rules))
    else:
        yield Text(_win_chance(result, rules))
    if request.previous is not None:
        yield Text(remarks.describe_movement(request.previous, result.mine), "Since the edit:")


def _win_chance(result: Game3Result, rules: MatchRules) -> str:
    value = percent(result.value, 1)
    if rules.eliminates:
        return f"Best play wins you the match at least {value} of the time."
    if rules.format is MatchFormat.duo:
        return f"You win the match {value} of the time, and game 3 at least {percent(result.game_value, 1)}."
    return f"You win at least {value} of the time, whatever they pick."


def _trust(result: Game3Result) -> Iterator[Block]:
    """Say what the answer rests on, if that is an event, records, or one close matchup."""
    if result.workings.event:
        yield Text(remarks.describe_event(result.workings.event))
    if result.value_range:
        yield from map(Text, remarks.how_far_to_trust(result))
    elif result.nudge and result.nudge.changes_advice:
        yield Text("It is a close call: 5 points in one matchup would change it.")


def _grid(request: Game3Request, result: Game3Result) -> tuple[list[Block], list[Block]]:
    """Return the grid for the summary, as a small table or else a picture, and its tables for the details."""
    grid, event = result.workings.chosen, result.workings.event
    table = phone_layout.grid_as_read(grid, "How often you win (%)" if event and not request.raw else "")
    records = []
    if event and table and not request.raw:
        records = phone_layout.grid_as_read(records_grid(event, grid.mine, grid.theirs), "Matches won and lost")
    unshown = [Text(f"{grid.size_in_words}. The CSV file has them all.", "The grid:")]
    if len(grid.mine) * len(grid.theirs) <= LARGEST_WITHOUT_PICTURE:
        return table or [*unshown], records

    from core.tools.game3.reply.heat_map import heat_map  # Slow to import, and small grids need no picture.

    return [heat_map(result.grid, result.mine, result.theirs)], [*(table or unshown), *records]


def _first_mix(result: Game3Result, rules: MatchRules) -> Text:
    """Give the mix for my first decision."""
    lead = "Your ban:" if result.my_bans else "Your opening:" if rules.eliminates else "Your mix:"
    return Text(f"{describe_mix(result.my_bans or result.mine, remarks.MOST_LISTED)}.", lead)


def _details(result: Game3Result, rules: MatchRules) -> Iterator[Block]:
    if result.my_bans and result.their_bans:
        yield Text(f"{describe_mix(result.their_bans, remarks.MOST_LISTED)}.", "Their best ban:")
        mine, theirs = (short_name(next(iter(played_decks(bans))), 80) for bans in (result.my_bans, result.their_bans))
        opening = describe_mix(result.mine, remarks.MOST_LISTED)
        yield Text(f"if you ban {mine} and they ban {theirs}, {opening}.", "Your opening:")
    yield from remarks.die_roll(result.roll)
    lead = "Their best opening:" if rules.eliminates else "Their best mix:"
    yield Text(f"{describe_mix(result.theirs, remarks.MOST_LISTED)}.", lead)
    if result.duo is not None:
        yield Text(f"you win {percent(result.duo, 1)} of the time.", "A whole Duo match:")
    for title, lines in (
        ("Decks that another outdoes", remarks.dominated(result, rules)),
        ("Without the mix", remarks.risks(result, rules)),
        ("If you have a read", remarks.cut_offs(result, rules)),
        ("How far to trust it", [] if result.value_range else remarks.how_far_to_trust(result)),
    ):
        if lines:
            yield Bullets(lines, title)


def _spreadsheet(result: Game3Result) -> Iterator[list[str]]:
    """Yield the chances used, with the mixes on the edges, as rows that read back as a grid."""
    yield ["Deck", *result.theirs, "Your mix", f"d{result.roll.sides} roll"]
    for deck, chances in result.grid.items():
        faces = result.roll.faces.get(deck)
        rolls = remarks.face_range(*faces, " to ") if faces else ""  # A spreadsheet would take 1-14 for a date.
        yield [deck, *(f"{chance:.2%}" for chance in chances.values()), f"{result.mine[deck]:.2%}", rolls]
    yield ["Their mix", *(f"{share:.2%}" for share in result.theirs.values()), "", ""]
