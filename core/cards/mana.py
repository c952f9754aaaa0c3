"""Read mana costs, and read from a card's rules text what mana it gives, which is done when the pool is built."""

import re
from typing import NamedTuple

from core.cards.card import BASIC_LANDS, COLOURS, Card, ManaSource

LAND_TYPES = tuple(name for name in BASIC_LANDS if name != "Wastes")
SYMBOL = re.compile(r"\{([^{}]*)\}")
AMOUNTS = {"two": 2, "three": 3}

REMINDER = re.compile(r"\([^)]*\)")
QUOTED_ABILITY = re.compile(r'"[^"]*"')
TAP_FOR_MANA = re.compile(
    r"^(?:[\w ]+ — )?(?P<mana>(?:\{[^T{}]+\})+, )?\{T\}(?:, Pay \d life)?(?P<also>, [^:\n]+)?: "
    r"(?:Choose a color\. |For each color[^,.]*, )?[Aa]dd (?P<made>[^.]*)\.(?P<rider>.*)",
    re.MULTILINE,
)
LAND_AURA = re.compile(r"enchanted \w+ is tapped for mana, its controller adds an additional (?P<made>[^.]*)\.")
ALWAYS_TAPPED = re.compile(r"^[^.\n]*\benters(?: the battlefield)? tapped(?:\.| with| and)", re.MULTILINE)
LAND_SEARCH = re.compile(
    r"^(?P<before>.*?)[Ss]earch your library for (?P<wanted>[^.]*?) cards?\b[^.]*?"
    r"onto the battlefield(?P<tapped> tapped)?",
    re.MULTILINE,
)
FREE_SEARCH = re.compile(
    r"|(?:\{T\}, )?(?:Pay \d life, )?Sacrifice (?:this \w+|[A-Z][^:,]*): |When [^,]* enters, (?:you may )?"
)
CONDITION = re.compile(r"Activate only|only to activate|counters? on|among legendary")
DRAWBACK = re.compile(
    r"doesn't untap during your untap step|As an additional cost|discard a land card instead"
    r"|When [^,]* enters, (?:sacrifice|return (?:a|an|two) [^.]*you control)|When you play another land"
)


class Ability(NamedTuple):
    colours: str
    amount: int  # Less the mana that it costs.
    plain: bool  # It asks for nothing but tapping, life and mana.


def in_order(colours: str) -> str:
    """Return each of the colours once, in the order WUBRGC."""
    return "".join(colour for colour in COLOURS + "C" if colour in colours)


def mana_value(cost: str) -> int:
    """Return the mana value of a cost such as "{X}{2/G}{G}"."""
    firsts = (symbol.partition("/")[0] for symbol in SYMBOL.findall(cost))
    return sum(int(first) if first.isdecimal() else first not in "XYZ" for first in firsts)


def mana_source(type_line: str, text: str, produced: str = "") -> ManaSource | None:
    """Return what mana one face gives, or None if it neither taps for mana nor finds a land.

    `produced` is every colour that Scryfall says it can ever make, for a land whose text is out of the ordinary.
    """
    text, types = _own_text(text), type_line.split()
    abilities = _abilities(text)
    colours = in_order(
        "".join(each.colours for each in abilities) + "".join(BASIC_LANDS[kind] for kind in LAND_TYPES if kind in types)
    )
    tapped = any(not match[0].startswith(("If", "As ", "When")) for match in ALWAYS_TAPPED.finditer(text))
    search = LAND_SEARCH.search(text)
    if search and (finds := _types_found(search["wanted"])) and (not colours or _is_free(search)):
        return ManaSource(colours, 1, tapped or bool(search["tapped"]), finds, "basic" in search["wanted"].split())
    if not colours and "Land" in types:
        colours = in_order(produced)
    if colours:
        amounts = [each.amount for each in abilities if each.plain] or [each.amount for each in abilities]
        return ManaSource(colours, max(amounts, default=1), tapped)
    return None


def has_catch(type_line: str, text: str) -> bool:
    """Tell whether a face that gives mana cannot be counted on for all of it, turn after turn, once it is played."""
    text = _own_text(text)
    if DRAWBACK.search(text):
        return True
    if abilities := _abilities(text):
        return not any(ability.plain for ability in abilities)
    search = LAND_SEARCH.search(text)
    return search is not None and "Land" not in type_line.split() and not _is_free(search)


def _own_text(text: str) -> str:
    return QUOTED_ABILITY.sub("", REMINDER.sub("", text))


def _abilities(text: str) -> list[Ability]:
    """Return the mana abilities that leave more mana than they take, and do not use the card up."""
    found = [Ability(_colours_made(made), _amount_made(made), True) for made in LAND_AURA.findall(text)]
    for match in TAP_FOR_MANA.finditer(text):
        made, also = match["made"], match["also"] or ""
        amount = _amount_made(made) - mana_value(match["mana"] or "")
        if amount > 0 and "Sacrifice" not in also and "Exile" not in also:
            found.append(Ability(_colours_made(made), amount, not (also or CONDITION.search(made + match["rider"]))))
    return found


def _colours_made(made: str) -> str:
    return COLOURS if "chosen color" in made else "".join(re.findall(r"\{([WUBRGC])\}", made)) or COLOURS


def _amount_made(made: str) -> int:
    runs = re.findall(r"(?:\{[WUBRGC]\})+", made)
    return max(map(mana_value, runs), default=AMOUNTS.get(made.partition(" ")[0], 1))


def _types_found(wanted: str) -> tuple[str, ...]:
    return tuple(kind for kind in LAND_TYPES if kind in wanted) or (("Land",) if "land" in wanted.split() else ())


def _is_free(search: re.Match[str]) -> bool:
    """Tell whether a land search needs no more mana, and waits for nothing."""
    return bool(FREE_SEARCH.fullmatch(search["before"]))


def can_find(source: ManaSource, land: Card) -> bool:
    """Tell whether a fetch land or a land search can find that card."""
    types = land.front_type.split()
    return land.is_land and (land.is_basic or not source.basic_only) and any(kind in types for kind in source.finds)
