"""Rows as Scryfall's bulk files have them, and importing them."""

import json

from core.cards.bulk import import_cards
from core.cards.pool import POOL_FILE, open_pool


def printing(name="Pond Toad", **fields):
    return {
        "name": name,
        "oracle_id": f"id of {name}",
        "layout": "normal",
        "type_line": "Creature — Frog",
        "mana_cost": "{1}{G}",
        "cmc": 2,
        "colors": ["G"],
        "color_identity": ["G"],
        "legalities": {"commander": "legal"},
    } | fields


def without(row, *keys):
    return {key: value for key, value in row.items() if key not in keys}


def face(name, cost, type_line, text="", **fields):
    return {"name": name, "mana_cost": cost, "type_line": type_line, "oracle_text": text} | fields


def two_faced(layout, *faces, **fields):
    name, type_line = (" // ".join(each[key] for each in faces) for key in ("name", "type_line"))
    row = printing(name, layout=layout, type_line=type_line, card_faces=faces)
    return without(row, "mana_cost", "colors") | fields


def reversible(name, **fields):
    side = face(name, "{1}{G}", "Creature — Frog", oracle_id=f"id of {name}", cmc=2, colors=["G"])
    return without(two_faced("reversible_card", side, side, **fields), "oracle_id", "type_line", "cmc")


def tag(slug, names=(), children=()):
    return {
        "id": f"id of {slug}",
        "slug": slug,
        "child_ids": [f"id of {child}" for child in children],
        "taggings": [{"oracle_id": f"id of {name}"} for name in names],
    }


def json_lines(rows):
    return b"".join((row if isinstance(row, bytes) else json.dumps(row).encode()) + b"\n" for row in rows)


def run_import(folder, cards, tags=None, **options):
    """Import rows, or a file's bytes, into the folder."""
    paths = {}
    for kind, rows in {"cards": cards, "tags": tags}.items():
        if rows is not None:
            paths[kind] = folder / f"{kind}.jsonl"
            paths[kind].write_bytes(rows if isinstance(rows, bytes) else json_lines(rows))
    return import_cards(folder, paths["cards"], paths.get("tags"), **options)


def pool_from(folder, cards, tags=None):
    run_import(folder, cards, tags)
    return open_pool(folder / POOL_FILE)


def names_under(pool, slug):
    return {pool.cards[index].name for index in pool.tagged(slug)}


TOADS = [printing(f"Toad {number}") for number in range(10)]
