"""Read how a player did, as organisers write it: a place, a record or points."""

import re
from typing import NamedTuple

PLACE = re.compile(r"(?:\btop ?|#|^)(\d{1,5})\.?(?![\w-]| ?[-–/] ?\d)|\b(\d{1,5})(?:st|nd|rd|th)\b", re.IGNORECASE)
RECORD = re.compile(r"(?<![\w/-])(\d{1,2}) ?[-–] ?(\d{1,2})(?: ?[-–] ?(\d{1,2}))?(?![\w/-])")
POINTS = re.compile(r"\b(\d{1,3}) ?(?:points|pts)\b", re.IGNORECASE)
PLACE_WORDS = {"winner": 1, "champion": 1, "first": 1, "finalist": 2, "runner-up": 2, "second": 2, "third": 3}
IN_TITLE = re.compile(
    rf"\b\d{{1,5}}(?:st|nd|rd|th)\b(?: place)?|\btop ?\d{{1,3}}\b|{RECORD.pattern}|^\d{{1,3}}(?=[.)] )", re.IGNORECASE
)
WIN_POINTS = 3
BY_PLACE, BY_POINTS, NO_RESULT = range(3)


class Standing(NamedTuple):
    tier: int
    rank: int = 0  # The place, or minus the points, so that less is better either way.
    losses: int = 0


def result_in(title: str) -> str:
    """Return the result within a title such as "Priya (5-0)" or "2nd: Tom"."""
    match = IN_TITLE.search(title)
    return match[0] if match else ""


def standing(result: str) -> Standing:
    """Return a key that sorts the best result first: places, then records and points, then no result."""
    if points := POINTS.search(result):
        return Standing(BY_POINTS, -int(points[1]))
    if place := PLACE.search(result):
        return Standing(BY_PLACE, int(place[1] or place[2]))
    if worded := PLACE_WORDS.get(result.casefold().removesuffix(" place")):
        return Standing(BY_PLACE, worded)
    if record := RECORD.search(result):
        wins, losses, draws = map(int, record.groups("0"))
        return Standing(BY_POINTS, -(WIN_POINTS * wins + draws), losses)
    return Standing(NO_RESULT)
