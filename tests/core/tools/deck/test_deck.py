"""What /deck says about a list."""

from core import DeckRequest, Source
from core.context import Context
from core.dispatch import describe, solve
from core.reporting.report import Table


def test_types_curve_colours_and_suggestions():
    text = "4 Opt\n3 Counterspell\n4 Lightning Bolt\n1 Lightning Blot\n9 Island\n9 Mountain\nSideboard\n2 Sol Ring"
    request = DeckRequest(lists=(Source.of(text),))
    report = describe(request, solve(request, Context()))
    types, curve = (block.rows for block in report.blocks if isinstance(block, Table))
    assert report.headline == "30 cards, and 2 in the sideboard."
    assert types == [["Land", "18", "0"], ["Instant", "11", "0"], ["Artifact", "0", "2"], ["Unknown", "1", "0"]]
    assert [row[:2] for row in curve] == [["1", "8"], ["2", "3"]]
    assert "Izzet" in repr(report.blocks) and "did you mean Lightning Bolt?" in repr(report.blocks)


def test_the_export_and_the_saved_text_have_the_names_that_arena_imports():
    request = DeckRequest(lists=(Source.of("4 Bala Ged Recovery // Bala Ged Sanctuary\n4 Fire // Ice"),))
    report = describe(request, solve(request, Context()))
    assert report.files[0].data.decode() == report.follow_ups[0].text == "Deck\n4 Bala Ged Recovery\n4 Fire // Ice\n"
