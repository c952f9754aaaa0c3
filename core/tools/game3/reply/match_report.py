"""This module writes the reply to /game3 once a match's bans or games are being told."""

from collections.abc import Iterator

from core.reporting.report import Block, Bullets, Report, Text
from core.reporting.wording import listed, percent
from core.requests.game3 import MatchFormat, StepKind
from core.tools.game3.position import Position
from core.tools.game3.reply import follow_ups, match_buttons, phone_layout, remarks
from core.tools.game3.reply.match_buttons import describe_step
from core.tools.game3.reply.phone_layout import describe_mix, short_name
from core.tools.game3.result import MatchResult


def match_report(result: MatchResult) -> Report:
    """Say what to play next and how the match stands, with buttons for what can happen next."""
    workings, position = result.workings, result.workings.position
    standing, details = list(_standing(result)), list(_details(result))
    wins, losses = result.score
    # The shared copy has neither the pick nor the reply to a read, which would give it away.
    shared = Report(f"{position.rules.title}: {wins}-{losses}.", [*_mix(result), *standing], details=details)
    return Report(
        _headline(result),
        [*_reasons(result), *standing],
        result.notes,
        details=[*(_mix(result) if result.read else ()), *details],
        follow_ups=[*match_buttons.offers(workings), follow_ups.share(shared)],
        exports={"grid": workings.whole.text},
    )


def _headline(result: MatchResult) -> str:
    position, (wins, losses) = result.workings.position, result.score
    if position.is_over:
        return f"You {'won' if wins > losses else 'lost'} the match {wins}-{losses}."
    if position.bans_awaited:
        return "What did you ban?" if StepKind.i_banned in position.bans_awaited else "What did they ban?"
    game = f"Game {wins + losses + 1}"
    if result.read:
        return f"{game}: on your read, play {result.read.best}."
    return f"{game}: {'stay on' if _winner_stays(position, StepKind.won) else 'play'} {result.pick}."


def _winner_stays(position: Position, last_game: StepKind) -> bool:
    return position.rules.format is MatchFormat.lhs and position.steps[-1].kind is last_game


def _reasons(result: MatchResult) -> Iterator[Text]:
    """Say why that is the deck to play."""
    if not (result.mine and result.theirs):
        return
    position = result.workings.position
    if result.read:
        yield Text(remarks.describe_read(result.read, position.rules))
    elif _winner_stays(position, StepKind.won):
        yield Text(f"The winner must stay. Their best answer: {describe_mix(result.theirs).removeprefix('always ')}.")
    elif _winner_stays(position, StepKind.lost):
        yield Text(f"They must stay on {short_name(next(iter(result.theirs)))}.")
    elif len(result.mine) > 1:
        yield Text(remarks.how_drawn(result.mine))


def _standing(result: MatchResult) -> Iterator[Text]:
    """Say what was told last, so that a wrong press shows, and my chance from here."""
    position, (wins, losses) = result.workings.position, result.score
    told = position.steps[-1:] if position.games else position.steps
    yield Text(" ".join(f"{describe_step(step)}." for step in told))
    if result.value is not None and not position.is_over:
        yield Text(f"At {wins}-{losses}, best play wins you the match at least {percent(result.value, 1)} of the time.")
        if position.rules.eliminates:
            lead = "Still to win with:" if position.rules.format is MatchFormat.conquest else "Still in:"
            mine, theirs = (listed(map(short_name, decks)) for decks in (position.mine, position.theirs))
            yield Text(f"your {mine}; their {theirs}.", lead)


def _mix(result: MatchResult) -> Iterator[Block]:
    if result.mine:
        yield Text(f"{describe_mix(result.mine, remarks.MOST_LISTED)}.", "Your mix:")


def _details(result: MatchResult) -> Iterator[Block]:
    if result.theirs and result.roll:
        yield from remarks.die_roll(result.roll)
        yield Text(f"{describe_mix(result.theirs, remarks.MOST_LISTED)}.", "Their best mix:")
    yield Bullets([f"{describe_step(step)}." for step in result.workings.position.steps], "The match so far")
    yield from phone_layout.grid_as_read(result.workings.chosen)
