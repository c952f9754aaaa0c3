"""The database: its released formats, migrations, quotas, a full disk and backups."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import core
from bot.faults import UnavailableError
from bot.store import database
from bot.store.actor import Actor
from bot.store.database import DATABASE_FILE, Database, back_up
from bot.store.entries import SubmittedList
from bot.store.erasure import event_subject, user_subject
from bot.store.personal_data import ExportPosition, exported_rows
from bot.store.store import Store
from bot.store.stored_replies import LIFETIME_SECONDS, StoredReply
from core import InputError, Source, limits
from core.reporting.report import Ask, Save
from core.requests import SourceKind
from tests.stand_ins.disk import on_disk

FIXTURES = Path(__file__).with_name("fixtures")
ORGANISER, PLAYER = Actor(1, server=100, manages_server=True), Actor(2, server=100)
BURN = Save(kind=SourceKind.deck, text="4 Lightning Bolt")
REPLY = StoredReply(core.MullRequest(hand="2 lands"), [Ask(label="Again", changes={})], private=True)


@pytest.fixture
async def opening(tmp_path):
    opened = []

    async def open_store(folder=tmp_path):
        opened.append(await Database.open(folder))
        return Store(opened[-1])

    yield open_store
    for each in opened:
        await each.close()


@pytest.fixture
async def store(opening):
    return await opening()


def test_every_format_has_a_fixture():
    assert all((FIXTURES / f"format-{number}.sqlite3").exists() for number in range(1, len(database.MIGRATIONS) + 1))


async def test_replies_of_format_1_leave_no_copy_that_erasure_would_miss(opening, tmp_path):
    shutil.copy(FIXTURES / "format-1.sqlite3", tmp_path / DATABASE_FILE)
    assert on_disk(tmp_path, b"2 lands")
    await opening()
    assert not on_disk(tmp_path, b"2 lands")


async def test_a_database_of_format_1_opens_whole(opening, tmp_path):
    shutil.copy(FIXTURES / "format-1.sqlite3", tmp_path / DATABASE_FILE)
    store = await opening()
    things = {thing.label: thing for thing in await store.saved.all(PLAYER)}
    kinds = {"Burn": "deck", "Binder": "collection", "Séance": "grid", "League (server)": "grid"}
    assert {label: thing.kind for label, thing in things.items()} == kinds

    sources = {label: Source.of(await store.saved.text(PLAYER, thing)) for label, thing in things.items()}
    burn, binder = core.answer(core.DeckRequest(lists=(sources["Burn"], sources["Binder"]))).to_dict()["decks"]
    assert (burn["main"], burn["side"]) == ({"Lightning Bolt": 4, "Mountain": 56}, {"Smash to Smithereens": 2})
    assert binder["main"] == {"Sol Ring": 2, "Cultivate": 1}
    for label in ("Séance", "League (server)"):
        grid = core.answer(core.Game3Request(grid=sources[label])).to_dict()["grid"]
        assert grid == {"Blue": {"Sultai": 0.56, "Esper": 0.48}, "WW": {"Sultai": 0.39, "Esper": 0.57}}

    league = await store.saved.default_grid(PLAYER)
    assert await store.saved.decks(PLAYER, league, mine=False) == ["Sultai", "Esper"]
    assert await store.saved.remembered_decks(PLAYER, league) == "Blue, WW"
    (event,) = await store.events.all(ORGANISER)
    assert (event.name, event.open, event.channel, event.message) == ("Friday", True, 200, 300)
    assert (event.format, event.deadline, event.published, event.co_organisers) == (None, None, False, set())
    assert await store.entries.all(ORGANISER, event.id) == [
        SubmittedList(2, "Player", "Deck\n4 Lightning Bolt\n56 Mountain\n")
    ]
    assert [picker.deck for picker in (await store.picks.get(PLAYER, 1)).pickers] == ["Blue", "Esper"]


async def test_a_database_of_format_2_opens_whole(opening, tmp_path):
    shutil.copy(FIXTURES / "format-2.sqlite3", tmp_path / DATABASE_FILE)
    store, judge = await opening(), Actor(3, server=100)
    (event,) = await store.events.all(judge)
    assert (event.name, event.format, event.deadline, event.published) == ("Friday", "modern", 1_700_000_000, True)
    assert await store.entries.published(Actor(4, server=100), event.id, PLAYER.user) == SubmittedList(
        2, "Player", "Deck\n4 Lightning Bolt\n56 Mountain\n", "Burn"
    )
    items = {item.label: item for item in await store.saved.all(PLAYER)}
    assert items["Burn"].goal == "Lightning Bolt in hand"
    assert {item.kind for item in items.values() if item.is_default} == {"grid", "names", "lists"}
    assert await store.saved.text(PLAYER, items["Names (server)"]) == "Burn: Lightning Bolt"


async def test_a_migration_applies_whole_or_not_at_all(store, opening, tmp_path, monkeypatch):
    await store.saved.add(PLAYER, "Burn", BURN)
    second = tmp_path / "002.sql"
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, second])
    second.write_text("DELETE FROM saved;\nNOT SQL;\n")
    with pytest.raises(InputError, match="Cannot open"):
        await opening()
    second.write_text("UPDATE saved SET name = name || '!';\n")
    await opening()
    assert [thing.name for thing in await (await opening()).saved.all(PLAYER)] == ["Burn!"]


async def test_a_file_that_is_no_database_is_refused_and_left_alone(opening, tmp_path):
    (tmp_path / DATABASE_FILE).write_bytes(b"not a database" * 99)
    with pytest.raises(InputError, match="restore a backup"):
        await opening()
    assert (tmp_path / DATABASE_FILE).read_bytes() == b"not a database" * 99


async def test_a_backup_made_during_writes_is_whole_and_overwrites_nothing(store, opening, tmp_path):
    await store.saved.add(PLAYER, "Burn", BURN)
    copy = tmp_path / "restored" / DATABASE_FILE
    copy.parent.mkdir()
    writes = [store.saved.add(Actor(user), "Burn", BURN) for user in range(10, 60)]
    await asyncio.gather(*writes, asyncio.to_thread(back_up, tmp_path, copy))
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert await (await opening(copy.parent)).saved.find(PLAYER, "burn")
    with pytest.raises(InputError, match="exists already"):
        back_up(tmp_path, copy)


async def test_on_a_full_disk_the_old_text_stays(store):
    thing = await store.saved.add(PLAYER, "Burn", BURN)
    async with store.database.reading() as db:
        await db.all("PRAGMA max_page_count = 1")
    with pytest.raises(UnavailableError, match="nothing was changed"):
        await store.saved.add(PLAYER, "Burn", Save(kind=SourceKind.deck, text="1 Island\n" * 9_999), replace=True)
    assert await store.saved.text(PLAYER, thing) == BURN.text


async def test_quotas_count_things_and_bytes_for_each_user(store, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_THINGS", 2)
    monkeypatch.setattr(limits, "SAVED_BYTES", 40)
    for name in ("One", "Two"):
        await store.saved.add(PLAYER, name, BURN)
    await store.saved.add(PLAYER, "two", BURN, replace=True)
    await store.saved.add(ORGANISER, "Three", BURN)
    for name, save in (
        ("Three", Save(kind=SourceKind.deck, text="1")),
        ("Two", Save(kind=SourceKind.deck, text="1" * 25)),
    ):
        with pytest.raises(InputError, match="quota"):
            await store.saved.add(PLAYER, name, save, replace=True)


async def test_names_are_never_sql(store):
    for name in ("'; DROP TABLE saved; --", "%", "Burn"):
        await store.saved.add(PLAYER, name, BURN)
    await store.saved.delete(PLAYER, await store.saved.get(PLAYER, "%"))
    assert {thing.name for thing in await store.saved.all(PLAYER)} == {"'; DROP TABLE saved; --", "Burn"}


async def test_an_id_alone_reaches_nobody_elses_thing(store):
    thing = await store.saved.add(PLAYER, "Burn", BURN)
    saved, other = store.saved, ORGANISER
    for attempt in (saved.text(other, thing), saved.rename(other, thing, "Mine"), saved.delete(other, thing)):
        with pytest.raises(InputError, match="Nothing is saved"):
            await attempt
    assert await saved.all(PLAYER) == [thing]


async def test_replies_expire_and_saved_things_do_not(store, monkeypatch):
    await store.saved.add(PLAYER, "Burn", BURN)
    reply_id = await store.replies.add(PLAYER, REPLY, hidden=True)
    await store.picks.start(PLAYER, "Player", 1, "Organiser")
    await store.sweep()
    assert await store.replies.get(PLAYER, reply_id) == (replace(REPLY, subjects={user_subject(PLAYER.user)}), True)
    later = time.time() + LIFETIME_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(InputError, match="expired"):
        await store.replies.get(PLAYER, reply_id)
    await store.sweep()
    assert [section for _, section, _ in exported_rows(store.database.path, PLAYER.user, ExportPosition())] == ["saved"]


async def test_a_reply_from_another_version_has_expired(store):
    reply_id = await store.replies.add(PLAYER, REPLY, hidden=True)
    async with store.database.writing() as db:
        (body,) = await db.one("SELECT body FROM replies")
        await db.all("UPDATE replies SET body = ?", body.replace(b"seat", b"sofa"))
    with pytest.raises(InputError, match="expired"):
        await store.replies.get(PLAYER, reply_id)


async def test_forgetting_leaves_no_trace_on_the_disk(store, tmp_path):
    await store.saved.add(PLAYER, "Brew", Save(kind=SourceKind.deck, text="4 Secret Technology"))
    assert on_disk(tmp_path, b"Secret")
    await store.personal_data.forget(PLAYER)
    assert not on_disk(tmp_path, b"Secret")


async def test_nothing_under_way_in_one_process_is_stored_after_another_has_forgotten(store, opening, tmp_path):
    event = await store.events.start(ORGANISER, "Friday", channel=1)
    grid = await store.saved.add(ORGANISER, "League", Save(kind=SourceKind.grid, text="50"), for_server=True)
    entry, secret = SubmittedList(PLAYER.user, "Secret name", "4 Secret"), Save(kind=SourceKind.deck, text="4 Secret")
    await store.entries.submit(PLAYER, event.id, entry)
    grouped = StoredReply(None, [secret], True, frozenset([event_subject(event.id)]))
    await (await opening()).personal_data.forget(Actor(PLAYER.user))
    for under_way in (
        store.entries.submit(PLAYER, event.id, entry),
        store.entries.submit(ORGANISER, event.id, entry),
        store.events.start(PLAYER, "Secret event", channel=1),
        store.saved.add(PLAYER, "Brew", secret),
        store.saved.remember_decks(PLAYER, grid, "Secret deck"),
        store.replies.add(PLAYER, StoredReply(None, [secret], True), hidden=True),
        store.replies.add(ORGANISER, grouped, hidden=True),
        store.picks.start(ORGANISER, "Organiser", PLAYER.user, "Secret name"),
    ):
        with pytest.raises(InputError, match="erased"):
            await under_way
    assert not on_disk(tmp_path, b"Secret")
    assert await store.saved.add(Actor(PLAYER.user, arrived=time.time() + 1), "A fresh start", BURN)
