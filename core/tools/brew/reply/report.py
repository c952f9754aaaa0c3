"""Put a brew's reply together: a summary above one deck sheet, with the rest a press away."""

from collections import Counter

from core.decklists.colours import colours_name
from core.decklists.sheet.picture import draw_sheet
from core.reporting.report import Ask, Bullets, FollowUp, Report, Show
from core.reporting.wording import plural
from core.requests import BrewRequest
from core.tools.brew.reply.details import deck_details, files, how_it_was_built
from core.tools.brew.reply.follow_ups import deck_buttons, other_decks, reason_menu
from core.tools.brew.reply.result import BrewResult, SuggestionsResult
from core.tools.brew.reply.summary import alternative_name, headline, summary, whole
from core.tools.brew.rules.amounts import money


def report(request: BrewRequest, result: BrewResult | SuggestionsResult) -> Report:
    if isinstance(result, SuggestionsResult):
        return _suggestions(result)
    workings, first = result.workings, result.workings.decks[0]
    before = Counter(request.previous) + Counter(request.previous_side)
    offers: list[FollowUp] = [*deck_buttons(request, workings, first), *other_decks(request, result)]
    offers += [_alternative(request, result, at) for at in range(1, len(result.decks))]
    return Report(
        headline(result, first),
        [*summary(result, first, before), draw_sheet(first.sheet)],
        result.notes,
        files(first, workings),
        [*offers, *reason_menu(first.deck)],
        workings.exports,
        details=[*deck_details(result, first, before), *how_it_was_built(result)],
    )


def _alternative(request: BrewRequest, result: BrewResult, at: int) -> Show:
    workings, details, first = result.workings, result.workings.decks[at], whole(result.decks[0])
    shown = Report(
        headline(result, details),
        [*summary(result, details, first), draw_sheet(details.sheet)],
        files=files(details, workings),
        follow_ups=deck_buttons(request, workings, details),
        details=list(deck_details(result, details, first)),
        doubts=result.doubts,
    )
    return Show(label=alternative_name(result, at), menu="Choose an alternative", report=shown)


def _suggestions(result: SuggestionsResult) -> Report:
    items = []
    for each in result.workings:
        facts = [colours_name(each.card.identity)]
        if each.good_cards is not None:
            facts.append(f"you own {plural(each.good_cards, 'good spell')} for it")
        if each.cost:
            facts.append(f"costs {money(each.cost, result.currency)}")
        if each.wildcard:
            facts.append(f"takes one {each.wildcard} wildcard")
        items.append(f"{each.card.front_name}: {', '.join(facts)}")
    asks = [Ask(label=each.card.front_name, changes={"commander": each.card.name}) for each in result.workings]
    title = (
        f"Choose a commander for the {result.theme} theme." if result.theme else "Your collection builds these best."
    )
    return Report(title, [Bullets(items)], result.notes, follow_ups=asks)
