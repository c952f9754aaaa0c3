"""Restore the lines of a list whose line breaks were turned into spaces, as some Discord clients do."""

import re
from itertools import pairwise

from core.decklists.readers.card_finder import CardFinder
from core.decklists.readers.text.lines import MOST_WORDS_IN_A_NAME, LineKind, read_line

LONGEST_FLAT_TEXT = 20_000

HEADING_WORD = (
    r"(?:About|Commander|Companion|(?:Main ?)?Deck|Main(?:board)?|Side(?:board)?|Maybeboard|Tokens"
    r"|Mazz?o|Réserve|Reserva|Banquillo|Commandant|Comandante|Kommandeur|デッキ|サイドボード|統率者)"
)
TYPE_WORD = r"(?:Creatures|Lands|Instants|Sorceries|Artifacts|Enchantments|Planeswalkers|Spells)"
HEADING = rf"(?:{HEADING_WORD}|{TYPE_WORD})(?: ?\(\d+\))?:?"
COUNT = rf"\d+(?: ?[x×])? (?!{HEADING}(?: |$)|[x×] ?\d)(?:[^\W\d]|[\"+]|\[\w*[:\]])"
# A line starts at a count before a word, and at a heading that comes before a count or another heading.
LINE_START = re.compile(
    rf"(?<!\S)(?:(?P<heading>{HEADING})(?= (?:\d|{HEADING} |Name )|$)|SB: ?\d+x? |(?P<count>{COUNT}))", re.IGNORECASE
)
COUNT_LAST = re.compile(r"(?<=\S) [x×] ?\d+,?(?= )", re.IGNORECASE)
BLANK_LINE = re.compile(r"(?<=\S) {2,}(?=\S)")


def unflatten(text: str, finder: CardFinder) -> list[str]:
    """Return the lines of a text that has no line breaks. Two spaces are a blank line, unless every line ends so."""
    if len(text) > LONGEST_FLAT_TEXT:
        return [text]
    blocks = [split_cards(block, finder) for block in BLANK_LINE.split(text.strip())]
    if sum(map(len, blocks)) == len(blocks):
        return _names_in_a_row(text, finder) or [line for block in blocks for line in block]
    return [line for block in blocks for line in [*block, ""]]


def split_cards(text: str, finder: CardFinder) -> list[str]:
    """Return the lines within "4 Ponder 4 Brainstorm", or within "Ponder x4 Brainstorm x4"."""
    text = " ".join(text.split())
    cuts = {0, len(text)}
    if COUNT_LAST.search(text) and not text[:1].isdigit():
        cuts.update(match.end() for match in COUNT_LAST.finditer(text))
    heading_end = 0
    for match in LINE_START.finditer(text):
        if match["heading"]:
            heading_end = match.end()
            cuts.update(match.span())
        elif match.start() > heading_end and not text.endswith((" x ", " X "), 0, match.start()):
            cuts.add(match.start())
    pieces = [piece for start, end in pairwise(sorted(cuts)) if (piece := text[start:end].strip())]
    return _rejoin_names(pieces, finder) or [text]


def _rejoin_names(pieces: list[str], finder: CardFinder) -> list[str]:
    """Undo the cuts that fell inside a name, as in "1 Siege-Gang Commander" and "1 Big Apple, 3 a.m."."""
    lines: list[str] = []
    for piece in pieces:
        if lines and _continues_name(piece, lines[-1], finder):
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def _continues_name(piece: str, previous: str, finder: CardFinder) -> bool:
    """Tell whether a piece is the end of the card's name in the line before it."""
    whole = read_line(f"{previous} {piece}", finder)
    if whole.known and not whole.mention.marks:
        return True
    # In an unknown name these words are likelier the name's last than a heading in the middle of the deck.
    before = read_line(previous, finder)
    return (
        piece in ("Commander", "Companion")
        and before.kind is LineKind.CARD
        and not (before.known or before.mention.marks)
    )


def _names_in_a_row(text: str, finder: CardFinder) -> list[str]:
    """Return the names in "Opt, Ponder, Sol Ring", trying the longest first, or none if any word is left over."""
    words, found = text.split(), []
    while words:
        sizes = range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1)
        size = next((size for size in sizes if finder.pool.find(" ".join(words[:size]))), 0)
        if not size:
            return []
        found.append(" ".join(words[:size]))
        del words[:size]
    return found
