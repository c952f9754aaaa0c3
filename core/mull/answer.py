"""Keep or mulligan one hand."""

from typing import Literal

from msgspec import Struct

from core.context import Context
from core.errors import InputError
from core.mull.card_names import CardNames
from core.mull.caveats import caveats
from core.mull.chance import TRUE_PLACES, Kind
from core.mull.costs import ways_to_pay
from core.mull.deals import Judgement
from core.mull.deck import Deck, read_deck
from core.mull.goals import START, ChanceGoal, Goal, read_goal
from core.mull.hand import Hand, check_in_deck, lands_in, mulligans_taken, stage_after
from core.mull.judge import is_close, judge
from core.mull.outlook import Outlook
from core.mull.reason import reason
from core.mull.rules import Rules
from core.mull.typed_hand import read_hand, refuse_screenshot
from core.requests import MullRequest
from core.result import Result
from core.wording import percent, plural

LAND_DROPS = range(1, 7)


class EitherWay(Struct):
    keep: float
    mulligan: float


class Workings(Struct):
    outlook: Outlook
    goal: Goal


class MullResult(Result, kw_only=True):
    verdict: Literal["keep", "mulligan"]
    close: bool
    keep: float
    mulligan: float
    standard_error: float  # Of the gap between the two; 0 where they are exact.
    reason: str
    goal: str
    mulligans: int
    hand: dict[str, int]
    deck: dict[str, int]
    bottom: list[str]
    land_drops: dict[int, float]
    land_drops_late: dict[int, float]  # The chance of n lands by turn n + 1.
    start: EitherWay
    castable: dict[str, float]
    commanders_castable: dict[str, float]
    workings: Workings


def answer(request: MullRequest, context: Context) -> MullResult:
    refuse_screenshot(request.deck.name if request.deck else "")
    deck, deck_notes = read_deck(request, context)
    rules, names = Rules.of(deck.format, request.rule, request.seat), CardNames(deck, context)
    goal = read_goal(request.goal, deck, names)
    hand = read_hand(request.hand, stage_after(request.mulligans, rules).dealt, names)
    check_in_deck(hand, deck)
    _check_goal_cards_named(hand, goal, deck)
    mulligans = mulligans_taken(len(hand), request.mulligans, rules)
    judgement = judge(hand, goal, deck, rules, mulligans)
    outlook = Outlook(hand, judgement.bottom, deck, rules)
    either_way = _either_way(judgement)
    real_cards = bool(deck.cards) or any(held.card for held in hand)
    return MullResult(
        verdict="keep" if judgement.keeps else "mulligan",
        close=is_close(judgement, goal),
        keep=either_way.keep,
        mulligan=either_way.mulligan,
        standard_error=judgement.error,
        reason=_chance_reason(goal, either_way)
        if isinstance(goal, ChanceGoal)
        else reason(outlook, judgement.keeps, rules.stages[mulligans].free),
        goal=str(goal),
        mulligans=mulligans,
        hand={"lands": lands_in(hand), "spells": len(hand) - lands_in(hand)},
        deck={"lands": deck.lands, "cards": deck.size},
        bottom=[held.label for held in judgement.bottom],
        land_drops={lands: outlook.land_drop(lands, lands) for lands in LAND_DROPS},
        land_drops_late={lands: outlook.land_drop(lands, lands + 1) for lands in LAND_DROPS},
        start=_either_way(judge(hand, START, deck, rules, mulligans)),
        castable=outlook.castable(outlook.spells),
        commanders_castable=outlook.castable([card for card in deck.commanders if ways_to_pay(card)]),
        notes=[*names.notes, *deck_notes, *_assumed(request, outlook, goal, mulligans), *caveats(goal, real_cards)],
        workings=Workings(outlook, goal),
    )


def _check_goal_cards_named(hand: Hand, goal: Goal, deck: Deck) -> None:
    """A card that is not named is taken not to be one of the goal's, so the list must have enough others."""
    if not isinstance(goal, ChanceGoal):
        return
    for is_land in (True, False):
        other = Kind.of(goal, "", is_land)
        held = sum(Kind.of_held(goal, each) == other for each in hand)
        if deck.cards and held > sum(Kind.of(goal, card.name, card.plays_as_land) == other for card in deck.cards):
            raise InputError("Some of these cards must be the goal's. Name each of those in the hand.")


def _either_way(judgement: Judgement) -> EitherWay:
    return EitherWay(round(judgement.keep, TRUE_PLACES), round(judgement.mulligan, TRUE_PLACES))


def _chance_reason(goal: ChanceGoal, chances: EitherWay) -> str:
    if chances.keep == chances.mulligan:
        return f"The chance of {goal} is {percent(chances.keep)} either way, so the chance a turn later decides."
    places = int(percent(chances.keep) == percent(chances.mulligan))
    return (
        f"This hand has {goal} {percent(chances.keep, places)} of the time, "
        f"against {percent(chances.mulligan, places)} if you mulligan."
    )


def _assumed(request: MullRequest, outlook: Outlook, goal: Goal, mulligans: int) -> list[str]:
    notes, hand = [], outlook.hand
    if mulligans != request.mulligans:
        notes.append(f"A hand of {plural(len(hand), 'card')} was taken to follow {plural(mulligans, 'mulligan')}.")
    if isinstance(goal, ChanceGoal) and goal.names_cards and not all(held.named for held in hand):
        notes.append("Cards that you did not name were taken not to be the goal's.")
    if not outlook.deck.cards and any(held.card for held in hand):
        notes.append("With no list, every land you draw is taken to make the colours you need.")
    if outlook.rules.stages[mulligans].scry:
        notes.append("The scry counts towards the goal, but not in the odds of land drops or of casting a card.")
    return notes
