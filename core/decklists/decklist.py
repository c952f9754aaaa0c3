"""A list of cards by zone."""

from msgspec import Struct, field


class Decklist(Struct, kw_only=True):
    """Names are the pool's, or as typed for those in `unknown`. A commander is not also in `main`."""

    name: str = ""
    main: dict[str, int] = field(default_factory=dict)
    side: dict[str, int] = field(default_factory=dict)
    commanders: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
