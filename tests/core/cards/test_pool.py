import msgspec
import pytest

from core.cards.card import Card, Face, ManaSource
from core.cards.pool import POOL_FILE, POOL_FORMAT, Pool, open_pool, per_pool
from core.context import Context


def card(name, **facts):
    sides = name.split(" // ")
    faces = tuple(Face(side, "", "Instant") for side in sides) if len(sides) > 1 else ()
    return Card(name, "Instant", faces=faces, **facts)


def pool_of(*names):
    return Pool.of(map(card, names), {})


@pytest.fixture
def path(tmp_path):
    return tmp_path / POOL_FILE


class TestNames:
    @pytest.mark.parametrize(
        ("typed", "name"),
        [
            ("  jorun   the TOAD'S bane ", "Jörun, the Toad's Bane"),
            ("Jörun, the Toad’s Bane", "Jörun, the Toad's Bane"),
            ("hop/skip", "Hop // Skip"),
            ("Hop", "Hop // Skip"),
            ("skip", "Hop // Skip"),
        ],
    )
    def test_a_card_is_found_however_it_is_typed(self, typed, name):
        assert pool_of("Jörun, the Toad's Bane", "Hop // Skip").find(typed).name == name

    @pytest.mark.parametrize("typed", ["", "Ho", "Hop // Jump"])
    def test_finding_never_guesses(self, typed):
        assert pool_of("Hop // Skip").find(typed) is None

    @pytest.mark.parametrize("other_face", ["Amble", "Zoom"])  # Sorting before and after, so that order cannot decide.
    def test_a_whole_name_beats_a_front_face_which_beats_a_back_face(self, other_face):
        front, back = f"Hop // {other_face}", f"{other_face} // Hop"
        assert pool_of("Hop", front, back).find("hop").name == "Hop"
        assert pool_of(front, back).find("hop").name == front

    @pytest.mark.parametrize(("real", "joke"), [("Hop, Toad", "Hop Toad"), ("Hop Toad", "Hop, Toad")])
    def test_a_playable_card_beats_a_joke_card_unless_that_is_spelt_exactly(self, real, joke):
        pool = Pool.of([card(real), card(joke, commander_legality="not_legal")], {})
        assert pool.find("hop toad").name == real
        assert pool.find(joke).name == joke

    def test_only_a_near_miss_gets_a_suggestion(self):
        pool = pool_of("Pond Toad", "Pond Skater", "Tadpole // Bullfrog")
        assert pool.suggest("pond taod").name == "Pond Toad"
        assert pool.suggest("Bulfrog").name == "Tadpole // Bullfrog"
        assert pool.suggest("Volcano") is None

    def test_tokens_are_known_however_they_are_typed(self):
        pool = Pool.of([], {}, tokens=["Giant Newt"])
        assert pool.is_token("giant  newt")
        assert not pool.is_token("Newt")


def test_tags_give_positions_among_cards_in_order_of_name():
    pool = Pool.of(map(card, ["Cod", "Asp", "Bat"]), {"wet": ["Cod", "Asp", "Cod"], "dry": []})
    assert [each.name for each in pool.cards] == ["Asp", "Bat", "Cod"]
    assert pool.position == {"Asp": 0, "Bat": 1, "Cod": 2}
    assert set(pool.tags) == {"wet", "dry"}
    assert [list(pool.tagged(slug)) for slug in ("wet", "dry", "unknown")] == [[0, 2], [], []]


def test_what_is_derived_is_kept_for_each_pool_and_function():
    names = per_pool(lambda pool: [each.name for each in pool.cards])
    size = per_pool(lambda pool: len(pool.cards))
    first, second = pool_of("Asp"), pool_of("Bat", "Cod")
    assert names(first) is names(first)
    assert (names(first), size(first), names(second), size(second)) == (["Asp"], 1, ["Bat", "Cod"], 2)


class TestTheFile:
    def test_a_saved_pool_opens_the_same(self, path):
        cards = [card("Hop // Skip", usd=0.25, keywords=("Fuse",)), card("Wade", mana=ManaSource(finds=("Island",)))]
        Pool.of(cards, {"wet": ["Wade"]}, ["Newt"]).save(path)
        pool = open_pool(path)
        assert pool.cards == cards
        assert list(pool.tagged("wet")) == [1]
        assert pool.is_token("Newt")
        assert not pool.starter
        assert list(path.parent.iterdir()) == [path]

    def test_it_is_read_again_only_when_it_has_changed(self, path):
        pool_of("Asp").save(path)
        before = open_pool(path)
        assert open_pool(path) is before
        pool_of("Bat").save(path)  # Of the same size, and perhaps in the same tick of the clock.
        assert open_pool(path).find("Bat")
        path.unlink()
        assert open_pool(path) is None

    def test_a_missing_file_is_no_cause_for_a_warning(self, path, caplog):
        assert open_pool(path) is None
        assert not caplog.records

    @pytest.mark.parametrize(
        "damage",
        [
            pytest.param(lambda data: b"", id="empty"),
            pytest.param(lambda data: data[: len(data) // 2], id="cut off"),
            pytest.param(lambda data: data.replace(b"Asp", b"\xff\xff\xff"), id="not text"),
            pytest.param(lambda data: msgspec.msgpack.encode({"cards": []}), id="another shape"),
            pytest.param(lambda data: msgspec.msgpack.encode([POOL_FORMAT + 1, [], {}, []]), id="another format"),
        ],
    )
    def test_a_damaged_file_is_set_aside_with_one_warning(self, path, caplog, damage):
        pool_of("Asp").save(path)
        path.write_bytes(damage(path.read_bytes()))
        assert open_pool(path) is None
        assert Context(path.parent).cards.starter
        [warning] = caplog.messages
        assert "deckhand cards update" in warning

    def test_a_job_keeps_the_pool_that_it_started_with(self, path):
        pool_of("Asp").save(path)
        running = Context(path.parent)
        assert running.cards.find("Asp")
        pool_of("Bat").save(path)
        assert running.cards.find("Asp")
        assert Context(path.parent).cards.find("Bat")
