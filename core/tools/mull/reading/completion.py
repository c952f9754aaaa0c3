"""This module completes a half-typed hand from a saved deck's text.

The gateway calls this, so it needs no card pool.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations

from core.cards.matching import Fit, fitting_names
from core.cards.names import front_face, name_key
from core.tools.mull.game.rules import FULL_HAND
from core.tools.mull.reading.counts import COUNT_FIRST, LETTERS, MANA_COST, NUMBER, split_copies
from core.tools.mull.reading.slang import kind_called, name_behind

SHORT_FORM = 12  # Seven of these, with commas between them, fit in 100 characters.
SHORTEST_FORM = 3
WORD_STARTS = (5, 4, 3)  # The lengths to which two words are cut when they are too long together.
DEALT_FROM = ("Deck", "Sideboard")  # The headings of a saved list under which a card can be in a hand.
CARD_LINE = re.compile(r"(\d+) (.+)")


def completions(typed: str, saved_deck: str, width: int) -> Iterator[str]:
    """Yield the hands, of at most `width` characters, that finish the last card typed or else add one more."""
    if len(typed) > 2 * width:
        return
    copies, names = _read_saved(saved_deck)
    short_form = cache(partial(_short_form, names=names))
    *earlier, last = _parts(typed, names)
    held: Counter[str] = Counter()  # By a card's name, or by the words as typed if they name none.
    for part in filter(None, earlier):
        count, words = _counted(part, names)
        held[_card_meant(words, names) or words] += count

    for hand in _next_hands(held, last, copies, names):
        if 0 < hand.total() <= FULL_HAND and all(hand[name] <= copies[name] for name in hand if name in names):
            text = _written(hand, names, short_form, width)
            if len(text) <= width:
                yield text


def _next_hands(held: Counter[str], last: str, copies: Counter[str], names: list[str]) -> Iterator[Counter[str]]:
    count, words = _counted(last, names)
    if not last or _is_finished(last, names):
        if last:
            held = held + Counter({_card_meant(words, names) or words: count})
        yield held
        yield from (held + Counter([name]) for name in copies)
        return
    if words.isdecimal():  # A count, with the name still to come.
        count, words = int(words[:2]), ""
    key, meant = name_key(words), _card_meant(words, names)
    found = [name for name in copies if name == meant or all(word in name_key(name) for word in key.split())]
    found.sort(key=lambda name: (name != meant, not name_key(name).startswith(key)))
    yield from (held + Counter({name: count}) for name in found if count)
    if len(found) == 1 and count:  # It can be no other card, so go on to the next.
        yield from (held + Counter({found[0]: count}) + Counter([name]) for name in copies)


def _read_saved(text: str) -> tuple[Counter[str], list[str]]:
    """Return the copies of each card that can be dealt, the main deck's commonest first, and all the list's names."""
    boards: dict[str, Counter[str]] = {heading: Counter() for heading in DEALT_FROM}
    heading = DEALT_FROM[0]
    for line in filter(None, text.splitlines()):
        if match := CARD_LINE.fullmatch(line):
            boards.setdefault(heading, Counter())[match[2]] += int(match[1])
        else:
            heading = line
    main, side = (Counter(dict(boards[heading].most_common())) for heading in DEALT_FROM)
    return main + side, list(dict.fromkeys(name for board in boards.values() for name in board))


def _parts(typed: str, names: list[str]) -> list[str]:
    """Split the text at commas, but not at one that is within a name."""
    parts: list[str] = []
    for part in (" ".join(each.split()) for each in re.split("[,;]", typed)):
        start = name_key(f"{split_copies(parts[-1])[1]} {part}") if parts and part else None
        if start and any("," in name and name_key(name).startswith(start) for name in names):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


def _counted(part: str, names: list[str]) -> tuple[int, str]:
    return (1, part) if fitting_names(part, names, Fit.whole_name) else split_copies(part)


def _is_finished(part: str, names: list[str]) -> bool:
    """Tell whether the text is a whole name that no other starts with, or a count such as "2 lands"."""
    _, words = _counted(part, names)
    starting = [name for name in names if name_key(name).startswith(name_key(words))]
    if fitting_names(words, names, Fit.whole_name):
        return len(starting) <= 1
    return words != part and not starting and bool(COUNT_FIRST.fullmatch(words) or kind_called(words))


def _card_meant(words: str, names: list[str]) -> str | None:
    if whole := fitting_names(words, names, Fit.whole_name):
        return whole[0]
    if _is_not_a_name(words):
        return None
    nicknamed = [name for name in names if front_face(name) == name_behind(words)]
    fitting = fitting_names(words, names, Fit.whole_words) or nicknamed or fitting_names(words, names, Fit.initials)
    return fitting[0] if len(fitting) == 1 else None


def _is_not_a_name(words: str) -> bool:
    """Tell whether the hand's reader would take the words for a count, a cost or a kind."""
    is_unnamed = any(pattern.fullmatch(words) for pattern in (COUNT_FIRST, LETTERS, MANA_COST))
    return is_unnamed or bool(kind_called(words) or re.match(NUMBER, words, re.IGNORECASE))


def _plain(name: str) -> str:
    return front_face(name).replace(",", "")


def _short_form(name: str, names: list[str]) -> str:
    """Return a few letters that mean this card and no other of the list, or its whole name if none do."""
    if len(_plain(name)) <= SHORT_FORM:
        return _plain(name)
    words = [word for word in re.findall(r"[^\W_]+(?:'s)?", front_face(name)) if len(word) >= SHORTEST_FORM]
    words = [word for word in words if word.casefold() not in ("the", "and")]
    pairs = list(combinations(words, 2))
    forms = [
        front_face(name).partition(",")[0],
        *sorted(words, key=len, reverse=True),
        *(" ".join(pair) for pair in pairs),
        *(word[:SHORT_FORM] for word in words),
        *(f"{first[:cut]} {second[:cut]}" for cut in WORD_STARTS for first, second in pairs),
    ]
    fitting = (form for form in forms if len(form) <= SHORT_FORM and _card_meant(form, names) == name)
    return next(fitting, _plain(name))


def _written(hand: Counter[str], names: list[str], short_form: Callable[[str], str], width: int) -> str:
    """Write the hand, shortening no more names than it takes: the longest first, and the newest card last of all."""
    words = {name: _plain(name) if name in names else name for name in hand}

    def text() -> str:
        return ", ".join(words[name] if count == 1 else f"{count} {words[name]}" for name, count in hand.items())

    *earlier, newest = hand
    for name in [*sorted(earlier, key=len, reverse=True), newest]:
        if len(text()) > width and name in names:
            words[name] = short_form(name)
    return text()
