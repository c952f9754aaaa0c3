"""This module puts a card's script together from its faces.

A card is read when a list first holds it, and then remembered.
"""

import re
from functools import lru_cache

from msgspec.structs import replace

from core.cards.card import BASIC_LANDS, Card, ManaSource
from core.cards.mana import LAND_TYPES
from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects import triggers as triggers  # Importing it registers its patterns.
from core.tools.mull.effects.abilities import FaceInReading, read_line
from core.tools.mull.effects.effect_types import GameZone, ManaAbility, Play, Script
from core.tools.mull.effects.wording import plain_text

X_VALUES = (1, 2, 3)
CAST_FROM_EITHER_FACE = ("split", "adventure", "modal_dfc")
ANSWER = re.compile(
    r"(?:counter|destroy|exile) target (?![^.]*(?:you control|graveyard))|damage [^.]*to target (?:attacking|creature)"
    r"|target creature gets -|choose target creature or planeswalker|opponent sacrifices"
)


@lru_cache(maxsize=4_096)
def read_card(card: Card) -> Script:
    """Return what the card does. The script is shared, and must not be changed."""
    texts = card.text.split("\n//\n")
    printed = [(each.name, each.cost, each.type_line) for each in card.faces] or [
        (card.name, card.cost, card.type_line)
    ]
    if card.layout not in CAST_FROM_EITHER_FACE:
        printed = printed[:1]
    scripts = []
    for (name, cost, type_line), text in zip(printed, [*texts, "", "", "", ""], strict=False):
        if not text.startswith("Aftermath"):
            scripts.append((type_line, _read_face(cost, type_line, plain_text(text, name))))
    land_faces = [script for type_line, script in scripts if "Land" in type_line.split()]
    main = land_faces[0] if land_faces and card.plays_as_land else scripts[0][1]
    for type_line, other in scripts:
        if other is not main:
            to = GameZone.ADVENTURE if "Adventure" in type_line else GameZone.EXILE
            main.plays += [replace(play, to=to) for play in other.plays if play.source is GameZone.HAND]
            main.unread += other.unread
    if card.mana:
        _add_known_mana(main, card, card.mana, has_one_land_face=len(land_faces) < 2)
    return main


def _read_face(cost: str, type_line: str, text: str) -> Script:
    """Read a face, and give one that costs X a way to be cast for each small X that does more."""
    if "{X}" not in cost:
        return _read_with_cost(cost, type_line, text)
    values = (0, *X_VALUES) if "search your library" in text else X_VALUES if re.search(r"\bx\b", text) else (0,)
    first, *others = (
        _read_with_cost(cost.replace("{X}", f"{{{x}}}"), type_line, re.sub(r"(?<!\{)\bx\b", str(x), text))
        for x in values
    )
    for other in others:
        if other.plays[0].effects != first.plays[0].effects:
            first.plays.append(other.plays[0])
    return first


def _read_with_cost(cost: str, type_line: str, text: str) -> Script:
    face = FaceInReading(cost, type_line)
    for text_line in text.splitlines():
        is_keyword_list = not re.search(r"[.:—\"]", text_line)
        for part in text_line.split(", ") if is_keyword_list else [text_line]:
            read_line(face, part)
    script = face.script
    script.needs_target = not face.is_permanent and not face.when_cast and bool(ANSWER.search(text))
    script.plays = [_completed(play, face) for play in script.plays]
    for play in [play for play in script.plays if _only_stores_mana(play)]:
        script.plays.remove(play)
        script.enters += [does.StoreMana(effect.mana) for effect in play.effects if isinstance(effect, does.AddMana)]
    if face.stays_tapped and script.mana:
        script.enters.append(does.StoreMana(script.mana.pop().mana))
    script.plays[:0] = _ways_to_cast(face)
    return script


def _completed(play: Play, face: FaceInReading) -> Play:
    is_sacrificed = play.source is GameZone.BATTLEFIELD and play.to is GameZone.GRAVEYARD
    effects = (*play.effects, *face.when_sacrificed) if is_sacrificed else play.effects
    return replace(play, cost=play.cost.upper(), effects=effects)


def _only_stores_mana(play: Play) -> bool:
    """Return whether a permanent is just sacrificed for mana, as Lotus Petal is."""
    is_sacrifice = play.source is GameZone.BATTLEFIELD and play.to is GameZone.GRAVEYARD and not play.gives_up
    return is_sacrifice and play.cost == "{0}" and all(isinstance(each, does.AddMana) for each in play.effects)


def _ways_to_cast(face: FaceInReading) -> list[Play]:
    """Return the printed cost and then the others. With no printed cost, a card cannot be cast in the usual way."""
    effects = (*face.when_cast, *face.script.enters)
    plays = []
    if face.cost:
        to = GameZone.BATTLEFIELD if face.is_permanent else GameZone.GRAVEYARD
        plays.append(Play(face.cost, effects, to=to, gives_up=face.gives_up, discounts=tuple(face.discounts)))
    for other in face.other_costs:
        waits = [replace(each, effects=effects) for each in other.effects if isinstance(each, does.Later)]
        is_cast = bool(face.cost) or not waits
        plays.append(replace(other, cost=other.cost.upper(), effects=tuple(waits) or effects, is_cast=is_cast))
    return plays


def _add_known_mana(script: Script, card: Card, source: ManaSource, has_one_land_face: bool) -> None:
    """Fill in from the pool's own record of a card's mana, which is all that a card without text has."""
    script.enters_tapped |= source.tapped and not script.untapped_if and bool(source.colours)
    if source.finds:
        kind = ("basic " if source.basic_only else "") + " or ".join(source.finds).lower()
        search = does.Search(kind, GameZone.BATTLEFIELD, tapped=source.tapped)
        if card.plays_as_land:
            script.fetches, script.enters, script.plays, script.unread = search, [], [], []
            script.enters_tapped = bool(script.mana) and "enters tapped" in card.text
        elif not card.text:
            script.plays = [replace(play, effects=(search,)) for play in script.plays]
    by_type = "".join(BASIC_LANDS[kind] for kind in LAND_TYPES if kind in card.front_type)
    if by_type and card.is_land:
        script.mana.append(ManaAbility((by_type,)))
    is_read = has_one_land_face and bool(script.mana) if card.plays_as_land else bool(card.text)
    if script.unread and not script.mana and "Creature" in card.front_type:
        is_read = False  # However its mana is worded, a mana creature is good for one.
    if source.colours and not is_read:
        script.mana.append(ManaAbility((source.colours,) * (1 if card.mana_has_catch else source.amount)))
