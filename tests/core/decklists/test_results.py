"""Results sort with the best first, however they are written."""

from core.decklists.results import standing


def test_places_come_before_records_and_points_and_those_before_no_result():
    best_first = ["Winner", "2nd Place", "Top 8", "#12", "5-0", "4-0-1", "12 points", "4-1", "4-2", "dropped"]
    worst_first = best_first[::-1]
    assert sorted(worst_first, key=standing) == best_first
