"""Write what waits behind the Details button, and the files."""

from collections import Counter
from collections.abc import Iterator, Mapping

from core.cards.card import COLOUR_NAMES
from core.cards.combos import CREDIT
from core.cards.names import front_face
from core.decklists.sheet.contents import sheet_text
from core.errors import quoted
from core.files.tables import write_csv
from core.reporting.report import Block, Bullets, CardImage, Code, File, Link, Text
from core.reporting.wording import listed
from core.requests import Objective
from core.tools.brew.reply.result import BrewResult, BrewWorkings, DeckDetails
from core.tools.brew.reply.summary import changes, combo_name, names, numbered, swap_line, whole
from core.tools.brew.rules.amounts import money

COMBOS_SHOWN = 6
RESULTS_SHOWN = 2
RULES_SHOWN = 15
AIMS = {Objective.balanced: "the best balance of well-played cards", Objective.popular: "the most played cards"}


def deck_details(result: BrewResult, details: DeckDetails, before: Mapping[str, int] | None) -> Iterator[Block]:
    """Yield the list as text, and then all that the summary cut short."""
    deck = details.deck
    if details.swaps:
        yield Bullets([swap_line(swap, details, result) for swap in details.swaps], "Every swap")
    yield Code(sheet_text(details.sheet), "The list")
    if before:
        yield Text(changes(before, whole(deck)), "Every change:")
    if deck.combos:
        links = [
            Link(f"{combo_name(combo)}: {listed(combo.produces[:RESULTS_SHOWN])}".removesuffix(": "), combo.url)
            for combo in deck.combos[:COMBOS_SHOWN]
        ]
        yield Bullets(links, f"Combos, from {CREDIT}")
    if details.bracket:
        yield Text(names([front_face(name) for name in deck.game_changers]) or "none.", "Game Changers:")
    if (source := result.learnt_from) and source.core:
        price = money(round(100 * source.core_price), result.workings.request.currency)
        yield Text(names(numbered(source.core)), f"Its core, for {price}:")
    for lead, cards in (("All that was given up:", deck.given_up), ("All that it plays instead:", deck.instead)):
        if len(cards) > 1:
            yield Text(names(numbered(cards)), lead)
    if deck.filler:
        yield Text(names([front_face(name) for name in deck.filler]), "Little played in such decks:")
    if len(details.sources) > 1:
        made = listed(f"{count} {COLOUR_NAMES[colour]}" for colour, count in details.sources.items())
        yield Text(f"{made}.", "Lands by colour:")


def how_it_was_built(result: BrewResult) -> Iterator[Block]:
    """Yield how any alternatives differ, the rules that the decks were built by, and what was proven."""
    for number, deck in enumerate(result.decks[1:], start=2):
        yield Text(changes(result.decks[0].cards, deck.cards), f"Deck {number}:")
    for other in result.learnt_from.other_decks if result.learnt_from else ():
        yield Text(f"build around {quoted(other.around, 200)}.", f"For {other.name}:")
    if plain := [each for each in result.readings if not each.typed.startswith(each.rule)]:
        yield Bullets(
            [f"{quoted(each.typed)} became: {each.rule}" for each in plain[:RULES_SHOWN]], "Your words as rules"
        )
    if ranges := [f"{each.words}: it has {each.count}" for each in result.ranges if each.words]:
        yield Bullets(ranges[:RULES_SHOWN], "Built with")
    aim = AIMS[result.workings.request.objective]
    yield Text(
        f"It is proven to have {aim} under these rules."
        if result.optimal
        else f"It has {aim} that could be found in time. A better deck may exist."
    )
    yield from (CardImage(url, name) for name, url in result.workings.pictures.items())


def files(details: DeckDetails, workings: BrewWorkings) -> list[File]:
    found = [File("deck.txt", details.export.encode(), "export")]
    if workings.owns_cards and details.shopping_list:
        found.append(File("buy.txt", details.shopping_list.encode()))
    return [*found, File("cards.csv", write_csv(_csv_rows(details, workings)), "csv")]


def _csv_rows(details: DeckDetails, workings: BrewWorkings) -> Iterator[list[object]]:
    deck = details.deck
    on_arena = deck.wildcards is not None
    costs: Mapping[str, object] = (
        details.rarities if on_arena else {name: price / 100 for name, price in details.unit_prices.items()}
    )
    cost_headings = ["To craft", "Wildcard"] if on_arena else ["To buy", f"Price ({workings.request.currency})"]
    yield ["Count", "Name", "Role", *cost_headings, "Why"]
    leaders = {"Commander": deck.commanders, "Companion": [deck.companion] if deck.companion else []}
    rows = [
        (deck.cards.get(name, 1), name, title, deck.why)
        for title, cards in (leaders | deck.roles).items()
        for name in cards
    ]
    rows += [(copies, name, "Sideboard", deck.why_side) for name, copies in deck.side.items() if name != deck.companion]
    unlisted = Counter(deck.buy)  # A card may be in both boards, and each copy to buy is listed once.
    for copies, name, title, why in rows:
        bought = min(copies, unlisted[name])
        unlisted[name] -= bought
        yield [copies, name, title, bought, costs.get(name, ""), why.get(name, "")]
