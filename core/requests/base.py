"""Every Request is made of the parts in this module."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct
from msgspec.structs import astuple

from core import limits

TypedText = Annotated[str, Meta(max_length=limits.TYPED_CHARACTERS)]

PACKED = (b"PK", b"\x1f\x8b")  # How a workbook, a zip and a gzip begin.
PACKING_RATIO = 8
CASE_BYTES = 200  # Solving one case takes about as long as reading this much.


def is_heavy(size: int) -> bool:
    """Return whether a job of this size belongs in the heavy queue."""
    return size > limits.QUICK_SIZE


class Source(Struct, frozen=True):
    """A Source is a list or a grid, as the bytes that were uploaded, typed or saved."""

    name: str
    data: bytes

    @classmethod
    def of(cls, text: str, name: str = "") -> Self:
        """Make a Source of typed text. It has no name unless it is given one."""
        return cls(name, text.encode(errors="replace"))

    @property
    def size(self) -> int:
        """Guess how many bytes it holds once unpacked."""
        return len(self.data) * (PACKING_RATIO if self.data.startswith(PACKED) else 1)


class SourceKind(StrEnum):
    """This says what a Source holds, and so which saved items can fill it."""

    deck = "deck"
    collection = "collection"
    grid = "grid"
    names = "names"  # Names for archetypes, a rule a line.
    lists = "lists"  # A field of lists with their dates and results, as JSON Lines.
    results = "results"  # A sheet of an event's matches. It is never saved.


@dataclass(frozen=True)
class About:
    """This marks a field as an option that users see. A field without it is carried only by follow-ups."""

    help: str
    main: bool = False  # The terminal's positional argument, and what a form asks for when it is missing.
    example: str = ""


@dataclass(frozen=True)
class SourceOption:
    """This marks a field of Sources. In Discord the field's own option takes text, and `upload` takes a file."""

    kind: SourceKind
    upload: str
    takes_text: bool = False  # The terminal has both options too; otherwise the field's own option takes a path.


@dataclass(frozen=True)
class SavedDefault:
    """This marks a SourceOption that Discord fills, when it is left out, with the user's latest saved item."""

    of_server: bool = False  # Take the server's default instead.
    only_with: tuple[str, ...] = ()  # Fill it only if one of these options is given.
    not_for: tuple[str, ...] = ()  # Leave it empty if one of those options has one of these values.


@dataclass(frozen=True)
class SavedGoal:
    """This marks a goal that Discord fills, when it is left out, with the one that is saved with the deck."""

    deck: str  # The option that names the deck.


@dataclass(frozen=True)
class RememberedChoice:
    """This marks a choice of decks from a server's grid, which Discord repeats when it is next left out."""

    grid: str  # The option that names the grid.
    only_with: str  # Repeat it only if this option is given.


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag=True):
    """A Request is what the user typed. The docstring of each kind of Request is its command's description."""

    command: ClassVar[str]
    tool: ClassVar[tuple[str, str]]  # Its answer and report functions, named for pkgutil.resolve_name.
    outputs: ClassVar[tuple[str, ...]] = ()  # Which of --csv, --chart and --export the terminal offers.

    @property
    def cases(self) -> int:
        """Guess how many cases the tool must weigh, without reading any list or grid."""
        return 0

    @property
    def job_size(self) -> int:
        """Measure the work asked for in bytes: those of its lists and grids, and an allowance for each case."""
        values = (each for value in astuple(self) for each in (value if isinstance(value, tuple) else [value]))
        return sum(value.size for value in values if isinstance(value, Source)) + CASE_BYTES * self.cases

    @property
    def heavy(self) -> bool:
        """Tell whether it may take long enough to keep a quick job waiting."""
        return is_heavy(self.job_size)

    @property
    def blank(self) -> bool:
        """Tell whether it lacks its main option, with nothing in its place."""
        return False
