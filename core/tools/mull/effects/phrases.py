"""This module reads what a spell or an ability does.

Each pattern in PHRASES gives the effects of the words that it matches.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.cards.mana import mana_value
from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import Effect, Effects, GameZone
from core.tools.mull.effects.kinds import is_kind
from core.tools.mull.effects.wording import COST, KIND, MANA, N, mana_made, number
from core.tools.mull.game.mana import ANY_COLOUR

Match = re.Match[str]
WHOLE_HAND = 7
TYPICAL_CARD_TYPES = 4
TYPICAL_LANDS = 3  # What "the number of lands you control" is taken to be.

# Text that is left over matters if it has these words, other than where they are beside the point.
MATTERS = re.compile(
    r"\bdraws?\b|search your|\badds?\b|less to cast|rather than pay|without paying|treasure|\bscry|\bsurveil"
    r"|top (?:\w+ )?cards? of your library|additional lands?|onto the battlefield|opening hand|could mulligan"
    r"|untap (?:target|up to \w+|all) (?:\w+ )?(?:land|forest|permanent|artifact)"
    r"|\blearn\b|\bexplores?\b|\bconnives?\b|\bdiscover"
)
BESIDE_THE_POINT = re.compile(
    # These speak of other players.
    r"(?:its|that \w+'s) (?:controller|owner) [^.]*|that player [^.]*|the owner of target .*"
    r"|(?:target|each|an) opponent (?:may )?draws?[^.]*|each player (?:searches|exiles all creature cards)[^.]*"
    # These use the words without giving a card.
    r"|can't draw[^.]*|draw steps?|when(?:ever)? (?:you|a player) draws?[^,]*"
    r"|(?:as long as [^,]*, )?if you would draw[^.]*"
    r"|if you put a \w+ onto the battlefield this way|look at the top card of your library(?!.*(?:hand|battlefield))"
)
CONDITIONAL = re.compile(
    r"\bif\b(?! you do\b| you search)|\bfor each\b|\bequal to\b|\bwhere x\b|\bhalf\b|next end step, untap"
)
TAKEN_FOR_GRANTED = re.compile(r"^if (?:\{\w\})+ was spent to cast (?:it|~), |^if you cast it, ")
READ_WITH_ITS_CONDITION = re.compile(
    r"^if it's a land card, put it onto|plus the sacrificed|^for each card type, you may put"
)


class EffectsRead(NamedTuple):
    effects: Effects
    is_whole: bool  # Nothing that matters was left out.


def _zone(words: str) -> GameZone:
    """Return the first zone that the words send a card to."""
    zones = {
        "battlefield": GameZone.BATTLEFIELD,
        "hand": GameZone.HAND,
        "graveyard": GameZone.GRAVEYARD,
        "on top": GameZone.TOP,
    }
    named = re.search("|".join(zones), words)
    return zones[named[0]] if named else GameZone.HAND


def _search(match: Match) -> list[Effect] | None:
    kind, where = match["kind"] or "card", match["where"]
    if not is_kind(kind) or "exile" in where:
        return None
    tapped = "tapped" in where
    if "the other into your hand" in where:
        return [does.Search(kind, GameZone.BATTLEFIELD, tapped=tapped), does.Search(kind)]
    return [does.Search(kind, _zone(where), number(match["n"]), tapped)]


def _look(match: Match) -> list[Effect] | None:
    cards, then = number(match["n"]), match["then"]
    rest = GameZone.GRAVEYARD if "graveyard" in then or match["verb"] == "mill" else GameZone.BOTTOM
    if re.search(r"put them back|back on top", then):
        return [does.Scry(cards)]
    taken = re.search(
        rf"(?:put|reveal|return) (?:up to )?(?P<n>{N}|all) (?:of (?:them|those cards)|(?P<kind>{KIND})"
        r"(?= from (?:among|your graveyard)| revealed| milled))(?P<where>.*)",
        then,
    )
    if not taken or not is_kind(kind := taken["kind"] or "card"):
        return [does.Look(cards, take=0, rest=rest)] if match["verb"] == "mill" else None
    take = cards if taken["n"] == "all" else number(taken["n"]) + ("play the exiled card" in then)
    return [does.Look(cards, take, kind, _zone(taken["where"].replace("from your graveyard", "")), rest)]


def _tokens(match: Match) -> list[Effect]:
    count, what = number(match["n"]), match["what"]
    if mana := re.search("treasure|gold|spawn|scion", what):
        return [does.StoreMana((ANY_COLOUR if mana[0] in ("treasure", "gold") else "C",))] * count
    types = ["Artifact"] * bool(re.search("artifact|food|clue|blood|map", what)) + ["Creature"] * ("creature" in what)
    token = does.Token(" ".join(types), count)
    if match["ability"] and "attacks, create a treasure" in match["ability"]:
        return [token, does.Later(1, (does.StoreMana((ANY_COLOUR,)),))]
    return [token]


def _put_from_hand(match: Match) -> list[Effect] | None:
    return [does.PutFromHand(match["kind"], bool(match["tapped"]))] if is_kind(match["kind"]) else None


# Where two patterns match the same words, the earlier one has them. A function returns None to pass.
PHRASES: dict[str, Callable[[Match], list[Effect] | None]] = {
    rf"creates? (?P<n>{N}) (?P<what>[^.\"]*?)tokens?(?:(?: with|\. it has|\. they have) (?P<ability>\"[^\"]*\"))?": (
        _tokens
    ),
    r"\"[^\"]*\"": lambda m: None if matters(m[0]) and "sacrifice ~: add" not in m[0] else [],
    r"sacrifice any number of lands\. search your library for up to that many land cards[^.]*": lambda m: [
        does.LoseLands(TYPICAL_LANDS + 1, GameZone.GRAVEYARD),
        does.Search("land", GameZone.BATTLEFIELD, TYPICAL_LANDS + 1, tapped=True),
    ],
    r"search your library for a creature card with mana value [^.]*(?P<n>\d) plus the sacrificed creature's mana value"
    r"[.,] put that card onto the battlefield": lambda m: [does.Evolve(int(m["n"]), or_less="or less" in m[0])],
    rf"reveal the top (?P<n>{N}) cards of your library\. for each card type, you may put[^.]*": lambda m: [
        does.Look(number(m["n"]), take=TYPICAL_CARD_TYPES)
    ],
    rf"search your library(?: and/or graveyard)? for (?:up to )?(?P<n>{N}) "
    rf"(?P<kind>(?:{KIND} )?cards?(?: or an? {KIND} card)?(?: with [^,.]+?)?)"
    r"(?:,| and|\.) (?P<where>(?:reveal|put|then|exile)[^.]*)": _search,
    r"reveal the top card of your library\. if it's a land card, put it onto the battlefield.*": lambda m: [
        does.Look(1, 1, "card"),
        does.PutFromHand("land"),
    ],
    rf"(?P<verb>look at|reveal) the top (?P<n>{N}) cards of your library"
    r"(?P<then>.*?(?:the rest|the other|any order|one on the|exiled card)[^.]*)": _look,
    rf"(?:^|(?<=[.,] )|(?<=then )|(?<=you )|target player )(?P<verb>mill)s? (?P<n>{N}) cards?"
    r"(?P<then>(?:[.,] (?:then )?you may (?:put|return)[^.]*)?)": _look,
    rf"exile the top (?:(?P<n>{N}) )?cards? of your library\. (?P<when>[^.]*you may (?:play|cast)[^.]*)": lambda m: [
        does.Impulse(number(m["n"] or "1"), 2 if "next" in m["when"] else 1)
    ],
    r"draw a card at the beginning of the next turn's upkeep": lambda m: [does.Later(1, (does.Draw(1),))],
    rf"you may discard (?:up to )?(?P<n>{N}) cards?\. if you do, draw (?:a card|that many cards)": lambda m: [
        does.Rummage(number(m["n"]))
    ],
    r"put any number of cards from your hand on the bottom of your library, then draw that many cards plus one": (
        lambda m: [does.Rummage(WHOLE_HAND, GameZone.BOTTOM), does.Draw(1)]
    ),
    r"(?:discards? (?:your|their) hand|shuffles their hand and graveyard into their library)": lambda m: [
        does.Discard(WHOLE_HAND, to=GameZone.GRAVEYARD if "discard" in m[0] else GameZone.BOTTOM)
    ],
    rf"\bdraws? (?P<n>{N}) cards?": lambda m: [does.Draw(number(m["n"]))],
    rf"(?:\bdiscard|(?<=then )discards) (?P<n>{N}) cards?(?P<random> at random)?": lambda m: [
        does.Discard(number(m["n"]), bool(m["random"]))
    ],
    rf"put (?P<n>{N}) cards? from your hand on top of your library": lambda m: [
        does.Discard(number(m["n"]), to=GameZone.TOP)
    ],
    r"\b(?:it|~) connives": lambda m: [does.Draw(1), does.Discard(1)],
    r"\b(?:it|~) explores": lambda m: [does.Look(1, 1, "land")],
    r"\bscr(?:y|ies) (?P<n>\d+)": lambda m: [does.Scry(int(m["n"]))],
    r"\bsurveil (?P<n>\d+)": lambda m: [does.Scry(int(m["n"]), GameZone.GRAVEYARD)],
    rf"\badd (?P<mana>{MANA})": lambda m: [does.AddMana(mana_made(m["mana"]))],
    rf"untap up to (?P<n>{N}) lands": lambda m: [does.AddMana((ANY_COLOUR,) * number(m["n"]))],
    rf"(?:return|put) target (?P<kind>{KIND}) from (?:your|a) graveyard (?:on)?to the battlefield": lambda m: (
        [does.Reanimate(m["kind"])] if is_kind(m["kind"]) else None
    ),
    r"each player puts a creature card from their graveyard onto the battlefield"
    r"|return enchanted creature card to the battlefield": lambda m: [does.Reanimate("creature")],
    r"target player (?:reveals their hand\. you choose a nonland card|reveals their hand and discards all)": lambda m: [
        does.DiscardIfUseful()
    ],
    r"\binvestigate": lambda m: [does.Token("Artifact")],
    r"you may play an additional land this turn": lambda m: [does.ExtraLandDrop()],
    rf"put an? (?P<kind>{KIND}) from (?:your|their) hand onto the battlefield(?P<tapped> tapped)?": _put_from_hand,
    r"^sacrifice it unless it escaped": lambda m: [does.Leave()],
    r"return a land you control to its owner's hand": lambda m: [does.LoseLands(1, GameZone.HAND)],
    rf"(?<!may )sacrifice (?P<n>{N}) lands?": lambda m: [does.LoseLands(number(m["n"]), GameZone.GRAVEYARD)],
    rf"at the beginning of your next upkeep, pay (?P<cost>{COST})": lambda m: [
        does.Later(1, (does.Pay(mana_value(m["cost"].upper())),))
    ],
}
PATTERNS = [(re.compile(pattern), effects_of) for pattern, effects_of in PHRASES.items()]


def read_effects(text: str) -> EffectsRead:
    """Return the effects of a spell or an ability in order. Of several modes, those with effects are chosen."""
    opening, *modes = text.split(" • ")
    if modes:
        readings = [reading for reading in map(read_effects, modes) if reading.effects or not reading.is_whole]
        readings.sort(key=lambda reading: not reading.effects)
        chosen = readings[: 2 if "choose two" in opening else 1]
        return EffectsRead(sum((each.effects for each in chosen), ()), all(each.is_whole for each in chosen))
    text, left_out = _without_conditions(text)
    found: dict[int, list[Effect]] = {}
    for pattern, effects_of in PATTERNS:
        for match in pattern.finditer(text):
            if (effects := effects_of(match)) is not None and text.count('"', 0, match.start()) % 2 == 0:
                found[match.start()] = effects
                text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    in_order = tuple(effect for start in sorted(found) for effect in found[start])
    return EffectsRead(in_order, not matters(text) and not matters(left_out))


def matters(text: str) -> bool:
    """Return whether the text may draw, search, make mana or make something cheaper for its own player."""
    return bool(MATTERS.search(BESIDE_THE_POINT.sub("", text)))


def _without_conditions(text: str) -> tuple[str, str]:
    """Part the sentences that always happen from those that wait on a condition, apart from mere improvements."""
    text = TAKEN_FOR_GRANTED.sub("", BESIDE_THE_POINT.sub("", text))
    text = re.sub(
        r"x (cards of your library), where x is the number of lands you control", rf"{TYPICAL_LANDS} \1", text
    )
    certain, conditional = [], []
    for sentence in re.split(r"(?<=\.) ", text):
        if not CONDITIONAL.search(sentence) or READ_WITH_ITS_CONDITION.search(sentence):
            certain.append(sentence)
        elif "instead" not in sentence:
            conditional.append(sentence)
    return " ".join(certain), " ".join(conditional)
