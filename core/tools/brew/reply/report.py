"""Write a deck as a player reads it: what it costs, what gave way, the list by role, and the ranges that it met."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from core.cards.names import front_face
from core.cards.search.role_definitions import roles
from core.decklists.colours import colours_name
from core.files.tables import write_csv
from core.reporting.report import Ask, Block, Bullets, CardImage, File, FollowUp, Report, Show, Table, Text
from core.reporting.wording import clipped, listed, plural
from core.requests import BrewRequest
from core.tools.brew.problem.wallet import money
from core.tools.brew.reply import follow_ups
from core.tools.brew.reply.chart import deck_chart
from core.tools.brew.reply.result import BrewResult, DeckDetails, FinishedDeck, SuggestionsResult, Workings

MOST_EXPENSIVE_SHOWN = 3
RELAXED_SHOWN = 5
RANGES_SHOWN = 14
SWAPS_SHOWN = 15
CHANGES_SHOWN = 12
CATEGORY_WIDTH = 19
KEYWORDS = re.compile(r" or kw:changeling|^is:spell | is:spell|\b(?:t|otag|kw|role|theme):(?:repeatable-)?")
CATEGORIES = {
    "t:creature": "Creatures",
    "is:spell mv<=2": "Costing 2 or less",
    "is:spell mv>=6": "Costing 6 or more",
}


def report(request: BrewRequest, result: BrewResult | SuggestionsResult) -> Report:
    if isinstance(result, SuggestionsResult):
        return _suggestions(request, result)
    workings, deck = result.workings, result.decks[0]
    details = workings.decks[0]
    blocks: list[Block] = [Text(_summary(result)), *_relaxed(result)]
    if result.bracket_warning:
        blocks.insert(0, Text(result.bracket_warning))
    if request.previous:
        blocks.append(Text(_changes(request.previous, deck.cards), "Changed:"))
    blocks += _contents(details, workings)
    others = [f"Deck {at}: {_against(each, deck, workings)}" for at, each in enumerate(result.decks[1:], start=2)]
    blocks += [*([Bullets(others, "Alternatives")] if others else []), _ranges(result), *_pictures(details, workings)]
    offers: list[FollowUp] = [*follow_ups.edit_buttons(request, workings, details)]
    offers += [_alternative(request, result, number) for number in range(2, len(result.decks) + 1)]
    offers += follow_ups.reason_menu(deck)
    notes = [note for note in result.notes if note != result.bracket_warning]
    return Report(_headline(details, workings), blocks, notes, _files(details, workings), offers, workings.exports)


def _front(name: str | None) -> str:
    return clipped(front_face(name or "nothing"), 40)


def _counted(name: str, copies: int) -> str:
    return f"{copies} {_front(name)}" if copies > 1 else _front(name)


def _price(deck: FinishedDeck, workings: Workings) -> str:
    return money(round(100 * deck.price), workings.request.currency)


def _headline(details: DeckDetails, workings: Workings) -> str:
    names, price = " and ".join(map(_front, details.deck.commanders)), _price(details.deck, workings)
    if details.swaps is not None:
        cuts = sum(swap.into is None for swap in details.swaps)
        extra = f", and {plural(cuts, 'cut')} to make {workings.deck_size}" if cuts else ""
        return f"{names}: {plural(len(details.swaps) - cuts, 'swap')} for {price}{extra}."
    more = " more" if workings.owns_cards else ""
    return f"{names}: {workings.deck_size} cards for {price}{more}."


def _summary(result: BrewResult) -> str:
    workings, deck = result.workings, result.decks[0]
    theme = (
        f"Theme: {result.theme}{'' if workings.theme_asked else ', going by the commander'}." if result.theme else ""
    )
    changers = plural(len(deck.game_changers), "Game Changer")
    held = (
        f"{changers}: {listed(map(_front, deck.game_changers), most=8)}" if deck.game_changers else "no Game Changers"
    )
    proof = "Proven the best score" if result.optimal else "The best score found in time, but unproven,"
    bracket = "Bracket unconfirmed" if result.bracket_warning else f"Bracket {result.bracket}"
    return f"{theme or 'No theme.'} {bracket}, with {held}. {proof} under these rules."


def _relaxed(result: BrewResult) -> list[Block]:
    items = [f"{clipped(each.rule, 80)}: {each.why}" for each in result.relaxed[:RELAXED_SHOWN]]
    if rest := result.relaxed[RELAXED_SHOWN:]:
        items.append(f"Also {listed((clipped(each.rule, 40) for each in rest), most=5)}.")
    return [Bullets(items, "Rules that gave way")] if items else []


def _contents(details: DeckDetails, workings: Workings) -> list[Block]:
    """Show the swaps of an upgrade, or else the whole list."""
    deck, swaps, currency = details.deck, details.swaps, workings.request.currency
    costs = {name: copies * details.unit_prices.get(name, 0) for name, copies in deck.buy.items()}
    if swaps is not None:
        items = [
            f"{_front(swap.out)} → {_front(swap.into)}"
            + (f" ({money(costs[swap.into], currency)})" if swap.into in costs else "")
            for swap in swaps[:SWAPS_SHOWN]
        ]
        if len(swaps) > len(items):
            items.append(f"and {len(swaps) - len(items)} more, in the files")
        return [Bullets(items, "Swaps, best first")] if items else [Text("No swap improves it within these limits.")]
    blocks: list[Block] = []
    for title, names in deck.roles.items():
        cards = [_counted(name, deck.cards[name]) for name in names]
        blocks.append(Text(" · ".join(cards), f"{title} ({sum(deck.cards[name] for name in names)}):"))
    expensive = [
        f"{_front(name)} {money(cost, currency)}"
        for name, cost in Counter(costs).most_common(MOST_EXPENSIVE_SHOWN)
        if cost
    ]
    return blocks + ([Text(" · ".join(expensive), "Dearest:")] if expensive else [])


def _changes(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    sides = {"In": Counter(after) - Counter(before), "Out": Counter(before) - Counter(after)}
    parts = []
    for word, cards in sides.items():
        names = [_counted(name, copies) for name, copies in cards.items()]
        more = f" and {len(names) - CHANGES_SHOWN} more" if len(names) > CHANGES_SHOWN else ""
        if names:
            parts.append(f"{word}: {' · '.join(names[:CHANGES_SHOWN])}{more}.")
    return " ".join(parts) or "nothing."


def _against(deck: FinishedDeck, first: FinishedDeck, workings: Workings) -> str:
    behind = max(0, 1 - deck.score / first.score) if first.score else 0
    return f"{_price(deck, workings)}, {behind:.1%} lower score. {_changes(first.cards, deck.cards)}"


def _alternative(request: BrewRequest, result: BrewResult, number: int) -> Show:
    workings, deck = result.workings, result.decks[number - 1]
    details = workings.decks[number - 1]
    blocks = [Text(_against(deck, result.decks[0], workings), "Against the first:"), *_contents(details, workings)]
    blocks.append(Text(f"{listed(map(_front, deck.game_changers)) or 'None'}.", "Game Changers:"))
    offers = follow_ups.edit_buttons(request, workings, details)
    shown = Report(_headline(details, workings), blocks, files=_files(details, workings), follow_ups=offers)
    return Show(label=f"Deck {number}: {_price(deck, workings)}", menu="Choose an alternative", report=shown)


def _ranges(result: BrewResult) -> Table:
    titles = CATEGORIES | {f"role:{name}": role.title for name, role in roles().items()}
    rows = []
    for each in result.ranges[:RANGES_SHOWN]:
        bounds, _, query = each.rule.replace("exclude", "0", 1).partition(" ")
        title = titles.get(query) or KEYWORDS.sub("", query).capitalize() or query
        rows.append([clipped(title, CATEGORY_WIDTH), clipped(bounds, 7), str(each.count)])
    return Table(["Category", "Range", "Has"], rows)


def _pictures(details: DeckDetails, workings: Workings) -> list[Block]:
    commanders = [details.cards[name] for name in details.deck.commanders]
    images = [CardImage(card.image, card.name) for card in commanders if card.image]
    held = [(details.cards[name], copies) for name, copies in details.deck.cards.items() if name in details.cards]
    return [*images, deck_chart(held, workings.colours or "C")]


def _files(details: DeckDetails, workings: Workings) -> list[File]:
    files = [File("deck.txt", details.export.encode(), "export")]
    if workings.owns_cards and details.shopping_list:
        files.append(File("buy.txt", details.shopping_list.encode()))
    return [*files, File("cards.csv", write_csv(_csv_rows(details, workings)), "csv")]


def _csv_rows(details: DeckDetails, workings: Workings) -> Iterator[list[object]]:
    deck = details.deck
    yield ["Count", "Name", "Role", "To buy", f"Price ({workings.request.currency})", "Why"]
    for title, names in {"Commander": deck.commanders, **deck.roles}.items():
        for name in names:
            price = details.unit_prices[name] / 100 if name in details.unit_prices else ""
            yield [deck.cards.get(name, 1), name, title, deck.buy.get(name, 0), price, deck.why.get(name, "")]


def _suggestions(request: BrewRequest, result: SuggestionsResult) -> Report:
    items = []
    for each in result.workings:
        price = f", {money(each.cost, request.currency)}" if each.cost else ""
        items.append(f"{each.card.front_name}: {colours_name(each.card.identity)}{price}")
    cards = [each.card for each in result.workings]
    asks = [Ask(label=card.front_name, changes={"commander": card.name}) for card in cards]
    return Report(f"Choose a commander for the {result.theme} theme.", [Bullets(items)], result.notes, follow_ups=asks)
