"""Load the themes of data/themes.toml, and find one by any name that people type for it."""

import re
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from core.cards.pool import Pool, per_pool
from core.cards.search.card_index import card_index

FILLER = re.compile(r"\b(tribal|typal|kindred|matters?|theme|deck)\b|[\s_-]")
IRREGULAR_PLURALS = {
    "Mouse": "Mice", "Fungus": "Fungi", "Ox": "Oxen", "Cyclops": "Cyclopes", "Homunculus": "Homunculi",
    "Hero": "Heroes", "Octopus": "Octopi", "Pegasus": "Pegasi",
}  # fmt: skip


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    cards: str  # What `theme:NAME` matches.
    signs: tuple[str, ...]  # The more of these that a commander matches, the better it suits.
    rules: tuple[str, ...]  # Defaults when the user asks for the theme.
    inferred: tuple[str, ...] = ()  # Defaults when it was only read off the commander.
    aliases: tuple[str, ...] = ()
    name: str = ""
    creature_type: str = ""


class ThemesFile(Struct, frozen=True, forbid_unknown_fields=True):
    themes: dict[str, Theme]
    creature_type: Theme  # A template, in which {type} stands for the type and {slug} for it in a tag.


def data_text(name: str) -> str:
    return (files("core.tools.brew") / "data" / name).read_text(encoding="utf-8")


@cache
def _theme_file() -> ThemesFile:
    return msgspec.toml.decode(data_text("themes.toml"), type=ThemesFile)


@cache
def themes() -> dict[str, Theme]:
    return {name: msgspec.structs.replace(theme, name=name) for name, theme in _theme_file().themes.items()}


def fill_in_type(template: str, creature_type: str) -> str:
    word = creature_type.lower()
    return template.format(type=f'"{word}"' if " " in word else word, slug=word.replace(" ", "-"), word=word)


def type_theme(creature_type: str) -> Theme:
    """Make the theme of one creature type from the template."""
    template = _theme_file().creature_type
    signs, rules, inferred = (
        tuple(fill_in_type(line, creature_type) for line in lines)
        for lines in (template.signs, template.rules, template.inferred)
    )
    cards = fill_in_type(template.cards, creature_type)
    return Theme(cards, signs, rules, inferred, name=creature_type, creature_type=creature_type)


def find_theme(pool: Pool, typed: str) -> Theme | None:
    """Find a theme by its name or an alias, or a creature type in the singular or the plural."""
    name = theme_spellings(pool).get(_key(typed))
    return None if name is None else themes().get(name) or type_theme(name)


@per_pool
def theme_spellings(pool: Pool) -> dict[str, str]:
    spellings = {_key(form): kind for kind in card_index(pool).creature_types for form in _plurals(kind)}
    spellings |= {_key(kind): kind for kind in card_index(pool).creature_types}
    for name, theme in themes().items():
        for alias in (name, *theme.aliases):
            spellings |= dict.fromkeys((_key(alias), _key(alias).removesuffix("s")), name)
    return spellings


def _key(typed: str) -> str:
    return FILLER.sub("", typed.casefold())


def _plurals(kind: str) -> list[str]:
    ending = {"f": "ves", "y": "ies"}.get(kind[-1])
    return [kind + "s", kind + "es", kind[:-1] + ending if ending else IRREGULAR_PLURALS.get(kind, kind)]
