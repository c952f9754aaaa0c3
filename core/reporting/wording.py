"""These functions make the small phrases that every report needs."""

from collections.abc import Iterable


def percent(share: float, places: int = 0) -> str:
    """Write a chance as a percentage, never rounded to a certainty that it is not."""
    step = 10.0**-places
    if 0 < round(share, 9) < step / 200:
        return f"<{step:.{places}f}%"
    if 1 - step / 200 <= round(share, 9) < 1:
        return f">{100 - step:.{places}f}%"
    return f"{abs(share):.{places}%}" if round(share, 9) == 0 else f"{share:.{places}%}"


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """Join items as in a sentence: "A, B and C", or with `most` of 2, "A, B and 1 more"."""
    words = list(items)
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def printable(text: str) -> str:
    """Replace control characters, such as terminal escapes and direction overrides. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable() or character in "\n\u200d":  # The second joins the parts of an emoji.
        return character
    return " " if character.isspace() else "\ufffd"
