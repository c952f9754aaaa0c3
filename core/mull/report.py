"""The verdict, its reason, and the odds behind it."""

from collections import Counter

from core.mull.answer import MullResult
from core.mull.costs import on_time
from core.mull.goals import START, ChanceGoal
from core.mull.hand import Hand, Held, lands_in
from core.mull.outlook import Outlook
from core.mull.rules import FULL_HAND
from core.mull.setting import deck_line, deck_to_save
from core.report import Ask, Block, Field, FollowUp, Form, Report, Show, Table, Text
from core.requests import MullRequest, Seat
from core.wording import clipped, listed, percent, plural

LAND_ROWS = 3
NAME_WIDTH = 20


def report(request: MullRequest, result: MullResult) -> Report:
    outlook = result.workings.outlook
    seat = "" if outlook.rules.commander else f" on the {request.seat}"
    headline = f"{result.verdict.title()}{seat}" + (", but it's close." if result.close else ".")
    blocks: list[Block] = [Text(result.reason)]
    if result.bottom:
        blocks.append(
            Text(f"{_in_words(outlook.bottom)}.", "Bottom:" if result.verdict == "keep" else "If kept, bottom:")
        )
    hand = Text(f"{_in_words(outlook.hand)}. {_setting(request, result)}", "Hand:")
    blocks += [hand, *_figures(result), *_land_drops(result), *_on_time(result)]
    discussion = Report(f"Keep or mulligan{seat}?", [hand, Text(f"{headline} {result.reason}", "Deckhand says:", True)])
    follow_ups = [*_next_hands(request, result), Show(label="Share", report=discussion, public=True)]
    saves, exports = deck_to_save(outlook.deck)
    return Report(headline, blocks, result.notes, follow_ups=[*follow_ups, *saves], exports=exports)


def _in_words(hand: Hand) -> str:
    return listed(_copies(held, copies) for held, copies in Counter(sorted(hand, key=lambda h: not h.is_land)).items())


def _copies(held: Held, copies: int) -> str:
    if held.card is None:
        return plural(copies, held.label)
    if held.named:
        return f"{copies} " * (copies > 1) + clipped(held.card.front_name, 60)
    noun = f"{held.label}-drop" if held.label.isdecimal() else f"{held.label} spell"
    return f"{copies} × {noun}" if copies > 1 else noun


def _setting(request: MullRequest, result: MullResult) -> str:
    outlook = result.workings.outlook
    taken = f", after {plural(result.mulligans, 'mulligan')}" if result.mulligans else ""
    return f"{deck_line(request, outlook.deck)}{taken}."


def _figures(result: MullResult) -> list[Block]:
    goal, turns = result.workings.goal, result.workings.outlook.rules.curve_turns
    rows = [["Good start", percent(result.start.keep), percent(result.start.mulligan)]]
    meaning = f"A good start is {START}."
    if not isinstance(goal, ChanceGoal):
        rows.insert(0, ["Curve score", f"{result.keep:.1f}", f"{result.mulligan:.1f}"])
        meaning = f"Curve score decides: the mana you spend in {turns} turns, plus the cards you keep. {meaning}"
    elif goal != START:
        rows.insert(0, ["Your goal", percent(result.keep), percent(result.mulligan)])
    return [Table(["", "Keep", "Mulligan"], rows), Text(meaning)]


def _land_drops(result: MullResult) -> list[Block]:
    held = lands_in(result.workings.outlook.kept)
    rows = [
        [f"Land {lands}", percent(chance), percent(result.land_drops_late[lands])]
        for lands, chance in result.land_drops.items()
        if held < lands <= held + LAND_ROWS
    ]
    return [Table(["If kept", "On time", "A turn late"], rows)] if rows else []


def _on_time(result: MullResult) -> list[Block]:
    outlook: Outlook = result.workings.outlook
    chances = result.castable | result.commanders_castable
    cards = sorted(dict.fromkeys((*outlook.spells, *outlook.deck.commanders)), key=on_time)
    rows = [
        [
            clipped(card.front_name + "-drop" * card.name.isdecimal(), NAME_WIDTH),
            str(on_time(card)),
            percent(chances[card.name]),
        ]
        for card in cards
        if card.name in chances
    ]
    return [Table(["Card", "Turn", "Odds"], rows, "Cast on time, from lands alone")] if rows else []


def _next_hands(request: MullRequest, result: MullResult) -> list[FollowUp]:
    rules, offers = result.workings.outlook.rules, list[FollowUp]()
    if result.mulligans + 1 < len(rules.stages):
        dealt = rules.stages[result.mulligans + 1].dealt
        label = f"Your new {plural(dealt, 'card')}" + ", before bottoming" * (
            dealt == FULL_HAND and not rules.stages[result.mulligans].free
        )
        box = Field("hand", label, hint="3 lands, or the cards' names", required=True)
        offers.append(
            Form(
                label="I mulliganed", title="Your next hand", fields=[box], changes={"mulligans": result.mulligans + 1}
            )
        )
    if not rules.commander:
        other = Seat.draw if request.seat is Seat.play else Seat.play
        offers.append(Ask(label=f"On the {other}", changes={"seat": other.value}))
    return offers
