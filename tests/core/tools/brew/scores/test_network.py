"""The weights file, and how its names tie it to the code's features."""

import numpy as np
import pytest
from msgspec.structs import replace

from core.cards.starter import starter_pool
from core.tools.brew.scores.card_features import card_features
from core.tools.brew.scores.commander_features import CommanderFeatures
from core.tools.brew.scores.network import FeatureMismatchError, Predictor
from core.tools.brew.scores.sources import CASUAL, score_sources
from core.tools.brew.scores.weights_file import WEIGHTS_FOLDER, Network, load_network, save_network
from core.tools.brew.strategy.strategy import strategy_of

SHIPPED = load_network(WEIGHTS_FOLDER / "casual.npz")
FEATURE_LAYERS = ["card_features", "commander_features"]


def krenko_shares(network):
    cards = card_features(starter_pool())
    krenko = [cards.pool.find("Krenko, Mob Boss")]
    return Predictor(network, cards).shares(CommanderFeatures(cards, krenko, strategy_of(cards.pool, krenko)))


def test_the_shipped_weights_are_small():
    assert sum(path.stat().st_size for path in WEIGHTS_FOLDER.iterdir()) < 2_000_000


@pytest.mark.parametrize("source", [CASUAL, *score_sources()])
def test_every_source_has_a_network_that_fits_the_code(source):
    shares = krenko_shares(load_network(WEIGHTS_FOLDER / f"{source}.npz"))
    assert 0 <= shares.min() < 0.05 and 0.5 < shares.max() <= 1


@pytest.mark.parametrize("layer", FEATURE_LAYERS)
def test_a_file_with_its_features_in_another_order_gives_the_same_shares(layer, tmp_path):
    names = replace(SHIPPED.names, **{layer: getattr(SHIPPED.names, layer)[::-1]})
    save_network(Network(names, SHIPPED.weights | {layer: SHIPPED.weights[layer][::-1]}), tmp_path / "reversed")
    np.testing.assert_allclose(krenko_shares(load_network(tmp_path / "reversed")), krenko_shares(SHIPPED), rtol=1e-3)


@pytest.mark.parametrize("layer", FEATURE_LAYERS)
def test_weights_fitted_to_other_features_are_refused_by_name(layer):
    renamed = ["cost" if name == "price" else name for name in getattr(SHIPPED.names, layer)]
    with pytest.raises(FeatureMismatchError, match=r"weights: \['cost'\].*code: \['price'\]"):
        krenko_shares(Network(replace(SHIPPED.names, **{layer: renamed}), SHIPPED.weights))
