"""Check one list: its legality, its bracket and combos, and what a player would want to know to improve it."""

from collections import Counter

from msgspec.structs import asdict

from core.cards.card import Card, Legality
from core.cards.pool import Pool
from core.cards.search.roles import role_of
from core.context import Context
from core.decklists.colours import deck_colours
from core.decklists.decklist import Decklist
from core.formats.brackets import estimate_bracket
from core.formats.format_rules import CONSTRUCTED, FORMAT_RULES, LIMITED, FormatRules
from core.formats.legality import Verdict, check_deck, deck_identity
from core.requests import GameFormat
from core.tools.deck.result import CheckedList

NEAR_COMBOS = 6
COUNTED_ROLES = ("land", "ramp", "draw", "removal", "sweeper")
LIMITED_SIZES = range(LIMITED.deck_size - 5, (LIMITED.deck_size + CONSTRUCTED.deck_size) // 2)


def check_list(decklist: Decklist, game_format: GameFormat | None, context: Context) -> CheckedList:
    """Check a list for the format asked for. With none, try every format that suits it."""
    pool = context.cards
    deck = CheckedList(**asdict(decklist))
    deck.format = game_format or (GameFormat.commander if deck.commanders else None)
    verdicts = {
        rules.name: check_deck(pool, rules, deck.main, deck.side, deck.commanders, deck.companion)
        for rules in ([FORMAT_RULES[game_format]] if game_format else _formats_that_suit(deck))
    }
    if deck.format:
        _add_verdict(deck, verdicts[deck.format])
    if not game_format:
        _add_formats(deck, verdicts)

    played = deck.cards(side=False)
    deck.game_changers = [card.name for card in _known(played, pool) if card.game_changer]
    if context.combos and deck.rules.has_commanders:
        deck.combos = context.combos.in_deck(deck.main, deck.commanders)
    if deck.rules.has_brackets:
        estimate = estimate_bracket(pool, played, deck.combos)
        deck.bracket, deck.bracket_reasons = estimate.bracket, estimate.reasons
    return deck


def _formats_that_suit(deck: Decklist) -> list[FormatRules]:
    """Return the formats that a list of this shape could be meant for. Any sixty cards would pass for Limited."""
    if not deck.commanders and deck.size in LIMITED_SIZES:
        return [LIMITED]
    formats = [rules for rules in FORMAT_RULES.values() if rules is not LIMITED]
    return [rules for rules in formats if rules.has_commanders == bool(deck.commanders)]


def _add_verdict(deck: CheckedList, verdict: Verdict) -> None:
    deck.legal, deck.faults, deck.unchecked = verdict.legal, verdict.problems, verdict.unchecked
    for problem in verdict.problems:
        deck.problems.setdefault(problem.kind, []).extend(problem.cards)


def _add_formats(deck: CheckedList, verdicts: dict[GameFormat, Verdict]) -> None:
    """Say where a list is legal. If it has no format and fits none, give its problems in the one that it fits best."""
    deck.legal_in = [name for name, verdict in verdicts.items() if verdict.legal]
    deck.perhaps_legal_in = [name for name, verdict in verdicts.items() if verdict.legal is None]
    if deck.format:
        return
    if deck.perhaps_legal_in:
        deck.unchecked = list(
            dict.fromkeys(card for name in deck.perhaps_legal_in for card in verdicts[name].unchecked)
        )
    elif not (deck.legal_in or deck.is_collection):
        deck.nearest_format = min(verdicts, key=lambda name: _distance_from_legal(verdicts[name]))
        _add_verdict(deck, verdicts[deck.nearest_format])


def _distance_from_legal(verdict: Verdict) -> int:
    return sum(max(1, len(problem.cards)) for problem in verdict.problems)


def add_deck_advice(deck: CheckedList, context: Context) -> None:
    """Add what only a single list gets: its colours, its counts by role, and the combos that it nearly has."""
    pool, played = context.cards, deck.cards(side=False)
    cards = _known(played, pool)
    if not (deck.rules.has_commanders and deck.commanders):
        deck.colours = deck_colours((card, played[card.name]) for card in cards) if cards else None
        deck.combos = context.combos.in_deck(played) if context.combos else None
        return
    leaders = [card for card in cards if card.name in deck.commanders]
    if len(leaders) == len(deck.commanders):
        deck.colours = deck_identity(leaders, cards)
    if pool.tags:
        deck.roles = _count_roles(deck, pool)
    if context.combos and deck.colours is not None:
        identity = set(deck.colours)

        def may_add(name: str) -> bool:
            card = pool.cards[pool.position[name]] if name in pool.position else None
            return card is not None and deck.rules.legality(card) is Legality.legal and set(card.identity) <= identity

        deck.near_combos = context.combos.one_card_short(deck.main, deck.commanders, may_add, NEAR_COMBOS)
        named = context.combos.named_in_deck(deck.main, deck.commanders)
        deck.possible_combos = [combo for combo in named if combo.requires]


def _count_roles(deck: Decklist, pool: Pool) -> dict[str, int]:
    """Count the main deck's cards by role. As on the sheet, a card counts under the first role that it fills."""
    counts: Counter[str | None] = Counter()
    for card in _known(Counter(deck.main), pool):
        counts[role_of(pool, pool.position[card.name])] += deck.main[card.name]
    return {role: counts[role] for role in COUNTED_ROLES}


def _known(counts: Counter[str], pool: Pool) -> list[Card]:
    return [pool.cards[pool.position[name]] for name in counts if name in pool.position]
