"""This module reads one line of a card's text: a keyword, a cost, a trigger, or an activated or static ability.

Each function under `@line` has the first line that its pattern matches in full, and writes it into the face's script.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from core.cards.card import BASIC_LANDS
from core.cards.mana import mana_value
from core.tools.mull.effects import effect_types as does
from core.tools.mull.effects.effect_types import Count, Discount, Effect, Effects, GameZone, Play, Script
from core.tools.mull.effects.kinds import is_kind
from core.tools.mull.effects.mana_abilities import read_condition, read_mana_abilities
from core.tools.mull.effects.phrases import Match, matters, read_effects
from core.tools.mull.effects.wording import COST, KIND, MANA, N, mana_made, number
from core.tools.mull.game.mana import ANY_COLOUR


@dataclass
class FaceInReading:
    """This is one face of a card while it is being read."""

    cost: str
    type_line: str
    script: Script = field(default_factory=Script)
    when_cast: list[Effect] = field(default_factory=list)
    when_sacrificed: list[Effect] = field(default_factory=list)
    other_costs: list[Play] = field(default_factory=list)  # Ways to cast it, which will be given its effects.
    discounts: list[Discount] = field(default_factory=list)
    gives_up: Count | None = None
    stays_tapped: bool = False
    used_loyalty: bool = False

    @property
    def is_permanent(self) -> bool:
        return not re.search("Instant|Sorcery", self.type_line)

    def effects(self, text: str) -> Effects:
        """Read effects, and note the text if some that matter could not be read."""
        reading = read_effects(text)
        if not reading.is_whole:
            self.script.unread.append(text)
        return reading.effects


Reader = Callable[[FaceInReading, Match], object]
LINES: list[tuple[re.Pattern[str], Reader]] = []


def line(pattern: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        LINES.append((re.compile(pattern), reader))
        return reader

    return register


def read_line(face: FaceInReading, text: str) -> None:
    """Write what a line says into the face, or note that it matters and was not read."""
    if (abilities := read_mana_abilities(text)) is not None:
        face.script.mana += abilities
        return
    for pattern, reader in LINES:
        if match := pattern.fullmatch(text):
            reader(face, match)
            return
    if not face.is_permanent:
        face.when_cast += face.effects(text)
    elif matters(text):
        face.script.unread.append(text)


def sets(pattern: str, **facts: object) -> None:
    """Register a line that only sets facts of the script."""
    line(pattern)(lambda face, match: vars(face.script).update(facts))


def discount(pattern: str, amount: Discount) -> None:
    """Register a line that makes the card itself cheaper."""
    line(pattern)(lambda face, match: face.discounts.append(amount))


# Lands, and what helps them.

sets(r"~ enters tapped unless you have two or more opponents\.", enters_tapped=False)
sets(r"~ enters tapped unless it's your first, second, or third turn.*", untapped_if=Count("land", 0, 2))
sets(r"if you control two or more other lands, ~ enters tapped\.", untapped_if=Count("land", 0, 1))
sets(r"you may play an additional land on each of your turns\.", extra_land_drops=1)
sets(r"you may play two additional lands on each of your turns\.", extra_land_drops=2)
sets(r"whenever a permanent you control enters tapped, untap it\.", untaps_lands=True)
sets(r"lands you control enter untapped\.", lands_enter_untapped=True)
sets(r"lands you control are every basic land type.*", gives_land_types=ANY_COLOUR)
sets(r"lands you control have \"\{t\}: add one mana of any color\.\"", gives_land_types=ANY_COLOUR)
sets(r"when you play another land, sacrifice ~\.", leaves_on_land_drop=True)
sets(r"if ~ is in your opening hand, you may begin the game with it on the battlefield\.", starts_in_play=True)
sets(r"if ~ is in your opening hand and you're not the starting player.*", starts_in_play_on_the_draw=True)
sets(r"you may look at the top card of your library any time\.")
sets(r"\{t\}: you may put a creature card with mana value equal to the number of charge counters.*", is_vial=True)


@line(r"~ doesn't untap during your untap step\..*")
def _stays_tapped(face: FaceInReading, match: Match) -> None:
    face.stays_tapped = True


@line(rf"whenever you tap an? (?P<kind>{KIND}) for mana, add (?:an additional )?(?P<mana>{MANA}).*")
def _more_mana(face: FaceInReading, match: Match) -> None:
    face.script.extra_mana.append((match["kind"], mana_made(match["mana"])[0]))


@line(r"\{t\}: untap (?:another )?target (?:basic )?(land|forest)\.")
def _untaps_a_land(face: FaceInReading, match: Match) -> None:
    colours = "G" if match[1] == "forest" else ANY_COLOUR
    face.script.mana.append(does.ManaAbility((colours,), needs=(Count(match[1]),)))


@line(r"each land is a (\w+) in addition to its other land types\.")
def _land_type_for_all(face: FaceInReading, match: Match) -> None:
    face.script.gives_land_types = BASIC_LANDS.get(match[1].title(), "")


@line(r"~ enters tapped unless (?:you control )?(.*)\.")
def _tapped_unless(face: FaceInReading, match: Match) -> None:
    face.script.untapped_if = read_condition(match[1])
    face.script.enters_tapped = face.script.untapped_if is None


@line(rf"as ~ enters, you may reveal an? ({KIND}) card from your hand\. if you don't, (?:~|it) enters tapped\.")
def _tapped_unless_revealed(face: FaceInReading, match: Match) -> None:
    face.script.untapped_if = Count(match[1], zone=GameZone.HAND)


@line(rf"(?:whenever )?enchanted \w+ is tapped for mana, its controller adds an additional ({MANA}).*")
def _land_aura(face: FaceInReading, match: Match) -> None:
    face.script.mana.append(does.ManaAbility(mana_made(match[1])))


# Costs.

discount(r"delve", Discount("card", GameZone.GRAVEYARD, uses_them=True))
discount(
    r"~ costs \{2\} less to cast for each card you've cycled or discarded.*", Discount("card", GameZone.DISCARDED, 2)
)
discount(r"convoke", Discount("creature", uses_them=True))
discount(r"improvise", Discount("artifact", uses_them=True))
discount(r"~ costs \{1\} less to cast for each card type among .*", Discount("card", GameZone.GRAVEYARD, by_type=True))


@line(r"~ costs \{(\d)\} less to cast for each basic land type among lands you control\.")
def _domain(face: FaceInReading, match: Match) -> None:
    face.discounts.append(Discount("land", each=int(match[1]), by_type=True))


@line(rf"affinity for (?P<kind>{KIND})")
@line(rf"~ costs \{{1\}} less to cast for each (?P<kind>{KIND}) (?:you control|on the battlefield|in your graveyard)\.")
def _cheaper_for_each(face: FaceInReading, match: Match) -> None:
    if is_kind(match["kind"]):
        face.discounts.append(
            Discount(match["kind"], GameZone.GRAVEYARD if "graveyard" in match[0] else GameZone.BATTLEFIELD)
        )
    else:
        face.script.unread.append(match[0])


@line(
    rf"(?P<kind>(?:{KIND} )?spells) you cast(?P<more> with [^.]*?| of the chosen type)? "
    rf"cost \{{(?P<n>\d)\}} less to cast\."
)
def _reduces_costs(face: FaceInReading, match: Match) -> None:
    kind = "creature of the chosen type" if "chosen" in match[0] else match["kind"] + (match["more"] or "")
    face.script.reduces.append((kind, int(match["n"])))


@line(rf"each spell you cast that's (?P<kind>{KIND}) costs \{{1\}} less to cast\.")
def _reduces_colours(face: FaceInReading, match: Match) -> None:
    face.script.reduces.append((match["kind"], 1))


@line(rf"(?P<word>evoke|warp|dash|spectacle|prowl|surge|blitz|impending \d+)[ —](?P<cost>{COST})")
def _cheaper_keyword(face: FaceInReading, match: Match) -> None:
    if match["word"] == "evoke" or mana_value(match["cost"].upper()) < mana_value(face.cost):
        face.other_costs.append(
            Play(match["cost"], to=GameZone.GRAVEYARD if match["word"] == "evoke" else GameZone.EXILE)
        )


@line(rf"evoke—(?P<verb>exile) (?P<n>{N}) (?P<kind>{KIND}) from your hand\.")
@line(
    rf"(?:if it's not your turn, )?you may (?:pay \d life and )?(?P<verb>exile|sacrifice|return|discard) (?P<n>{N}) "
    rf"(?P<kind>{KIND})(?: with mana value \w)?(?: from your hand| you control to (?:its|their) owner's hand)? "
    r"rather than pay ~'s mana cost\."
)
def _pitch(face: FaceInReading, match: Match) -> None:
    zone = GameZone.HAND if match["verb"] in ("exile", "discard") else GameZone.BATTLEFIELD
    face.other_costs.append(Play("{0}", gives_up=Count(match["kind"], number(match["n"]), zone=zone)))


@line(r"if you control a commander, you may cast ~ without paying its mana cost\.")
def _free_with_a_commander(face: FaceInReading, match: Match) -> None:
    """Its printed cost is what counts before the commander is out."""


@line(rf"as an additional cost to cast ~, you may exile any number of ({KIND}) from your hand\. ~ costs \{{2\}} less.*")
def _march(face: FaceInReading, match: Match) -> None:
    if coloured := "".join(re.findall(r"\{[WUBRG]\}", face.cost)):
        face.other_costs.append(Play(coloured, gives_up=Count(match[1], zone=GameZone.HAND)))


@line(r"if ~ would enter, you may (?P<verb>discard) (?P<n>a) (?P<kind>land card) instead.*")
@line(r"when ~ enters, you may (?P<verb>exile) (?P<n>a) (?P<kind>nonartifact, nonland card) from your hand\.")
@line(
    rf"as an additional cost to cast ~, (?P<verb>sacrifice|discard|exile) (?P<n>{N}) (?P<kind>{KIND})"
    r"(?: from your graveyard)?\."
)
def _additional_cost(face: FaceInReading, match: Match) -> None:
    zone = GameZone.BATTLEFIELD if match["verb"] == "sacrifice" else GameZone.HAND
    if is_kind(match["kind"]) and " or pay" not in match[0] and " or discard" not in match[0]:
        zone = GameZone.GRAVEYARD if "from your graveyard" in match[0] else zone
        face.gives_up = Count(match["kind"], number(match["n"]), zone=zone)


@line(rf"flashback (?P<cost>{COST})")
def _flashback(face: FaceInReading, match: Match) -> None:
    face.other_costs.append(Play(match["cost"], source=GameZone.GRAVEYARD, to=GameZone.EXILE))


@line(rf"suspend (?P<turns>\d+)—(?P<cost>{COST})")
def _suspend(face: FaceInReading, match: Match) -> None:
    face.other_costs.append(Play(match["cost"], (does.Later(int(match["turns"]), ()),), to=GameZone.EXILE))


# Other uses of a card in hand or in the graveyard.


@line(rf"(?P<kind>[a-z ]*)cycling(?: (?P<cost>{COST})|—pay \d life\.)")
def _cycling(face: FaceInReading, match: Match) -> None:
    effect = does.Search(match["kind"]) if match["kind"] else does.Draw(1)
    face.script.plays.append(Play(match["cost"] or "{0}", (effect,), is_cast=False))


@line(rf"transmute (?P<cost>{COST})")
def _transmute(face: FaceInReading, match: Match) -> None:
    search = does.Search(f"card with mana value {mana_value(face.cost)}")
    face.script.plays.append(Play(match["cost"], (search,), is_cast=False))


@line(r"cascade")
def _cascade(face: FaceInReading, match: Match) -> None:
    face.when_cast.append(does.Cascade(f"nonland card with mana value {max(mana_value(face.cost) - 1, 0)} or less"))


@line(r"dredge (\d+)")
def _dredge(face: FaceInReading, match: Match) -> None:
    face.script.dredge = int(match[1])


@line(r"you may reveal ~ from your opening hand\. if you do, at the beginning of [^,]*, (.*)")
def _revealed_at_the_start(face: FaceInReading, match: Match) -> None:
    look = re.match(rf"look at the top ({N}) cards of your library\. you may put one of those cards back", match[1])
    face.script.from_opening_hand += [does.Look(number(look[1]), to=GameZone.TOP)] if look else face.effects(match[1])
