"""This module reads the deadline that an organiser types. Discord does not tell a bot anyone's time zone."""

import calendar
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core import limits
from core.errors import InputError, quoted

EXAMPLES = "Try: 2h 30m, Friday 19:00 CET, or 2027-03-06 7pm America/Chicago"
NO_DEADLINE = "none"

DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
SPAN = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)(?![a-z])")
SPANS = re.compile(rf"(?:in )?(?:{SPAN.pattern}(?: and | |))+")
SPAN_SECONDS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60}
DAY_TIME_AND_ZONE = re.compile(
    r"(?:(?P<day>.+?)(?: at | |t))??(?P<hour>\d\d?)(?=[:.]\d\d| ?[ap]m)(?:[:.](?P<minute>\d\d)(?::00)?)?"
    r" ?(?:(?P<half>[ap])m\b)? ?(?P<zone>[a-z+-]\S*)?"
)
OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[+-])(?P<hours>1[0-4]|0?\d)(?::?(?P<minutes>[0-5]\d))?")
DAY_FORMATS = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")

# People write EST or CET all year round, and mean the clock on their wall.
ZONE_ABBREVIATIONS = {
    "UTC": "z gmt",
    "America/New_York": "et est edt",
    "America/Chicago": "ct cst cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
    "America/Sao_Paulo": "brt",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}


@dataclass(frozen=True)
class Deadline:
    at: float | None  # A Unix time, or None for no deadline.
    zone_assumed: bool = False


def read_deadline(typed: str, now: float) -> Deadline:
    """Read a span from now, a Discord timestamp, or a time with an optional day and zone."""
    text = " ".join(typed.lower().replace(",", " ").split())
    if text == NO_DEADLINE:
        return Deadline(None)
    zone_assumed = False
    if stamp := DISCORD_TIMESTAMP.fullmatch(text):
        at = float(stamp[1])
    elif SPANS.fullmatch(text):
        at = now + sum(float(count) * SPAN_SECONDS[unit[0]] for count, unit in SPAN.findall(text))
    elif parts := DAY_TIME_AND_ZONE.fullmatch(text):
        zone_assumed = not parts["zone"]
        local_now = datetime.fromtimestamp(now, _zone(parts["zone"] or "utc"))
        at = _next_moment(parts["day"], _time_of_day(parts), local_now).timestamp()
    else:
        raise InputError(f"{quoted(typed)} is neither a time of day nor a time from now. {EXAMPLES}")
    if at <= now:
        raise InputError(f"The deadline {quoted(typed)} has already passed. {EXAMPLES}")
    if at > now + limits.DEADLINE_DAYS * 86_400:
        raise InputError(f"The deadline {quoted(typed)} is past the limit of {limits.DEADLINE_DAYS} days from now.")
    return Deadline(at, zone_assumed)


def _time_of_day(parts: re.Match[str]) -> time:
    hour, minute = int(parts["hour"]), int(parts["minute"] or 0)
    if minute > 59 or hour > (12 if parts["half"] else 23):
        raise InputError(f"The deadline's time is not on the clock. {EXAMPLES}")
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    return time(hour, minute)


def _zone(name: str) -> tzinfo:
    if offset := OFFSET.fullmatch(name):
        span = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(-span if offset["sign"] == "-" else span)
    if name not in _zone_keys():
        raise InputError(f"{quoted(name)} is not a time zone that the bot knows. Try: UTC+1, or Europe/Berlin")
    return UTC if name == "utc" else ZoneInfo(_zone_keys()[name])


@cache
def _zone_keys() -> dict[str, str]:
    """Map each zone's name, its city and its abbreviations, all in lower case, to its key."""
    keys = sorted(available_timezones() | {"UTC"})
    cities = {key.rpartition("/")[2].lower(): key for key in keys}
    abbreviations = {short: key for key, shorts in ZONE_ABBREVIATIONS.items() for short in shorts.split()}
    return cities | {key.lower(): key for key in keys} | abbreviations


def _next_moment(day: str | None, clock: time, now: datetime) -> datetime:
    """Return the first moment still to come that fits, or else the last that fits."""
    moments = [datetime.combine(each, clock, now.tzinfo) for each in _days_meant(day, now.date())]
    return next((moment for moment in moments if moment > now), moments[-1])


def _days_meant(day: str | None, today: date) -> list[date]:
    week = [today + timedelta(days) for days in range(8)]
    if day is None:
        return week
    if day in ("today", "tonight", "tomorrow"):
        return [week[1] if day == "tomorrow" else today]
    if len(day) >= 3 and (days := [each for each in week if calendar.day_name[each.weekday()].lower().startswith(day)]):
        return days
    plain = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", day)
    texts = (plain, f"{plain} {today.year}", f"{plain} {today.year + 1}")
    if days := [found for text in texts for form in DAY_FORMATS if (found := _date_in(text, form))]:
        return days
    raise InputError(f"The day {quoted(day)} is unclear. Give a weekday, 6 March or 2027-03-06.")


def _date_in(text: str, form: str) -> date | None:
    try:
        return datetime.strptime(text, form).date()
    except ValueError:
        return None
