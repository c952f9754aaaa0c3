"""What every Request is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct
from msgspec.structs import astuple

from core import limits

Typed = Annotated[str, Meta(max_length=limits.TYPED_CHARACTERS)]

PACKED = (b"PK", b"\x1f\x8b")  # How a workbook, a zip and a gzip begin.
PACKING_RATIO = 8
CASE_BYTES = 200  # Solving one case takes about as long as reading this much.


def is_heavy(size: int) -> bool:
    """Return whether a job of this size belongs in the heavy queue."""
    return size > limits.QUICK_SIZE


class Source(Struct, frozen=True):
    """A list or a grid, as the bytes that were uploaded, typed or saved."""

    name: str
    data: bytes

    @classmethod
    def of(cls, text: str, name: str = "") -> Self:
        """Typed text. It has no name unless given one."""
        return cls(name, text.encode(errors="replace"))

    @property
    def size(self) -> int:
        """A guess at how many bytes it holds once unpacked."""
        return len(self.data) * (PACKING_RATIO if self.data.startswith(PACKED) else 1)


class Kind(StrEnum):
    """What a Source holds, and so which saved things can fill it."""

    deck = "deck"
    collection = "collection"
    grid = "grid"


@dataclass(frozen=True)
class About:
    """Annotates a field as an option that users see. A field without it is carried only by follow-ups."""

    help: str
    main: bool = False  # The terminal's positional argument, and what a form asks for when it is missing.
    example: str = ""


@dataclass(frozen=True)
class Document:
    """Annotates a field of Sources. In Discord the field's own option takes text, and `upload` takes a file."""

    kind: Kind
    upload: str
    typed: bool = False  # The terminal has both options too; otherwise the field's own option takes a path.


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag=True):
    """What the user typed. The docstring of each kind of Request is its command's description."""

    command: ClassVar[str]
    tool: ClassVar[tuple[str, str]]  # Its answer and report functions, named for pkgutil.resolve_name.
    outputs: ClassVar[tuple[str, ...]] = ()  # Which of --csv, --chart and --export the terminal offers.

    @property
    def cases(self) -> int:
        """Roughly how many cases the tool must weigh, judged without reading any list or grid."""
        return 0

    @property
    def job_size(self) -> int:
        """The work that it asks for, in bytes: those of its lists and grids, and an allowance for each case."""
        values = (each for value in astuple(self) for each in (value if isinstance(value, tuple) else [value]))
        return sum(value.size for value in values if isinstance(value, Source)) + CASE_BYTES * self.cases

    @property
    def heavy(self) -> bool:
        """Whether it may take long enough to keep a quick job waiting."""
        return is_heavy(self.job_size)

    @property
    def blank(self) -> bool:
        """Whether it lacks its main option, with nothing in its place."""
        return False
