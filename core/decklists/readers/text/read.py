"""Read the lists in a text."""

from collections.abc import Iterable, Iterator

from core import limits
from core.decklists.readers.builder import DecklistBuilder, bad_count_message
from core.decklists.readers.card_finder import CardFinder
from core.decklists.readers.links import link_refusal
from core.decklists.readers.text.boundaries import ListText, split_into_lists
from core.decklists.readers.text.flattened import unflatten
from core.decklists.readers.text.lines import LineKind, is_prose
from core.decklists.readers.text.outline import Outliner
from core.decklists.readers.text.zoning import add_cards_by_zone
from core.errors import LimitError
from core.files.text import iter_lines, split_lines

MOST_LINES = limits.DEDUP_LISTS * 120  # Room for that many Commander lists.
CONVINCING_LINES = 4


class TextReader:
    """This reads the texts of one job: whole files, and the cells of tables."""

    def __init__(self, finder: CardFinder) -> None:
        self.finder = finder
        self.outliner = Outliner(finder)

    def read(self, text: str) -> Iterator[DecklistBuilder]:
        return self.read_lines(enumerate(self.lines(text), start=1))

    def lines(self, text: str) -> Iterable[str]:
        """Split a text into lines at its line breaks, or else at semicolons, or else before each card."""
        if text.count("\n") + text.count(";") > MOST_LINES:
            raise LimitError(f"The text has more than the limit of {MOST_LINES:,} lines.")
        if "\n" in text.strip():
            return iter_lines(text)
        if ";" in text and not self.outliner.is_one_card(text):
            return split_lines(text)
        return unflatten(text, self.finder)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[DecklistBuilder]:
        """Yield the lists in numbered lines. Comments name lists only where there are several to tell apart."""
        found = split_into_lists(self.outliner.outline(lines))
        list_text, several = next(found), False
        for following in found:
            several = True
            yield self._build_list(list_text, several)
            list_text = following
        yield self._build_list(list_text, several)

    def _build_list(self, list_text: ListText, several: bool) -> DecklistBuilder:
        links = [segment for segment in list_text.segments if segment.kind is LineKind.LINK]
        builder = DecklistBuilder(
            self.finder, list_text.title or (list_text.caption if several else ""), list_text.result
        )
        for segment in list_text.segments:
            if segment.kind is LineKind.BAD_COUNT:
                builder.refuse(bad_count_message(f"Line {segment.number}", segment.line.text))
        if _is_a_list(list_text, self.finder.pool.starter):
            for link in links:
                list_text.leave_out(link)
            builder.remarks += list_text.remarks
            add_cards_by_zone(builder, list_text.segments)
        elif links:
            builder.title = builder.title or (links[0].line.mention.name if several else "")
            builder.refuse(link_refusal(links[0].line.text))
        return builder


def _is_a_list(list_text: ListText, starter: bool) -> bool:
    """Tell whether the lines taken for cards are more than chat in which some line starts with a number."""
    cards = [card for segment in list_text.segments for card in segment.cards]
    if any(card.known for card in cards) or (cards and list_text.headings):
        return True
    names = [card for card in cards if not is_prose(card.mention.name)]
    counted = [card for card in names if card.counted]
    if len(counted) >= CONVINCING_LINES or (starter and len(names) >= 2 * CONVINCING_LINES):
        return True
    return len(counted) > len(list_text.remarks) and any(not card.mention.name.islower() for card in counted)
