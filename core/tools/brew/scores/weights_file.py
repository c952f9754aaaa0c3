"""This module saves and loads a fitted network. Its file names every input, so the code's order does not matter."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from core.tools.brew.scores.term_index import Floats

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
Weights = dict[str, Floats]


class InputNames(msgspec.Struct, frozen=True):
    """These are the names of a network's inputs. Each field names the rows of the weights that are called the same."""

    card_terms: dict[str, list[str]]  # By kind of term.
    cards: list[str]  # Those played often enough to have a vector of their own.
    commander_terms: dict[str, list[str]]
    deck_terms: list[str]
    card_features: list[str]
    commander_features: list[str]


@dataclass(frozen=True)
class Network:
    """This holds a network's weights, with the names of the inputs that they were fitted to."""

    names: InputNames
    weights: Weights


def load_network(path: Path) -> Network:
    """Read a network that `save_network` wrote."""
    with np.load(path) as stored:
        names = msgspec.json.decode(stored["names"].tobytes(), type=InputNames)
        layers = [key.removesuffix("_scale") for key in stored if key.endswith("_scale")]
        return Network(names, {layer: stored[layer] * stored[f"{layer}_scale"] for layer in layers})


def save_network(network: Network, path: Path) -> None:
    """Write a network with its weights quantised to a byte each, and one scale for each column."""
    arrays: dict[str, np.ndarray] = {"names": np.frombuffer(msgspec.json.encode(network.names), np.uint8)}
    for layer, weights in network.weights.items():
        scale = (np.abs(weights).max(axis=0, initial=0) / 127 + 1e-12).astype(np.float32)
        arrays[layer] = np.rint(weights / scale).astype(np.int8)
        arrays[f"{layer}_scale"] = scale
    with path.open("wb") as file:  # Given a path, numpy would add ".npz" to it.
        np.savez_compressed(file, allow_pickle=False, **arrays)
