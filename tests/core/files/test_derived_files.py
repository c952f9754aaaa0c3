"""What is kept beside the pool: when it is used, when it must not be, and that no answer depends on it."""

import errno
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import msgspec
import numpy as np
import pytest
from numpy.typing import NDArray

from core import BrewRequest, DeckRequest, Source
from core.cards.card import Card
from core.cards.pool import NEXT_POOL_FILE, POOL_FILE, Pool, PoolFile, kept
from core.cards.starter import starter_pool
from core.context import Context
from core.dispatch import derive_ahead, solve, switch_to_next_pool
from core.files import derived_files
from core.files.derived_files import DERIVED_FOLDER, DerivedFiles

derivations = mock.Mock()


@kept
def mana_values(pool: Pool, times: int) -> dict[str, NDArray[np.float32]]:
    derivations()
    return {"all": np.array([[times * card.mana_value for card in pool.cards]], np.float32), "none": np.zeros(0)}


def in_a_new_process(data, *, keeping=True):
    """The pool of a data folder, with nothing derived from it in memory."""
    packed = (data / POOL_FILE).read_bytes()
    return Pool(msgspec.msgpack.decode(packed, type=PoolFile), files=DerivedFiles(data, packed) if keeping else None)


def ask(data, times=1):
    return mana_values(in_a_new_process(data), times)["all"].tolist()


def files_in(data):
    return [path for path in (data / DERIVED_FOLDER).rglob("*") if path.is_file()]


def import_cards(data, *values):
    cards = [Card(f"Card {number}", "Instant", mana_value=value) for number, value in enumerate(values)]
    Pool.of(cards, {}).save(data / POOL_FILE)


def restart():
    derived_files.RUNNING_CODE = derived_files._code_versions()
    derived_files._code_checksum.cache_clear()


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A data folder of two cards, for code that is the one file tmp_path/core/rules.toml."""
    (tmp_path / "core").mkdir()
    (tmp_path / "core/rules.toml").write_text("least = 1")
    with monkeypatch.context() as patch:
        patch.setattr(derived_files, "CORE", tmp_path / "core")
        patch.setattr(derived_files, "RUNNING_CODE", {})
        restart()
        derivations.reset_mock()
        import_cards(tmp_path / "data", 1, 2)
        yield tmp_path / "data"
    derived_files._code_checksum.cache_clear()


def test_a_value_is_derived_once_for_each_argument(data):
    assert [ask(data), ask(data, 3), ask(data), ask(data, 3)] == [[[1, 2]], [[3, 6]]] * 2
    assert derivations.call_count == 2
    values = mana_values(in_a_new_process(data), 1)
    assert (values["all"].dtype, values["all"].flags.aligned, values["none"].shape) == (np.float32, True, (0,))


def test_new_cards_replace_what_was_derived_from_the_old(data):
    still_in_use = mana_values(in_a_new_process(data), 3)
    import_cards(data, 1, 5)
    assert ask(data) == [[1, 5]]
    assert len(files_in(data)) == 1
    assert still_in_use["all"].tolist() == [[3, 6]]


@pytest.mark.parametrize("changed", ["rules.toml", "new.py"])
def test_new_code_or_data_derives_it_again(data, changed):
    ask(data)
    (derived_files.CORE / changed).write_text("least = 2")
    restart()
    ask(data)
    assert (derivations.call_count, len(files_in(data))) == (2, 1)


@pytest.mark.parametrize("used_before", [False, True])
def test_a_process_that_an_upgrade_has_overtaken_keeps_nothing(data, used_before):
    if used_before:
        ask(data, 2)
    before = files_in(data)
    (derived_files.CORE / "rules.toml").write_text("least = 22")
    assert ask(data) == [[1, 2]]
    assert files_in(data) == before


def test_a_damaged_file_is_never_believed(data):
    ask(data)
    [path] = files_in(data)
    whole = path.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 64]) + whole[at + 1 :] for at in range(0, len(whole), 7)]
    for damaged in (b"", bytes(4), bytes(len(whole)), whole[:-1], whole[:70], *flipped):
        path.unlink()
        path.write_bytes(damaged)
        assert ask(data) == [[1, 2]]
        assert path.read_bytes() == whole


@pytest.mark.parametrize(("call", "cause"), [("os.mkdir", errno.EROFS), ("os.fsync", errno.ENOSPC)])
def test_a_read_only_or_full_disk_only_costs_time(data, call, cause):
    with mock.patch(call, side_effect=OSError(cause, "No")):
        assert ask(data) == ask(data) == [[1, 2]]
    assert (derivations.call_count, files_in(data)) == (2, [])


def test_several_workers_may_derive_it_at_once(data):
    with ThreadPoolExecutor(8) as workers:
        assert list(workers.map(ask, [data] * 24)) == [[[1, 2]]] * 24
    assert len(files_in(data)) == 1


def answers(data, requests, *, keeping):
    context = Context(data)
    context.cards = in_a_new_process(data, keeping=keeping)
    return [solve(request, context).to_dict() for request in requests]


REQUESTS = [
    BrewRequest(commander="krenko mob boss", budget=75, rules="5+ name:goblin"),
    DeckRequest(lists=(Source.of("Commander; 1 Krenko, Mob Boss; Deck; 2 sol ring; 97 Mountain"),)),
]


def test_answers_are_the_same_without_it_while_it_is_made_and_from_it(tmp_path):
    starter_pool().save(tmp_path / POOL_FILE)
    without = answers(tmp_path, REQUESTS, keeping=False)
    assert answers(tmp_path, REQUESTS, keeping=True) == without
    with mock.patch.object(derived_files, "replace_file", side_effect=AssertionError("Everything was kept already.")):
        assert answers(tmp_path, REQUESTS, keeping=True) == without


def test_a_new_pool_comes_into_use_with_its_indexes_made(tmp_path):
    import_cards(tmp_path, 1, 2)
    derive_ahead(tmp_path)
    old_files, replace = files_in(tmp_path), Path.replace

    def replace_while_the_old_files_stand(path, target):
        assert all(each.exists() for each in old_files)
        return replace(path, target)

    starter_pool().save(tmp_path / NEXT_POOL_FILE)
    with mock.patch.object(Path, "replace", replace_while_the_old_files_stand):
        switch_to_next_pool(tmp_path)
    assert old_files and not any(each.exists() for each in [*old_files, tmp_path / NEXT_POOL_FILE])
    with mock.patch.object(derived_files, "replace_file", side_effect=AssertionError("Everything was kept already.")):
        assert solve(BrewRequest(commander="Krenko, Mob Boss"), Context(tmp_path)).decks


def test_answers_from_every_card_are_the_same_without_it(full_data):
    requests = [BrewRequest(commander="meren of clan nel toth", bracket=4, rules='3+ o:"when ~ dies"'), *REQUESTS]
    assert answers(full_data, requests, keeping=True) == answers(full_data, requests, keeping=False)
