"""The one exception that is not a bug."""


class InputError(Exception):
    """Input that the user can mend. The message names the cause and shows a right example."""


def quoted(text: str, width: int = 60) -> str:
    """The user's words for an error message: on one line, cut short, in quotation marks."""
    words = " ".join(text[: width * 4].split())
    return f'"{words}"' if len(words) <= width else f'"{words[: width - 1]}…"'
