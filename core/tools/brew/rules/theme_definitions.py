"""Load the themes of data/engines, and find one by any name that people type for it.

An engine is a theme with signs, by which it is read off a commander. docs/scores.md describes the files.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.cards.pool import Pool, per_pool
from core.cards.search.card_index import card_index

FILLER = re.compile(r"\b(tribal|typal|kindred|matters?|theme|deck)\b|[\s_-]")
IRREGULAR_PLURALS = {
    "Mouse": "Mice", "Fungus": "Fungi", "Ox": "Oxen", "Cyclops": "Cyclopes", "Homunculus": "Homunculi",
    "Hero": "Heroes", "Octopus": "Octopi", "Pegasus": "Pegasi", "Eldrazi": "Eldrazi", "Samurai": "Samurai",
    "Myr": "Myr", "Kor": "Kor", "Elk": "Elk", "Sheep": "Sheep", "Astartes": "Astartes",
}  # fmt: skip
CARD_TYPES = ("Creature", "Instant", "Sorcery", "Kindred", "Arcane", "Trap", "Class", "Case", "Omen", "Background")
LEAST_WITH_KEYWORD = 5  # A word on fewer cards is the name of one card's ability.


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """A theme says that a commander with these signs wants so many of those cards, and none of some others."""

    cards: str  # What `theme:NAME` matches.
    least: int  # How many of them a deck wants.
    reason: str  # Why one of them is in the deck.
    plan: str  # How the deck wins.
    signs: tuple[str, ...] = ()  # A commander that matches any has the engine. The more, the surer.
    rules: tuple[str, ...] = ()  # Further defaults. A range replaces the usual one on the same cards.
    aliases: tuple[str, ...] = ()
    name: str = ""
    creature_type: str = ""

    @property
    def lines(self) -> list[str]:
        """This gives all of its rules, starting with the range on its own cards."""
        name = self.name.lower()
        return [f'{self.least}+ theme:"{name}"' if " " in name else f"{self.least}+ theme:{name}", *self.rules]


class Templates(Struct, frozen=True, forbid_unknown_fields=True):
    creature_type: Theme
    card_type: Theme
    keyword: Theme


def data_text(name: str) -> str:
    return (files("core.tools.brew") / "data" / name).read_text(encoding="utf-8")


def data_texts(folder: str) -> Iterator[str]:
    """Yield the text of each file in a folder of data, in order of name."""
    for name in sorted(file.name for file in (files("core.tools.brew") / "data" / folder).iterdir()):
        yield data_text(f"{folder}/{name}")


@cache
def themes() -> dict[str, Theme]:
    """Return the themes that are written out, by name."""
    return {
        name: replace(theme, name=name)
        for text in data_texts("engines")
        for name, theme in msgspec.toml.decode(text, type=dict[str, Theme]).items()
    }


@cache
def _templates() -> Templates:
    return msgspec.toml.decode(data_text("theme_templates.toml"), type=Templates)


def fill_in_type(template: str, kind: str) -> str:
    """Put a creature type, a card type or a keyword into a template's line."""
    word, plural = kind.lower(), _plural(kind)
    return template.format(
        type=f'"{word}"' if " " in word else word,
        slug=word.replace(" ", "-"),
        word=word,
        words=plural.lower(),
        Word=kind,
        Words=plural,
    )


def _from_template(template: Theme, kind: str) -> Theme:
    return replace(
        template,
        name=kind,
        cards=fill_in_type(template.cards, kind),
        reason=fill_in_type(template.reason, kind),
        plan=fill_in_type(template.plan, kind),
        signs=tuple(fill_in_type(sign, kind) for sign in template.signs),
        rules=tuple(fill_in_type(rule, kind) for rule in template.rules),
    )


def type_theme(creature_type: str) -> Theme:
    """Make the theme of one creature type."""
    return replace(_from_template(_templates().creature_type, creature_type), creature_type=creature_type)


def find_theme(pool: Pool, typed: str) -> Theme | None:
    """Find a theme by its name or an alias. A creature type, a card type or a keyword is one too."""
    name = theme_spellings(pool).get(_key(typed))
    if name is None:
        return None
    if name in themes():
        return themes()[name]
    if name in CARD_TYPES:
        return _from_template(_templates().card_type, name)
    return type_theme(name) if name in card_index(pool).creature_types else _from_template(_templates().keyword, name)


@per_pool
def theme_spellings(pool: Pool) -> dict[str, str]:
    """Map each way of typing a theme to its name. Where two clash, an engine wins, and then a type."""
    index = card_index(pool)
    keywords = [keyword for keyword, cards in index.by_keyword.items() if len(cards) >= LEAST_WITH_KEYWORD]
    types = [*CARD_TYPES, *index.creature_types]
    spellings = {_key(keyword): keyword for keyword in keywords}
    spellings |= {_key(form): kind for kind in types for form in (kind + "s", kind + "es", _plural(kind))}
    spellings |= {_key(kind): kind for kind in types}
    aliases = {_key(alias): name for name, theme in themes().items() for alias in (name, *theme.aliases)}
    singulars = {alias.removesuffix("s"): name for alias, name in aliases.items()}
    plurals = {f"{alias}s": name for alias, name in aliases.items()}
    return plurals | spellings | singulars | aliases


def _key(typed: str) -> str:
    """Return a name without its spaces and its idle words, unless it has no others, as "tribal tribal" has not."""
    words = typed.casefold().replace("-1/", "minus 1/")
    return FILLER.sub("", words) or words


def _plural(kind: str) -> str:
    if kind in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[kind]
    if kind.endswith(("folk", "fish", "Fish", "kin")):
        return kind
    if kind.endswith(("lf", "rf")):
        return kind[:-1] + "ves"
    if re.search("[^aeiou]y$", kind):
        return kind[:-1] + "ies"
    return kind + "es" if kind.endswith(("s", "x", "ch")) else kind + "s"
