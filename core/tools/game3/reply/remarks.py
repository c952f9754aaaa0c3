"""This module puts advice into sentences: a mix, a read, the risks of simpler plans, and how far to trust it all."""

from collections.abc import Iterator

from core.grids import deck_names
from core.reporting.report import Text
from core.reporting.wording import listed, percent, plural
from core.requests import MatchFormat
from core.tools.game3.advice import DieRoll, Mix, ReplyToRead
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.reading import EventRecords
from core.tools.game3.reply.phone_layout import describe_mix, played_decks, short_name
from core.tools.game3.result import Game3Result
from core.tools.game3.sensitivity import Sensitivity

MOST_LISTED = 6
MOST_REMARKS = 3
WORTH_SAYING = 0.0005  # Anything less rounds to no difference.


def how_drawn(mix: Mix, what: str = "mix") -> str:
    """Say where a pick or a ban came from."""
    if len(played_decks(mix)) == 1:
        return "It is your best choice every time, so there is no need to mix."
    return f"Drawn at random from your best {what}: {describe_mix(mix, MOST_LISTED)}."


def describe_event(event: EventRecords) -> str:
    """Say how much stands behind a grid that was made from an event."""
    return f"The grid comes from {plural(event.matches, 'match', 'matches')} between {plural(event.lists, 'list')}."


def die_roll(roll: DieRoll) -> Iterator[Text]:
    """Say how to play a mix with a die, if it has more than one deck."""
    if len(roll.faces) > MOST_LISTED:
        yield Text("the CSV file has the rolls for each deck.", f"d{roll.sides}:")
    elif len(roll.faces) > 1:
        rolls = ", ".join(f"{face_range(*span, '-')} {short_name(deck)}" for deck, span in roll.faces.items())
        yield Text(f"{rolls}.", f"d{roll.sides}:")


def face_range(low: int, high: int, between: str) -> str:
    return f"{low}{between}{high}" if low < high else str(low)


def describe_movement(previous: Mix, mine: Mix) -> str:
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


def describe_read(read: ReplyToRead, rules: MatchRules) -> str:
    """Say what the best reply to a read wins, and what it risks."""
    guess = describe_mix(read.mix, MOST_REMARKS).removeprefix("always ")
    gain = f"{_points(read.gain)} more than" if read.gain >= WORTH_SAYING else "the same as"
    what = " of matches" if rules.eliminates else " of game 3s" if rules.format is MatchFormat.duo else ""
    text = f"Against {guess} it wins {percent(read.value, 1)}{what}, {gain} your best mix."
    if percent(read.value, 1) == percent(read.floor, 1):
        return f"{text} It does no worse if you are wrong."
    return f"{text} If they {_verb(rules)} {short_name(read.answer)}, it wins {percent(read.floor, 1)}."


def dominated(result: Game3Result, rules: MatchRules) -> list[str]:
    """Name the decks that another of their side outdoes everywhere."""
    remarks = []
    for whose, outdone, verdict in (
        ("Your", result.workings.my_dominated, "Never play {}"),
        ("Their", result.workings.their_dominated, "They have no reason to play {}"),
    ):
        if len(outdone) > MOST_REMARKS:
            lines = {listed(map(short_name, outdone), "or", most=MOST_REMARKS): "for each, another deck"}
        else:
            lines = {short_name(deck): short_name(better) for deck, better in outdone.items()}
        for decks, better in lines.items():
            # In a match every deck may have to play, however weak.
            subject = f"{whose} {decks}" if rules.eliminates else verdict.format(decks)
            remarks.append(f"{subject}: {better} does as well or better in every matchup.")
    return remarks


def risks(result: Game3Result, rules: MatchRules) -> list[str]:
    """Say what each simpler plan loses, where it loses anything."""
    even = "A coin flip" if len(result.mine) - rules.bans == 2 else "Picking evenly at random"
    always = "Always opening with" if rules.eliminates else "Always playing"
    losses = []
    for plan in result.plans:
        if result.game_value - plan.floor >= WORTH_SAYING:
            way = f"{always} {short_name(plan.deck)}" if plan.deck else even
            losses.append(f"{way} falls to {percent(plan.floor, 1)} if they {_verb(rules)} {short_name(plan.answer)}.")
    return losses


def cut_offs(result: Game3Result, rules: MatchRules) -> list[str]:
    """Say how strong a read must be before one deck beats the mix."""
    rest = " (and the rest evenly)" if len(result.theirs) - rules.bans > 2 else ""
    return [
        f"If they {_verb(rules)} {short_name(cut.theirs)} over {percent(cut.above)} of the time{'' if at else rest}, "
        f"always {_verb(rules)} {short_name(cut.mine)}."
        for at, cut in enumerate(result.cut_offs[:MOST_REMARKS])
    ]


def how_far_to_trust(result: Game3Result) -> list[str]:
    """Give the range that the records allow or, for percentages, what a small error in one would do."""
    if result.nudge:
        return [_describe_sensitivity(result.nudge, result.my_bans or result.mine, "ban" if result.my_bans else "mix")]
    if result.value_range is None:
        return []
    low, high = result.value_range
    if high - low < WORTH_SAYING and set(result.mine) == set(result.theirs):
        return ["You both have the same decks, so the win chance is even whatever the records. The mix is less sure."]
    places = 0 if high - low > 0.03 else 1
    added = f", with {result.added_games} wins and losses added to each" if result.added_games else ""
    return [f"On these records{added}, your chance is likely {percent(low, places)} to {percent(high, places)}."]


def _describe_sensitivity(change: Sensitivity, advice: Mix, what: str) -> str:
    if all(percent(share) == percent(advice[deck]) for deck, share in change.mix.items()):
        return f"Your {what} stays the same if any one cell is off by 5 points."
    what_if = (
        f"if {short_name(change.mine)} against {short_name(change.theirs)} were {percent(change.chance)}, "
        f"your {what} would be: {describe_mix(change.mix, MOST_REMARKS)}."
    )
    if change.changes_advice:
        return f"5 points in one cell would change the advice: {what_if}"
    return f"The advice holds if any one cell is off by 5 points. At most, {what_if}"
