"""A Result is what a tool finds. It is plain data, and is also the tool's JSON."""

from typing import Any

import msgspec


class Doubt(str):
    """A Doubt is a note that makes this very answer doubtful, so the reply shows it right under the headline."""


class Result(msgspec.Struct, kw_only=True):
    """A field named `workings` holds what only the report needs, and stays out of the JSON."""

    notes: list[str] = msgspec.field(default_factory=list)
    doubts: list[str] = msgspec.field(default_factory=list)  # The first of the notes: those made as a Doubt.

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--json` prints. Fields that are None do not apply, and are left out."""
        fields = msgspec.structs.asdict(self)
        shown = {name: value for name, value in fields.items() if name != "workings" and value is not None}
        plain: dict[str, Any] = msgspec.to_builtins(shown, str_keys=True)
        return plain
