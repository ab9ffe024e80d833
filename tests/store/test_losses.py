"""Nothing is lost without the player's word, and the page says when something has failed."""

import errno
import os
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.events import Question, Ruling, Warned
from companion.rules import parse_record
from companion.store import films
from companion.store.backup import restoring
from companion.store.backup.automatic import back_up_automatically
from companion.store.database import Store
from companion.store.errors import Damaged
from companion.store.folder import DATABASE, automatic_backups
from companion.table.table import Table
from companion.web.app import create_app
from tests.store.support import running
from tests.support import ROUND, begin, opening

PHOTO = bytes(100_000)


@pytest.fixture
def app(store):
    """It has no threads, so it backs up only when a test says so."""
    table = Table(store, None, None)
    client = create_app(table).test_client()
    return SimpleNamespace(client=client, games=table.games, safekeeping=table.safekeeping)


def banner(client):
    return client.get("/api/table").json["storage"]


def names(client):
    return sorted(game["name"] for game in client.get("/api/games").json["games"])


@pytest.fixture
def lost(tmp_path):
    """A data folder that lost three games and two campaigns, and has been played in since."""
    with running(tmp_path) as client:
        for name in "AB":
            begin(client, ROUND, name=name)
        client.post("/api/campaigns", json={"kind": "ladder"})
        assert client.post("/api/campaigns/1/games", json={}).status_code == 201
        client.patch("/api/games/3", json={"name": "C"})
        client.post("/api/campaigns", json={"kind": "ladder", "name": "Not begun"})
    (tmp_path / DATABASE).unlink()
    with running(tmp_path) as client:
        begin(client, opening(0), name="New")
    with closing(Store(tmp_path)) as store:
        for _ in range(5):
            back_up_automatically(store)
    return tmp_path


def test_the_games_of_a_lost_database_are_offered_and_join_the_new_ones(lost):
    with running(lost) as client:
        assert "3 games" in banner(client)["offer"]
        client.post("/api/storage/missing")
        assert names(client) == ["A", "B", "C", "New"]
        campaigns = client.get("/api/campaigns").json["campaigns"]
        (mission,) = client.get("/api/campaigns/1").json["missions"]
        assert len(campaigns) == 2
        assert client.get(f"/api/games/{mission['game']}").json["name"] == "C"
        assert client.get("/api/table").json["game"]["name"] == "New"
        assert banner(client)["offer"] is None


def test_an_offered_backup_goes_only_once_the_player_has_let_its_games_go(lost):
    oldest = automatic_backups(lost)[-1]
    with running(lost) as client:
        assert client.delete(f"/api/backups/{oldest.name}").status_code == 409
        client.delete("/api/storage/missing")
        assert banner(client)["offer"] is None
    assert not oldest.exists()


@pytest.mark.slow
def test_ufs_restore_takes_the_backup_of_the_lost_database(lost, ufs, tmp_path_factory):
    shutil.move(shutil.copytree(lost, tmp_path_factory.mktemp("copy") / "data"), lost)
    assert "Restored" in ufs("restore", "--yes").stdout
    with running(lost / "data") as client:
        assert names(client) == ["A", "B", "C"]
        assert "1 game" in banner(client)["offer"]


def test_a_restore_keeps_the_photos_and_offers_the_later_moves(app, store):
    game_id = app.games.start(parse_record(opening(1)))
    app.games.add(game_id, [(Warned("Before"), "camera")], b"first")
    app.safekeeping.back_up_now()
    later = app.games.add(game_id, [(Warned("After"), "camera")], b"second")
    app.client.post("/api/restore", data=automatic_backups(store.folder)[0].read_bytes())
    assert (store.photo(game_id, 1), len(app.games.live.entries)) == (b"first", 2)
    app.client.post("/api/storage/missing")
    assert (store.photo(game_id, 2), app.games.live.entries) == (b"second", later.entries)
    assert len(store.summaries()) == 1


def enter_a_result(client):
    result = {"day": "2026-03-01", "won": True, "city": "roswell"}
    assert client.post("/api/results", json=result).status_code == 201


def test_a_result_that_a_restore_drops_is_offered_however_many_restores_follow(app, store):
    app.games.start(parse_record(opening(1)))
    with app.client.get("/api/backup") as download:
        backup = download.data
    enter_a_result(app.client)
    for _ in range(5):
        app.client.post("/api/restore", data=backup)
    assert "results that you entered" in banner(app.client)["offer"]
    app.client.post("/api/storage/missing")
    assert len(app.client.get("/api/results").json["results"]) == 1
    assert banner(app.client)["offer"] is None


def test_a_second_loss_does_not_end_the_offer_of_the_first(tmp_path):
    with running(tmp_path) as client:
        enter_a_result(client)
    (tmp_path / DATABASE).unlink()
    with running(tmp_path) as client:
        begin(client, opening(0), name="Between")
    (tmp_path / DATABASE).unlink()
    with running(tmp_path) as client:
        client.post("/api/storage/missing")
        assert (names(client), len(client.get("/api/results").json["results"])) == (["Between"], 1)


def test_restores_do_not_pile_up(app, store):
    app.games.start(parse_record(opening(1)))
    app.safekeeping.back_up_now()
    for _ in range(5):
        app.safekeeping.restore(automatic_backups(store.folder)[0])
    assert len(list(store.backups.glob("before-restore-*"))) == 3


def test_a_backup_is_on_disk_before_an_older_one_is_deleted(app, store, monkeypatch):
    app.games.start(parse_record(opening(1)))
    for _ in range(3):
        back_up_automatically(store)
    steps = []

    def noting(name):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *a, **k: steps.append((name, a[-1])) or real(*a, **k))

    for name in ("fsync", "replace", "unlink"):
        noting(name)
    back_up_automatically(store)
    order = [name for name, target in steps if name == "fsync" or "automatic-" in str(target)]
    assert order[:3] == ["fsync", "replace", "fsync"]


def test_a_restore_that_is_cut_off_leaves_the_damage_named(lost, monkeypatch):
    (lost / DATABASE).write_bytes(b"junk" * 999)

    def killed(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(restoring, "move_into_place", killed)
    with pytest.raises(KeyboardInterrupt):
        restoring.recover(lost, automatic_backups(lost)[0])
    with pytest.raises(Damaged, match="ufs restore"):
        Store(lost)


def test_the_player_is_told_before_a_photo_goes_and_evidence_goes_last(app, store):
    app.client.put("/api/storage", json={"megabytes": 1})
    game_id = app.games.start(parse_record(opening(0)))
    for event in [Ruling("descend", "Move it."), Question("Did you?"), *[Warned("")] * 6]:
        assert not any("Photos" in warning for warning in banner(app.client)["warnings"])
        app.games.add(game_id, [(event, "camera")], PHOTO)
    assert "will be removed" in banner(app.client)["warnings"][-1]
    assert len(store.photographed(game_id)) == 8
    for _ in range(12):
        app.games.add(game_id, [(Warned(""), "camera")], PHOTO)
    assert sorted(store.photographed(game_id)) == [0, 1, *range(12, 20)]
    assert app.client.delete("/api/storage/warnings").json["photos_removed"] == 10
    assert banner(app.client)["warnings"] == []


def test_a_filling_disk_a_dropped_photo_and_a_failed_backup_are_all_told(app, store, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game_id = app.games.start(parse_record(opening(0)))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    assert ["MB free" in warning for warning in banner(app.client)["warnings"]] == [True]
    pages = store.rows("PRAGMA page_count")[0][0]
    store.rows(f"PRAGMA max_page_count = {pages + 10}")  # There is room for a move, not a photo.
    monkeypatch.setattr(os, "fsync", full)
    assert len(app.games.add(game_id, [(Warned(""), "camera")], PHOTO).entries) == 1
    app.safekeeping.back_up_now()
    dropped, failed, _ = banner(app.client)["warnings"]
    assert "photos are being dropped" in dropped
    assert "No automatic backup" in failed
    monkeypatch.undo()
    app.safekeeping.back_up_now()
    assert failed not in banner(app.client)["warnings"]


def test_all_that_is_kept_is_counted_and_can_be_cleared(app, store):
    (store.folder / "films").mkdir()
    for number, name in enumerate(["kept", "deleted", "stray"], 1):
        (path := store.folder / "films" / name).write_bytes(bytes(1000 * number))
        if name != "stray":
            game_id = app.games.start(parse_record(opening(0)))
            app.games.add(game_id, [(Warned(""), "camera")], PHOTO)
            films.link(store, game_id, films.Film(name, path.relative_to(store.folder), ""))
    app.games.delete(2)
    app.safekeeping.back_up_now()
    told = app.client.get("/api/storage").json
    on_disk = sum(path.stat().st_size for path in store.folder.rglob("*") if path.is_file())
    assert sum(told["sizes"].values()) == on_disk
    parts = ("films", "deleted-games", "stray-films", "photos")
    assert [told["sizes"][part] for part in parts] == [1000, 102_000, 3000, 100_000]
    for part in ("deleted-games", "stray-films"):
        app.client.delete(f"/api/storage/parts/{part}")
    told = app.client.delete(f"/api/backups/{told['backups'][0]['name']}").json
    assert [told["sizes"][part] for part in (*parts, "backups")] == [1000, 0, 0, 100_000, 0]
    assert app.client.delete("/api/storage/parts/games").status_code == 404
    assert len(store.load(2).entries) == 1


def test_the_database_uses_no_write_ahead_log(store):
    """That one does not work on a network drive, and is unsafe with a second writer."""
    assert store.rows("PRAGMA journal_mode") == [("truncate",)]
