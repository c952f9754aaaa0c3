"""This words the reply to /mull: the verdict, its reason, the odds behind it, and the buttons for the next hand."""

from core.reporting.report import Ask, Block, Field, FollowUp, Form, Report, Show, Table, Text
from core.reporting.wording import percent, plural
from core.requests import MullRequest, Seat
from core.tools.mull.effects.script import read_card
from core.tools.mull.game.goals import GOOD_START, ChanceGoal, PlanGoal
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.reading.typed_goal import WITHOUT_PLAN
from core.tools.mull.reply.card_words import hand_in_words, name_within
from core.tools.mull.reply.deck_summary import deck_summary, save_offer_and_exports
from core.tools.mull.reply.reason import LIKELY
from core.tools.mull.results import KeepAndMulligan, MullResult

SUMMARY_CHARACTERS = 500
MARKUP_CHARACTERS = 10
LAND_DROPS_SHOWN = 3
NAME_WIDTH_IN_TABLE = 26


def report(request: MullRequest, result: MullResult) -> Report:
    """Lay out the verdict on one hand."""
    workings = result.workings
    seat = "" if workings.rules.is_commander else f" on the {request.seat}"
    verdict = result.verdict.title() if result.sure else f"Probably {result.verdict}"
    ending = ", but it's close." if result.close and result.sure else "."
    headline = f"{verdict}{seat}{ending}"

    summary = [Text(f"{result.reason}{_mana_spent(result)}")]
    if result.bottom:
        lead = "Bottom:" if result.verdict == "keep" else "If you keep, bottom:"
        summary.append(Text(f"{hand_in_words(workings.bottom)}.", lead))
    after = f", after {plural(result.mulligans, 'mulligan')}" if result.mulligans else ""
    hand = Text(f"{hand_in_words(workings.hand)}. {deck_summary(workings)}{after}.", "Hand:")
    blocks, details = _as_much_as_fits(headline, summary, hand, [*_cast_on_time(result), *_land_drops(result)])
    details += _keep_against_mulligan(result)

    hidden_verdict = Text(f"{headline} {result.reason}", "Deckhand says:", spoiler=True)
    share = Show(label="Share", report=Report(f"Keep or mulligan{seat}?", [hand, hidden_verdict]), public=True)
    saves, exports = save_offer_and_exports(workings.deck)
    follow_ups = [*_next_questions(request, result), share, *saves]
    return Report(headline, blocks, result.notes, follow_ups=follow_ups, exports=exports, details=details)


def _as_much_as_fits(
    headline: str, summary: list[Text], hand: Text, tables: list[Table]
) -> tuple[list[Block], list[Block]]:
    """Add the hand and then the first table to the summary while there is room, and return what is left as details."""
    room = SUMMARY_CHARACTERS - len(headline) - sum(map(_characters, summary))
    blocks: list[Block] = [*summary]
    extras: list[Text | Table] = [hand, *tables]
    for _ in range(2):
        if extras and (room := room - _characters(extras[0])) >= 0:
            blocks.append(extras.pop(0))
    return blocks, [*extras]


def _characters(block: Text | Table) -> int:
    """Return no less than a block takes in Discord, with its markup."""
    if isinstance(block, Text):
        return len(block.lead) + len(block.text) + MARKUP_CHARACTERS
    rows = [block.header, *block.rows]
    width = sum(max(map(len, column)) + 1 for column in zip(*rows, strict=True))
    return len(block.title) + width * len(rows) + 2 * MARKUP_CHARACTERS


def _agrees(result: MullResult, figures: KeepAndMulligan, margin: float) -> bool:
    """Return whether two figures visibly point the way of the verdict. Others would only puzzle."""
    lead = figures.keep - figures.mulligan
    return (lead if result.verdict == "keep" else -lead) >= margin


def _mana_spent(result: MullResult) -> str:
    spent, turns = result.workings.mana_spent, result.workings.rules.curve_turns
    if not spent or not _agrees(result, spent, margin=0.2):
        return ""
    return (
        f" It puts about {spent.keep:.1f} mana to work in {turns} turns, against {spent.mulligan:.1f} if you mulligan."
    )


def _keep_against_mulligan(result: MullResult) -> list[Block]:
    goal, turns = result.workings.goal, result.workings.rules.curve_turns
    if isinstance(goal, PlanGoal):
        rows = [["Plan score", f"{100 * result.keep:.0f}", f"{100 * result.mulligan:.0f}"]]
        meaning = (
            f"The plan is {goal}. On time with seven cards it scores 100; "
            "late, with fewer cards or spare lands, or with only other spells to cast, it scores less."
        )
    elif isinstance(goal, ChanceGoal):
        rows = [["Your goal" if goal != GOOD_START else "Good start", percent(result.keep), percent(result.mulligan)]]
        meaning = "" if goal != GOOD_START else f"A good start is {GOOD_START}."
    else:
        rows = [["Score", f"{result.keep:.1f}", f"{result.mulligan:.1f}"]]
        meaning = f"The score decides: the mana that you put to work in {turns} turns, plus the cards that you can use."
        if _agrees(result, result.start, margin=0.01):
            rows.append(["Good start", percent(result.start.keep), percent(result.start.mulligan)])
            meaning += f" A good start is {GOOD_START}."
    table = Table(["", "Keep", "Mulligan"], rows)
    return [table, Text(meaning)] if meaning else [table]


def _land_drops(result: MullResult) -> list[Table]:
    kept = result.workings.lands_kept
    rows = [
        [f"Draw land {lands}", percent(chance), percent(result.land_drops_late[lands])]
        for lands, chance in result.land_drops.items()
        if kept < lands <= kept + LAND_DROPS_SHOWN
    ]
    return [Table(["If you keep", "On time", "A turn late"], rows)] if rows else []


def _cast_on_time(result: MullResult) -> list[Table]:
    rows = []
    for each in sorted(result.workings.cast_on_time, key=lambda each: each.turn):
        if each.chance < LIKELY and read_card(each.card).cycles:
            continue  # It will be cycled, so its odds say nothing against the hand.
        name = f"{each.card.name}-drop" if each.card.name.isdecimal() else name_within(each.card, NAME_WIDTH_IN_TABLE)
        rows.append([name, str(each.turn), percent(each.chance)])
    return [Table(["Card", "Turn", "Odds"], rows, "Cast on time")] if rows else []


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
    if result.plan:
        offers.append(Ask(label="Without the plan", changes={"goal": WITHOUT_PLAN}))
    return offers
