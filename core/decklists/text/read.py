"""The lists in a text."""

from collections.abc import Iterable, Iterator

from core import limits
from core.decklists.draft import Draft, count_fault
from core.decklists.links import link_fault
from core.decklists.naming import Names
from core.decklists.text.boundaries import Page, pages
from core.decklists.text.flattened import unflatten
from core.decklists.text.lines import Kind, is_prose
from core.decklists.text.outline import Outliner
from core.decklists.text.zoning import add_zoned
from core.errors import LimitError
from core.files.text import iter_lines, split_lines

MOST_LINES = limits.DEDUP_LISTS * 120  # Room for that many Commander lists.
CONVINCING_LINES = 4


class TextReader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.outliner = Outliner(names)

    def read(self, text: str) -> Iterator[Draft]:
        return self.read_lines(enumerate(self.lines(text), start=1))

    def lines(self, text: str) -> Iterable[str]:
        if text.count("\n") + text.count(";") > MOST_LINES:
            raise LimitError(f"The text has more than the limit of {MOST_LINES:,} lines.")
        if "\n" in text.strip():
            return iter_lines(text)
        if ";" in text and not self.outliner.is_one_card(text):
            return split_lines(text)
        return unflatten(text, self.names)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Draft]:
        """Lists from numbered lines. Comments name lists only where there are several to tell apart."""
        found = pages(self.outliner.outline(lines))
        page, several = next(found), False
        for following in found:
            yield self._draft(page, several := True)
            page = following
        yield self._draft(page, several)

    def _draft(self, page: Page, several: bool) -> Draft:
        links = [item for item in page.items if item.kind is Kind.LINK]
        draft = Draft(self.names, page.title or (page.caption if several else ""), page.result)
        for item in page.items:
            if item.kind is Kind.BAD_COUNT:
                draft.refuse(count_fault(f"Line {item.number}", item.line.text))
        if _is_a_list(page, self.names.pool.starter):
            for link in links:
                page.leave_out(link)
            draft.remarks += page.remarks
            add_zoned(draft, page.items)
        elif links:
            draft.title = draft.title or (links[0].line.named.name if several else "")
            draft.refuse(link_fault(links[0].line.text))
        return draft


def _is_a_list(page: Page, starter: bool) -> bool:
    """Whether the lines taken for cards are more than talk in which some line starts with a number."""
    cards = [card for item in page.items for card in item.cards]
    if any(card.known for card in cards) or (cards and page.headings):
        return True
    names = [card for card in cards if not is_prose(card.named.name)]
    counted = [card for card in names if card.counted]
    if len(counted) >= CONVINCING_LINES or (starter and len(names) >= 2 * CONVINCING_LINES):
        return True
    return len(counted) > len(page.remarks) and any(not card.named.name.islower() for card in counted)
