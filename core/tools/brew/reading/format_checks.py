"""Refuse an option or a rule that the format has no place for."""

from collections.abc import Sequence

from core.cards.pool import Pool
from core.errors import InputError, quoted
from core.formats.format_rules import COMMANDER, FormatRules
from core.requests import BrewRequest
from core.tools.brew.rules.statements import Boards, Range, Rule


def check_format(request: BrewRequest, rules: FormatRules, pool: Pool) -> None:
    """Refuse a bracket in a format that has none, and a format with commanders whose cards the pool cannot tell."""
    if request.bracket and not rules.has_brackets:
        raise InputError(f"Brackets are for Commander only. Leave the bracket out for {rules.title}.")
    if rules.has_commanders and rules != COMMANDER and not pool.knows_formats:
        raise InputError(
            f"The card data here does not say which cards are legal in {rules.title}, only in Commander. "
            "Whoever runs Deckhand can fix that with: deckhand cards update"
        )


def check_boards(user_rules: Sequence[Rule], rules: FormatRules) -> None:
    """Refuse a rule on the sideboard in a format that has none."""
    for rule in user_rules:
        if isinstance(rule, Range) and rule.boards is Boards.side and not rules.sideboard_size:
            raise InputError(f"{quoted(rule.text)} cannot apply, as {rules.title} has no sideboard.")
