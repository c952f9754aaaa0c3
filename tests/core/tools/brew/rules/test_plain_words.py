"""Rules as players say them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.cards.starter import starter_pool
from core.tools.brew.problem.defaults import defaults_file
from core.tools.brew.rules.parser import read_rules
from core.tools.brew.rules.plain_words import translate
from core.tools.brew.rules.vocabulary import find_kind, vocabulary

POOL = starter_pool()


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("38 Lands.", "38 role:land"),
        ("lands: 37", "37 role:land"),
        ("I want at least ten ramp spells", "10+ role:ramp"),
        ("between 30 and 32 creatures must", "30-32 t:creature must"),
        ("less than 5 tapped lands cost 3", "0-4 is:tapland cost 3"),
        ("more than 2 board wipes", "3+ role:sweeper"),
        ("no more than 2 tutors", "0-2 role:tutor"),
        ("8+ two-drops", "8+ is:spell mv=2"),
        ("20 mountains", "20 !Mountain"),
        ("no sol ring", "exclude Sol Ring"),
        ("no Counterspell", "exclude Counterspell"),
        ("no counterspell", "0 otag:counterspell"),
        (
            "don't use Krenko, Mob Boss, skullclamp or sorceries",
            "exclude Krenko, Mob Boss; exclude Skullclamp; 0 t:sorcery",
        ),
        ("add goblin king and an Arcane Signet", "include Goblin King; include Arcane Signet"),
        ("no rhystic", "exclude Rhystic Study"),
        ("nothing over $5", "0 -usd<=5 -t:basic"),
        ("max 2,50 € per card", "0 -eur<=2.50 -t:basic"),
        ("no creatures with cmc 7+", "0 t:creature is:spell mv>=7"),
        ("no artifacts except sol ring", '0 t:artifact -!"Sol Ring"'),
        ("only elves", "0 t:creature -t:elf -kw:changeling"),
        ("no infinite combos, please", "0 combos"),
        ("with a combo", "1+ combos"),
        ("more legendary creatures but less removal", "more t:creature t:legendary; fewer role:removal"),
        ("cut 2 lands", "fewer 2 role:land"),
        ("lower curve", "fewer is:spell mv>=4"),
    ],
)
def test_plain_words_become_rules(typed, rules):
    assert "; ".join(each.rule for each in translate(typed, POOL)) == rules
    assert len(read_rules(typed, POOL)) == len(read_rules(rules, POOL))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("nothing over 5", "a price"),
        ("Sol Ring", "add Sol Ring, or no Sol Ring"),
        ("no skulclamp", "Did you mean Skullclamp"),
        ("add sol ring or skullclamp", "No card or kind"),
        ("more goblin tokens", "No card or kind"),
        ("38 lands and something spicy", "A right rule"),
        ("200 lands", "only 100 cards"),
        ("40-30 lands", "smaller number first"),
    ],
)
def test_what_could_be_misread_is_refused(typed, advice):
    with pytest.raises(InputError, match=advice):
        read_rules(typed, POOL)


WORDS = [
    *("no", "add", "more", "fewer", "only", "at least", "over", "under", "except", "and", "or", ",", "nothing", "with"),
    *("0", "3", "ten", "999", "$5", "٣", "mana", "must", "cost", "+", "-", '"', "İ", "ſix"),
    *("lands", "cards", "red", "Sol Ring", "elves", "combos", "drops", "t:rat", "tokens"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join))
def test_any_words_give_rules_or_a_refusal(line):
    try:
        assert read_rules(line, POOL)
    except InputError as error:
        assert "A right rule" in str(error)


def test_every_word_and_combo_piece_names_real_cards(full_pool):
    words = vocabulary()
    for kind in words.by_query.values():
        assert all(find_kind(full_pool, name) is kind for name in kind.names), kind.name
        assert all(rule.cards for rule in read_rules(f"1+ {kind.query}; 1+ {kind.banned or kind.query}", full_pool))
    assert all(read_rules(saying, full_pool) for saying in words.sayings)
    assert all(read_rules(" ".join(line.split()), full_pool) for line in defaults_file().combo_pieces)
