"""Words the reply to /mull: the verdict, its reason, the odds behind it, and the buttons for the next hand."""

from collections import Counter

from core.reporting.report import Ask, Block, Field, FollowUp, Form, Report, Show, Table, Text
from core.reporting.wording import clipped, listed, percent, plural
from core.requests import MullRequest, Seat
from core.tools.mull.game.goals import GOOD_START, ChanceGoal
from core.tools.mull.game.hand import Hand, HandCard, KnownBy
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.reply.deck_summary import deck_summary, save_offer_and_exports
from core.tools.mull.results import MullResult

LAND_DROPS_SHOWN = 3
NAME_WIDTH_IN_TABLE = 20
NAME_WIDTH_IN_TEXT = 60


def report(request: MullRequest, result: MullResult) -> Report:
    """Lay out the verdict on one hand."""
    workings = result.workings
    seat = "" if workings.rules.is_commander else f" on the {request.seat}"
    ending = ", but it's close." if result.close else "."
    headline = f"{result.verdict.title()}{seat}{ending}"

    blocks: list[Block] = [Text(result.reason)]
    if result.bottom:
        lead = "Bottom:" if result.verdict == "keep" else "If kept, bottom:"
        blocks.append(Text(f"{_hand_in_words(workings.bottom)}.", lead))
    after = f", after {plural(result.mulligans, 'mulligan')}" if result.mulligans else ""
    hand = Text(f"{_hand_in_words(workings.hand)}. {deck_summary(workings)}{after}.", "Hand:")
    blocks += [hand, *_keep_against_mulligan(result), *_land_drops(result), *_cast_on_time(result)]

    hidden_verdict = Text(f"{headline} {result.reason}", "Deckhand says:", spoiler=True)
    share = Show(label="Share", report=Report(f"Keep or mulligan{seat}?", [hand, hidden_verdict]), public=True)
    saves, exports = save_offer_and_exports(workings.deck)
    follow_ups = [*_next_questions(request, result), share, *saves]
    return Report(headline, blocks, result.notes, follow_ups=follow_ups, exports=exports)


def _hand_in_words(hand: Hand) -> str:
    lands_first = sorted(hand, key=lambda held: not held.is_land)
    return listed(_copies_in_words(held, copies) for held, copies in Counter(lands_first).items())


def _copies_in_words(held: HandCard, copies: int) -> str:
    if held.card is None:
        return plural(copies, held.label)
    if held.is_named:
        name = clipped(held.card.front_name, NAME_WIDTH_IN_TEXT)
        return f"{copies} {name}" if copies > 1 else name
    noun = f"{held.label}-drop" if held.known_by is KnownBy.MANA_VALUE else f"{held.label} spell"
    return f"{copies} × {noun}" if copies > 1 else noun


def _keep_against_mulligan(result: MullResult) -> list[Block]:
    goal, turns = result.workings.goal, result.workings.rules.curve_turns
    rows = []
    meaning = f"A good start is {GOOD_START}."
    if not isinstance(goal, ChanceGoal):
        rows.append(["Curve score", f"{result.keep:.1f}", f"{result.mulligan:.1f}"])
        meaning = f"Curve score decides: the mana you spend in {turns} turns, plus the cards you keep. {meaning}"
    elif goal != GOOD_START:
        rows.append(["Your goal", percent(result.keep), percent(result.mulligan)])
    rows.append(["Good start", percent(result.start.keep), percent(result.start.mulligan)])
    return [Table(["", "Keep", "Mulligan"], rows), Text(meaning)]


def _land_drops(result: MullResult) -> list[Block]:
    kept = result.workings.lands_kept
    rows = [
        [f"Land {lands}", percent(chance), percent(result.land_drops_late[lands])]
        for lands, chance in result.land_drops.items()
        if kept < lands <= kept + LAND_DROPS_SHOWN
    ]
    return [Table(["If kept", "On time", "A turn late"], rows)] if rows else []


def _cast_on_time(result: MullResult) -> list[Block]:
    rows = []
    for each in sorted(result.workings.cast_on_time, key=lambda each: each.turn):
        name = f"{each.card.name}-drop" if each.card.name.isdecimal() else each.card.front_name
        rows.append([clipped(name, NAME_WIDTH_IN_TABLE), str(each.turn), percent(each.chance)])
    return [Table(["Card", "Turn", "Odds"], rows, "Cast on time, from lands alone")] if rows else []


def _next_questions(request: MullRequest, result: MullResult) -> list[FollowUp]:
    """Offer to judge the hand after one more mulligan, and this hand in the other seat."""
    rules, next_mulligans = result.workings.rules, result.mulligans + 1
    offers: list[FollowUp] = []
    if next_mulligans < len(rules.stages):
        dealt = rules.stages[next_mulligans].dealt
        label = f"Your new {plural(dealt, 'card')}"
        if dealt == FULL_HAND and not rules.stages[result.mulligans].free:
            label += ", before bottoming"
        box = Field("hand", label, hint="3 lands, or the cards' names", required=True)
        changes = {"mulligans": next_mulligans}
        offers.append(Form(label="I mulliganed", title="Your next hand", fields=[box], changes=changes))
    if not rules.is_commander:
        other_seat = Seat.draw if request.seat is Seat.play else Seat.play
        offers.append(Ask(label=f"On the {other_seat}", changes={"seat": other_seat.value}))
    return offers
