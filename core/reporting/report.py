"""A Report says a result in no medium's terms. Every string is plain text, which each renderer escapes once."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, field

from core.requests import SourceKind

TABLE_WIDTH = 36  # What a phone shows without wrapping. Discord gets a wider table as a file.
FIELD_CHARACTERS = 4_000  # What one box of a form holds.


class Part(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """Everything in a Report is a Part. It is tagged and strict, so a stored one decodes exactly or not at all."""


class Text(Part, frozen=True):
    """This is a sentence or a few, after an optional bold lead."""

    text: str
    lead: str = ""
    spoiler: bool = False
    moment: int | None = None  # A Unix time that follows the text. Discord shows it in each reader's own zone.


class Link(Part, frozen=True):
    """This is an item of a list that leads to a page. The address is always the product's own, never a user's."""

    text: str
    url: str


class Bullets(Part, frozen=True):
    items: Sequence[str | Link]
    title: str = ""


class Code(Part, frozen=True):
    """This is text to copy, or to show in a fixed width."""

    text: str
    title: str = ""


class Table(Part, frozen=True):
    """Columns stand one space apart; those that hold only figures are set to the right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""


class Chart(Part, frozen=True):
    name: str
    png: bytes
    alt: str


class CardImage(Part, frozen=True):
    """This is a card's picture at Scryfall, which is shown whole."""

    url: str
    alt: str


class File(Part, frozen=True):
    name: str
    data: bytes
    flag: Literal["csv", "export"] | None = None  # The terminal option that writes it.
    attached: bool = False  # The file is the answer, so it does not wait behind the Download button.


Block = Text | Bullets | Code | Table | Chart | CardImage


class Offer(Part, frozen=True, kw_only=True):
    """An Offer is a button under a reply or, with those that name the same `menu`, one of up to 25 choices."""

    label: str
    menu: str = ""


class Ask(Offer, frozen=True, kw_only=True):
    """Run the Request again with fields changed. Values are plain: text for a Source, None to clear a field."""

    changes: dict[str, Any]
    command: str = ""  # Start a new Request of this command instead, from `changes` alone.


class Field(Part, frozen=True):
    """This box in a form fills the Request's field of the same name. Left empty, it clears the field."""

    name: str
    label: str
    prefill: str = ""
    hint: str = ""
    long: bool = False
    required: bool = False


class Form(Offer, frozen=True, kw_only=True):
    """Ask for up to five fields, of 4,000 characters each, then run the Request again with them and `changes`."""

    title: str
    fields: Sequence[Field]
    changes: dict[str, Any] = field(default_factory=dict)
    command: str = ""  # As for Ask.


class Show(Offer, frozen=True, kw_only=True):
    """Send a finished Report: to the channel if `public`, else only to whoever asked."""

    report: "Report"
    public: bool = False


class Save(Offer, frozen=True, kw_only=True):
    """Keep a list or a grid, as text that its reader reads back the same."""

    label: str = "Save"
    kind: SourceKind
    text: str
    name: str = ""  # A name to suggest.
    mine: Sequence[str] = ()  # A grid's rows and columns, for autocomplete.
    theirs: Sequence[str] = ()
    server_default: bool = False  # Keep it for the whole server, as the default of its kind.
    problems: Sequence[str] = ()  # Why a list is not legal, in a few words each.
    unchecked: bool = False  # A list has no known problem, but could not be shown to be legal.


FollowUp = Ask | Form | Show | Save


class Report(Part, frozen=True):
    """A Report gives the answer first, then the reason and the figures, then what was assumed."""

    headline: str
    blocks: Sequence[Block] = ()  # The summary, which fits a phone's screen.
    notes: Sequence[str] = ()
    files: Sequence[File] = ()
    follow_ups: Sequence[FollowUp] = ()
    # By field of the Request: the tool's own text for an upload, which is stored for follow-ups in its place.
    exports: dict[str, str] = field(default_factory=dict)
    details: Sequence[Block] = ()  # Discord keeps these and the notes behind a button; the terminal prints them.
    doubts: Sequence[str] = ()  # Filled in from the Result, and shown right under the headline.

    @property
    def body(self) -> list[Block]:
        """Return everything between the headline and the notes, in the order in which it is read."""
        return [*(Text(f"⚠️ {doubt}") for doubt in self.doubts), *self.blocks, *self.details]
