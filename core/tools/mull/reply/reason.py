"""This module gives the one reason for a verdict, in a player's words.

Each function that looks for a fault or a merit returns its words, or an empty string if the hand does not have it.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from core.cards.card import COLOUR_NAMES, Card
from core.reporting.wording import listed, percent, plural
from core.tools.mull.effects.effect_types import Later
from core.tools.mull.exact.hand_odds import HandOdds
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import ChanceGoal
from core.tools.mull.game.mana import on_time_turn, ways_to_pay
from core.tools.mull.results import CastOnTime, KeepAndMulligan, PlanUsed
from core.tools.mull.simulation.play.game_card import CHEAP, NEVER, GameCard
from core.tools.mull.simulation.play.game_deck import game_deck_of
from core.tools.mull.simulation.play.packed_mana import TOTAL

COLOUR_TURN = 3  # A missing colour should be found by then.
LATE_TURN = 4  # A first spell on this turn is late.
HELPERS_NAMED = 2
LIKELY = 0.7
FAIR_CHANCE = 0.4
VISIBLE_LEAD = 0.1
ROUNDED_TO = 0.05  # A plan's chance after a mulligan is known only to within a few points.


def chance_reason(goal: ChanceGoal, chances: KeepAndMulligan) -> str:
    """Explain a verdict on a chance goal by giving both chances."""
    if chances.keep == chances.mulligan:
        return f"The chance of {goal} is {percent(chances.keep)} either way, so the chance a turn later decides."
    places = 1 if percent(chances.keep) == percent(chances.mulligan) else 0
    return (
        f"This hand has {goal} {percent(chances.keep, places)} of the time, "
        f"against {percent(chances.mulligan, places)} if you mulligan."
    )


@dataclass(frozen=True)
class KeptHand:
    """This is a kept hand with what is known of how its cards play."""

    odds: HandOdds
    lands: list[GameCard]  # These two hold only the cards that the player gave a name or a cost for.
    spells: list[GameCard]
    on_time: dict[Card, float]
    useful_lands: float

    @classmethod
    def of(cls, odds: HandOdds, played_deck: PlayerDeck, on_time: list[CastOnTime]) -> Self:
        game_deck = game_deck_of(played_deck.cards, played_deck.commanders)
        cards = [game_deck.card_for[held.card] for held in odds.kept if held.card in game_deck.card_for]
        return cls(
            odds,
            lands=[card for card in cards if card.is_land],
            spells=[card for card in cards if not card.is_land],
            on_time={each.card: each.chance for each in on_time},
            useful_lands=game_deck.useful_lands if odds.deck.has_list else len(odds.hand),
        )

    @property
    def spells_are_known(self) -> bool:
        return len(self.spells) == len(self.odds.kept) - self.odds.lands_kept

    def is_likely(self, spell: GameCard) -> bool:
        return self.on_time.get(spell.printed, 0) >= LIKELY


def plan_reason(plan: PlanUsed, hand: KeptHand, should_keep: bool) -> str:
    """Name the plan. Its chances are given only where they point the way of the verdict, and else what did decide."""
    when = f"by turn {plan.turn}" if plan.turn else "in hand"
    chance = f"{plan.name} plan: {plan.aim} {when}, {percent(plan.keep)} with this hand"
    lead = plan.keep - plan.mulligan
    if (lead if should_keep else -lead) >= VISIBLE_LEAD:
        return f"{chance} and about {percent(round(plan.mulligan / ROUNDED_TO) * ROUNDED_TO)} if you mulligan."
    if not should_keep:
        if fault := _no_lands(hand) or _flood(hand):
            return f"{fault}. That outweighs its chances for the {plan.name} plan ({plan.aim} {when})."
        return (
            f"{chance}, but too little to follow it up."
            if plan.keep >= FAIR_CHANCE
            else f"{chance}, and too little to fall back on."
        )
    if plan.keep_a_turn_later >= LIKELY and plan.keep_a_turn_later - plan.keep >= VISIBLE_LEAD:
        return f"{chance}, and {percent(plan.keep_a_turn_later)} by turn {plan.turn + 1}. That beats going down a card."
    if plan.keep >= FAIR_CHANCE and lead > -VISIBLE_LEAD:
        return f"{chance}. A mulligan does about as well, and costs a card."
    return f"{_merit(hand)} That is enough without the {plan.name} plan ({plan.aim} {when})."


def curve_reason(hand: KeptHand, should_keep: bool, mulligan_is_free: bool) -> str:
    """Explain a verdict on the curve goal by the hand's worst fault, or by its merit if it has none."""
    faults = (_no_lands, _only_bounce_lands, _flood, _one_land, _missing_colour, _dead_cards, _late_start, _two_lands)
    fault = next(filter(None, (fault(hand) for fault in faults)), "")
    if not should_keep:
        fault = fault or _slow(hand)
        return f"{fault}, and this mulligan is free." if mulligan_is_free else f"{fault}."
    if len(hand.odds.kept) == 1:
        return "There is no smaller hand to go to."
    if fault and not _makes_up_for_lands(hand):
        return f"{fault}. That still beats {'an unseen seven' if mulligan_is_free else 'going down a card'}."
    return _merit(hand)


def _merit(hand: KeptHand) -> str:
    lands = hand.odds.lands_kept
    if cheap_plays := _makes_up_for_lands(hand):
        return f"{plural(lands, 'land')}, with {cheap_plays}." if lands else f"No lands, but {cheap_plays}."
    return _good_mix(hand)


def _good_mix(hand: KeptHand) -> str:
    lands = plural(hand.odds.lands_kept, "land")
    castable = [spell for spell in hand.spells if hand.on_time.get(spell.printed, 1) >= FAIR_CHANCE]
    turns = sorted({max(1, spell.cost) for spell in castable if spell.cost <= LATE_TURN})
    if not turns and any(land.partners and land.partners <= set(hand.lands) for land in hand.lands):
        return f"{lands}, which together make the mana for its big spells."
    if not turns:
        return f"{lands} and {plural(len(hand.odds.kept) - hand.odds.lands_kept, 'spell')} is a good mix."
    if turns == [1] and len(hand.spells) > 2:
        return f"{lands}, and plays from turn 1 on."
    return f"{lands}, and spells for {'turn' if len(turns) == 1 else 'turns'} {listed(map(str, turns))}."


def _no_lands(hand: KeptHand) -> str:
    if hand.odds.lands_kept:
        return ""
    return f"No lands: {percent(hand.odds.chance_of_lands(2, turn=3))} to draw two by turn 3"


def _only_bounce_lands(hand: KeptHand) -> str:
    if sum(bool(land.lands_lost) for land in hand.lands) < hand.odds.lands_kept:
        return ""
    return "No land that can stay in play alone"


def _flood(hand: KeptHand) -> str:
    lands = hand.odds.lands_kept
    spells = len(hand.odds.kept) - lands
    if sum(not land.printed.is_land for land in hand.lands) > 1:  # Modal lands are spells too.
        return ""
    if lands >= max(4, hand.useful_lands + 0.5) and spells > 1:
        return f"{lands} lands and only {spells} spells, in a deck that needs about {round(hand.useful_lands)} lands"
    if (lands >= 4 and spells <= 1) or (lands >= 5 and spells <= 2):
        to_cast = f"only {plural(spells, 'spell')}" if spells else "nothing"
        return f"{lands} lands and {to_cast} to cast"
    return ""


def _missing_colour(hand: KeptHand) -> str:
    """Name the colour that is missed most, if half of the spells or more are waiting for one."""
    odds = hand.odds
    if not odds.colours_are_known:
        return ""
    available = {colour for supply in odds.kept_land_supplies for colour in supply.colours}
    for spell in hand.spells:
        if spell.cost <= CHEAP and not _colours_lacking(spell.printed, available):
            available.update(odds.supply_of(spell.printed).colours)
    lacking = [_colours_lacking(card, available) for card in odds.kept_spells if hand.on_time.get(card, 0) < LIKELY]
    stranded = [colours for colours in lacking if colours]
    if not stranded or len(stranded) < len(odds.kept_spells) / 2:
        return ""
    [(colour, spells)] = Counter(colour for colours in stranded for colour in colours).most_common(1)
    name = COLOUR_NAMES.get(colour, "snow")
    if not odds.deck.has_list:
        return f"No {name} source for {plural(spells, 'spell')}"
    return f"No {name} source: {percent(odds.chance_of_colour(colour, COLOUR_TURN))} to draw one by turn {COLOUR_TURN}"


def _colours_lacking(card: Card, available: set[str]) -> list[str]:
    """Return the fewest colours that the card still needs. A hybrid symbol counts as its first colour."""
    ways = [sorted({pip[0] for pip in way.pips if available.isdisjoint(pip)}) for way in ways_to_pay(card)]
    return min(ways, key=len)


def _dead_cards(hand: KeptHand) -> str:
    dead = [spell for spell in hand.spells if spell.cost == NEVER and all(each.total > 1 for each in spell.options)]
    return f"{len(dead)} of its cards cannot be cast from the hand" if len(dead) > 1 else ""


def _late_start(hand: KeptHand) -> str:
    odds = hand.odds
    if not hand.spells or not hand.spells_are_known:
        return ""
    makes_more = any(land.may_make_more or land.supply & TOTAL > 1 for land in hand.lands)
    costs = [option.total for spell in hand.spells for option in spell.options if not option.play.gives_up]
    first_turn = min(
        [*costs, *(spell.cost for spell in hand.spells if spell.cost), *map(on_time_turn, odds.deck.commanders)],
        default=0,
    )
    return f"Nothing to cast before turn {first_turn}" if LATE_TURN <= first_turn < NEVER and not makes_more else ""


def _one_land(hand: KeptHand) -> str:
    if hand.odds.lands_kept != 1:
        return ""
    return f"Only 1 land: {percent(hand.odds.chance_of_lands(2, turn=2))} to draw the second by turn 2"


def _two_lands(hand: KeptHand) -> str:
    """Two lands are no fault in a hand that they can nearly all pay for."""
    if hand.odds.lands_kept != 2 or (hand.spells_are_known and sum(spell.cost > 2 for spell in hand.spells) < 2):
        return ""
    return f"Only 2 lands: {percent(hand.odds.chance_of_lands(3, turn=3))} to draw the third by turn 3"


def _slow(hand: KeptHand) -> str:
    """Say why a hand with no other fault spends too little. This one always has something to say."""
    tapped = sum(supply.tapped for supply in hand.odds.kept_land_supplies)
    if tapped > 1:
        return f"Slow, with {tapped} lands that enter tapped"
    answers = sum(spell.script.needs_target for spell in hand.spells)
    if answers > 1 and answers >= len(hand.spells) - 1:
        return f"{answers} answers, and little to play of its own"
    late = [spell for spell in hand.spells if hand.on_time.get(spell.printed, 1) < LIKELY]
    if len(late) > 1:
        return f"{len(late)} of its {plural(len(hand.spells), 'spell')} may well not be cast on time"
    return "It has too little to spend its mana on in the first turns"


def _waits_for_an_attack(spell: GameCard) -> bool:
    return spell.is_creature and any(isinstance(effect, Later) for effect in spell.script.enters)


def _makes_up_for_lands(hand: KeptHand) -> str:
    """Say what gets a hand of few lands going, if it has no other fault."""
    lands = hand.odds.lands_kept
    if lands > 2 or (lands and (_only_bounce_lands(hand) or _missing_colour(hand) or _dead_cards(hand))):
        return ""
    cheap = [(spell, option) for spell in hand.spells for option in spell.options if option.total <= lands]
    usable = [
        (spell, option)
        for spell, option in cheap
        if hand.is_likely(spell) or not (option.play.is_cast and spell.colours_needed)
    ]
    usable = [(spell, option) for spell, option in usable if not _waits_for_an_attack(spell)]
    for purpose, helpers in (
        ("for more mana", [spell for spell, option in usable if option.ramps]),
        ("to find more", [spell for spell, option in usable if option.finds_land or option.digs]),
    ):
        if helpers:
            names = list(dict.fromkeys(spell.printed.front_name for spell in helpers))
            return f"{listed(names[:HELPERS_NAMED])} {purpose}"
    spells = sum(spell.cost <= CHEAP and hand.is_likely(spell) for spell in hand.spells)
    return f"{spells} cheap spells to cast while you draw more" if spells > 1 and lands else ""
