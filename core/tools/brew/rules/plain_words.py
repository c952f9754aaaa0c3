"""Translate rules as players say them ("38 lands, no tutors") into the rule language.

Every word is understood or the line is left untranslated, so nothing is dropped in silence.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.cards.pool import Pool
from core.tools.brew.rules.amounts import AMOUNT, SIGN
from core.tools.brew.rules.statements import LARGEST_DECK, bounds_text
from core.tools.brew.rules.subjects import NUMBER, read_card, read_kind, whole_number
from core.tools.brew.rules.vocabulary import vocabulary
from core.tools.brew.rules.wildcard_words import WILDCARDS, spelt_out, wildcards_subject

LONGEST_LINE = 400
MOST_PARTS_IN_A_RULE = 4  # A card's name may hold commas and "and".
MONEY = rf"(?:(?:{SIGN}) ?{AMOUNT}|{AMOUNT} ?(?:{SIGN}))"
AT_MOST = r"at most|up to|no more than|not more than|max(?:imum)?(?: of)?|<="
AT_LEAST = r"at least|no (?:fewer|less) than|min(?:imum)?(?: of)?|>="
NO = (
    r"no|not|without|w/o|exclude|excluding|ban|cut|drop|remove|skip|avoid|never|zero"
    r"|(?:i )?(?:do not|don'?t) (?:want|use|play|include|add|run|like)"
)
ADD = r"add|include|including|with|use|play|run|keep|put in|must (?:have|include|play)|(?:i )?(?:want|need)|some"
COMBOS = r"(?:an? |any )?(?:(?:(?:infinite|two[ -]card|2[ -]card) )*combos?|infinites?|infinite loops?|going infinite)"

JOINT = re.compile(r"(,? (?:and|or|nor|but|&) |, ?|\. )", re.IGNORECASE)
POLITENESS = re.compile(r"^(?:please|pls|[-*•]) |(?:,? (?:please|pls|at all|allowed|in the deck|total))?[.!,]*$", re.I)
FIRMNESS = re.compile(r"(.+?)( must| cost \d+)?", re.IGNORECASE)
LEAD_IN = re.compile(rf"(?:{ADD}|i'?d like|give me|make it) ", re.IGNORECASE)
VERB = re.compile(rf"(?:{NO}|{ADD}|more|fewer|less) ", re.IGNORECASE)


class Translation(NamedTuple):
    typed: str
    rule: str  # In the rule language.
    subject: str  # The player's words for the cards that it is about.


Meaning = tuple[str, str]  # A rule, and the words for its subject.


def translate(line: str, pool: Pool) -> list[Translation] | None:
    """Return the rules that a line of plain words makes, or None if any of it is not understood."""
    if len(line) > LONGEST_LINE:
        return None
    pieces = JOINT.split(spelt_out(POLITENESS.sub("", line)))  # The parts, with the joints between them.
    found: list[Translation] = []
    verb = ""
    while pieces:
        for end in range(min(len(pieces), 2 * MOST_PARTS_IN_A_RULE - 1), 0, -2):
            typed = "".join(pieces[:end])
            # In "no tutors or rituals" the verb carries over.
            if translation := _one_rule(typed, pool) or (verb and _one_rule(verb + typed, pool)):
                break
        else:
            return None
        joint = "".join(pieces[end : end + 1])
        if "or" in joint.casefold().split() and not translation.rule.startswith(("0 ", "exclude ")):
            return None  # A choice between two things is not a rule for each.
        found.append(translation)
        verb = match[0] if (match := VERB.match(translation.typed)) and "but" not in joint else ""
        del pieces[: end + 1]
    return found


def _one_rule(typed: str, pool: Pool) -> Translation | None:
    if not (match := FIRMNESS.fullmatch(typed)):
        return None
    words, firmness = match[1], match[2] or ""
    readings = [vocabulary().sayings.get(words.casefold(), words)]
    if lead_in := LEAD_IN.match(words):
        readings.append(words[lead_in.end() :])
    for reading in readings:
        for pattern, read in SENTENCES:
            if (sentence := pattern.fullmatch(reading)) and (meaning := read(sentence, pool)):
                return Translation(typed, meaning[0] + firmness, meaning[1])
    return None


def _counted(bounds: Callable[..., tuple[int, int]]) -> Callable[[re.Match[str], Pool], Meaning | None]:
    """Make a reader of sentences whose numbers give a range by `bounds`."""

    def read(sentence: re.Match[str], pool: Pool) -> Meaning | None:
        numbers = [whole_number(typed) for name in ("n", "m") if (typed := sentence.groupdict().get(name))]
        least, most = bounds(*numbers)
        if most < 0:
            return None
        if (least, most) == (0, 0):
            return _none(sentence, pool)
        count = bounds_text(least, most) if most <= LARGEST_DECK else most  # The parser refuses one that is too large.
        if kind := read_kind(pool, sentence["what"]):
            return f"{count} {kind.query}", kind.name
        if card := read_card(pool, sentence["what"]):
            return (f"include {card.name}" if least == most == 1 else f'{count} !"{card.name}"'), card.name
        return None

    return read


def _none(sentence: re.Match[str], pool: Pool) -> Meaning | None:
    """Rule out a kind or a card. "no counterspell" means the kind, and "no Counterspell" the card."""
    what = sentence["what"]
    kind, card = read_kind(pool, what), pool.find(what)
    if kind and not (card and what == card.name):
        return f"0 {kind.banned or kind.query}", kind.name
    card = card or read_card(pool, what)
    return (f"exclude {card.name}", card.name) if card else None


def _add(sentence: re.Match[str], pool: Pool) -> Meaning | None:
    """Include a card or, for a kind, ask for more of it."""
    what = sentence["what"]
    kind, card = read_kind(pool, what), pool.find(what)
    if kind and not (card and what == card.name):
        return f"more {kind.query}", kind.name
    card = card or read_card(pool, what)
    return (f"include {card.name}", card.name) if card else None


def _nudge(direction: str) -> Callable[[re.Match[str], Pool], Meaning | None]:
    def read(sentence: re.Match[str], pool: Pool) -> Meaning | None:
        kind = read_kind(pool, sentence["what"])
        by = f" {whole_number(typed)}" if (typed := sentence.groupdict().get("n")) else ""
        return (f"{direction}{by} {kind.query}", kind.name) if kind else None

    return read


def _ceiling(sentence: re.Match[str], pool: Pool) -> Meaning | None:
    """Rule out whatever is past a price or a mana value."""
    kind = read_kind(pool, f"cards {sentence.groupdict().get('past') or 'over'} {sentence['limit']}")
    return (f"0 {kind.query}", kind.name) if kind else None


def _wildcards(sentence: re.Match[str], pool: Pool) -> Meaning | None:
    """Cap the wildcards of some rarities, or of all."""
    parts = sentence.groupdict()
    most = whole_number(parts.get("n") or "0") - bool(parts.get("under"))
    subject = wildcards_subject(sentence["rarities"] or "")
    return (f"{bounds_text(0, most)} {subject}", subject) if most >= 0 else None


def _only(sentence: re.Match[str], pool: Pool) -> Meaning | None:
    """Read "only Elves" as no creature of another type."""
    kind = read_kind(pool, sentence["what"])
    if kind is None or not kind.name.endswith(" cards") or not re.fullmatch(r"t:\S+", kind.query):
        return None
    return f"0 t:creature -{kind.query} -kw:changeling", f"creatures but {kind.name}"


_exactly = _counted(lambda n: (n, n))
_at_least = _counted(lambda n: (n, LARGEST_DECK))
_at_most = _counted(lambda n: (0, n))
_between = _counted(lambda n, m: (n, m))

# The first sentence that fits, and whose subject is known, gives the meaning.
SENTENCES: list[tuple[re.Pattern[str], Callable[[re.Match[str], Pool], Meaning | None]]] = [
    (re.compile(pattern.replace("WHAT", "(?P<what>.+?)"), re.IGNORECASE), read)
    for pattern, read in [
        (rf"(?:{NO}) (?:any )?{WILDCARDS}", _wildcards),
        (
            rf"(?:(?:i (?:only )?have|i'?ve got|spend|craft) )?"
            rf"(?:(?:{AT_MOST}|only|just) ?|(?P<under>under|fewer than|less than|<) ?)?"
            rf"(?P<n>{NUMBER})(?: or (?:fewer|less))? {WILDCARDS}"
            r"(?: (?:or fewer|or less|max|maximum|at most|tops|left))?",
            _wildcards,
        ),
        (rf"(?:{NO}|0) {COMBOS}|combo[ -]?(?:free|less)", lambda *_: ("0 combos", "combos")),
        (rf"(?:{ADD}|at least (?:one|1)|1\+) {COMBOS}", lambda *_: ("1+ combos", "combos")),
        (
            r"nothing (?:that costs |costing )?(?P<past>over|above|more than|more expensive than) (?P<limit>.+)",
            _ceiling,
        ),
        (rf"(?:{AT_MOST}|under|below|less than) (?P<limit>{MONEY}) ?(?:(?:per|a|/) ?card|each)", _ceiling),
        (rf"(?P<limit>{MONEY}) (?:max )?(?:per|a) card(?: max)?", _ceiling),
        (r"(?:every|each|all|only) ?(?:cards?|thing) (?:under|below|at most|less than) (?P<limit>.+)", _ceiling),
        (rf"(?:between )?(?P<n>{NUMBER}) ?(?:-|to|and|or) ?(?P<m>{NUMBER}) WHAT", _between),
        (rf"(?:{AT_LEAST}) ?(?P<n>{NUMBER}) WHAT", _at_least),
        (rf"(?P<n>{NUMBER})(?: ?\+| or more| plus) WHAT", _at_least),
        (rf"(?P<n>{NUMBER}) WHAT (?:or more|min|minimum|at least)", _at_least),
        (rf"(?:more than|over|>) ?(?P<n>{NUMBER}) WHAT", _counted(lambda n: (n + 1, LARGEST_DECK))),
        (rf"(?:{AT_MOST}) ?(?P<n>{NUMBER}) WHAT", _at_most),
        (rf"(?P<n>{NUMBER}) or (?:fewer|less) WHAT", _at_most),
        (rf"(?P<n>{NUMBER}) WHAT (?:or fewer|or less|max|maximum|at most|tops)", _at_most),
        (rf"(?:fewer than|less than|under|<) ?(?P<n>{NUMBER}) WHAT", _counted(lambda n: (0, n - 1))),
        (rf"(?:about |around |roughly |~ ?)(?P<n>{NUMBER}) WHAT", _counted(lambda n: (max(n - 1, 0), n + 1))),
        (rf"(?P<n>{NUMBER}) (?:more|extra) WHAT", _nudge("more")),
        (rf"(?P<n>{NUMBER}) (?:fewer|less) WHAT", _nudge("fewer")),
        (rf"(?:cut|drop|remove) (?P<n>{NUMBER}) WHAT", _nudge("fewer")),
        (rf"add (?P<n>{NUMBER}) (?P<what>lands?)", _nudge("more")),
        (rf"(?:exactly |only |just )?(?P<n>{NUMBER})x? WHAT", _exactly),
        (rf"WHAT ?[:=] ?(?P<n>{NUMBER})", _exactly),
        (r"(?:(?:a (?:bit|few|little|lot)|some|much|many) )?(?:fewer|less) WHAT", _nudge("fewer")),
        (r"(?:few|reduce|not (?:so|as|too) (?:many|much)|too (?:many|much)|light on) WHAT", _nudge("fewer")),
        (r"(?:(?:a (?:bit|few|little|lot)|some|much|many) )?more WHAT", _nudge("more")),
        (r"(?:extra|lots of|a lot of|plenty of|many|prefer|increase|not enough|heavy on) WHAT", _nudge("more")),
        (rf"(?:{NO}) WHAT", _none),
        (rf"(?:{ADD}) WHAT", _add),
        (r"(?:only|all) WHAT", _only),
        (r"WHAT only", _only),
    ]
]
