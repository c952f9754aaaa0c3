"""What mana a card gives, read from its rules text when the pool is built."""

import re

from core.cards.card import BASIC_LANDS, COLOURS, Card, ManaSource

LAND_TYPES = tuple(name for name in BASIC_LANDS if name != "Wastes")
REMINDER = re.compile(r"\([^)]*\)")
QUOTED_ABILITY = re.compile(r'"[^"]*"')
TAP_FOR_MANA = re.compile(r"^(?:\{T\}|\{T\}, Pay \d life): Add (?P<made>[^.]*)\.", re.MULTILINE)
ALWAYS_TAPPED = re.compile(r"^[^.\n]*\benters(?: the battlefield)? tapped(?:\.| with| and)", re.MULTILINE)
LAND_SEARCH = re.compile(
    r"[Ss]earch your library for (?P<wanted>[^.]*?) cards?\b[^.]*?onto the battlefield(?P<tapped> tapped)?"
)


def in_order(colours: str) -> str:
    """Each colour once, in the order WUBRGC."""
    return "".join(colour for colour in COLOURS + "C" if colour in colours)


def mana_source(type_line: str, text: str) -> ManaSource | None:
    """What one face gives, or None if it neither taps for mana nor finds a land."""
    text = QUOTED_ABILITY.sub("", REMINDER.sub("", text))
    types = type_line.split()
    made = [match["made"] for match in TAP_FOR_MANA.finditer(text)]
    colours = "".join(map(_colours_made, made)) + "".join(BASIC_LANDS[kind] for kind in LAND_TYPES if kind in types)
    tapped = any(not match[0].startswith(("If", "As ", "When")) for match in ALWAYS_TAPPED.finditer(text))
    if colours:
        return ManaSource(in_order(colours), max(map(_amount_made, made), default=1), tapped)
    if search := LAND_SEARCH.search(text):
        wanted = search["wanted"]
        finds = tuple(kind for kind in LAND_TYPES if kind in wanted) or (("Land",) if "land" in wanted.split() else ())
        if finds:
            return ManaSource("", 1, tapped or bool(search["tapped"]), finds, "basic" in wanted.split())
    return None


def _colours_made(made: str) -> str:
    return "".join(re.findall(r"\{([WUBRGC])\}", made)) or COLOURS


def _amount_made(made: str) -> int:
    return max(map(len, re.findall(r"(?:\{[WUBRGC]\})+", made)), default=3) // 3


def can_find(source: ManaSource, land: Card) -> bool:
    """Whether a fetch land or a land search can find that card."""
    types = land.front_type.split()
    return land.is_land and (land.is_basic or not source.basic_only) and any(kind in types for kind in source.finds)
