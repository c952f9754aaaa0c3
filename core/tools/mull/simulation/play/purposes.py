"""This works out what each way of using a card is good for, so that the policy need not know any card or effect."""

from collections.abc import Mapping

from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import Count, Effect, GameZone, Script
from core.tools.mull.simulation.play.game_card import GameCard, PlayOption, every_effect
from core.tools.mull.simulation.play.packed_mana import TOTAL, ManaPacker

CardsByKind = Mapping[str, frozenset[GameCard]]

SEES_CARDS = (does.Draw, does.Rummage, does.Scry, does.Look, does.Impulse)
GIVES_LATER_MANA = (does.StoreMana, does.ExtraLandDrop)
SHARE_FOR_A_CANTRIP = 0.5  # It only sees cards, and those count when they are cast.
SHARE_FOR_AN_ANSWER = 0.75  # The opponent may have nothing for it to answer.


def name_purposes(option: PlayOption, kinds: CardsByKind, packer: ManaPacker) -> None:
    """Fill in the option's purposes. Those of a permanent include what its abilities will do."""
    card, play = option.card, option.play
    stays = play.source is GameZone.HAND and play.to is GameZone.BATTLEFIELD
    abilities = [each for each in card.script.plays if stays and each.source is GameZone.BATTLEFIELD]
    effects = list(every_effect(effect for each in (play, *abilities) for effect in each.effects))

    for effect in effects:
        if isinstance(effect, does.Search) and effect.to is GameZone.GRAVEYARD:
            option.buries |= kinds[effect.kind]
        elif isinstance(effect, does.Search | does.Cascade):
            option.finds |= kinds[effect.kind]
    option.finds_land = any(found.is_land for found in option.finds)
    option.digs = any(isinstance(effect, SEES_CARDS) for effect in effects)
    option.discards = any(map(_discards, effects)) or play.gives_up == Count("card", zone=GameZone.HAND)
    option.mills = any(isinstance(each, does.Look | does.Scry) and each.rest is GameZone.GRAVEYARD for each in effects)

    added = tuple(colours for each in play.effects if isinstance(each, does.AddMana) for colours in each.mana)
    stored = tuple(colours for each in play.effects if isinstance(each, does.StoreMana) for colours in each.mana)
    taps_at_once = stays and not card.is_slow and not card.script.enters_tapped
    gives_back = len(added) + len(stored) + (card.supply & TOTAL if taps_at_once else 0)
    option.adds = packer.supply(added)
    option.is_ritual = bool(added) and all(isinstance(effect, does.AddMana) for effect in play.effects) and not stays
    option.is_free = gives_back >= option.total and (not play.gives_up or (stays and card.is_source))
    option.ramps = (stays and _helps_mana(card)) or any(_gives_later_mana(effect, kinds) for effect in effects)

    is_quiet = not stays or not (card.is_source or card.has_statics or card.activations or abilities)
    option.is_plain = is_quiet and not play.effects and not play.gives_up and play.to is not GameZone.ADVENTURE
    option.counts_for = _mana_credited(option)


def eases_mana(script: Script) -> bool:
    """Return whether a permanent makes other cards easier to pay for, without tapping for mana itself."""
    helps_lands = script.extra_land_drops or script.untaps_lands or script.lands_enter_untapped
    return bool(helps_lands or script.reduces or script.is_vial or script.extra_mana)


def _helps_mana(card: GameCard) -> bool:
    makes_mana = card.supply & TOTAL or any(gain & TOTAL for _, gain in (*card.upgrades, *card.restricted))
    return bool(makes_mana) or eases_mana(card.script)


def _gives_later_mana(effect: Effect, kinds: CardsByKind) -> bool:
    if isinstance(effect, does.PutFromHand) or (isinstance(effect, does.Search) and effect.to is GameZone.BATTLEFIELD):
        return any(card.printed.is_land for card in kinds[effect.kind])
    return isinstance(effect, GIVES_LATER_MANA)


def _discards(effect: Effect) -> bool:
    if isinstance(effect, does.DiscardIfUseful):
        return True
    return isinstance(effect, does.Discard | does.Rummage) and effect.to is GameZone.GRAVEYARD


def _mana_credited(option: PlayOption) -> float:
    """Return how much of an option's cost counts as mana put to work. Cycling and other abilities count for none."""
    play = option.play
    if not play.is_cast:
        return 0
    if option.card.script.needs_target:
        return SHARE_FOR_AN_ANSWER * option.total
    only_sees_cards = play.effects and all(isinstance(effect, (*SEES_CARDS, does.Discard)) for effect in play.effects)
    return SHARE_FOR_A_CANTRIP * option.total if only_sees_cards and play.to is GameZone.GRAVEYARD else option.total
