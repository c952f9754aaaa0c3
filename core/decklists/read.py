"""Read Sources of any format into Decklists, and say what was assumed, left out or skipped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from core import limits
from core.cards.pool import Pool
from core.decklists.decklist import LONGEST_TITLE, Decklist, one_line
from core.decklists.readers.builder import DecklistBuilder, Remark
from core.decklists.readers.card_finder import CardFinder
from core.decklists.readers.json_formats import is_json, read_json
from core.decklists.readers.list_count import check_list_count, too_many_lists
from core.decklists.readers.tables.read import read_delimited, read_workbook
from core.decklists.readers.text.read import TextReader
from core.decklists.readers.xml_formats import is_xml, read_xml
from core.errors import InputError, LimitError, quoted
from core.files.tables import is_workbook
from core.files.text import decode_text
from core.files.unpacking import describe_source, unpack
from core.progress import Progress, no_progress
from core.reporting.wording import listed, plural
from core.requests import Source

EXTENSION = re.compile(r"\.(?:txt|text|md|dek|cod|o8d|dck|dec|mwdeck|csv|tsv|xlsx|json|jsonl|ndjson|xml)$", re.I)
ABOVE_A_DOCUMENT = re.compile(r"(?:[^\d{\[<\n][^{<\n]{0,200}\n|\n){1,4}(?=[{\[<])")
NO_CARDS = "No cards were found. Write one card a line, as in: 4 Lightning Bolt"
DETAILS_IN_A_NOTE = 5
PROGRESS_LISTS = 500


class FoundLists(Struct):
    """This holds the lists that were read, and what had to be skipped."""

    lists: list[Decklist] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # Each unreadable file or list, and why.
    files: list[tuple[Source, range]] = field(default_factory=list)  # Each file that was read, with its lists' numbers.


def read_lists(sources: Iterable[Source], pool: Pool, notes: list[str], progress: Progress = no_progress) -> FoundLists:
    """Read every list in the sources, in order. Raise InputError past a limit, or if none can be read."""
    damaged: list[InputError] = []
    plain = list(unpack(sources, damaged))  # All at once, so that a byte limit is met before any slow work.
    check_list_count(plain)
    found = FoundLists(skipped=[str(error) for error in damaged])
    reader = TextReader(CardFinder(pool))
    remarks: list[tuple[str, Remark]] = []
    for source in plain:
        lists, skipped = len(found.lists), len(found.skipped)
        try:
            remarks += _read_file(source, reader, found, progress)
            found.files.append((source, range(lists, len(found.lists))))
        except LimitError:
            raise
        except InputError as error:
            del found.lists[lists:], found.skipped[skipped:]  # Half a file would pass for the whole.
            names_the_file = describe_source(source) in str(error)
            found.skipped.append(str(error) if names_the_file else _skip_message(source, "", str(error)))
    if not found.lists:
        first, *others = found.skipped or [NO_CARDS]
        raise InputError(f"{first} {plural(len(others), 'other')} could not be read either." if others else first)
    notes += _notes_by_topic(remarks, several=len(found.lists) > 1)
    return found


def read_list(source: Source, pool: Pool, notes: list[str]) -> Decklist:
    """Read a source that must hold exactly one list."""
    found = read_lists([source], pool, notes)
    if len(found.lists) > 1:
        titles = listed([quoted(each.name, 30) for each in found.lists if each.name], most=3)
        holds = f"{len(found.lists):,} lists" + (f" ({titles})" if titles else "")
        raise InputError(f"There are {holds} in {describe_source(source)}. Give just one.")
    notes += skipped_notes(found.skipped)
    return found.lists[0]


def read_collection(source: Source, pool: Pool, notes: list[str]) -> dict[str, int]:
    """Return the copies of each card in a source, over every zone of every list."""
    found = read_lists([source], pool, notes)
    counts: Counter[str] = Counter()
    for decklist in found.lists:
        counts.update(decklist.cards())
    notes += skipped_notes(found.skipped)
    return dict(counts)


def skipped_notes(skipped: list[str]) -> list[str]:
    """Return a note for each of the first few files or lists that were skipped, and a count of the rest."""
    notes = [f"Skipped {each}" for each in skipped[:DETAILS_IN_A_NOTE]]
    if len(skipped) > len(notes):
        notes.append(f"Skipped {len(skipped) - len(notes):,} more.")
    return notes


def _build_lists(source: Source, reader: TextReader) -> Iterator[DecklistBuilder]:
    """Choose the reader by a file's contents, since a paste has no file name and names are often wrong."""
    if is_workbook(source):
        return read_workbook(source, reader)
    text = decode_text(source)
    document = _bare_document(text)
    if is_json(document):
        return read_json(document, reader.finder)
    if is_xml(document):
        return iter([read_xml(document.lstrip(), reader.finder)])
    return read_delimited(text, reader) or reader.read(text)


def _bare_document(text: str) -> str:
    """Strip a title, a comment or a code fence from around JSON or XML. Blank lines keep the line numbers true."""
    if not (above := ABOVE_A_DOCUMENT.match(text)):
        return text
    return "\n" * above[0].count("\n") + text[above.end() :].rstrip().removesuffix("```")


def _read_file(source: Source, reader: TextReader, found: FoundLists, progress: Progress) -> list[tuple[str, Remark]]:
    """Add a file's lists to those found, and return the remarks on them, each with its list's name."""
    in_file: list[tuple[Decklist, list[Remark]]] = []
    skipped = len(found.skipped)
    for builder in _build_lists(source, reader):
        if builder.refusal or builder.empty:
            found.skipped.append(_skip_message(source, builder.title, builder.refusal or NO_CARDS))
        else:
            decklist = builder.finish()
            in_file.append((decklist, builder.remarks))
            found.lists.append(decklist)
        if max(len(found.lists), len(found.skipped)) > limits.DEDUP_LISTS:
            raise too_many_lists()
        if len(found.lists) % PROGRESS_LISTS == 0:
            progress("Reading lists", len(found.lists), 0)
    if not in_file and len(found.skipped) == skipped:
        raise InputError(NO_CARDS)
    stem = one_line(EXTENSION.sub("", source.name), LONGEST_TITLE)
    for number, (decklist, _) in enumerate(in_file, start=1):
        if stem and not decklist.name:
            decklist.name = one_line(f"{stem} {number}", LONGEST_TITLE) if len(in_file) > 1 else stem
    return [(decklist.name, remark) for decklist, remarks in in_file for remark in remarks]


def _skip_message(source: Source, title: str, refusal: str) -> str:
    """Say what could not be read, by its title and its file, and why."""
    where = " in ".join(quoted(name) for name in (one_line(title), one_line(source.name)) if name)
    return f"{where}: {refusal}" if where else refusal


def _notes_by_topic(remarks: list[tuple[str, Remark]], several: bool) -> list[str]:
    """Gather the remarks into one note for each topic, however many lists there are."""
    details: dict[str, dict[str, None]] = {}
    for name, (topic, detail) in remarks:
        whose = name if several else ""
        example = f"{detail} ({whose})" if detail and whose else detail or whose
        details.setdefault(topic, {})[example] = None  # A dict drops repeats and keeps the order.
    notes = []
    for topic, each in details.items():
        examples = listed(filter(None, each), most=DETAILS_IN_A_NOTE)
        notes.append(f"{topic}: {examples}." if examples else f"{topic}.")
    return notes
