"""Turn what a deck's lists have in common into default rules: its lands, curve, jobs, colours and packages."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from core.cards.card import BASIC_LANDS, COLOUR_NAMES
from core.cards.pool import Pool
from core.cards.search.card_index import colours_given
from core.cards.search.card_set import CardSet
from core.tools.brew.lists.kinds import MANA, jobs, lists_file, needing
from core.tools.brew.lists.study import USUAL_JOB, Study
from core.tools.brew.lists.tally import Tally
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Boards, Range, bounds_text

LOW, HIGH = 0.1, 0.9  # Quantiles of the lists.
LANDS_LOW, LANDS_HIGH = 0.3, 0.7
LEEWAY = 0.15  # Of a count, since the lists of one deck agree more closely than a cheaper build can.
# What each card short of a range costs.
CORE_COST, LANDS_COST, NEED_COST, SOURCES_COST, USUAL_COST = 40, 60, 8, 3, 1
ENOUGH_SOURCES, ENOUGH_FOR_A_SPLASH = 13, 7
SPARE_TAPPED_LANDS = 3
STAND_INS_A_COLOUR = 4
BASICS_TO_CHECK = 9
BUILT_ON = 20  # Cards of one type.
FETCH_TARGETS = 3
COMMON_LAND = 0.3  # Of the lists.
MANY_SPELL_LANDS = 4
WITH_A_BASIC_TYPE = " or ".join(f"t:{name}" for name, colour in BASIC_LANDS.items() if colour != "C")


def shown_ranges(study: Study, colours: str) -> Iterator[Range]:
    """Yield the ranges for lands, creatures, the curve and the sources of each colour."""
    pool, main = study.field.pool, study.main
    cards = built_in_reader(pool).cards
    least, most = (main.quantile(cards("role:land"), share) for share in (LANDS_LOW, LANDS_HIGH))
    yield _read(pool, least, most, "role:land", LANDS_COST, "lands")
    for words, query in lists_file().shape.items():
        most = main.quantile(cards(query), HIGH)
        yield _read(pool, _fewest(main, cards(query)), most + 1 + round(LEEWAY * most), query, USUAL_COST, words)
    for colour in colours:
        query = _sources(study, colour)
        is_new = colour not in study.colours
        if least := ENOUGH_FOR_A_SPLASH if is_new else min(main.quantile(cards(query), LOW), ENOUGH_SOURCES):
            yield _read(pool, least, LARGEST_DECK, query, SOURCES_COST, f"lands for {COLOUR_NAMES[colour]} mana")


def guards(study: Study, colours: str, lands: CardSet) -> Iterator[Range]:
    """Yield the ranges that are not shown unless they give way. `lands` are those that the deck may play."""
    pool, main = study.field.pool, study.main
    cards = built_in_reader(pool).cards
    for words, job in study.jobs.items():
        if least := _fewest(main, job):
            yield _range(job, least, USUAL_COST, words)
    for words, job in jobs(pool, in_sideboard=True).items():
        if (least := _fewest(study.side, job)) >= USUAL_JOB:
            yield replace(_range(job, least, USUAL_COST, words), boards=Boards.side)
    for words, company in lists_file().company.items():
        if (least := _fewest(main, cards(company))) >= BUILT_ON:
            yield _range(cards(company), least, USUAL_COST, words)
    stand_ins = lands - main.cards - cards("t:basic")
    yield replace(_range(stand_ins, 0, USUAL_COST, "substitute lands"), most=STAND_INS_A_COLOUR * len(colours))
    checking = stand_ins & cards(lists_file().kinds.need_basics)
    yield _range(cards("t:basic"), BASICS_TO_CHECK, NEED_COST, "basic lands", checking)
    tapped = cards("is:tapland")
    most = main.quantile(tapped, HIGH) + SPARE_TAPPED_LANDS
    yield replace(_range(tapped, 0, USUAL_COST, "lands that enter tapped"), most=most)
    if main.quantile(cards("t:land is:mdfc is:spell"), 0.5) >= MANY_SPELL_LANDS:
        drops = cards("role:land or (t:land is:mdfc)")
        yield _range(drops, main.quantile(drops, LOW), LANDS_COST, "cards to play as lands")
    yield from _splashes(study, colours)
    yield from _fetch_targets(study, colours, lands)
    yield from _lands_to_fetch(study, colours)
    yield from _packages(study)


def kept_sources(study: Study, deck: Mapping[int, int]) -> Iterator[Range]:
    """Keep the lands that a player's own deck has for a colour, for as long as it has spells of that colour."""
    pool = study.field.pool
    for colour in MANA:
        sources, spells = built_in_reader(pool).cards(_sources(study, colour)), needing(pool, colour) & CardSet.of(deck)
        if least := min(sources.count_in(deck), ENOUGH_SOURCES):
            yield _range(sources, least, NEED_COST, f"lands for {COLOUR_NAMES[colour]} mana", spells)


def core_ranges(core: Mapping[int, int], pool: Pool) -> Iterator[Range]:
    for at, copies in core.items():
        yield replace(_range(CardSet.of([at]), copies, CORE_COST, pool.cards[at].front_name), named=at)


def _fewest(tally: Tally, cards: CardSet) -> int:
    return int((1 - LEEWAY) * tally.quantile(cards, LOW))


def _read(pool: Pool, least: int, most: int, query: str, cost: int, words: str) -> Range:
    return replace(built_in_reader(pool).range(f"{bounds_text(least, most)} {query} cost {cost}"), subject=words)


def _range(cards: CardSet, least: int, cost: int, words: str, when: CardSet | None = None) -> Range:
    """Make a range that is never shown as a rule, and so needs no query."""
    text = f"{least}+ {words}"
    return Range(text=text, body=text, query=words, cards=cards, least=least, cost=cost, subject=words, when=when)


def _fetched_by_way_of(study: Study, colour: str) -> list[str]:
    """Return the other land types that the deck's dual lands of a colour have, by which a fetch land reaches it."""
    lands = [study.field.pool.cards[at] for at in study.main.played_by(COMMON_LAND)]
    types = {word for card in lands if card.is_land and colour in colours_given(card) for word in card.types_in_deck}
    return [name.lower() for name, makes in BASIC_LANDS.items() if name in types and makes != colour]


def _sources(study: Study, colour: str) -> str:
    ways = [f"produces:{colour.lower()}", *(f"finds:{kind}" for kind in _fetched_by_way_of(study, colour))]
    return f"t:land ({' or '.join(ways)})" if len(ways) > 1 else f"t:land {ways[0]}"


def _splashes(study: Study, colours: str) -> Iterator[Range]:
    """Play a card of any further colour, in either board, only with as many sources as the lists that play it have."""
    pool, cards = study.field.pool, built_in_reader(study.field.pool).cards
    for colour in MANA:
        sources, spells = cards(_sources(study, colour)), needing(pool, colour) & study.both.cards
        if colour not in colours and spells:
            least = min(study.main.quantile(sources, LOW, study.both.counts(spells) > 0), ENOUGH_FOR_A_SPLASH)
            if least:
                yield _range(sources, least, NEED_COST, f"lands for {COLOUR_NAMES[colour]} mana", spells)
                direct = cards(f"t:land produces:{colour} -is:fetchland")
                yield _range(direct, 1, NEED_COST, f"land that makes {COLOUR_NAMES[colour]} mana", spells)


def _fetch_targets(study: Study, colours: str, lands: CardSet) -> Iterator[Range]:
    """Play a fetch land only with lands to find, among them any dual by which it counts for a colour."""
    pool, cards = study.field.pool, built_in_reader(study.field.pool).cards
    for at in (lands & cards("is:fetchland")).positions():
        mana, fetch = pool.cards[at].mana, CardSet.of([at])
        assert mana is not None
        targets = cards(" or ".join(f"t:{kind}" for kind in mana.finds)) & cards(
            "t:basic" if mana.basic_only else "t:land"
        )
        least = min(study.main.quantile(targets, LOW), FETCH_TARGETS) if at in study.main.cards else FETCH_TARGETS
        yield _range(targets, max(least, 1), NEED_COST, f"lands for {pool.cards[at].name} to find", fetch)
    for colour in colours:
        if kinds := _fetched_by_way_of(study, colour):
            fetches = cards(_sources(study, colour)) - cards(f"produces:{colour}")
            duals = cards(f"produces:{colour} ({' or '.join(f't:{kind}' for kind in kinds)})")
            yield _range(duals, 1, NEED_COST, f"{COLOUR_NAMES[colour]} dual land to fetch", fetches)


def _lands_to_fetch(study: Study, colours: str) -> Iterator[Range]:
    """Play a dual land with a colour that is not the deck's only beside the fetch lands that make it worth a place."""
    cards = built_in_reader(study.field.pool).cards
    fetches, typed = cards("is:fetchland"), cards(WITH_A_BASIC_TYPE)
    of_ours = [cards(f"produces:{colour}") & typed for colour in colours]
    of_two = CardSet.where(np.sum([each.flags(study.main.pool_size) for each in (*of_ours, CardSet())], axis=0) > 1)
    strays = (typed & study.main.cards & cards("produces>=2")) - of_two
    if least := min(study.main.quantile(fetches, LOW), FETCH_TARGETS):
        yield _range(fetches, least, NEED_COST, "fetch lands", strays)


def _packages(study: Study) -> Iterator[Range]:
    """Play each card of a package whenever any other is played."""
    for package in study.packages:
        for at in package:
            card, words = CardSet.of([at]), study.field.pool.cards[at].front_name
            least = study.both.quantile(card, LOW, study.both.counts(card) > 0)
            yield replace(_range(card, least, NEED_COST, words, CardSet.of(package) - card), boards=Boards.both)
