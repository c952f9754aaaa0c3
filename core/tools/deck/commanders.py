"""Find a list's unmarked commanders once its format is known. The readers know only Commander's size and leaders."""

from msgspec.structs import replace

from core.cards.leaders import is_background
from core.cards.names import front_face
from core.cards.pool import Pool
from core.context import Context
from core.decklists.decklist import Decklist
from core.formats.commanders import is_leader_type
from core.formats.format_rules import FORMAT_RULES, FormatRules, Leaders
from core.reporting.result import Doubt
from core.requests import GameFormat


def with_unmarked_commanders(decklist: Decklist, game_format: GameFormat | None, context: Context) -> Decklist:
    """Take as the commanders a sideboard of one or two leaders, as MTGO exports them, or else a card at an end."""
    if game_format is None or decklist.commanders:
        return decklist
    rules = FORMAT_RULES[game_format]
    if names := _leaders_in_sideboard(decklist, rules, context.cards):
        return replace(decklist, commanders=names, side=_without(decklist.side, names))
    if rules.leaders is not Leaders.legends and (name := _leader_at_an_end(decklist, rules, context.cards)):
        context.notes.append(Doubt(f"No commander was marked, so {front_face(name)} was taken for it."))
        return replace(decklist, commanders=[name], main=_without(decklist.main, [name]))
    return decklist


def _leaders_in_sideboard(decklist: Decklist, rules: FormatRules, pool: Pool) -> list[str]:
    side = _without(decklist.side, [decklist.companion])
    if sum(side.values()) != len(side) or len(side) > rules.most_commanders:
        return []
    all_lead = all((card := pool.find(name)) and is_leader_type(card, rules) is not False for name in side)
    return list(side) if all_lead else []


def _leader_at_an_end(decklist: Decklist, rules: FormatRules, pool: Pool) -> str | None:
    """Return the last or first card of a full list, if only one of them could lead it and has its very colours."""
    if decklist.size != rules.deck_size:
        return None
    names = list(decklist.main)
    colours = {colour for name in names if (card := pool.find(name)) for colour in card.identity}
    ends = [card for name in {names[0], names[-1]} if decklist.main[name] == 1 and (card := pool.find(name))]
    fitting = [
        card
        for card in ends
        if is_leader_type(card, rules) and not is_background(card) and set(card.identity) == colours
    ]
    return fitting[0].name if len(fitting) == 1 else None


def _without(counts: dict[str, int], names: list[str]) -> dict[str, int]:
    return {name: copies for name, copies in counts.items() if name not in names}
