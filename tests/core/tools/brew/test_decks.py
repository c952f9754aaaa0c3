"""Finished decks, checked apart from the model."""

import pickle
import re
from collections import Counter
from itertools import combinations

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core import BrewRequest, InputError, Source
from core.cards.card import BASIC_LANDS
from core.cards.pool import POOL_FILE, Pool
from core.cards.spellbook import save_combos
from core.cards.starter import starter_pool
from core.context import Context
from core.dispatch import describe, solve
from core.errors import UnclearError
from core.reporting.report import Chart, Text
from core.tools.brew.reading.typed_options import read_typed_options

POOL = starter_pool()
KRENKO = "Krenko, Mob Boss"
COMMANDERS = [
    KRENKO,
    "Talrand",
    "Giada",
    "Meren",
    "Lathril",
    "Sythis",
    "Edgar Markov",
    "Atraxa",
    "The Ur-Dragon",
    "Kenrith",
]
QUERIES = {
    "t:creature": lambda card: "Creature" in card.type_line,
    "t:land": lambda card: "Land" in card.type_line,
    "t:instant or t:sorcery": lambda card: "Instant" in card.type_line or "Sorcery" in card.type_line,
    "mv>=5 -t:creature": lambda card: card.mana_value >= 5 and "Creature" not in card.type_line,
    "usd>3": lambda card: card.usd > 3,
}
RANGES = st.tuples(st.integers(0, 45), st.integers(0, 10), st.sampled_from(list(QUERIES)), st.integers(1, 30))


def brew(commander=KRENKO, **options):
    return core.answer(BrewRequest(commander=commander, **options))


def cards_of(deck, pool=POOL):
    return [pool.find(name) for name in Counter(deck.cards).elements()]


def check_legal(deck, budget=None, pool=POOL):
    leaders, cards = [pool.find(name) for name in deck.commanders], cards_of(deck, pool)
    assert len(cards) + len(leaders) == 100 and not set(cards) & set(leaders)
    assert all(copies == 1 or name in BASIC_LANDS for name, copies in deck.cards.items())
    assert all(set(card.identity) <= set("".join(each.identity for each in leaders)) for card in cards)
    assert all(card.commander_legality == "legal" for card in cards)
    price = sum(card.usd or 0 for card in leaders + cards if card.name not in BASIC_LANDS)
    assert deck.price == pytest.approx(price) and (budget is None or price <= budget + 1e-6)


@settings(max_examples=20)
@given(st.sampled_from(COMMANDERS), st.none() | st.integers(30, 200), st.lists(RANGES, max_size=3), st.integers(1, 4))
def test_a_deck_is_legal_and_each_rule_is_met_or_listed(commander, budget, ranges, bracket):
    lines = [f"{least}-{least + width} {query} cost {cost}" for least, width, query, cost in ranges]
    result = brew(commander, budget=budget, rules="\n".join(lines), bracket=bracket)
    check_legal(deck := result.decks[0], budget)
    assert sum(card.game_changer for card in cards_of(deck)) <= {3: 3, 4: 99}.get(bracket, 0)
    for line, (least, width, query, _) in zip(lines, ranges, strict=True):
        met = least <= sum(map(QUERIES[query], cards_of(deck))) <= least + width
        assert met != (line in [each.rule for each in result.relaxed])


@pytest.mark.parametrize("commander", COMMANDERS)
def test_the_starter_pool_builds_a_sensible_deck(commander):
    result = brew(commander)
    deck, cards = result.decks[0], cards_of(result.decks[0])
    assert result.optimal and not any("gave way" in note for note in result.notes)
    assert 33 <= sum(card.is_land for card in cards) <= 38 and "Sol Ring" in deck.cards
    assert {BASIC_LANDS[name] for name in deck.cards if name in BASIC_LANDS} == set(
        POOL.find(deck.commanders[0]).identity
    )


def test_what_gave_way_is_explained():
    result = brew("Talrand", budget=15, rules="include Rhystic Study; include Lightning Bolt; include Opt")
    why = {each.rule: each.why for each in result.relaxed}
    assert why.keys() == {"include Rhystic Study", "include Lightning Bolt"} and "Opt" in result.decks[0].cards
    assert "the budget is $15" in why["include Rhystic Study"] and "For card draw" in why["include Rhystic Study"]
    assert "colour identity" in why["include Lightning Bolt"]


def test_a_budget_with_a_cost_gives_way_to_a_dearer_rule():
    result = brew("Talrand", budget=15, rules="include Rhystic Study cost 99; budget cost 5")
    (relaxed,) = result.relaxed
    assert relaxed.rule == "budget cost 5" and relaxed.by == pytest.approx(result.decks[0].price - 15)


def test_a_users_range_replaces_the_default_and_other_defaults_yield():
    result = brew(rules="90 t:land")
    assert not result.relaxed and sum("Land" in card.type_line for card in cards_of(result.decks[0])) == 90
    (note,) = [note for note in result.notes if "gave way" in note]
    assert "lands (it has 90)" not in note and "role:land" not in [each.rule.split()[1] for each in result.ranges]


def test_only_the_musts_in_conflict_are_named():
    with pytest.raises(InputError) as refusal:
        brew(rules="70+ t:land must; 2+ t:instant must; 30+ t:creature must")
    assert "t:land" in str(refusal.value) and "t:creature" in str(refusal.value) and "instant" not in str(refusal.value)


def test_alternatives_differ_and_are_nearly_as_good():
    decks = brew("Meren", budget=100, alternatives=3).decks
    assert len(decks) == 3 and all(0.75 * decks[0].score < deck.score <= 1.02 * decks[0].score for deck in decks)
    for one, other in combinations(decks, 2):
        check_legal(other, 100)
        assert (Counter(one.cards) - Counter(other.cards)).total() >= 15


def test_an_upgrade_pays_only_for_what_it_adds():
    weak = brew(budget=8).decks[0]
    text = f"Commander\n1 {KRENKO}\n\nDeck\n" + "\n".join(f"{n} {name}" for name, n in weak.cards.items())
    result = brew(None, upgrade=Source.of(text), budget=20, swaps=6)
    deck = result.decks[0]
    added, cut = Counter(deck.cards) - Counter(weak.cards), Counter(weak.cards) - Counter(deck.cards)
    swaps = result.to_dict()["swaps"]
    assert (Counter(swap["in"] for swap in swaps), Counter(swap["out"] for swap in swaps)) == (added, cut)
    assert len(swaps) == 6 and [swap["gain"] for swap in swaps] == sorted((s["gain"] for s in swaps), reverse=True)
    assert (
        deck.buy == added
        and deck.price == pytest.approx(sum(POOL.find(name).usd for name in added))
        and deck.price <= 20
    )
    assert all(swap["why"] for swap in swaps) and "the limit of 6 swaps" in result.stopped_by
    assert brew(None, upgrade=Source.of(text), budget=0.5, swaps=60).stopped_by == "Stopped by the budget of $0.50."
    with pytest.raises(InputError, match="swaps to 39"):
        brew(upgrade=Source.of("60 Mountain"))


def test_a_swap_refills_the_role():
    before = brew(budget=60).decks[0]
    dropped = before.roles["Removal"][0]
    after = brew(budget=60, previous=before.cards, drop=f"{dropped.lower()}\nMountain").decks[0]
    assert Counter(before.cards) - Counter(after.cards) == {dropped: 1, "Mountain": 1}
    assert len(after.roles["Removal"]) == len(before.roles["Removal"])
    check_legal(after, 60)


def test_the_file_reads_back_as_the_same_deck():
    request = BrewRequest(commander="Thrasios", partner="Tymna")
    result = solve(request, Context())
    (export,) = [file for file in describe(request, result).files if file.flag == "export"]
    (read,) = core.answer(core.DeckRequest(lists=(Source("", export.data),))).decks
    assert (read.main, read.commanders) == (result.decks[0].cards, result.decks[0].commanders)


def test_no_proof_is_claimed_when_the_search_among_defaults_is_cut_short(monkeypatch):
    assert brew(rules="90 t:land").optimal
    monkeypatch.setattr("core.tools.brew.model.giving_way.DEFAULTS_SECONDS", -1)
    assert not brew(rules="90 t:land").optimal


@pytest.mark.parametrize(("drop", "copies"), [("3 Mountain", 3), ("2x mountian, mountain", 3), ("mount", 1)])
def test_a_swap_drops_as_many_copies_as_were_typed(drop, copies):
    before = brew(budget=60).decks[0]
    after = brew(budget=60, previous=before.cards, drop=drop).decks[0]
    assert Counter(before.cards) - Counter(after.cards) == {"Mountain": copies}


@pytest.mark.parametrize("drop", ["Sol Ring x2", "Skullclamp and Sol Ring", "not Skullclamp"])
def test_a_swap_swallows_no_words(drop):
    with pytest.raises(InputError, match="not among"):
        brew(previous={"Sol Ring": 1, "Skullclamp": 1, "Mountain": 97}, drop=drop)


@pytest.mark.parametrize("aliases", [{}, {"mass-land-denial": "land-wipe"}])
def test_a_renamed_tag_is_followed_or_else_the_bracket_is_not_claimed(tmp_path, aliases):
    tags = {slug: [POOL.cards[at].name for at in POOL.tagged(slug)] for slug in POOL.tags}
    tags["land-wipe"] = tags.pop("mass-land-denial")
    Pool.of(POOL.cards, tags, tag_aliases=aliases).save(tmp_path / POOL_FILE)
    save_combos(tmp_path, [])
    request = BrewRequest(commander="Giada", bracket=2, rules="score Armageddon = 100")
    result = solve(request, Context(tmp_path))
    report = describe(request, result)
    if aliases:
        assert "Armageddon" not in result.decks[0].cards and "bracket 2" in report.headline and not report.doubts
    else:
        assert report.doubts == [result.bracket_warning] and "checked for mass land denial" in result.bracket_warning
        assert "bracket 2" not in report.headline


def test_the_report_is_written_from_plain_data():
    request = BrewRequest(commander="Meren", budget=60, alternatives=2, collection=Source.of("1 Sol Ring"))
    result = solve(request, Context())
    decoded = msgspec.msgpack.decode(msgspec.msgpack.encode(result), type=type(result))
    assert describe(request, decoded) == describe(request, result)


@pytest.mark.parametrize(
    ("typed", "budget", "currency"), [("$40", 40, "usd"), ("1,000.50", 1000.5, "usd"), (" 45,50 Euros", 45.5, "eur")]
)
def test_a_budget_may_have_its_sign(typed, budget, currency):
    understood = read_typed_options(BrewRequest(budget=typed), [])
    assert (understood.budget, understood.currency) == (budget, currency)


@pytest.mark.parametrize("typed", ["-4", "£40", "40 or 50", "nan", "2000000"])
def test_an_unclear_budget_is_refused(typed):
    with pytest.raises(InputError, match="budget must be"):
        brew(budget=typed)


def test_a_budget_and_a_bracket_may_stand_among_the_rules():
    result = brew(rules="under $30; bracket 2; 38 lands")
    assert (
        result.decks[0].price <= 30 and result.bracket == 2 and [each.words for each in result.readings] == ["38 lands"]
    )


def test_more_and_fewer_move_from_the_deck_without_them():
    def counts(rules):
        cards = cards_of(brew("Meren", rules=rules).decks[0])
        return sum(card.is_land for card in cards), sum("Creature" in card.type_line for card in cards)

    (lands, creatures), (more_lands, fewer_creatures) = counts(None), counts("3 more lands, fewer creatures")
    assert more_lands == lands + 3 and creatures / 2 < fewer_creatures <= creatures - 3


def test_a_heavy_curve_gets_more_lands_than_a_light_one():
    decks = [brew("Atraxa", rules=rules).decks[0] for rules in ("nothing over 3 mana", "no cheap spells")]
    light, heavy = (sum(card.is_land for card in cards_of(deck)) for deck in decks)
    assert light + 2 <= heavy


def test_each_objective_wins_by_its_own_measure():
    balanced, popular = (brew("Meren", budget=30, objective=each).decks[0] for each in core.Objective)
    assert popular.score > balanced.score and len(balanced.filler) <= len(popular.filler)


@pytest.mark.parametrize(
    "options",
    [
        {
            "commander": "Thrasios and Tymna",
            "alternatives": 3,
            "rules": "38 lands, more removal, no tutors, no Sol Ring",
        },
        {"commander": "Atraxa", "budget": 20, "collection": Source.of("1 Sol Ring"), "previous": {"Forest": 99}},
        {"upgrade": Source.of(f"Commander\n1 {KRENKO}\n\nDeck\n99 Mountain"), "swaps": 40, "rules": "no Sol Ring"},
    ],
)
def test_a_summary_fits_a_phone_and_holds_no_query(options):
    request = BrewRequest(**options)
    report = describe(request, solve(request, Context()))
    *words, sheet = report.blocks
    lines = [
        f"{each.lead} {each.text}" if isinstance(each, Text) else "\n- ".join([each.title, *each.items])
        for each in words
    ]
    summary = "\n".join([report.headline, *lines])
    assert isinstance(sheet, Chart) and len(summary) <= 900 and not re.search(r"\w:\w|…|[<>]=", summary)


class TestWithEveryCard:
    def test_a_companions_condition_holds_for_the_whole_deck(self, full_context):
        request = BrewRequest(commander="Tatyova, Benthic Druid", partner="keruga", budget=60, rules="add Sol Ring")
        result = solve(request, full_context)
        deck, cards = result.decks[0], cards_of(result.decks[0], full_context.cards)
        assert deck.companion == "Keruga, the Macrosage" and deck.companion in deck.buy and deck.price <= 60
        assert len(cards) == 99 and all(card.is_land or card.mana_value >= 3 for card in cards)
        assert deck.companion not in deck.cards and "Keruga" in result.relaxed[0].why

    @pytest.mark.parametrize(
        ("commander", "companion", "fault"),
        [
            (KRENKO, "Lurrus", "colour identity"),
            ("tymna and thrasios", "Lurrus", "commanders included"),
            ("Brago, King Eternal", "Yorion", "cannot be a companion"),
        ],
    )
    def test_an_impossible_companion_is_refused(self, full_context, commander, companion, fault):
        with pytest.raises(InputError, match=fault):
            solve(BrewRequest(commander=commander, partner=companion), full_context)

    def test_a_name_that_fits_two_asks_which_and_keeps_the_rest(self, full_context):
        with pytest.raises(UnclearError) as unclear:
            solve(BrewRequest(commander="gitrog $50"), full_context)
        choices = pickle.loads(pickle.dumps(unclear.value)).choices
        assert len(choices) == 2 and choices["The Gitrog Monster"]["budget"] == 50

    def test_five_colours_fetch_as_far_as_the_budget_allows(self, full_context):
        def fetches(budget):
            deck = solve(BrewRequest(commander="Kenrith", budget=budget), full_context).decks[0]
            return sum(
                card.is_land and "Pay 1 life, Sacrifice" in card.text for card in cards_of(deck, full_context.cards)
            )

        assert fetches(40) == 0 < fetches(250) < 7 <= fetches(None)

    def test_a_card_that_is_only_a_combo_piece_brings_its_partner(self, full_context):
        request = BrewRequest(commander="Yuriko, the Tiger's Shadow", bracket=4, rules="add Demonic Consultation")
        cards = solve(request, full_context).decks[0].cards
        assert {"Thassa's Oracle", "Laboratory Maniac", "Jace, Wielder of Mysteries"} & cards.keys()

    def test_the_export_names_cards_as_arena_does(self, full_context):
        request = BrewRequest(commander="Esika, God of the Tree", rules="include Fire // Ice")
        lines = describe(request, solve(request, full_context)).files[0].data.decode().splitlines()
        assert {"1 Esika, God of the Tree", "1 Fire // Ice"} <= set(lines)

    @pytest.mark.parametrize(
        ("commander", "partner", "theme"),
        [
            ("Kozilek, the Great Distortion", None, "Eldrazi"),
            ("Sythis, Harvest's Hand", None, "enchantments"),
            ("Wilson, Refined Grizzly", "Raised by Giants", "voltron"),
            ("Edgar Markov", None, "Vampire"),
        ],
    )
    def test_a_deck_is_legal_and_its_mana_works(self, full_context, commander, partner, theme):
        result = solve(BrewRequest(commander=commander, partner=partner, budget=120), full_context)
        check_legal(deck := result.decks[0], 120, full_context.cards)
        assert result.theme == theme and ("Wastes" in deck.cards) == commander.startswith("Kozilek")
        assert ("Command Tower" in deck.cards) == commander.startswith(("Sythis", "Edgar"))

    def test_a_red_deck_draws_cards_and_does_not_only_exile_them(self, full_context):
        deck = solve(BrewRequest(commander=KRENKO, budget=40, currency=core.Currency.eur), full_context).decks[0]
        draw = {full_context.cards.cards[at].name for at in full_context.cards.tagged("draw")}
        assert len(draw & deck.cards.keys()) >= 6

    def test_owned_copies_of_a_repeatable_card_are_free(self, full_context):
        request = BrewRequest(
            commander="Marrow-Gnawer", rules="include 25 Relentless Rats", collection=Source.of("20 Relentless Rats")
        )
        deck = solve(request, full_context).decks[0]
        assert deck.cards["Relentless Rats"] - deck.buy["Relentless Rats"] == 20
