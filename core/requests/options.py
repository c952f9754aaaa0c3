"""This module presents a Request's fields as options, for Discord and the terminal to offer and to fill."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import inspect

from core.errors import InputError, quoted
from core.requests.base import About, RememberedChoice, Request, SavedDefault, SavedGoal, Source, SourceOption

SomeRequest = TypeVar("SomeRequest", bound=Request)


@dataclass(frozen=True)
class Option:
    """This is a field that users see, with the marks that its annotation carries."""

    name: str
    annotation: Any
    type: inspect.Type  # Without the `| None`.
    required: bool
    default: Any
    about: About
    source: SourceOption | None
    saved_default: SavedDefault | None
    saved_goal: SavedGoal | None
    remembered: RememberedChoice | None

    @property
    def takes_many(self) -> bool:
        return isinstance(self.type, inspect.VarTupleType)

    def check(self, value: object) -> None:
        """Raise InputError, saying what a right value looks like, unless this one suits the option."""
        try:
            msgspec.convert(value, self.annotation, strict=False)
        except msgspec.ValidationError:
            raise InputError(f"{self.name} must be {self._describe_type()}, not {quoted(str(value))}.") from None

    def _describe_type(self) -> str:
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
def options_of(request_type: type[Request]) -> dict[str, Option]:
    """Return the fields that users see, by name."""
    annotations = get_type_hints(request_type, include_extras=True)
    struct = inspect.type_info(request_type)
    assert isinstance(struct, inspect.StructType)
    options = {}
    for field in struct.fields:
        annotation = annotations[field.name]
        marks = {type(mark): mark for mark in getattr(annotation, "__metadata__", ())}
        if About in marks:
            options[field.name] = Option(
                name=field.name,
                annotation=annotation,
                type=field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type,
                required=field.required,
                default=None if field.required else field.default,
                about=marks[About],
                source=marks.get(SourceOption),
                saved_default=marks.get(SavedDefault),
                saved_goal=marks.get(SavedGoal),
                remembered=marks.get(RememberedChoice),
            )
    return options


def source_options(request_type: type[Request]) -> dict[str, SourceOption]:
    """Return the options that hold a list or a grid, by name."""
    return {name: option.source for name, option in options_of(request_type).items() if option.source}


def main_option(request_type: type[Request]) -> Option:
    return next(option for option in options_of(request_type).values() if option.about.main)


def build_request(request_type: type[SomeRequest], values: Mapping[str, Any]) -> SomeRequest:
    """Build a Request from what a medium collected. Numbers and Sources may be text; None is an option not given."""
    given = {name: value for name, value in values.items() if value is not None}
    for name, option in options_of(request_type).items():
        if option.source and isinstance(given.get(name), str):
            source = Source.of(given[name])
            given[name] = [source] if option.takes_many else source
        if name in given:
            option.check(given[name])
        elif option.required:
            raise missing_option_error(request_type)
    return msgspec.convert(given, request_type, strict=False)


def with_changes(request: SomeRequest, changes: Mapping[str, Any]) -> SomeRequest:
    """Return the Request with some fields changed. None puts a field back to its default."""
    return build_request(type(request), {**msgspec.structs.asdict(request), **changes})


def missing_option_error(request_type: type[Request]) -> InputError:
    option = main_option(request_type)
    return InputError(f"Give the {option.name}. For example: {option.about.example}")
