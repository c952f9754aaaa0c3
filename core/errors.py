"""These are the only exceptions that are not bugs."""

from typing import Any


class InputError(Exception):
    """The user can fix this input. The message names the cause and shows a right example."""


class LimitError(InputError):
    """The input is past a limit. It ends the whole job, where an unreadable file among others is only skipped."""


class UnclearError(InputError):
    """The input could mean several things. For each, `choices` has a label and the options that would say it."""

    def __init__(self, message: str, choices: dict[str, dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.choices = choices or {}


def quoted(text: str, width: int = 60) -> str:
    """Prepare the user's words for an error message: on one line, cut short, and in quotation marks."""
    words = " ".join(text[: width * 4].split())
    return f'"{words}"' if len(words) <= width else f'"{words[: width - 1]}…"'
