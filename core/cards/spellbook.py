"""Build the combo file from Commander Spellbook's variants.json, which is too large to load and is read as a stream."""

import gzip
import sys
import zlib
from array import array
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import ijson
import msgspec
from msgspec import Meta, Struct

from core import limits
from core.cards.combos import COMBOS_FILE, COMBOS_FORMAT, Combo, CombosFile, PackedCombo, open_combos
from core.errors import InputError
from core.files.atomic import replace_file
from core.progress import Progress, no_progress

PROGRESS_ROWS = 500
UNPUBLISHED = ("N", "D", "NR", "R", "NW")  # The statuses of drafts, and of combos that do not work.
STANDS_ALONE = "S"


class Named(Struct):
    name: Annotated[str, Meta(min_length=1)]
    status: str | None = None


class CardUsed(Struct, rename="camel"):
    card: Named
    quantity: Annotated[int, Meta(ge=1, le=limits.COMBO_CARDS)] | None = 1
    must_be_commander: bool | None = False


class Template(Struct):
    name: str = "another card"


class RequiredTemplate(Struct):
    template: Template = msgspec.field(default_factory=Template)


class Production(Struct):
    feature: Named


class Variant(Struct, rename="camel"):
    """This is the part of a row that is kept. In a row with the status E, several fields are null."""

    id: Annotated[str, Meta(pattern=r"^[0-9A-Za-z-]{1,200}\Z")]  # It goes into a link.
    uses: Annotated[list[CardUsed], Meta(min_length=1, max_length=limits.COMBO_CARDS)]
    status: str = "OK"
    requires: list[RequiredTemplate] | None = None
    produces: list[Production] | None = None
    bracket_tag: str | None = None
    popularity: Annotated[int, Meta(ge=0, le=2**32)] | None = None
    notable_prerequisites: str | None = None


@dataclass
class ImportedCombos:
    combos: int = 0
    skipped_combos: int = 0

    def __str__(self) -> str:
        return f"Imported {self.combos:,} combos. Unreadable combos skipped: {self.skipped_combos:,}."


def import_combos(
    data: Path, variants: Path, progress: Progress = no_progress, least_share: float = 0
) -> ImportedCombos:
    """Replace the combos in the folder `data`. On any failure the old ones stay.

    A file with under `least_share` as many combos as before is taken for a faulty download.
    """
    imported = ImportedCombos()
    combos = {}
    for row in _rows(variants, progress):
        try:
            variant = msgspec.convert(row, Variant, strict=False)
        except msgspec.ValidationError:
            imported.skipped_combos += 1
        else:
            if variant.status not in UNPUBLISHED:
                combos[variant.id] = _combo(variant)
    old = open_combos(data / COMBOS_FILE)
    if not combos:
        readable = f" that can be read, out of {imported.skipped_combos:,}" if imported.skipped_combos else ""
        raise InputError(f"{variants.name} holds no combos{readable}. Use Commander Spellbook's variants.json.")
    if old and len(combos) < least_share * len(old):
        raise InputError(f"{variants.name} holds only {len(combos):,} combos, against {len(old):,} before.")
    save_combos(data, combos.values())
    imported.combos = len(combos)
    return imported


def _rows(path: Path, progress: Progress) -> Iterator[object]:
    task, size = f"Reading {path.name}", path.stat().st_size
    if not size:
        return
    with path.open("rb") as file:
        stream = gzip.open(file) if file.peek(2)[:2] == b"\x1f\x8b" else file  # noqa: SIM115
        try:
            if stream.peek(len(BOM_UTF8)).startswith(BOM_UTF8):
                stream.read(len(BOM_UTF8))
            # Without `use_float`, a number of thousands of digits crashes the process inside ijson.
            for number, row in enumerate(ijson.items(stream, "variants.item", use_float=True)):
                if number >= limits.COMBOS:
                    raise InputError(f"{path.name} is over the limit of {limits.COMBOS:,} combos.")
                if number % PROGRESS_ROWS == 0:
                    progress(task, file.tell(), size)
                yield row
        except (EOFError, gzip.BadGzipFile, zlib.error, ijson.JSONError, UnicodeError):
            raise InputError(f"{path.name} is cut off, damaged or not JSON. Download it again.") from None
    progress(task, size, size)


def _combo(variant: Variant) -> Combo:
    """Return a row as a Combo. Its names are interned, since a few thousand of them make up every row."""
    results = sorted((each.feature for each in variant.produces or ()), key=lambda each: each.status != STANDS_ALONE)
    return Combo(
        id=variant.id,
        cards=tuple(sys.intern(used.card.name) for used in variant.uses for _ in range(used.quantity or 1)),
        commanders=tuple(used.card.name for used in variant.uses if used.must_be_commander),
        requires=tuple(each.template.name for each in variant.requires or ()),
        produces=tuple(sys.intern(result.name) for result in results),
        tag=variant.bracket_tag or "",
        popularity=variant.popularity or 0,
        needs_setup=bool(variant.notable_prerequisites),
    )


def save_combos(data: Path, combos: Iterable[Combo]) -> None:
    """Write the combo file. Among combos that are played equally often, the smaller and the better described lead."""
    ranked = sorted(combos, key=lambda combo: (-combo.popularity, len(combo.cards), not combo.produces, combo.id))
    names: dict[str, int] = {}

    def numbered(some: Iterable[str]) -> list[int]:
        return [names.setdefault(name, len(names)) for name in some]

    records, offsets = bytearray(), [0]
    by_card = defaultdict(list)
    for position, combo in enumerate(ranked):
        cards, commanders, requires, produces = map(
            numbered, (combo.cards, combo.commanders, combo.requires, combo.produces)
        )
        packed = PackedCombo(
            combo.id, cards, commanders, requires, produces, combo.tag, combo.popularity, combo.needs_setup
        )
        records += msgspec.msgpack.encode(packed)
        offsets.append(len(records))
        for card in dict.fromkeys(combo.cards):
            by_card[card].append(position)
    contents = CombosFile(
        format=COMBOS_FORMAT,
        names=list(names),
        records=bytes(records),
        offsets=_packed(offsets),
        sizes=bytes(len(set(combo.cards)) for combo in ranked),
        by_card={card: _packed(positions) for card, positions in by_card.items()},
        pairs=_packed(position for position, combo in enumerate(ranked) if combo.is_pair),
        turn_loops=_packed(position for position, combo in enumerate(ranked) if combo.is_turn_loop),
    )
    replace_file(data / COMBOS_FILE, msgspec.msgpack.encode(contents))


def _packed(numbers: Iterable[int]) -> bytes:
    return array("I", numbers).tobytes()
