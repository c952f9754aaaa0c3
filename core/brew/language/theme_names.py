"""Themes as people type them."""

import re

from core.brew.language.catalogue import catalogue_of
from core.brew.language.definitions import Theme, themes, type_theme
from core.cards.pool import Pool, per_pool

FILLER = re.compile(r"\b(tribal|typal|kindred|matters?|theme|deck)\b|[\s_-]")
IRREGULAR_PLURALS = {
    "Mouse": "Mice", "Fungus": "Fungi", "Ox": "Oxen", "Cyclops": "Cyclopes", "Homunculus": "Homunculi",
    "Hero": "Heroes", "Octopus": "Octopi", "Pegasus": "Pegasi",
}  # fmt: skip


def find_theme(pool: Pool, typed: str) -> Theme | None:
    """A theme by its name or an alias, or a creature type in the singular or the plural."""
    name = theme_spellings(pool).get(_key(typed))
    return None if name is None else themes().get(name) or type_theme(name)


@per_pool
def theme_spellings(pool: Pool) -> dict[str, str]:
    spellings = {_key(form): kind for kind in catalogue_of(pool).creature_types for form in _plurals(kind)}
    spellings |= {_key(kind): kind for kind in catalogue_of(pool).creature_types}
    for name, theme in themes().items():
        for alias in (name, *theme.aliases):
            spellings |= dict.fromkeys((_key(alias), _key(alias).removesuffix("s")), name)
    return spellings


def _key(typed: str) -> str:
    return FILLER.sub("", typed.casefold())


def _plurals(kind: str) -> list[str]:
    ending = {"f": "ves", "y": "ies"}.get(kind[-1])
    return [kind + "s", kind + "es", kind[:-1] + ending if ending else IRREGULAR_PLURALS.get(kind, kind)]
