"""These are the only exceptions that are not bugs."""


class InputError(Exception):
    """The user can fix this input. The message names the cause and shows a right example."""


class LimitError(InputError):
    """The input is past a limit. It ends the whole job, where an unreadable file among others is only skipped."""


def quoted(text: str, width: int = 60) -> str:
    """Prepare the user's words for an error message: on one line, cut short, and in quotation marks."""
    words = " ".join(text[: width * 4].split())
    return f'"{words}"' if len(words) <= width else f'"{words[: width - 1]}…"'
