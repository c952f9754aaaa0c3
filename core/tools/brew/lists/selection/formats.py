"""Tell which format some lists are from, and set aside those of any other."""

from collections.abc import Sequence
from functools import cache

from core.cards.card import Legality
from core.cards.pool import Pool
from core.decklists.decklist import Decklist
from core.errors import InputError, UnclearError
from core.formats.format_rules import CONSTRUCTED, FORMAT_RULES, FormatRules
from core.reporting.result import Doubt
from core.reporting.wording import plural
from core.requests import GameFormat
from core.requests.brew import SIXTY_CARD_FORMATS

# The narrowest first, since a list of one is mostly legal in those after it.
FORMATS = [FORMAT_RULES[GameFormat(name)] for name in SIXTY_CARD_FORMATS]
# A list with a card or two that the pool does not allow is from before a ban, or newer than the pool.
MISFIT = {Legality.not_legal: 1.0, Legality.banned: 0.5}
FOREIGN_FROM = 4
MOST_OF_THEM = 0.8
SAMPLE = 200
SHORT_BY = 2  # A list with a line missing still shows what its deck plays.
LARGEST = 90


def lists_of_format(
    lists: Sequence[Decklist], rules: FormatRules | None, pool: Pool, notes: list[str]
) -> tuple[FormatRules, list[Decklist]]:
    """Return the format, which is told from the lists if none is given, and the lists that are of it."""
    decks = [each for each in lists if not each.commanders and CONSTRUCTED.deck_size - SHORT_BY <= each.size <= LARGEST]
    if not decks:
        raise InputError(
            "None of those lists is a sixty-card deck. Give whole lists of the format, or an event's file."
        )
    if len(decks) < len(lists):
        notes.append(f"Left out {plural(len(lists) - len(decks), 'list')} of other than sixty-card decks.")
    home = _home_format(decks[:: len(decks) // SAMPLE + 1], pool)
    if rules is None:
        if home is None:
            raise InputError("Say which format to build for, such as format: modern")
        notes.append(f"No format was given, and these look like {home.title} lists.")
        rules = home
    kept = _fitting(decks, rules, pool)
    if home and len(kept) < (1 - MOST_OF_THEM) * len(decks):
        raise UnclearError(
            f"Those look like {home.title} lists, with cards that {rules.title} does not allow. "
            f"Give {rules.title} lists, or use format: {home.name}",
            {f"Build for {home.title}": {"format": home.name.value}},
        )
    if not kept:
        raise InputError(f"All of those lists have cards that {rules.title} does not allow. Give {rules.title} lists.")
    if home and FORMATS.index(home) < FORMATS.index(rules):
        notes.append(Doubt(f"These look like {home.title} lists, so the deck may be too weak for {rules.title}."))
    if foreign := len(decks) - len(kept):
        note = f"Left out {plural(foreign, 'list')} with several cards that {rules.title} does not allow."
        notes.append(Doubt(note) if len(kept) < MOST_OF_THEM * len(decks) else note)
    return rules, kept


def _home_format(lists: Sequence[Decklist], pool: Pool) -> FormatRules | None:
    """Return the narrowest format that most of the lists fit, if the pool can tell."""
    formats = FORMATS if pool.knows_formats else []
    return next((each for each in formats if len(_fitting(lists, each, pool)) >= MOST_OF_THEM * len(lists)), None)


def _fitting(lists: Sequence[Decklist], rules: FormatRules, pool: Pool) -> list[Decklist]:
    @cache
    def misfit(name: str) -> float:
        return MISFIT.get(rules.legality(pool.cards[pool.position[name]]), 0) if name in pool.position else 0

    return [each for each in lists if sum(map(misfit, each.main.keys() | each.side.keys())) < FOREIGN_FROM]
