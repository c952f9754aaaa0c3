"""Deadlines as organisers type them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.events.deadline import read_deadline
from core import InputError

NOW = datetime(2027, 3, 5, 12, 0, tzinfo=UTC).timestamp()  # A Friday, nine days before America's clocks change.


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2h", "2027-03-05 14:00"),
        ("in 1 day and 90 minutes", "2027-03-06 13:30"),
        ("1.5 hours", "2027-03-05 13:30"),
        ("2h30m", "2027-03-05 14:30"),
        ("<t:1804352400:F>", "2027-03-06 17:00"),
        ("19:00 CET", "2027-03-05 18:00"),
        ("11:00 UTC", "2027-03-06 11:00"),
        ("Friday 7pm ET", "2027-03-06 00:00"),
        ("fri 11:00 utc", "2027-03-12 11:00"),
        ("Tomorrow at 12am GMT", "2027-03-06 00:00"),
        ("tomorrow, 12:30 PM UTC+2", "2027-03-06 10:30"),
        ("2027-03-06 7pm America/Chicago", "2027-03-07 01:00"),
        ("2027-03-06T19:00:00-03:30", "2027-03-06 22:30"),
        ("2027-03-06T19:00Z", "2027-03-06 19:00"),
        ("March 20th 7pm EST", "2027-03-20 23:00"),
        ("1 Jan 9.15 Tokyo", "2028-01-01 00:15"),
    ],
)
def test_a_deadline_is_read(typed, in_utc):
    deadline = read_deadline(typed, NOW)
    assert f"{datetime.fromtimestamp(deadline.at, UTC):%Y-%m-%d %H:%M}" == in_utc and not deadline.zone_assumed


def test_a_missing_zone_is_pointed_out():
    deadline = read_deadline("2027-03-06 19:00", NOW)
    assert deadline.zone_assumed and deadline.at == NOW + 31 * 3_600


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Friday", "neither"),
        ("30", "neither"),
        ("2 months", "neither"),
        ("03/04 19:00 UTC", "unclear"),
        ("today 11:00 UTC", "passed"),
        ("0m", "passed"),
        ("25:00", "clock"),
        ("13pm", "clock"),
        ("19:00 IST", "time zone"),
        ("100 weeks", "limit"),
    ],
)
def test_an_unclear_deadline_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_deadline(typed, NOW)


PIECES = ["friday", "9999-12-31", "0001-01-01", "29 feb", "7", "pm", ":30", "23:59", "utc", "+14", "-", "h", " ", "t"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_is_a_time_to_come_or_a_refusal(typed):
    try:
        assert read_deadline(typed, NOW).at > NOW
    except InputError as error:
        assert str(error)
