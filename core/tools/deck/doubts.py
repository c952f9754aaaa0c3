"""Say what could not be checked, and why, so that nobody takes silence for a clean bill."""

from collections.abc import Iterator, Mapping

from core.cards.names import front_face
from core.context import Context
from core.decklists.unknown import unknown_names, with_suggestion
from core.formats.brackets import unseen_kinds
from core.reporting.result import Doubt
from core.reporting.wording import listed
from core.requests import GameFormat
from core.tools.deck.result import CheckedList

NAMED = 3
STALE_DAYS = 30  # Bans are announced several times a year.
UPDATE = "To load them, run: deckhand cards update"


def what_was_not_checked(decks: list[CheckedList], suggested: Mapping[str, str], context: Context) -> Iterator[str]:
    """Yield the notes on all of the lists. Those that could change a verdict or a bracket are Doubts."""
    if unknown := unknown_names(decks):
        names = listed((with_suggestion(name, suggested) for name in unknown), most=NAMED)
        pool = "the built-in pool" if context.cards.starter else "the card pool"
        yield Doubt(f"Not in {pool}, so kept as typed and not checked: {names}.")
    decks = [deck for deck in decks if not deck.is_collection]
    if not decks:
        return
    yield from _about_legality(decks, set(unknown), context)
    yield from _about_brackets(decks, context)
    if context.pool_age_days > STALE_DAYS:
        yield Doubt(
            f"The card pool is {context.pool_age_days} days old, so it lacks any newer bans and cards. {UPDATE}"
        )
    if any(_left_out_sideboard(deck) for deck in decks):
        yield Doubt("A deck with a commander has no sideboard, so the cards listed there were not checked.")


def _about_legality(decks: list[CheckedList], unknown: set[str], context: Context) -> Iterator[Doubt]:
    unsure = [deck for deck in decks if set(deck.unchecked) - unknown]
    is_outdated = not (context.cards.knows_formats or context.cards.starter)
    if is_outdated and any(deck.format != GameFormat.commander for deck in unsure):
        yield Doubt(f"This card pool has no legalities but Commander's, so bans and sets were not checked. {UPDATE}")
    elif unsure:
        names = list(dict.fromkeys(name for deck in unsure for name in deck.unchecked if name not in unknown))
        yield Doubt(f"The card pool cannot tell whether the rules allow {listed(map(front_face, names), 'or', NAMED)}.")


def _about_brackets(decks: list[CheckedList], context: Context) -> Iterator[str]:
    unseen = ["combos"] if context.combos is None else []
    if any(deck.bracket for deck in decks):
        unseen += unseen_kinds(context.cards)
        if unseen:
            fact = f"The bracket may be higher: there is no data here on {listed(unseen, 'or')}."
            yield Doubt(fact if context.cards.starter else f"{fact} {UPDATE}")
    elif unseen and any(deck.commanders for deck in decks):
        yield f"Combos were not looked for, since there is no data here on them. {UPDATE}"


def _left_out_sideboard(deck: CheckedList) -> bool:
    return deck.rules.has_commanders and bool(deck.side.keys() - {deck.companion})
