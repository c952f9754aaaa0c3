"""A Request's fields seen as options, for the media to offer and to fill."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import inspect

from core.errors import InputError, quoted
from core.requests.base import About, Document, Request, Source

R = TypeVar("R", bound=Request)


@dataclass(frozen=True)
class Option:
    name: str
    about: About
    document: Document | None
    type: inspect.Type  # Without the `| None`.
    required: bool
    default: Any

    @property
    def many(self) -> bool:
        return isinstance(self.type, inspect.VarTupleType)

    @property
    def wanted(self) -> str:
        """What a right value looks like."""
        match self.type:
            case inspect.IntType(ge=least, le=most):
                return f"a whole number from {least:,} to {most:,}"
            case inspect.FloatType(ge=least, le=most):
                return f"a number from {least:,} to {most:,}, such as 49.50"
            case inspect.EnumType(cls=choices):
                return "one of " + ", ".join(choice.value for choice in choices)
            case inspect.StrType(max_length=most):
                return f"text of at most {most:,} characters"
        return "something else"


@cache
def options(kind: type[Request]) -> dict[str, Option]:
    """The fields that users see, by name."""
    hints = get_type_hints(kind, include_extras=True)
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    found = {}
    for field in struct.fields:
        marks = {type(mark): mark for mark in getattr(hints[field.name], "__metadata__", ())}
        if About in marks:
            inner = field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
            default = None if field.required else field.default
            found[field.name] = Option(field.name, marks[About], marks.get(Document), inner, field.required, default)
    return found


def documents(kind: type[Request]) -> dict[str, Document]:
    """The options that hold a list or a grid."""
    return {name: option.document for name, option in options(kind).items() if option.document}


def main_option(kind: type[Request]) -> Option:
    return next(option for option in options(kind).values() if option.about.main)


def build(kind: type[R], values: Mapping[str, Any]) -> R:
    """A Request from what a medium collected. Numbers and Sources may be text; None is an option not given."""
    given = {name: value for name, value in values.items() if value is not None}
    for name in documents(kind):
        if isinstance(text := given.get(name), str):
            given[name] = [Source.of(text)] if options(kind)[name].many else Source.of(text)
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        named = re.search(r"at `\$\.(\w+)|missing required field `(\w+)", str(error))
        option = options(kind).get(named[1] or named[2]) if named else None
        if option is None:
            raise
        if option.name not in given:
            raise missing(kind) from None
        raise InputError(f"{option.name} must be {option.wanted}, not {quoted(str(given[option.name]))}.") from None


def changed(request: R, changes: Mapping[str, Any]) -> R:
    """The same Request with some fields changed. None puts a field back to its default."""
    return build(type(request), {**msgspec.structs.asdict(request), **changes})


def missing(kind: type[Request]) -> InputError:
    option = main_option(kind)
    return InputError(f"Give the {option.name}. For example: {option.about.example}")
