"""Too many lists are refused before any is read, and as many as the limit are not."""

import json

import pytest

from core import InputError, Source, limits
from core.cards.starter import starter_pool
from core.decklists import read
from tests.core.decklists.test_read import zipped

CARDS = "4 Opt\n56 Island\n"
CATEGORIES = "Instants (36)\n36 Opt\n\nLands (24)\n24 Island\n\n"
FORMS = {
    "json lines": lambda names: "\n".join(json.dumps({"id": name, "main": {"Opt": 4}}) for name in names),
    "tournament": lambda names: json.dumps({"Decks": [{"Player": name, "Mainboard": ["4 Opt"]} for name in names]}),
    "arena": lambda names: f"Deck\n{CARDS}\nSideboard\n2 Negate\n\n" * len(names),
    "titled": lambda names: "".join(f"{name}\n{CARDS}\n2 Negate\n\n" for name in names),
    "sealed": lambda names: "".join(f"{name}\n4 Opt\n36 Island\n\n45 Opt\n\n" for name in names).replace("\n", "\r\n"),
    "untitled": lambda names: f"{CARDS}\n" * len(names),
    "categories": lambda names: "".join(f"{name}\n{CATEGORIES}" for name in names),
    "categorised sideboards": lambda names: "".join(
        f"{name}\n{CATEGORIES}Sideboard (2)\nLands (2)\n2 Island\n\n" for name in names
    ),
    "utf-16": lambda names: (f"Deck\r\n{CARDS}\r\n" * len(names)).encode("utf-16"),
    "form": lambda names: "Player,Decklist\n" + "".join(f'{name},"{CARDS}"\n' for name in names),
    "zip": lambda names: zipped(**dict.fromkeys(names, CARDS)),
}


def sources(form, names):
    contents = FORMS[form](names)
    return [Source("", contents if isinstance(contents, bytes) else contents.encode())]


@pytest.mark.parametrize("form", FORMS)
def test_one_list_too_many_is_refused_unread(form, monkeypatch):
    monkeypatch.setattr(limits, "DEDUP_LISTS", 3)
    assert len(read.read_lists(sources(form, ["Ann", "Ben", "Cy"]), starter_pool(), []).lists) == 3
    monkeypatch.delattr(read, "_read_file")
    with pytest.raises(InputError, match="limit of 3 lists"):
        read.read_lists(sources(form, ["Ann", "Ben"]) + sources(form, ["Cy", "Di"]), starter_pool(), [])
