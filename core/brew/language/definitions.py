"""The roles, themes and standing rules that ship as data, all in the rule language."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    cards: str
    loose: tuple[str, ...] = ()  # Queries that a user would write for the same category.


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    cards: str  # What `theme:NAME` matches.
    signs: tuple[str, ...]  # The more of these that a commander matches, the better it suits.
    rules: tuple[str, ...]  # Defaults when the user asks for the theme.
    inferred: tuple[str, ...] = ()  # Defaults when it was only read off the commander.
    aliases: tuple[str, ...] = ()
    name: str = ""
    creature_type: str = ""


class Themes(Struct, frozen=True, forbid_unknown_fields=True):
    themes: dict[str, Theme]
    creature_type: Theme  # A template, in which {type} stands for the type and {slug} for it in a tag.


def data_text(name: str) -> str:
    return (files("core.brew") / "data" / name).read_text(encoding="utf-8")


@cache
def roles() -> dict[str, Role]:
    """In order of precedence: a card is listed under the first role that it fills."""
    return msgspec.toml.decode(data_text("roles.toml"), type=dict[str, Role])


@cache
def _theme_file() -> Themes:
    return msgspec.toml.decode(data_text("themes.toml"), type=Themes)


@cache
def themes() -> dict[str, Theme]:
    return {name: msgspec.structs.replace(theme, name=name) for name, theme in _theme_file().themes.items()}


def for_type(template: str, creature_type: str) -> str:
    word = creature_type.lower()
    return template.format(type=f'"{word}"' if " " in word else word, slug=word.replace(" ", "-"), word=word)


def type_theme(creature_type: str) -> Theme:
    template = _theme_file().creature_type
    signs, rules, inferred = (
        tuple(for_type(line, creature_type) for line in lines)
        for lines in (template.signs, template.rules, template.inferred)
    )
    cards = for_type(template.cards, creature_type)
    return Theme(cards, signs, rules, inferred, name=creature_type, creature_type=creature_type)
