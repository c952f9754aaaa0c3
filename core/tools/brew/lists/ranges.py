"""Turn what a deck's lists have in common into default rules for its spells: the curve, jobs, core and packages."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.cards.pool import Pool
from core.cards.search.card_set import CardSet
from core.tools.brew.lists.deck_profile import USUAL_JOB, DeckProfile
from core.tools.brew.lists.kinds import jobs, lists_file
from core.tools.brew.lists.tally import Tally
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import Boards, Range, bounds_text

LOW, HIGH = 0.1, 0.9  # Quantiles of the lists.
LEEWAY = 0.15  # Of a count, since the lists of one deck agree more closely than a cheaper build can.
BUILT_ON = 20  # Cards of one type.
# What each card short of a range costs.
LANDS_COST, CORE_COST, NEED_COST, SOURCES_COST, USUAL_COST = 60, 40, 8, 3, 1


def spell_ranges(profile: DeckProfile) -> Iterator[Range]:
    """Yield the ranges for creatures and the curve."""
    pool, main = profile.field.pool, profile.main
    for words, query in lists_file().shape.items():
        cards = built_in_reader(pool).cards(query)
        most = main.quantile(cards, HIGH)
        yield shown_range(pool, _fewest(main, cards), most + 1 + round(LEEWAY * most), query, USUAL_COST, words)


def spell_guards(profile: DeckProfile, core: Mapping[int, int]) -> Iterator[Range]:
    """Yield the rules for spells that are not shown unless they give way."""
    pool, main = profile.field.pool, profile.main
    for at, copies in core.items():
        yield replace(guard(CardSet.of([at]), copies, CORE_COST, pool.cards[at].front_name), named=at)
    for words, job in profile.jobs.items():
        if least := _fewest(main, job):
            yield guard(job, least, USUAL_COST, words)
    for words, job in jobs(pool, in_sideboard=True).items():
        if (least := _fewest(profile.side, job)) >= USUAL_JOB:
            yield replace(guard(job, least, USUAL_COST, words), boards=Boards.side)
    for words, query in lists_file().company.items():
        company = built_in_reader(pool).cards(query)
        if (least := _fewest(main, company)) >= BUILT_ON:
            yield guard(company, least, USUAL_COST, words)
    yield from _packages(profile)


def _packages(profile: DeckProfile) -> Iterator[Range]:
    """Play each card of a package whenever any other is played."""
    for package in profile.packages:
        for at in package:
            card, words = CardSet.of([at]), profile.field.pool.cards[at].front_name
            least = profile.both.quantile(card, LOW, profile.both.counts(card) > 0)
            yield replace(guard(card, least, NEED_COST, words, CardSet.of(package) - card), boards=Boards.both)


def _fewest(tally: Tally, cards: CardSet) -> int:
    return int((1 - LEEWAY) * tally.quantile(cards, LOW))


def shown_range(pool: Pool, least: int, most: int, query: str, cost: int, words: str) -> Range:
    """Make a range that the editor shows as a rule."""
    return replace(built_in_reader(pool).range(f"{bounds_text(least, most)} {query} cost {cost}"), subject=words)


def guard(cards: CardSet, least: int, cost: int, words: str, when: CardSet | None = None) -> Range:
    """Make a range that is never shown as a rule, and so needs no query."""
    text = f"{least}+ {words}"
    return Range(text=text, body=text, query=words, cards=cards, least=least, cost=cost, subject=words, when=when)
