"""Tell what one line of a list is, without looking at the lines around it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from core import limits
from core.decklists.readers.builder import parse_count
from core.decklists.readers.card_finder import CardFinder, CardMention
from core.decklists.readers.links import LINK
from core.decklists.zones import Zone, is_type_heading, section_named, zone_named

LONGEST_LINE = 600
MOST_WORDS_IN_A_NAME, MOST_UNCAPITALISED_WORDS = 12, 4

DECORATION = re.compile(r"^(?:```(?:[a-z]{1,10}$)?|>+ |[-*•·▪–] )+|[\u200b\ufeff]|`+$|^`+")
EMPHASIS = re.compile(r'(\*\*|__|\|\||")(.+)\1(:?)')
NO_WORDS = re.compile(r"[-=_*~`.—–/#>|\s]*")
MACHINE_LINE = re.compile(r"LAYOUT (?:MAIN|SIDEBOARD):|\[(?i:metadata|general|quest|duel|shop)\]$|[A-Za-z][\w ]{1,30}=")
COLUMN_HEADING = re.compile(r"(?:(?:qty|quantity|count)\W+)?(?:card[ _]?)?names?", re.IGNORECASE)
SECTION = re.compile(r"\[[^\W\d]+\]|[A-Z]+:")  # As Forge and Moxfield write them.
DETAIL = re.compile(
    r"(?:(?P<name>name|deck ?name|title|player(?: name)?|pilot)|(?P<result>result|record|place|finish)"
    r"|format|author|creator|date|event|description) ?[:=] ?(?P<value>.*)",
    re.IGNORECASE,
)
HEADING = re.compile(
    r"\W{0,20}(?:\d{1,4} )?(?P<words>[^\W\d][^\d]{0,40}?)(?:\W{1,3}\d{1,4}(?: cards?)?)?\W{0,20}", re.I
)
ZONE_BEFORE = re.compile(r"(?P<word>[^\W\d][\w ]{1,14}?) ?: ?(?P<rest>.+)|(?P<sb>SB) (?P<card>\d.+)", re.IGNORECASE)
COUNT_BEFORE = re.compile(
    r"(?:[x×] ?)?(?P<count>-?\d+(?:[.,]\d+)*)(?:(?: ?[x×])? ?[,;|] ?| ?[x×*] |[x×](?=[A-Z])| [-–] | )(?P<name>.+)"
)
COUNT_AFTER = re.compile(r"(?P<name>.+?)[ |](?:[x×] ?(?P<count>\d+)|(?P<times>\d+)[x×]|\([x×](?P<inside>\d+)\))", re.I)
LOOSE_COUNT_AFTER = re.compile(r"(?P<name>.+?)(?:(?: ?[,;:|-] ?| )(?P<count>\d{1,4})| \((?P<inside>\d{1,2})\))")
NUMBERED_TITLE = re.compile(r"[345][ -]?(?:c|colou?rs?)\b|(?:19|20)\d\d ", re.IGNORECASE)
ZONE_MARK = re.compile(r"(?:# ?!|\(|\*)(?:(?P<commander>commander|cmdr)|companion|cmpn)(?:[)*]|$| [#!])", re.IGNORECASE)
CATEGORY = re.compile(r"(?P<printing>\).*)?\[(?P<first>[^\[\],{]+)(?P<flags>[^\[\],]*)")
SET_CODE = re.compile(r"[A-Z0-9_]{2,6}|[a-z0-9]{2,4}|\w{2,6}[:#].*|\S*\d\S*")
SMALL_WORDS = re.compile(r"a|an|and|at|by|for|from|in|into|of|on|or|the|to|with")


class LineKind(Enum):
    BLANK = auto()
    COMMENT = auto()
    ABOUT = auto()  # Arena writes this word above a list's name.
    NAME = auto()
    RESULT = auto()
    HEADING = auto()  # It opens a zone.
    CATEGORY = auto()  # It heads a part of a zone.
    CARD = auto()
    UNCOUNTED = auto()  # Words with no count: a card, a title or a heading, as the lines around them decide.
    PROSE = auto()
    LINK = auto()
    BAD_COUNT = auto()


class Line(NamedTuple):
    """This holds what one line says. `counted` tells whether its number of copies was written out."""

    kind: LineKind
    text: str = ""
    mention: CardMention = CardMention("")
    copies: int = 1
    zone: Zone | None = None  # The zone that a heading opens, or that a card's own line puts it in.
    category: str = ""  # Archidekt writes it in square brackets after the card.
    counted: bool = False
    in_comment: bool = False  # A heading that is written as a comment.

    @property
    def known(self) -> bool:
        """This tells whether the line names a card or a token that the pool has."""
        return self.mention.card is not None or self.mention.token


def read_line(written: str, finder: CardFinder) -> Line:
    """Classify a line. A known card's name outranks a heading, a link or chat."""
    text = _undecorated(written)
    if NO_WORDS.fullmatch(text):
        return Line(LineKind.BLANK)
    if text.startswith(("//", "#")):
        return _read_comment(text.lstrip("/# "))
    if labelled := _read_detail(text) or _read_zoned_card(text, finder):
        return labelled
    card = _read_card(text, finder)
    if card.known:
        return card
    if link := LINK.search(card.mention.name if card.counted else text):
        return Line(LineKind.LINK, text, CardMention(text[: link.start()].strip(" :-–<(,;")))
    if heading := _read_heading(text):
        return heading
    return Line(LineKind.PROSE, text) if card.kind is LineKind.UNCOUNTED and is_prose(text) else card


def is_prose(text: str) -> bool:
    """Tell whether words read as a sentence rather than as a name."""
    words = text.split()
    uncapitalised = sum(word[0].islower() and not SMALL_WORDS.fullmatch(word) for word in words)
    if len(words) > MOST_WORDS_IN_A_NAME or uncapitalised > MOST_UNCAPITALISED_WORDS:
        return True
    return (uncapitalised > 1 and text.endswith((".", ":"))) or (uncapitalised > 0 and text.endswith(("?", "!")))


def _undecorated(written: str) -> str:
    """Strip what chat and spreadsheets put around a line. A tab between a count and a name becomes a bar."""
    text = " ".join(written[:LONGEST_LINE].strip().replace("\t", "|").split())
    text = DECORATION.sub("", text).strip(",; ")
    if emphasis := EMPHASIS.fullmatch(text):
        return emphasis[2].strip() + emphasis[3]
    return text


def _read_comment(text: str) -> Line:
    """Read a comment, in which some sites write a list's name or a heading. There, Tokens is only a category."""
    if detail := _read_detail(text):
        return detail._replace(text=detail.text.removesuffix(" from deckstats.net"))
    heading = _read_heading(text)
    if heading and heading.kind is LineKind.HEADING and heading.zone is not Zone.TOKENS:
        return heading._replace(in_comment=True)
    return Line(LineKind.COMMENT, "" if heading else text)


def _read_detail(text: str) -> Line | None:
    """Read a line about the list, such as "Name: Burn" or "Format: Modern", or return None."""
    if text.casefold() == "about":
        return Line(LineKind.ABOUT)
    if detail := DETAIL.fullmatch(text):
        if detail["name"]:
            return Line(LineKind.NAME, detail["value"])
        return Line(LineKind.RESULT, detail["value"]) if detail["result"] else Line(LineKind.COMMENT)
    return Line(LineKind.COMMENT) if MACHINE_LINE.match(text) or COLUMN_HEADING.fullmatch(text) else None


def _read_heading(text: str) -> Line | None:
    """Read the heading of a zone or a card type, such as "Sideboard (15)", or return None."""
    if SECTION.fullmatch(text) and (section := section_named(text)):
        return Line(LineKind.HEADING, text, zone=section)
    # A heading gives its count once, so "4 Spell 12" is a card that the pool lacks.
    if (heading := HEADING.fullmatch(text)) and not (text[0].isdigit() and text[-1].isdigit()):
        words = heading["words"]
        if zone := zone_named(words.casefold().removesuffix(" cards")):
            return Line(LineKind.HEADING, text, zone=zone)
        if is_type_heading(words):
            return Line(LineKind.CATEGORY, text)
    return None


def _read_zoned_card(text: str, finder: CardFinder) -> Line | None:
    """Read a line such as "SB: 2 Duress" or "Commander: Krenko, Mob Boss". "Deck: Burn" names the list."""
    match = ZONE_BEFORE.fullmatch(text)
    zone = zone_named(match["word"] or match["sb"]) if match else None
    if not match or not zone or _read_heading(text):
        return None
    card = _read_card(match["rest"] or match["card"], finder)
    if zone is Zone.MAIN and not card.counted:
        return Line(LineKind.NAME, match["rest"])
    return card._replace(kind=LineKind.CARD, zone=zone) if card.kind is LineKind.UNCOUNTED else card._replace(zone=zone)


def _read_card(text: str, finder: CardFinder) -> Line:
    """Read a line as a card, with its count if it has one."""
    whole = finder.find_strictly(text)
    if whole.card and not whole.marks:
        return Line(LineKind.UNCOUNTED, text, whole)
    if counted := _split_count(text, finder):
        count, mention = counted
        copies = parse_count(count)
        if copies is None or copies > limits.COPIES:
            return Line(LineKind.BAD_COUNT, text)
        zone, category = _marked_zone(mention.marks)
        return Line(LineKind.CARD, text, mention, copies, zone, category, counted=True)
    zone, category = _marked_zone(whole.marks)
    kind = LineKind.CARD if zone and whole.card else LineKind.UNCOUNTED
    return Line(kind, text, whole, zone=zone, category=category)


def _split_count(text: str, finder: CardFinder) -> tuple[str, CardMention] | None:
    """Return a line's count and its card. A number in a loose form is a count only beside a known name."""
    with_small_x = text[:8].replace("X ", "x ", 1) + text[8:]  # As in "4X Opt".
    if before := COUNT_BEFORE.fullmatch(with_small_x):
        as_typed = finder.find_strictly(text.partition(" ")[2])  # In "2 X, Mystery Racer" the X is the name's.
        if as_typed.card and text.startswith(f"{before['count']} "):
            return before["count"], as_typed
        mention = finder.find(text[before.start("name") :])
        if mention.card or not (NUMBERED_TITLE.match(text) or mention.name[:1].isdigit()):
            return before["count"], mention
    if after := COUNT_AFTER.fullmatch(text):
        return after["count"] or after["times"] or after["inside"], finder.find(after["name"])
    if (loose := LOOSE_COUNT_AFTER.fullmatch(text)) and _is_plain_card(
        mention := finder.find_strictly(loose["name"]), text
    ):
        return loose["count"] or loose["inside"], mention
    return None


def _is_plain_card(mention: CardMention, text: str) -> bool:
    """Tell whether a number after the name is a count, unlike in "Opt (XLN) 65" and the heading "Burn (12)"."""
    card = mention.card
    return card is not None and not mention.marks and not (card.faces and text.startswith(card.faces[-1].name))


def _marked_zone(marks: str) -> tuple[Zone | None, str]:
    """Return the zone that the marks after a name give, and Archidekt's first category."""
    if mark := ZONE_MARK.search(marks):
        return Zone.COMMANDER if mark["commander"] else Zone.COMPANION, ""
    match = CATEGORY.search(marks.partition(" #")[0])
    if not match:
        return None, ""
    category, zone = match["first"].strip(), zone_named(match["first"])
    if not (zone or match["printing"]) and SET_CODE.fullmatch(category):
        return None, ""
    if zone in (None, Zone.TOKENS):
        return Zone.MAYBE if "{noDeck}" in match["flags"] else Zone.MAIN, category
    return zone, category
