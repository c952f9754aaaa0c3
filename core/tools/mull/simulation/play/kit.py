"""Turns a deck into pieces: each card's script, with its costs and mana packed and its searches looked up."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from core.cards.card import BASIC_LANDS, Card
from core.cards.mana import LAND_TYPES
from core.tools.mull.effects import vocabulary as does
from core.tools.mull.effects.kinds import is_of_kind
from core.tools.mull.effects.mana_abilities import CHOSEN_TYPE
from core.tools.mull.effects.script import read_card
from core.tools.mull.effects.vocabulary import Count, Play, Script, Zone
from core.tools.mull.game.deck import TOP_OF_CURVE
from core.tools.mull.game.mana import SNOW, ManaCost, is_snow, ways_to_pay_cost
from core.tools.mull.simulation.play.packed_mana import TOTAL, ManaPacker
from core.tools.mull.simulation.play.pieces import SECOND_SOURCE, Option, Piece, colour_mask, every_effect

DISCOUNTED_COST = 3  # What a spell with affinity, delve or the like is taken to cost, where only one figure will do.
LANDS_PER_MEAN_COST = 2  # A deck has a use for twice as many lands as its average spell costs.
FEWEST_USEFUL_LANDS = 2
TOKEN_TYPES = ("", "Artifact", "Creature", "Artifact Creature")
SEES_CARDS = (does.Draw, does.Rummage, does.Scry, does.Look, does.Impulse)
GIVES_LATER_MANA = (does.StoreMana, does.ExtraLandDrop)


class Kinds(dict[str, frozenset[Piece]]):
    """This maps any kind of card to the deck's pieces of that kind, which are looked up when first asked for."""

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = pieces

    def __missing__(self, kind: str) -> frozenset[Piece]:
        self[kind] = frozenset(piece for piece in self._pieces if is_of_kind(piece.card, kind))
        return self[kind]


@lru_cache(maxsize=16)
def kit_of(cards: tuple[Card, ...], commanders: tuple[Card, ...]) -> "Kit":
    return Kit(cards, commanders)


class Kit:
    """A kit is a deck that is ready to be played."""

    def __init__(self, cards: tuple[Card, ...], commanders: tuple[Card, ...]) -> None:
        self.piece_of = {card: _new_piece(card, read_card(card)) for card in dict.fromkeys((*cards, *commanders))}
        self.pieces = list(self.piece_of.values())
        self.library = [self.piece_of[card] for card in cards]
        self.commanders = [self.piece_of[card] for card in commanders]
        for commander in self.commanders:
            commander.is_commander = True
        self.tokens = {types: _new_piece(Card("token", types), Script()) for types in TOKEN_TYPES}
        self.kinds = Kinds([*self.pieces, *self.tokens.values()])
        self.kinds[CHOSEN_TYPE] = self._commonest_creature_type()

        costs = {play.cost: ways_to_pay_cost(play.cost) for piece in self.pieces for play in piece.script.plays}
        self.packer = ManaPacker(way for ways in costs.values() for way in ways)
        for piece in self.pieces:
            self._add_mana(piece)
        for piece in self.pieces:
            self._add_options(piece, costs)
            for land in self.lands_found_by(piece):
                piece.colours_within_reach |= land.colours_made

        options = [option for piece in self.pieces for option in piece.options]
        self.has_rituals = any(option.is_ritual for option in options)
        self.counts_land_types = any(each.kind == "land" for option in options for each in option.play.discounts)
        self.counts_cards = any(option.play.discounts for option in options)
        self.lands_change_offers = self.counts_cards or any(
            piece.is_land and piece.activations for piece in self.pieces if not piece.is_source
        )
        scripts = [piece.script for piece in self.pieces]
        self.has_dredge = any(script.dredge for script in scripts)
        self.has_untappers = any(script.untaps_lands or script.lands_enter_untapped for script in scripts)
        self.has_opening_effects = any(
            script.starts_in_play or script.starts_in_play_on_the_draw or script.from_opening_hand for script in scripts
        )
        spell_costs = [_mean_cost(piece) for piece in (*self.library, *self.commanders) if _is_spell(piece)]
        self.useful_lands = max(FEWEST_USEFUL_LANDS, LANDS_PER_MEAN_COST * fmean(spell_costs or [0]))
        self.land_rankings: dict[tuple[Piece, int, int, int, int], list[tuple[int, Piece]]] = {}

    @property
    def has_only_plain_cards(self) -> bool:
        """Return whether lands alone, as they are printed, decide when each card can be cast."""
        options = [piece.options for piece in self.pieces if piece.options]
        are_plain = all(len(each) == 1 and each[0].is_plain and not each[0].play.discounts for each in options)
        return are_plain and not any(piece.has_a_catch or piece.script.enters for piece in self.pieces)

    def can_reach(self, names: set[str]) -> bool:
        """Return whether any card draws, looks at or searches for cards that could have one of these names."""
        for piece in self.pieces:
            script = piece.script
            played = [effect for play in script.plays for effect in play.effects]
            for effect in every_effect(
                [*played, *script.enters, *script.from_opening_hand, *filter(None, [script.fetches])]
            ):
                if isinstance(effect, does.Search | does.Cascade):
                    if any(found.card.name in names for found in self.kinds[effect.kind]):
                        return True
                elif isinstance(effect, SEES_CARDS):
                    return True
        return False

    def lands_found_by(self, land: Piece) -> list[Piece]:
        """Return what a land can be played as: itself if it makes mana, and whatever it fetches."""
        fetches = land.script.fetches
        found = [each for each in self.pieces if fetches and each.card.is_land and each in self.kinds[fetches.kind]]
        return [land, *found] if land.is_source or not found else found

    def _commonest_creature_type(self) -> frozenset[Piece]:
        creatures = [piece for piece in (*self.library, *self.commanders) if piece.is_creature]
        types = Counter(word for piece in creatures for word in piece.card.front_type.partition("—")[2].split())
        return self.kinds[f"{max(types, key=types.__getitem__)} creature"] if types else frozenset()

    def _add_mana(self, piece: Piece) -> None:
        """Pack what the piece taps for. An ability with a catch is kept as what it adds to those without."""
        card, script, snow = piece.card, piece.script, SNOW if is_snow(piece.card) else ""
        abilities = [ability for ability in script.mana if ability.filters <= 1]
        best = 0
        for ability in sorted(abilities, key=lambda ability: bool(ability.needs or ability.only_for)):
            supply = self.packer.supply(tuple(colours + snow for colours in ability.mana)) - ability.filters
            gain = self.packer.either(best, supply) - best
            if ability.only_for:
                piece.restricted.append((self.kinds[ability.only_for], gain))
                continue
            best += gain
            if ability.needs:
                piece.upgrades.append((ability.needs, gain))
            else:
                piece.supply = best
        piece.is_source = bool(abilities)
        piece.is_slow = (piece.is_creature and "Haste" not in card.keywords) or "Aura" in card.front_type
        piece.colours_made = colour_mask("".join(colours for each in abilities for colours in each.mana))
        if card.is_land:
            piece.land_types = colour_mask([BASIC_LANDS[kind] for kind in LAND_TYPES if kind in card.front_type])
        piece.lands_lost = sum(effect.lands for effect in script.enters if isinstance(effect, does.LoseLands))
        searches = [effect for effect in every_effect(script.enters) if isinstance(effect, does.Search)]
        piece.finds_on_entering = frozenset().union(*(self.kinds[search.kind] for search in searches))
        for needs, gain in piece.upgrades:
            if piece.is_land and gain & TOTAL and len(needs) > 1:
                piece.partners = frozenset().union(*(self.kinds[need.kind] for need in needs))

    def _add_options(self, piece: Piece, costs: dict[str, list[ManaCost]]) -> None:
        by_source = {Zone.HAND: piece.options, Zone.BATTLEFIELD: piece.activations, Zone.GRAVEYARD: piece.flashbacks}
        for play in piece.script.plays:
            ways = costs[play.cost]
            for way in ways[:1] + ways[1:][-1:]:  # The cheapest way to pay, and the one that asks least of colours.
                option = Option(piece, play, self.packer.demand(way), way.generic, way.total, _counts_for(play, way))
                self._name_purpose(option)
                by_source[play.source].append(option)
        casts = [option for option in piece.options if option.play.is_cast and not option.play.gives_up]
        casts = casts or [option for option in piece.options if option.play.is_cast]
        if casts:
            cheapest = min(casts, key=_usual_cost)
            pips = costs[cheapest.play.cost][0].pips
            repeated = [pip for pip in pips if pips.count(pip) > 1]
            piece.cost = _usual_cost(cheapest)
            piece.colours_needed = colour_mask("".join(pips)) | colour_mask("".join(repeated)) << SECOND_SOURCE
        if any(option.play.to is Zone.ADVENTURE for option in piece.options):
            piece.after_adventure = rest = replace(piece)
            rest.options = [replace(each, piece=rest) for each in piece.options if each.play.to is not Zone.ADVENTURE]

    def _name_purpose(self, option: Option) -> None:
        piece, play, script = option.piece, option.play, option.piece.script
        stays = play.source is Zone.HAND and play.to is Zone.BATTLEFIELD
        abilities = [each for each in script.plays if stays and each.source is Zone.BATTLEFIELD]
        effects = list(every_effect(effect for each in (play, *abilities) for effect in each.effects))
        searches = [effect for effect in effects if isinstance(effect, does.Search | does.Cascade)]
        for search in searches:
            if isinstance(search, does.Search) and search.to is Zone.GRAVEYARD:
                option.buries |= self.kinds[search.kind]
            else:
                option.finds |= self.kinds[search.kind]
        option.finds_land = any(found.is_land for found in option.finds)
        option.digs = any(isinstance(effect, SEES_CARDS) for effect in effects)
        option.discards = any(map(_discards, effects)) or play.gives_up == Count("card", zone=Zone.HAND)
        option.mills = any(isinstance(each, does.Look | does.Scry) and each.rest is Zone.GRAVEYARD for each in effects)

        added = tuple(colours for each in play.effects if isinstance(each, does.AddMana) for colours in each.mana)
        stored = tuple(colours for each in play.effects if isinstance(each, does.StoreMana) for colours in each.mana)
        option.adds = self.packer.supply(added)
        option.is_ritual = (
            bool(added) and all(isinstance(effect, does.AddMana) for effect in play.effects) and not stays
        )
        taps_at_once = stays and not piece.is_slow and not script.enters_tapped
        gives_back = len(added) + len(stored) + (piece.supply & TOTAL if taps_at_once else 0)
        option.is_free = gives_back >= option.total and (not play.gives_up or (stays and piece.is_source))
        option.ramps = (stays and _helps_mana(piece)) or any(map(self._gives_later_mana, effects))
        is_quiet = not stays or not (piece.is_source or piece.has_statics or piece.activations or abilities)
        option.is_plain = is_quiet and not play.effects and not play.gives_up and play.to is not Zone.ADVENTURE

    def _gives_later_mana(self, effect: does.Effect) -> bool:
        if isinstance(effect, does.PutFromHand) or (isinstance(effect, does.Search) and effect.to is Zone.BATTLEFIELD):
            return any(piece.card.is_land for piece in self.kinds[effect.kind])
        return isinstance(effect, GIVES_LATER_MANA)


def _new_piece(card: Card, script: Script) -> Piece:
    piece = Piece(card, script, is_land=card.plays_as_land, is_creature="Creature" in card.front_type)
    piece.has_statics = bool(
        script.on_cast or script.on_enter or script.gives_land_types or script.leaves_on_land_drop
    ) or _eases_mana(script)
    return piece


def _eases_mana(script: Script) -> bool:
    helps_lands = script.extra_land_drops or script.untaps_lands or script.lands_enter_untapped
    return bool(helps_lands or script.reduces or script.is_vial or script.boosts)


def _helps_mana(piece: Piece) -> bool:
    makes_mana = piece.supply & TOTAL or any(gain & TOTAL for _, gain in (*piece.upgrades, *piece.restricted))
    return bool(makes_mana) or _eases_mana(piece.script)


def _counts_for(play: Play, cost: ManaCost) -> float:
    """Return the mana that a play is credited with: half for a spell that only sees cards, and none for cycling."""
    if not play.is_cast:
        return 0
    only_sees_cards = play.effects and all(isinstance(effect, (*SEES_CARDS, does.Discard)) for effect in play.effects)
    return cost.total / 2 if only_sees_cards and play.to is Zone.GRAVEYARD else cost.total


def _discards(effect: does.Effect) -> bool:
    if isinstance(effect, does.DiscardIfUseful):
        return True
    return isinstance(effect, does.Discard | does.Rummage) and effect.to is Zone.GRAVEYARD


def _usual_cost(option: Option) -> int:
    return min(option.total, DISCOUNTED_COST) if option.play.discounts else option.total


def _is_spell(piece: Piece) -> bool:
    return not piece.card.is_land and any(option.play.is_cast and option.total for option in piece.options)


def _mean_cost(piece: Piece) -> float:
    casts = [option for option in piece.options if option.play.is_cast and option.total]
    return fmean(min(TOP_OF_CURVE, _usual_cost(option)) for option in casts)
