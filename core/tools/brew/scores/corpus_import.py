"""Answer `deckhand corpus import`, which adds Commander lists to the corpus."""

from msgspec import field

from core.context import Context
from core.decklists.read import read_lists, skipped_notes
from core.errors import InputError, quoted
from core.reporting.report import Report, Text
from core.reporting.result import Result
from core.reporting.wording import plural
from core.requests import CorpusRequest
from core.tools.brew.scores.corpus import CORPUS_FILE, CorpusDeck, read_corpus, write_corpus

MIN_CARDS = 40  # A shorter list is not a whole deck.


class CorpusResult(Result, kw_only=True):
    """This says what an import added, and how many decks and commanders the corpus now holds."""

    added: int
    repeats: int  # Lists that were there already, and count once.
    decks: int
    commanders: int
    skipped: list[str] = field(default_factory=list)


def answer(request: CorpusRequest, context: Context) -> CorpusResult:
    """Add each list that is a whole Commander deck, unless the corpus already has it."""
    if context.data is None:
        raise InputError("A corpus is kept in a data folder, and none was given.")
    reading = read_lists(request.lists, context.cards, context.notes, context.progress)
    skipped = list(reading.skipped)
    offered = []
    for number, decklist in enumerate(reading.lists, start=1):
        title = quoted(decklist.name or f"List {number}")
        if not decklist.commanders:
            skipped.append(f"{title}: It names no commander.")
        elif decklist.size < MIN_CARDS:
            skipped.append(f"{title}: It has only {plural(decklist.size, 'card')}.")
        else:
            offered.append(CorpusDeck(tuple(sorted(decklist.commanders)), tuple(sorted(decklist.main))))
    if not offered:
        raise InputError(f"{skipped[-1]} Each list needs a whole deck, with its commander under: Commander")
    before = read_corpus(context.data / CORPUS_FILE)
    decks = list(dict.fromkeys([*before, *offered]))
    write_corpus(context.data / CORPUS_FILE, decks)
    added = len(decks) - len(set(before))
    return CorpusResult(
        added=added,
        repeats=len(offered) - added,
        decks=len(decks),
        commanders=len({deck.commanders for deck in decks}),
        skipped=skipped,
    )


def report(request: CorpusRequest, result: CorpusResult) -> Report:
    """Say how many decks were new, and which lists were skipped."""
    summary = f"The corpus holds {plural(result.decks, 'deck')} of {plural(result.commanders, 'commander')}."
    if result.repeats:
        summary += f" It already had {result.repeats:,} of these."
    notes = [*skipped_notes(result.skipped), *result.notes]
    return Report(f"Learnt from {plural(result.added, 'new deck')}.", [Text(summary)], notes)
