"""How a player did, as organisers write it: a place, a record or points."""

import re

PLACE = re.compile(r"(?:\btop ?|#|^)(\d{1,5})\.?(?![\w-]| ?[-–/] ?\d)|\b(\d{1,5})(?:st|nd|rd|th)\b", re.IGNORECASE)
RECORD = re.compile(r"(?<![\w/-])(\d{1,2}) ?[-–] ?(\d{1,2})(?: ?[-–] ?(\d{1,2}))?(?![\w/-])")
POINTS = re.compile(r"\b(\d{1,3}) ?(?:points|pts)\b", re.IGNORECASE)
PLACE_WORDS = {"winner": 1, "champion": 1, "first": 1, "finalist": 2, "runner-up": 2, "second": 2, "third": 3}
IN_TITLE = re.compile(
    rf"\b\d{{1,5}}(?:st|nd|rd|th)\b(?: place)?|\btop ?\d{{1,3}}\b|{RECORD.pattern}|^\d{{1,3}}(?=[.)] )", re.IGNORECASE
)
WIN_POINTS = 3


def result_in(title: str) -> str:
    """The result within a title such as "Priya (5-0)" or "2nd: Tom"."""
    match = IN_TITLE.search(title)
    return match[0] if match else ""


def standing(result: str) -> tuple[int, int, int]:
    """A key that sorts the best first: places, then records and points, then no result."""
    if points := POINTS.search(result):
        return 1, -int(points[1]), 0
    if place := PLACE.search(result):
        return 0, int(place[1] or place[2]), 0
    if worded := PLACE_WORDS.get(result.casefold().removesuffix(" place")):
        return 0, worded, 0
    if record := RECORD.search(result):
        return 1, -(WIN_POINTS * int(record[1]) + int(record[3] or 0)), int(record[2])
    return 2, 0, 0
