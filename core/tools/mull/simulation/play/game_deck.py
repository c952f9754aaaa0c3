"""This prepares a list for play: each card's script, with its costs and mana packed and its searches looked up."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from core.cards.card import BASIC_LANDS, Card
from core.cards.mana import LAND_TYPES
from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import GameZone, Script
from core.tools.mull.effects.kinds import is_of_kind
from core.tools.mull.effects.mana_abilities import CHOSEN_TYPE
from core.tools.mull.effects.script import read_card
from core.tools.mull.game.deck import TOP_OF_CURVE
from core.tools.mull.game.mana import SNOW, ManaCost, is_snow, ways_to_pay_cost
from core.tools.mull.simulation.play.game_card import (
    CHEAP,
    SECOND_SOURCE,
    GameCard,
    PlayOption,
    colour_mask,
    every_effect,
)
from core.tools.mull.simulation.play.packed_mana import TOTAL, ManaPacker
from core.tools.mull.simulation.play.purposes import SEES_CARDS, eases_mana, name_purposes

DISCOUNTED_COST = 3  # What a spell with affinity, delve or the like is taken to cost, where only one figure will do.
LANDS_PER_MEAN_COST = 2  # A deck has a use for twice as many lands as its average spell costs.
FEWEST_USEFUL_LANDS = 2
TOKEN_TYPES = ("", "Artifact", "Creature", "Artifact Creature")


class CardsByKind(dict[str, frozenset[GameCard]]):
    """This maps any kind of card to the deck's cards of that kind, which are looked up when first asked for."""

    def __init__(self, cards: list[GameCard]) -> None:
        self._cards = cards

    def __missing__(self, kind: str) -> frozenset[GameCard]:
        self[kind] = frozenset(card for card in self._cards if is_of_kind(card.printed, kind))
        return self[kind]


@lru_cache(maxsize=16)
def game_deck_of(cards: tuple[Card, ...], commanders: tuple[Card, ...]) -> "GameDeck":
    return GameDeck(cards, commanders)


class GameDeck:
    """This is a list with all that its games have in common worked out."""

    def __init__(self, cards: tuple[Card, ...], commanders: tuple[Card, ...]) -> None:
        self.card_for = {each: _new_card(each, read_card(each)) for each in dict.fromkeys((*cards, *commanders))}
        self.distinct_cards = list(self.card_for.values())
        self.library = [self.card_for[each] for each in cards]
        self.commanders = [self.card_for[each] for each in commanders]
        for commander in self.commanders:
            commander.is_commander = True
        self.tokens = {types: _new_card(Card("token", types), Script()) for types in TOKEN_TYPES}
        self.kinds = CardsByKind([*self.distinct_cards, *self.tokens.values()])
        self.kinds[CHOSEN_TYPE] = self._commonest_creature_type()

        costs = {play.cost: ways_to_pay_cost(play.cost) for card in self.distinct_cards for play in card.script.plays}
        self.packer = ManaPacker(way for ways in costs.values() for way in ways)
        for card in self.distinct_cards:
            self._add_mana(card)
        for card in self.distinct_cards:
            self._add_options(card, costs)
            card.is_only_mana = _is_only_mana(card)
            for land in self.lands_found_by(card):
                card.colours_within_reach |= land.colours_made

        options = [option for card in self.distinct_cards for option in card.options]
        self.has_rituals = any(option.is_ritual for option in options)
        self.counts_land_types = any(each.kind == "land" for option in options for each in option.play.discounts)
        self.counts_cards = any(option.play.discounts for option in options)
        self.lands_change_options = self.counts_cards or any(
            card.is_land and card.activations for card in self.distinct_cards if not card.is_source
        )
        scripts = [card.script for card in self.distinct_cards]
        self.has_dredge = any(script.dredge for script in scripts)
        self.has_untappers = any(script.untaps_lands or script.lands_enter_untapped for script in scripts)
        self.has_opening_effects = any(
            script.starts_in_play or script.starts_in_play_on_the_draw or script.from_opening_hand for script in scripts
        )
        spell_costs = [_mean_cost(card) for card in (*self.library, *self.commanders) if _is_spell(card)]
        self.useful_lands = max(FEWEST_USEFUL_LANDS, LANDS_PER_MEAN_COST * fmean(spell_costs or [0]))
        self.land_rankings: dict[tuple[GameCard, int, int, int, int], list[tuple[int, GameCard]]] = {}

    @property
    def has_only_plain_cards(self) -> bool:
        """Return whether lands alone, as they are printed, decide when each card can be cast."""
        options = [card.options for card in self.distinct_cards if card.options]
        are_plain = all(len(each) == 1 and each[0].is_plain and not each[0].play.discounts for each in options)
        return are_plain and not any(
            card.has_a_catch or card.may_make_more or card.script.enters for card in self.distinct_cards
        )

    def can_reach(self, names: set[str]) -> bool:
        """Return whether any card draws, looks at or searches for cards that could have one of these names."""
        for card in self.distinct_cards:
            script = card.script
            played = [effect for play in script.plays for effect in play.effects]
            for effect in every_effect(
                [*played, *script.enters, *script.from_opening_hand, *filter(None, [script.fetches])]
            ):
                if isinstance(effect, does.Search | does.Cascade):
                    if any(found.printed.name in names for found in self.kinds[effect.kind]):
                        return True
                elif isinstance(effect, SEES_CARDS):
                    return True
        return False

    def lands_found_by(self, land: GameCard) -> list[GameCard]:
        """Return what a land can be played as: itself if it makes mana, and whatever it fetches."""
        fetches = land.script.fetches
        found = [
            each
            for each in self.distinct_cards
            if fetches and each.printed.is_land and each in self.kinds[fetches.kind]
        ]
        return [land, *found] if land.is_source or not found else found

    def _commonest_creature_type(self) -> frozenset[GameCard]:
        creatures = [card for card in (*self.library, *self.commanders) if card.is_creature]
        types = Counter(word for card in creatures for word in card.printed.front_type.partition("—")[2].split())
        return self.kinds[f"{max(types, key=types.__getitem__)} creature"] if types else frozenset()

    def _add_mana(self, card: GameCard) -> None:
        """Pack what the card taps for. An ability with a catch is kept as what it adds to those without."""
        printed, script, snow = card.printed, card.script, SNOW if is_snow(card.printed) else ""
        abilities = [ability for ability in script.mana if ability.filters <= 1]
        best = 0
        for ability in sorted(abilities, key=lambda ability: bool(ability.needs or ability.only_for)):
            supply = self.packer.supply(tuple(colours + snow for colours in ability.mana)) - ability.filters
            gain = self.packer.either(best, supply) - best
            if ability.only_for:
                card.restricted.append((self.kinds[ability.only_for], gain))
                continue
            best += gain
            if ability.needs:
                card.upgrades.append((ability.needs, gain))
            else:
                card.supply = best
        card.is_source = bool(abilities)
        card.is_slow = (card.is_creature and "Haste" not in printed.keywords) or "Aura" in printed.front_type
        card.colours_made = colour_mask("".join(colours for each in abilities for colours in each.mana))
        always_made = "".join(
            colours for each in abilities if not (each.needs or each.only_for) for colours in each.mana
        )
        card.has_conditional_colours = card.colours_made != colour_mask(always_made)
        if printed.is_land:
            card.land_types = colour_mask([BASIC_LANDS[kind] for kind in LAND_TYPES if kind in printed.front_type])
        card.lands_lost = sum(effect.lands for effect in script.enters if isinstance(effect, does.LoseLands))
        searches = [effect for effect in every_effect(script.enters) if isinstance(effect, does.Search)]
        card.finds_on_entering = frozenset().union(*(self.kinds[search.kind] for search in searches))
        for needs, gain in card.upgrades:
            if card.is_land and gain & TOTAL and len(needs) > 1:
                card.partners = frozenset().union(*(self.kinds[need.kind] for need in needs))

    def _add_options(self, card: GameCard, costs: dict[str, list[ManaCost]]) -> None:
        by_source = {
            GameZone.HAND: card.options,
            GameZone.BATTLEFIELD: card.activations,
            GameZone.GRAVEYARD: card.flashbacks,
        }
        for play in card.script.plays:
            ways = costs[play.cost]
            for way in ways[:1] + ways[1:][-1:]:  # The cheapest way to pay, and the one that asks least of colours.
                option = PlayOption(card, play, self.packer.demand(way), way.generic, way.total)
                name_purposes(option, self.kinds, self.packer)
                by_source[play.source].append(option)
        casts = [option for option in card.options if option.play.is_cast and not option.play.gives_up]
        casts = casts or [option for option in card.options if option.play.is_cast]
        if casts:
            cheapest = min(casts, key=_usual_cost)
            pips = costs[cheapest.play.cost][0].pips
            repeated = [pip for pip in pips if pips.count(pip) > 1]
            card.cost = _usual_cost(cheapest)
            card.colours_needed = colour_mask("".join(pips)) | colour_mask("".join(repeated)) << SECOND_SOURCE
        if any(option.play.to is GameZone.ADVENTURE for option in card.options):
            card.after_adventure = rest = replace(card)
            rest.options = [replace(each, card=rest) for each in card.options if each.play.to is not GameZone.ADVENTURE]


def _new_card(printed: Card, script: Script) -> GameCard:
    card = GameCard(
        printed,
        script,
        is_land=printed.plays_as_land,
        is_creature="Creature" in printed.front_type,
        is_legendary="Legendary" in printed.front_type,
    )
    card.has_statics = bool(
        script.on_cast or script.on_enter or script.gives_land_types or script.leaves_on_land_drop
    ) or eases_mana(script)
    return card


def _is_only_mana(card: GameCard) -> bool:
    if card.is_land:
        return not card.options  # One that is also a spell, or cycles, has another use.
    gives_mana = card.supply & TOTAL or card.script.is_vial
    return bool(gives_mana) and card.cost <= CHEAP and not card.activations and not card.script.enters


def _usual_cost(option: PlayOption) -> int:
    return min(option.total, DISCOUNTED_COST) if option.play.discounts else option.total


def _is_spell(card: GameCard) -> bool:
    return not card.printed.is_land and any(option.play.is_cast and option.total for option in card.options)


def _mean_cost(card: GameCard) -> float:
    casts = [option for option in card.options if option.play.is_cast and option.total]
    return fmean(min(TOP_OF_CURVE, _usual_cost(option)) for option in casts)
