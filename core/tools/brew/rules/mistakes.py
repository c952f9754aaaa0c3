"""Say what is wrong with a rule, where, and what a right one looks like."""

import re

from core import limits
from core.cards.pool import Pool
from core.cards.search.card_index import card_index
from core.cards.search.query import QueryError
from core.cards.search.role_definitions import roles
from core.errors import quoted
from core.tools.brew.rules.subjects import cards_starting

EXAMPLES = {
    "include": "include Sol Ring",
    "exclude": "exclude Cyclonic Rift",
    "score": "score Rhystic Study = 0",
    "budget": "budget cost 50",
}
RANGE_EXAMPLE = "38 lands; more removal; no Sol Ring; 0-2 t:creature mv>=5"
EXAMPLE = f"A right rule: {RANGE_EXAMPLE}"
PLAIN_VERBS = ("no", "without", "add", "more", "fewer", "less", "cut", "remove", "with")
NO_UNIT = re.compile(r"\b(?:over|above|under|below|than) \d+$", re.IGNORECASE)
QUOTED_TEXT = re.compile(r'"[^"]*"')


def describe_mistake(mistake: QueryError, number: int, line: str) -> str:
    rest = line[mistake.offset :].split()
    place = f"column {mistake.offset + 1}, at {quoted(rest[0], 30)}" if rest else "at its end"
    example = EXAMPLES.get(line.partition(" ")[0].lower(), RANGE_EXAMPLE)
    return f"Rule on line {number}, {quoted(line, 80)}, {place}: {mistake} A right rule: {example}"


def diagnose(line: str, offset: int, pool: Pool) -> QueryError:
    """Return the likeliest reason why the grammar stopped at that offset."""
    unquoted = QUOTED_TEXT.sub(lambda match: "_" * len(match[0]), line)
    verb, rest = line.partition(" ")[0].lower(), line[offset:]
    if '"' in unquoted:
        return QueryError("A quotation mark is never closed.", unquoted.index('"'))
    if unquoted.count("(") > unquoted.count(")"):
        return QueryError("A bracket is never closed.", unquoted.index("("))
    if rest.startswith(")") and unquoted.count("(") < unquoted.count(")"):
        return QueryError("This bracket closes nothing.", offset)
    if verb == "budget":
        return QueryError("A budget rule only says what going over costs. The amount is an option.", offset)
    if verb == "include" and rest:
        return QueryError("include takes one card's name. For a query, put a count first: 1+ t:dragon.", offset)
    if NO_UNIT.search(line):
        return QueryError("Say whether that is a price ($5) or a mana value (5 mana).", 0)
    if card := pool.find(line):
        return QueryError(f"Say whether you want it: add {card.name}, or no {card.name}.", 0)
    if verb in PLAIN_VERBS and (subject := line[len(verb) + 1 :]):
        near = [*cards_starting(pool, subject), pool.suggest(subject[: limits.NAME_CHARACTERS])][0]
        advice = f" Did you mean {near.name}?" if near else ""
        return QueryError(f"No card or kind of card is called {quoted(subject)}.{advice}", len(verb) + 1)
    if verb not in EXAMPLES and not verb[:1].isdigit() and " needs" not in line.lower():
        return QueryError("A rule starts with a count (3, 3+ or 0-3), no, add, more, fewer, score or budget.", 0)
    if not rest:
        return QueryError("The rule stops short.", offset)
    return QueryError(_stray_words(rest, pool), offset)


def _stray_words(rest: str, pool: Pool) -> str:
    word = rest.split()[0].lower()
    if word.endswith(":"):
        return "Put the value right after the colon, with no space."
    for form in (word, word.removesuffix("s")):
        if form in card_index(pool).type_lines_by_word:
            return f"A word needs its keyword. Did you mean t:{form}?"
        if form in roles():
            return f"A word needs its keyword. Did you mean role:{form}?"
    return "This cannot be read here. A count is 3, 3+ or 0-3, terms look like t:creature or mv<=2, and ; parts rules."
