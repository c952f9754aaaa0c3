"""The reply to /game3."""

from collections.abc import Iterator

from core.files.tables import write_csv
from core.grids import deck_names
from core.reporting.report import Block, Bullets, File, Report, Text
from core.reporting.wording import listed, percent
from core.requests import Game3Request, MatchFormat
from core.tools.game3.advice import Mix, ReplyToRead
from core.tools.game3.answer import Game3Result
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.reply import follow_ups, phone_layout
from core.tools.game3.reply.phone_layout import describe_mix, played_decks, short_name
from core.tools.game3.sensitivity import Sensitivity

LARGEST_WITHOUT_PICTURE = 9  # Cells.
MOST_LISTED = 6
MOST_REMARKS = 3
WORTH_SAYING = 0.0005  # Anything less rounds to no difference.


def report(request: Game3Request, result: Game3Result) -> Report:
    """Say what to play and why, with buttons to edit, share and save."""
    rules, workings = MatchRules(request.format, request.bans), result.workings
    analysis = list(_analysis(request, result, rules))
    files = [File("game3.csv", write_csv(_spreadsheet(result)), "csv")]
    warnings = [Text(result.warning)] if result.warning else []
    notes = [note for note in result.notes if note != result.warning]
    # The shared copy is made from the analysis alone, which never sees the pick or the ban that were drawn.
    shared = Report(_shared_headline(result, rules), [*warnings, *analysis], notes, files)
    return Report(
        _headline(result, rules),
        [*warnings, *_how_drawn(result), *analysis],
        notes,
        files,
        follow_ups=[
            follow_ups.edit(request, workings.whole, workings.chosen, result.mine, result.theirs),
            follow_ups.share(shared),
            follow_ups.save(request, workings.whole),
        ],
        exports={"grid": workings.whole.text},
    )


def _headline(result: Game3Result, rules: MatchRules) -> str:
    if result.ban:
        return f"Ban {result.ban}."
    if rules.eliminates:
        return f"Open with {result.pick}."
    return f"Play {result.pick} in game 3." if rules.format is MatchFormat.duo else f"Play {result.pick}."


def _shared_headline(result: Game3Result, rules: MatchRules) -> str:
    return f"{rules.title}: {percent(result.value, 1)} to win with best play."


def _how_drawn(result: Game3Result) -> Iterator[Block]:
    """Say how the pick and the ban were chosen, which is for the asker alone."""
    if len(played_decks(result.my_bans or result.mine)) > 1:
        yield Text("Drawn at random from your best mix, so that they cannot predict it.")
    if result.my_bans and result.their_bans:
        mine, theirs = (short_name(next(iter(played_decks(bans))), 60) for bans in (result.my_bans, result.their_bans))
        yield Text(f"If you ban {mine} and they ban {theirs}, open with {result.pick}.")


def _analysis(request: Game3Request, result: Game3Result, rules: MatchRules) -> Iterator[Block]:
    """Yield everything that can be shared without giving the pick away."""
    yield Text(_win_chance(result, rules))
    if result.my_bans and result.their_bans:
        yield Text(f"{describe_mix(result.my_bans)}.", "Your ban:")
        yield Text(f"{describe_mix(result.their_bans)}.", "Their best ban:")
    yield from _mixes(result, rules)
    if request.previous is not None:
        yield Text(_describe_movement(request.previous, result.mine), "Since the edit:")
    if result.read:
        yield Text(_describe_read(result.read, rules), "On your read:")
    for title, remarks in (
        ("Decks that another outdoes", _dominated(result, rules)),
        ("Without the mix", _risks(result, rules)),
        ("If you have a read", [] if result.read else _cut_offs(result, rules)),
        ("How far to trust it", _how_far_to_trust(result)),
    ):
        if remarks:
            yield Bullets(remarks, title)
    grid = result.workings.chosen
    yield from phone_layout.grid_as_read(grid) or [Text(f"{grid.size_in_words}. The CSV file has them all.", "Read:")]
    if len(grid.mine) * len(grid.theirs) > LARGEST_WITHOUT_PICTURE:
        from core.tools.game3.reply.heat_map import heat_map  # Slow to import, and small grids need no picture.

        yield heat_map(result.grid, result.mine, result.theirs)


def _win_chance(result: Game3Result, rules: MatchRules) -> str:
    value = percent(result.value, 1)
    if rules.eliminates:
        return f"With best play you win the match at least {value} of the time, whatever they do."
    game = f"You win at least {percent(result.game_value, 1)} of the time, whatever they pick."
    if rules.format is MatchFormat.duo:
        return f"You win the whole match {value} of the time, and game 3 at least {percent(result.game_value, 1)}."
    return game if result.duo is None else f"{game} A whole Duo match is {percent(result.duo, 1)}."


def _mixes(result: Game3Result, rules: MatchRules) -> Iterator[Block]:
    mix = "opening" if rules.eliminates else "mix"
    after = " after the likeliest bans" if rules.bans else ""
    yield Text(f"{describe_mix(result.mine, MOST_LISTED)}.", f"Your {mix}{after}:")
    if len(faces := result.roll.faces) > MOST_LISTED:
        yield Text("the CSV file has the rolls for each deck.", f"d{result.roll.sides}:")
    elif len(faces) > 1:
        rolls = ", ".join(f"{_face_range(*span, '-')} {short_name(deck)}" for deck, span in faces.items())
        yield Text(f"{rolls}.", f"d{result.roll.sides}:")
    yield Text(f"{describe_mix(result.theirs, MOST_LISTED)}.", f"Their best {mix}:")


def _face_range(low: int, high: int, between: str) -> str:
    return f"{low}{between}{high}" if low < high else str(low)


def _describe_movement(previous: Mix, mine: Mix) -> str:
    """Say how my mix has moved since the last reply, the largest moves first."""
    before, after = ({deck_names.key(deck): share for deck, share in mix.items()} for mix in (previous, mine))
    spelt = {deck_names.key(deck): deck for deck in (*previous, *mine)}
    distance = {key: round(abs(before.get(key, 0.0) - after.get(key, 0.0)), 9) for key in spelt}
    moves = []
    for key in sorted(spelt, key=distance.__getitem__, reverse=True):
        old, new = percent(before.get(key, 0.0)), percent(after.get(key, 0.0))
        if old != new:
            moves.append(f"{short_name(spelt[key])} {old} → {new}")
    return f"{listed(moves, most=4)}." if moves else "your mix did not move."


def _points(difference: float) -> str:
    return f"{difference * 100:.1f} points"


def _verb(rules: MatchRules) -> str:
    return "open with" if rules.eliminates else "play"


def _describe_read(read: ReplyToRead, rules: MatchRules) -> str:
    reply = f"against {describe_mix(read.mix, 3).removeprefix('always ')}, {_verb(rules)} {short_name(read.best)}"
    gain = f"{_points(read.gain)} more than" if read.gain >= WORTH_SAYING else "the same as"
    what = " of game 3s" if rules.format is MatchFormat.duo else ""
    text = f"{reply}. That wins {percent(read.value, 1)}{what}, {gain} your mix."
    if read.value - read.floor < WORTH_SAYING:
        return f"{text} It does no worse if you are wrong."
    return (
        f"{text} If you are wrong and they {_verb(rules)} {short_name(read.answer)}, it wins {percent(read.floor, 1)}."
    )


def _dominated(result: Game3Result, rules: MatchRules) -> list[str]:
    remarks = []
    for whose, dominated, verdict in (
        ("Your", result.workings.my_dominated, "Never play {}"),
        ("Their", result.workings.their_dominated, "They have no reason to play {}"),
    ):
        if len(dominated) > MOST_REMARKS:
            lines = {listed(map(short_name, dominated), "or", most=MOST_REMARKS): "for each, another deck"}
        else:
            lines = {short_name(deck): short_name(better) for deck, better in dominated.items()}
        for decks, better in lines.items():
            # In a match every deck may have to play, however weak.
            subject = f"{whose} {decks}" if rules.eliminates else verdict.format(decks)
            remarks.append(f"{subject}: {better} does as well or better in every matchup.")
    return remarks


def _risks(result: Game3Result, rules: MatchRules) -> list[str]:
    """Say what each simpler plan loses, where it loses anything."""
    even = "A coin flip" if len(result.mine) - rules.bans == 2 else "Picking evenly at random"
    always = "Always opening with" if rules.eliminates else "Always playing"
    risks = []
    for plan in result.plans:
        if result.game_value - plan.floor >= WORTH_SAYING:
            way = f"{always} {short_name(plan.deck)}" if plan.deck else even
            risks.append(f"{way} falls to {percent(plan.floor, 1)} if they {_verb(rules)} {short_name(plan.answer)}.")
    return risks


def _cut_offs(result: Game3Result, rules: MatchRules) -> list[str]:
    rest = " (and the rest evenly)" if len(result.theirs) - rules.bans > 2 else ""
    return [
        f"If they {_verb(rules)} {short_name(cut.theirs)} over {percent(cut.above)} of the time{'' if at else rest}, "
        f"always {_verb(rules)} {short_name(cut.mine)}."
        for at, cut in enumerate(result.cut_offs[:MOST_REMARKS])
    ]


def _how_far_to_trust(result: Game3Result) -> list[str]:
    if result.nudge:
        return [_describe_sensitivity(result.nudge, result.my_bans or result.mine, "ban" if result.my_bans else "mix")]
    if result.value_range is None:
        return []
    low, high = result.value_range
    if high - low < WORTH_SAYING and set(result.mine) == set(result.theirs):
        return ["You both have the same decks, so the win chance is even whatever the records. The mix is less sure."]
    places = 0 if high - low > 0.03 else 1
    return [f"On these records, the win chance could be {percent(low, places)} to {percent(high, places)} (90% range)."]


def _describe_sensitivity(change: Sensitivity, advice: Mix, what: str) -> str:
    if all(percent(share) == percent(advice[deck]) for deck, share in change.mix.items()):
        return f"Your {what} stays the same if any one cell is off by 5 points."
    what_if = (
        f"if {short_name(change.mine)} against {short_name(change.theirs)} were {percent(change.chance)}, "
        f"your {what} would be {describe_mix(change.mix, MOST_REMARKS)}."
    )
    if change.changes_advice:
        return f"5 points in one cell would change the advice: {what_if}"
    return f"The advice holds if any one cell is off by 5 points. At most, {what_if}"


def _spreadsheet(result: Game3Result) -> Iterator[list[str]]:
    """Yield the chances used, with the mixes on the edges, as rows that read back as a grid."""
    yield ["Deck", *result.theirs, "Your mix", f"d{result.roll.sides} roll"]
    for deck, chances in result.grid.items():
        faces = result.roll.faces.get(deck)
        rolls = _face_range(*faces, " to ") if faces else ""  # A spreadsheet would take 1-14 for a date.
        yield [deck, *(f"{chance:.2%}" for chance in chances.values()), f"{result.mine[deck]:.2%}", rolls]
    yield ["Their mix", *(f"{share:.2%}" for share in result.theirs.values()), "", ""]
