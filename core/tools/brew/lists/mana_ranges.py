"""Turn what a deck's lists have in common into default rules for its lands and the sources of each colour."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from core.cards.card import BASIC_LANDS, COLOUR_NAMES
from core.cards.search.card_index import colours_given
from core.cards.search.card_set import CardSet
from core.tools.brew.lists.deck_profile import MOST, DeckProfile
from core.tools.brew.lists.kinds import MANA, lists_file, needing
from core.tools.brew.lists.ranges import HIGH, LANDS_COST, LOW, NEED_COST, SOURCES_COST, USUAL_COST, guard, shown_range
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Range

LANDS_LOW, LANDS_HIGH = 0.3, 0.7  # Quantiles of the lists.
ENOUGH_SOURCES, ENOUGH_FOR_A_SPLASH = 13, 7
SPARE_TAPPED_LANDS = 3
SUBSTITUTES_A_COLOUR = 4
BASICS_TO_CHECK = 9
FETCH_TARGETS = 3
COMMON_LAND = 0.3  # Of the lists.
MANY_SPELL_LANDS = 4
WITH_A_BASIC_TYPE = " or ".join(f"t:{name}" for name, colour in BASIC_LANDS.items() if colour != "C")


def mana_ranges(profile: DeckProfile, colours: str) -> Iterator[Range]:
    """Yield the ranges for lands and for the sources of each colour."""
    pool, main = profile.field.pool, profile.main
    cards = built_in_reader(pool).cards
    least, most = (main.quantile(cards("role:land"), share) for share in (LANDS_LOW, LANDS_HIGH))
    yield shown_range(pool, least, most, "role:land", LANDS_COST, "lands")
    for colour in colours:
        query = _sources(profile, colour)
        is_new = colour not in profile.colours
        if least := ENOUGH_FOR_A_SPLASH if is_new else min(main.quantile(cards(query), LOW), ENOUGH_SOURCES):
            yield shown_range(pool, least, LARGEST_DECK, query, SOURCES_COST, f"lands for {COLOUR_NAMES[colour]} mana")


def mana_guards(profile: DeckProfile, colours: str, candidates: CardSet) -> Iterator[Range]:
    """Yield the rules for lands that are not shown unless they give way."""
    main, cards = profile.main, built_in_reader(profile.field.pool).cards
    lands, tapped = candidates & cards("role:land"), cards("is:tapland")
    most = main.quantile(tapped, HIGH) + SPARE_TAPPED_LANDS
    yield replace(guard(tapped, 0, USUAL_COST, "lands that enter tapped"), most=most)
    substitutes = lands - main.cards - cards("t:basic")
    yield replace(guard(substitutes, 0, USUAL_COST, "substitute lands"), most=SUBSTITUTES_A_COLOUR * len(colours))
    checking = substitutes & cards(lists_file().kinds.need_basics)
    yield guard(cards("t:basic"), BASICS_TO_CHECK, NEED_COST, "basic lands", checking)
    if main.quantile(cards("t:land is:mdfc is:spell"), MOST) >= MANY_SPELL_LANDS:
        drops = cards("role:land or (t:land is:mdfc)")
        yield guard(drops, main.quantile(drops, LOW), LANDS_COST, "cards to play as lands")
    yield from _splashes(profile, colours)
    yield from _fetch_targets(profile, colours, lands)
    yield from _lands_to_fetch(profile, colours)


def kept_sources(profile: DeckProfile, deck: Mapping[int, int]) -> Iterator[Range]:
    """Keep the lands that a player's own deck has for a colour, for as long as it has spells of that colour."""
    pool = profile.field.pool
    for colour in MANA:
        sources, spells = (
            built_in_reader(pool).cards(_sources(profile, colour)),
            needing(pool, colour) & CardSet.of(deck),
        )
        if least := min(sources.count_in(deck), ENOUGH_SOURCES):
            yield guard(sources, least, NEED_COST, f"lands for {COLOUR_NAMES[colour]} mana", spells)


def _fetched_by_way_of(profile: DeckProfile, colour: str) -> list[str]:
    """Return the other land types that the deck's dual lands of a colour have, by which a fetch land reaches it."""
    lands = [profile.field.pool.cards[at] for at in profile.main.played_by(COMMON_LAND)]
    types = {word for card in lands if card.is_land and colour in colours_given(card) for word in card.types_in_deck}
    return [name.lower() for name, makes in BASIC_LANDS.items() if name in types and makes != colour]


def _sources(profile: DeckProfile, colour: str) -> str:
    ways = [f"produces:{colour.lower()}", *(f"finds:{kind}" for kind in _fetched_by_way_of(profile, colour))]
    return f"t:land ({' or '.join(ways)})" if len(ways) > 1 else f"t:land {ways[0]}"


def _splashes(profile: DeckProfile, colours: str) -> Iterator[Range]:
    """Play a card of any further colour, in either board, only with as many sources as the lists that play it have."""
    pool, cards = profile.field.pool, built_in_reader(profile.field.pool).cards
    for colour in MANA:
        sources, spells = cards(_sources(profile, colour)), needing(pool, colour) & profile.both.cards
        if colour not in colours and spells:
            least = min(profile.main.quantile(sources, LOW, profile.both.counts(spells) > 0), ENOUGH_FOR_A_SPLASH)
            if least:
                yield guard(sources, least, NEED_COST, f"lands for {COLOUR_NAMES[colour]} mana", spells)
                direct = cards(f"t:land produces:{colour} -is:fetchland")
                yield guard(direct, 1, NEED_COST, f"land that makes {COLOUR_NAMES[colour]} mana", spells)


def _fetch_targets(profile: DeckProfile, colours: str, lands: CardSet) -> Iterator[Range]:
    """Play a fetch land only with lands to find, among them any dual by which it counts for a colour."""
    pool, cards = profile.field.pool, built_in_reader(profile.field.pool).cards
    for at in (lands & cards("is:fetchland")).positions():
        mana, fetch = pool.cards[at].mana, CardSet.of([at])
        assert mana is not None
        targets = cards(" or ".join(f"t:{kind}" for kind in mana.finds))
        targets &= cards("t:basic" if mana.basic_only else "t:land")
        least = min(profile.main.quantile(targets, LOW), FETCH_TARGETS) if at in profile.main.cards else FETCH_TARGETS
        yield guard(targets, max(least, 1), NEED_COST, f"lands for {pool.cards[at].name} to find", fetch)
    for colour in colours:
        if kinds := _fetched_by_way_of(profile, colour):
            fetches = cards(_sources(profile, colour)) - cards(f"produces:{colour}")
            duals = cards(f"produces:{colour} ({' or '.join(f't:{kind}' for kind in kinds)})")
            yield guard(duals, 1, NEED_COST, f"{COLOUR_NAMES[colour]} dual land to fetch", fetches)


def _lands_to_fetch(profile: DeckProfile, colours: str) -> Iterator[Range]:
    """Play a dual land with a colour that is not the deck's only beside the fetch lands that make it worth a place."""
    cards = built_in_reader(profile.field.pool).cards
    fetches, typed = cards("is:fetchland"), cards(WITH_A_BASIC_TYPE)
    strays = typed & profile.main.cards & cards("produces>=2")
    for one, other in combinations(colours, 2):
        strays -= cards(f"produces:{one} produces:{other}")
    if least := min(profile.main.quantile(fetches, LOW), FETCH_TARGETS):
        yield guard(fetches, least, NEED_COST, "fetch lands", strays)
