"""Add Commander lists to the corpus."""

from msgspec import field

from core.brew.scores.corpus import CORPUS_FILE, CorpusDeck, read_corpus, write_corpus
from core.context import Context
from core.decklists.read import read_lists, skipped_notes
from core.errors import InputError, quoted
from core.report import Report, Text
from core.requests import CorpusRequest
from core.result import Result
from core.wording import plural

LEAST_CARDS = 40


class CorpusResult(Result, kw_only=True):
    added: int
    repeats: int  # Lists that were there already, and count once.
    decks: int
    commanders: int
    skipped: list[str] = field(default_factory=list)


def answer(request: CorpusRequest, context: Context) -> CorpusResult:
    if context.data is None:
        raise InputError("A corpus is kept in a data folder, and none was given.")
    reading = read_lists(request.lists, context.cards, context.progress)
    offered = []
    for number, each in enumerate(reading.lists, start=1):
        if each.commanders and each.size >= LEAST_CARDS:
            offered.append(CorpusDeck(tuple(sorted(each.commanders)), tuple(sorted(each.main))))
        else:
            fault = f"It has only {plural(each.size, 'card')}." if each.commanders else "It names no commander."
            reading.skipped.append(f"{quoted(each.name or f'List {number}')}: {fault}")
    if not offered:
        raise InputError(f"{reading.skipped[-1]} Each list needs a whole deck, with its commander under: Commander")
    before = read_corpus(context.data / CORPUS_FILE)
    decks = list(dict.fromkeys([*before, *offered]))
    write_corpus(context.data / CORPUS_FILE, decks)
    added = len(decks) - len(set(before))
    return CorpusResult(
        added=added,
        repeats=len(offered) - added,
        decks=len(decks),
        commanders=len({deck.commanders for deck in decks}),
        skipped=reading.skipped,
        notes=reading.notes,
    )


def report(request: CorpusRequest, result: CorpusResult) -> Report:
    held = f"The corpus holds {plural(result.decks, 'deck')} of {plural(result.commanders, 'commander')}."
    repeats = f" It already had {result.repeats:,} of these." * bool(result.repeats)
    notes = [*skipped_notes(result.skipped), *result.notes]
    return Report(f"Learnt from {plural(result.added, 'new deck')}.", [Text(held + repeats)], notes)
