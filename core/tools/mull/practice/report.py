"""This words a round of practice: how the last choice went, the score, and the next hand above its two buttons."""

from collections import Counter

import msgspec

from core.cards.card import Card
from core.cards.mana import SYMBOL
from core.reporting.report import TABLE_WIDTH, Ask, Block, Code, FollowUp, Report, Table, Text
from core.reporting.wording import clipped, listed, plural
from core.requests import MullRequest
from core.requests.mull import Practice, Score
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.practice.rounds import TRICKY_LAND_COUNTS, PracticeResult
from core.tools.mull.reply import hand_report
from core.tools.mull.reply.card_words import name_within
from core.tools.mull.reply.deck_summary import deck_summary, save_offer_and_exports
from core.tools.mull.results import MullResult

STREAK_SHOWN = 3
MISSES_TO_SHOW_A_HABIT = 3
HOW_IT_IS_SCORED = (
    "A close call counts neither for you nor against you. After a mulligan you get that game's next hand."
)


def practice_report(request: MullRequest, result: PracticeResult) -> Report:
    """Lay out a round. The hand comes last, so that it stays beside the buttons as the message changes."""
    last = result.workings.last
    blocks: list[Block] = []
    if last and request.practice:
        headline = _outcome(result, last, request.practice)
        blocks += _reason(last)
        details = _last_hand_in_full(request, last)
    else:
        headline = "Keep or mulligan?"
        typed = "; ".join(card.front_name for card in result.workings.cards)
        details = [Text(f"{deck_summary(result.workings)}."), Code(typed, "For the verdict, give this as the hand")]
    if result.score != Score():
        blocks.append(Text(_score_in_words(result.score), "Score:"))
        details += [*_habit(result.score), Text(HOW_IT_IS_SCORED)]
    if result.workings.tricky and not last:
        blocks.append(Text(f"From now on, each game starts with {listed(map(str, TRICKY_LAND_COUNTS), 'or')} lands."))
    if commanders := result.workings.deck.commanders:
        blocks.append(Text(listed(f"{card.front_name} ({_cost(card)})" for card in commanders), "Commander:"))
    blocks.append(Table([], _hand_rows(result.workings.cards), _game_in_words(result)))
    saves, exports = save_offer_and_exports(result.workings.deck)
    follow_ups = [*_buttons(result), *([] if request.practice else saves)]
    return Report(headline, blocks, result.notes, follow_ups=follow_ups, exports=exports, details=details)


def _outcome(result: PracticeResult, last: MullResult, practice: Practice) -> str:
    if result.mark == "right":
        return f"✅ Yes, that was a {last.verdict}."
    if result.mark == "wrong":
        return f"❌ That was a {last.verdict}."
    lean = "Deckhand leans your way" if practice.choice == last.verdict else f"Deckhand leans {last.verdict}"
    return f"🤝 {'Close call' if last.sure else 'Hard to say'}: {lean}."


def _reason(last: MullResult) -> list[Block]:
    names = [held.card.front_name for held in last.workings.bottom if held.card]
    bottom = f" Bottom {listed(names)}." if names and last.verdict == "keep" else ""
    return [Text(last.reason + bottom)]


def _last_hand_in_full(request: MullRequest, last: MullResult) -> list[Block]:
    report = hand_report.report(request, last)
    return [Text(report.headline, "The last hand:"), *report.blocks, *report.details]


def _score_in_words(score: Score) -> str:
    parts = [f"{score.right} of {score.clear_calls}"] if score.clear_calls else []
    if score.close:
        parts.append(plural(score.close, "close call"))
    if score.streak >= STREAK_SHOWN:
        best = f" (best {score.best_streak})" if score.best_streak > score.streak else ""
        parts.append(f"🔥 {score.streak} in a row{best}")
    return " · ".join(parts)


def _habit(score: Score) -> list[Block]:
    if score.bad_keeps + score.bad_mulligans < MISSES_TO_SHOW_A_HABIT:
        return []
    kept = f"You kept {plural(score.bad_keeps, 'hand')} that Deckhand would send back"
    return [Text(f"{kept}, and sent back {score.bad_mulligans} that it would keep.", "Your misses:")]


def _game_in_words(result: PracticeResult) -> str:
    """Say what a player at the table would know, as in "Hand 5: 2 lands on the play, down to 6"."""
    rules, number = result.workings.rules, result.score.clear_calls + result.score.close + 1
    stage = rules.stages[result.mulligans]
    words = f"Hand {number}: {plural(sum(card.plays_as_land for card in result.workings.cards), 'land')}"
    if not rules.is_commander:
        words += f" on the {result.seat}"
    if stage.free:
        return f"{words}, with a free mulligan"
    if stage.kept < FULL_HAND:
        return f"{words}, down to {stage.kept}{' with a scry' if stage.scry else ''}"
    return f"{words}, free mulligan used" if result.mulligans else words


def _hand_rows(cards: list[Card]) -> list[list[str]]:
    """List the cards with their copies and costs, and leave a gap between the lands and the spells."""
    lands = sum(card.plays_as_land for card in cards)
    copies = Counter(cards)
    costs = {card: clipped(_cost(card), TABLE_WIDTH // 3) for card in copies}
    room = TABLE_WIDTH - len("1  ") - max(map(len, costs.values()))
    rows = [[str(count), name_within(card, room), costs[card]] for card, count in copies.items()]
    if 0 < lands < len(cards):
        rows.insert(sum(card.plays_as_land for card in copies), [""] * 3)
    return rows


def _cost(card: Card) -> str:
    """Write a cost as players type it, such as 1GG. A land has none, but is marked if it always enters tapped."""
    if card.is_land:
        return "tapped" if card.mana and card.mana.tapped else ""
    costs = [face.cost for face in card.faces] if card.layout == "split" else [card.cost]
    written = ("".join(f"({each})" if "/" in each else each for each in SYMBOL.findall(cost)) for cost in costs)
    return "/".join(written) or "no cost"


def _buttons(result: PracticeResult) -> list[FollowUp]:
    now = Practice(tuple(result.dealt), score=result.score, tricky=result.workings.tricky)

    def button(label: str, **changes: object) -> Ask:
        practice = msgspec.to_builtins(msgspec.structs.replace(now, **changes))
        return Ask(
            label=label, changes={"practice": practice, "seat": result.seat.value, "mulligans": result.mulligans}
        )

    return [
        button("Keep", choice="keep"),
        button("Mulligan", choice="mulligan"),
        button("Any hand" if now.tricky else "Trickier", tricky=not now.tricky),
    ]
