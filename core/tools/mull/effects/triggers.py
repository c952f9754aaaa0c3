"""This module reads triggered, activated and loyalty abilities, and a Saga's chapters, which `abilities` leaves."""

import re

from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.abilities import FaceInReading, line
from core.tools.mull.effects.effect_types import Count, GameZone, Play
from core.tools.mull.effects.kinds import is_kind
from core.tools.mull.effects.mana_abilities import read_mana_abilities
from core.tools.mull.effects.phrases import Match, matters, read_effects
from core.tools.mull.effects.wording import COST, KIND, N, number

CHAPTERS = ("i", "ii", "iii", "iv")
ULTIMATE = 4  # A planeswalker cannot pay so much loyalty at once.
ACTIVATION_COST = re.compile(
    rf"(?P<mana>{COST})|(?P<taps>\{{t\}})|pay \d life|(?P<leaves>(?:sacrifice|exile) ~)"
    r"|(?P<from_hand>discard ~|exile ~ from your hand)"
    rf"|(?P<verb>sacrifice|discard) (?P<n>{N}|another) (?P<kind>{KIND})"
)


@line(r"when(?:ever)? ~ enters(?: or [a-z ]+?)?, (.*)")
def _on_entering(face: FaceInReading, match: Match) -> None:
    face.script.enters += face.effects(match[1])


@line(r"when you cast ~, (.*)")
def _on_being_cast(face: FaceInReading, match: Match) -> None:
    face.when_cast += face.effects(match[1])


@line(r"when ~ (?:dies|is put into a graveyard from the battlefield), (.*)")
def _on_being_sacrificed(face: FaceInReading, match: Match) -> None:
    """With no opponent, this happens only if the card has an ability that sacrifices it."""
    face.when_sacrificed += read_effects(match[1]).effects


@line(
    r"whenever ~ (?:attacks|becomes tapped|deals combat damage to (?:a player|an opponent)(?: or planeswalker)?), (.*)"
)
def _on_attacking(face: FaceInReading, match: Match) -> None:
    """With an opponent in the way, a creature is taken to get through once, on its first attack."""
    if effects := face.effects(match[1]):
        face.script.enters.append(does.Later(1, effects))


@line(r"at the beginning of your (?:upkeep|draw step|(?:precombat|first) main phase), (.*)")
def _every_turn(face: FaceInReading, match: Match) -> None:
    if effects := face.effects(match[1].replace("an additional card", "a card")):
        face.script.enters += [does.Later(turns, effects) for turns in (1, 2, 3)]


@line(rf"whenever you cast (?:or copy )?(?P<kind>an? (?:{KIND} )?spell), (?P<then>.*)")
def _on_casting(face: FaceInReading, match: Match) -> None:
    if is_kind(match["kind"]) and (effects := face.effects(match["then"])):
        face.script.on_cast.append((match["kind"], effects))


@line(rf"whenever (?P<kind>(?:an?|another) {KIND}) (?:you control enters|enters under your control), (?P<then>.*)")
def _on_another_entering(face: FaceInReading, match: Match) -> None:
    if is_kind(match["kind"]) and "you may pay" not in match["then"]:
        effects = [each for each in face.effects(match["then"]) if not isinstance(each, does.Token)]
        face.script.on_enter += [(match["kind"], tuple(effects))] if effects else []
    elif matters(match["then"]):
        face.script.unread.append(match[0])


@line(r"whenever an opponent (?:casts|draws) [^,]*, (?P<then>[^.]*?) unless that player pays .*")
@line(r"whenever an opponent draws a card, that player may pay \{2\}\. if the player doesn't, (?P<then>.*)")
def _taxes_opponents(face: FaceInReading, match: Match) -> None:
    """Opponents are taken to leave the tax unpaid once in each of the next two rounds."""
    if effects := face.effects(match["then"]):
        face.script.enters += [does.Later(turns, effects) for turns in (1, 2)]


@line(r"(?P<chapters>[iv]+(?:, [iv]+)*) — (?P<then>.*)")
def _chapter(face: FaceInReading, match: Match) -> None:
    if granted := re.fullmatch(r"~ gains \"(.*)\"", match["then"]):
        face.script.mana += read_mana_abilities(granted[1]) or []
        return
    effects = face.effects(match["then"].replace("mana cost {0} or {1}", "mana value 1 or less"))
    if "Land" in face.type_line:
        effects += (does.Leave(),)
    for turns, chapter in enumerate(CHAPTERS):
        if effects and chapter in match["chapters"].split(", "):
            face.script.enters += [does.Later(turns, effects)] if turns else effects


@line(r"\[?(?P<sign>[+−]?)(?P<loyalty>\d+|x)\]?: (?P<then>.*)")
def _loyalty(face: FaceInReading, match: Match) -> None:
    """A planeswalker uses its first ability that has effects, once."""
    is_ultimate = match["sign"] == "−" and (match["loyalty"] == "x" or int(match["loyalty"]) >= ULTIMATE)
    if not is_ultimate and not face.used_loyalty and (effects := face.effects(match["then"])):
        face.script.enters += effects
        face.used_loyalty = True


@line(r"(?P<costs>[^:\"]+): (?P<then>.*)")
def _activated(face: FaceInReading, match: Match) -> None:
    parts = [ACTIVATION_COST.fullmatch(part) for part in match["costs"].split(", ")]
    paid = {name: words for part in parts if part for name, words in part.groupdict().items() if words}
    reading = read_effects(match["then"])
    if not all(parts) or not reading.is_whole or "activate only if" in match["then"]:
        is_late_use_of_a_land = "Land" in face.type_line and ("add " not in match["then"] or "exert" in match[0])
        if matters(match["then"]) and not is_late_use_of_a_land:
            face.script.unread.append(match[0])
        return
    effects, gives_up = reading.effects, None
    if paid.get("verb") == "discard" and not effects:
        effects = (does.Discard(number(paid["n"])),)
    elif "verb" in paid:
        zone = GameZone.HAND if paid["verb"] == "discard" else GameZone.BATTLEFIELD
        gives_up = Count(paid["kind"], number(paid["n"]), zone=zone)
    if effects or "from_hand" in paid:
        face.script.plays.append(
            Play(
                cost=paid.get("mana", "{0}"),
                effects=effects,
                source=GameZone.HAND if "from_hand" in paid else GameZone.BATTLEFIELD,
                to=GameZone.GRAVEYARD if "leaves" in paid or "from_hand" in paid else GameZone.BATTLEFIELD,
                is_cast=False,
                taps="taps" in paid,
                gives_up=gives_up,
            )
        )
