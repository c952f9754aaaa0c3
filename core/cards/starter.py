"""Load the built-in pool from starter.txt, for use until Scryfall's cards are imported."""

import csv
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from core.cards.card import COLOURS, Card, Face, ManaSource, packed_legalities
from core.cards.mana import mana_value
from core.cards.pool import Pool

TABLE = Path(__file__).with_name("starter.txt")
LEGALITIES = Path(__file__).with_name("starter_legalities.toml")

# The table gives a card's narrowest tags, and a pool lists it under the broader ones too.
NARROWER_TAGS = {
    "ramp": ("mana-rock", "mana-dork", "land-ramp"),
    "removal": ("spot-removal", "sweeper"),
    "card-advantage": ("draw",),
    "recursion": ("reanimate",),
    "tutor": ("fetchland",),
    "repeatable-token-generator": ("repeatable-creature-tokens", "repeatable-treasures"),
    "counters-matter": ("pp-counters-matter",),
    "typal": ("typal-angel", "typal-choose", "typal-dragon", "typal-elf", "typal-goblin", "typal-vampire"),
}


@cache
def starter_pool() -> Pool:
    cards = []
    tagged: defaultdict[str, list[str]] = defaultdict(list)
    for row in _rows():
        cards.append(_card(row))
        for slug in [*row["tags"].split(), *(f"role:{role}" for role in row["roles"].split())]:
            tagged[slug].append(row["name"])
    for broad, narrower in NARROWER_TAGS.items():
        tagged[broad] += [name for slug in narrower for name in tagged[slug]]
    return Pool.of(cards, tagged, starter=True)


def _rows() -> Iterator[dict[str, str]]:
    lines = TABLE.read_text(encoding="utf-8").splitlines()
    return csv.DictReader((line for line in lines if line and not line.startswith("#")), delimiter="|")


@cache
def _legalities() -> dict[str, str]:
    groups = tomllib.loads(LEGALITIES.read_text(encoding="utf-8"))["groups"]
    return {name: packed_legalities(group["legalities"]) for group in groups for name in group["cards"]}


def _card(row: dict[str, str]) -> Card:
    names, costs, types = (row[column].split(" // ") for column in ("name", "cost", "type"))
    faces = tuple(map(Face, names, [*costs, ""], types)) if len(names) > 1 else ()  # A land face has no cost.
    power, _, toughness = row["power/toughness"].partition("/")
    return Card(
        name=row["name"],
        type_line=row["type"],
        cost=costs[0],
        mana_value=mana_value(row["cost"]),
        identity=row["identity"],
        colours="".join(colour for colour in COLOURS if colour in row["cost"]),
        keywords=tuple(row["keywords"].split(", ")) if row["keywords"] else (),
        power=power or None,
        toughness=toughness or None,
        layout="normal" if not faces else "modal_dfc" if types[1] == "Land" else "split",
        faces=faces,
        mana=_mana(row["mana"].split()) if row["mana"] else None,
        game_changer=bool(row["game changer"]),
        legalities=_legalities().get(row["name"], ""),
        rank=int(row["rank"]) if row["rank"] else None,
        usd=float(row["usd"]),
        eur=float(row["usd"]),  # The two markets differ by less than these prices are rough.
    )


def _mana(words: list[str]) -> ManaSource:
    """Read a mana column such as "WU", "C 2 tapped" or "finds basic Land tapped"."""
    first, *rest = words
    return ManaSource(
        colours="" if first == "finds" else first,
        amount=next((int(word) for word in rest if word.isdigit()), 1),
        tapped="tapped" in rest,
        finds=tuple(word for word in rest if word.istitle()),
        basic_only="basic" in rest,
    )
