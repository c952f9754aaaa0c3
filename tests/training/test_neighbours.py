"""A card that similar decks play counts as a near miss."""

from core.cards.starter import starter_pool
from core.tools.brew.scores.card_features import card_features
from training.decks import Deck
from training.examples import commanders_of
from training.neighbours import NEAR_MISS, near_misses

POOL = starter_pool()
GOBLINS = ["Goblin King", "Goblin Matron", "Goblin Lackey"]
DECKS = [
    Deck(["Krenko, Mob Boss"], GOBLINS),
    Deck(["Muxus, Goblin Grandee"], [*GOBLINS, "Goblin Grenade"]),
    Deck(["Lathliss, Dragon Queen"], ["Dragon Tempest", "Shivan Dragon"]),
    Deck(["Talrand, Sky Summoner"], ["Opt"]),
]


def test_only_the_cards_of_similar_decks_are_near_misses():
    cards = card_features(POOL)
    commanders = commanders_of(cards, DECKS)
    krenko, _, lathliss, _ = near_misses(cards, DECKS, commanders)
    shares = {POOL.cards[at].name: share for at, share in zip(commanders[0].candidates, krenko, strict=True)}
    assert NEAR_MISS / 2 < shares["Goblin Grenade"] < NEAR_MISS
    assert shares["Dragon Tempest"] == 0 and not lathliss.any()
