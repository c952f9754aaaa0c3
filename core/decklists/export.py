"""Write lists as text that Arena, Moxfield and Archidekt import, and that reads back the same."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from core import limits
from core.cards.pool import Pool
from core.decklists.decklist import LONGEST_TITLE, Decklist, one_line
from core.decklists.zones import COMMANDER_DECK, MOST_COMMANDERS


def arena_name(name: str, pool: Pool) -> str:
    """Return the name by which Arena shows a card: both halves of a split card, and the front face of any other."""
    card = pool.find(name) if " // " in name else None
    if card is None or card.layout == "split":
        return name
    front_is_unique = pool.find(card.front_name) is card  # Otherwise it would read back as another card.
    return card.front_name if front_is_unique else name


def for_arena(decklist: Decklist, pool: Pool) -> Decklist:
    """Return the list under Arena's names for its cards. A list that a user will get goes through here first."""

    def imported(name: str) -> str:
        card = pool.find(name) if " // " in name else None
        # Arena writes a card with aftermath, and no other split card, with three slashes.
        return name.replace(" // ", " /// ") if card and "Aftermath" in card.keywords else arena_name(name, pool)

    return replace(
        decklist,
        main={imported(name): copies for name, copies in decklist.main.items()},
        side={imported(name): copies for name, copies in decklist.side.items()},
        commanders=[arena_name(name, pool) for name in decklist.commanders],
        companion=arena_name(decklist.companion, pool),
    )


def to_text(decklist: Decklist) -> str:
    """Write one list, under its name if it has one."""
    return _about(decklist.name) + _zones(decklist)


def event_text(lists: Iterable[Decklist]) -> str:
    """Write any number of lists, each under its name and result."""
    texts = []
    for number, decklist in enumerate(lists, start=1):
        texts.append(_about(decklist.name or f"List {number}", decklist.result) + _zones(decklist))
    return "\n".join(texts)


def json_line(decklist: Decklist, archetype: str) -> str:
    """Write a list with its event, date, result and archetype. Its player's name is left out."""
    fields = {
        "event": decklist.event,
        "date": decklist.date,
        "result": decklist.result,
        "archetype": archetype,
        "commanders": decklist.commanders,
        "companion": [decklist.companion] if decklist.companion else [],
        "main": decklist.main,
        "side": decklist.side,
    }
    return msgspec.json.encode({key: value for key, value in fields.items() if value}).decode() + "\n"


def collection_text(counts: Mapping[str, int]) -> str:
    """Write a collection as one list, with each count held to the limit that the readers accept."""
    return _section("Deck", {name: min(count, limits.COPIES) for name, count in counts.items()})


def _about(name: str, result: str = "") -> str:
    """Write the lines that name a list. What follows "Name" there is read as it stands, so any name is safe."""
    if not (name := one_line(name, LONGEST_TITLE)):
        return ""
    result_line = f"// Result: {one_line(result, LONGEST_TITLE)}\n" if result else ""
    return f"About\nName {name}\n{result_line}\n"


def _zones(decklist: Decklist) -> str:
    sections = []
    # An empty heading keeps a sideboard of one or two cards from being read as the commanders.
    fills_a_hundred = decklist.size + decklist.side_size == COMMANDER_DECK
    side_looks_like_commanders = fills_a_hundred and 0 < decklist.side_size <= MOST_COMMANDERS
    if decklist.commanders or side_looks_like_commanders:
        sections.append(_section("Commander", dict.fromkeys(decklist.commanders, 1)))
    if decklist.companion:
        sections.append(_section("Companion", {decklist.companion: 1}))
    sections.append(_section("Deck", decklist.main))
    if decklist.side:
        sections.append(_section("Sideboard", decklist.side))
    return "\n".join(sections)


def _section(heading: str, cards: Mapping[str, int]) -> str:
    return f"{heading}\n" + "".join([f"{count} {name}\n" for name, count in cards.items()])
