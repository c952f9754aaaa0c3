"""Read the words that turn a rule on the deck into one on its sideboard."""

import re
from dataclasses import replace

from core.errors import InputError, quoted
from core.tools.brew.rules.statements import Boards, Range, Rule

BOARD = r"(?:side ?board|side|sb)"
IN_THE_SIDEBOARD = re.compile(
    rf"^{BOARD}: ?|^sideboard | (?:in|to|from) (?:the |my )?{BOARD}(?=(?: must| cost \d+)?$)", re.IGNORECASE
)


def on_the_sideboard(rule: Rule, typed: str) -> Range:
    """Return the rule that was read without those words as one on the sideboard."""
    if not isinstance(rule, Range) or rule.when is not None:
        raise InputError(f"{quoted(typed)}: a rule on the sideboard needs a count, as in: 3 Duress in the sideboard")
    return replace(rule, text=typed, body=f"{rule.body} in the sideboard", boards=Boards.side)
