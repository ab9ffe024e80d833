"""Profiles are kept as safely as games, and are told apart by their numbers."""

import io
import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from calibration.profile import parse_profile
from companion.library import profiles
from companion.library.profiles import Profiles
from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import create_app

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"
with zipfile.ZipFile(FORMAT_1 / "capture.ufscap") as capture:
    FILE = json.loads(capture.read("profile.json"))


def file(name, die_px=30):
    return json.dumps(FILE | {"name": name, "die_px": die_px})


def profile(name, die_px=30):
    return parse_profile(file(name, die_px), "it")


def kept(client):
    """Each profile's name and die size by its number, and the number in use."""
    listed = client.get("/api/profiles").json
    files = {p["id"]: client.get(f"/api/profiles/{p['id']}").json for p in listed["profiles"]}
    return {n: (f.get("name"), f.get("die_px")) for n, f in files.items()}, listed["in_use_id"]


@contextmanager
def app_in(folder):
    with closing(Store(folder)) as store:
        yield create_app(Table(store, None, None)).test_client()


def test_ten_imported_at_once_are_all_kept(client):
    def bring_in(n):
        return client.application.test_client().post("/api/profiles", data=file("Same", 20 + n))

    with ThreadPoolExecutor(10) as pool:
        numbers = [answer.json["id"] for answer in pool.map(bring_in, range(10))]
    assert kept(client)[0] == {number: ("Same", 20 + n) for n, number in enumerate(numbers)}


def test_namesakes_are_told_apart_and_no_number_is_given_twice(client):
    for die_px in (21, 22):
        client.post("/api/profiles", data=file("Same", die_px))
    client.post("/api/profiles/1/use")
    assert client.patch("/api/profiles/2", json={"name": "Other"}).json["in_use_id"] == 1
    client.delete("/api/profiles/2")
    client.post("/api/profiles", data=file("", 23))
    assert kept(client) == ({1: ("Same", 21), 3: ("My table", 23)}, 1)


def test_a_restore_brings_back_the_profile_that_was_in_use(client, tmp_path):
    for name in ("Kitchen", "Attic"):
        client.post("/api/profiles", data=file(name))
    client.post("/api/profiles/1/use")
    with client.get("/api/backup") as response:
        backup, before = response.data, kept(client)
    client.post("/api/profiles/2/use")
    client.post("/api/restore", data=backup)
    assert kept(client) == before
    client.post("/api/restore/undo")
    assert kept(client) == (before[0], 2)
    with app_in(tmp_path / "other") as other:
        other.post("/api/restore", data=backup)
        assert kept(other) == before


def test_an_update_keeps_the_number_and_a_copy_for_other_tiles_spares_the_kept_one(store):
    (shelf := Profiles(store)).start_using(first := profile("Kitchen", 21))
    shelf.rename(1, "Hall")
    shelf.update(first, second := replace(first, die_px=22))
    shelf.update(first, replace(first, die_px=99))  # too late
    shelf.adapt(second, third := replace(first, die_px=23))
    shelf.update(third, replace(first, die_px=24))
    again = Profiles(store)
    assert (again.number, again.in_use.die_px) == (1, 24)
    assert (again.get(1).name, again.get(1).die_px) == ("Hall", 22)
    again.use(1)
    again.delete(1)
    assert Profiles(store).in_use.die_px == 22


def test_a_full_shelf_holds_up_no_calibration(store, monkeypatch):
    monkeypatch.setattr(profiles, "MOST_PROFILES", 2)
    shelf = Profiles(store)
    for die_px in (21, 22, 23):
        shelf.start_using(profile("", die_px))
    assert [heading.name for heading in shelf.headings().values()] == ["My table", "My table 2"]
    assert Profiles(store).in_use.die_px == 23


OLD_FILES = {
    "profiles/2.json": file("Same", 21),
    "profiles/5.json": "\ufeff" + file("Same", 22),
    "profiles/7.json": file("Same", 23),
    "profiles/8.json": "{",
}
OLD_PROFILES = {2: ("Same", 21), 5: ("Same", 22), 7: ("Same", 23), 8: (None, None)}


@pytest.mark.parametrize(("used", "number"), [(file("Same", 21), 2), (file("Same", 40), None)])
def test_a_data_folder_of_format_1_keeps_every_profile(tmp_path, used, number):
    shutil.copy(FORMAT_1 / "games.sqlite3", tmp_path)
    (tmp_path / "profiles").mkdir()
    for name, text in (OLD_FILES | {"profile.json": used}).items():
        (tmp_path / name).write_text(text, "utf-8")
    with app_in(tmp_path) as client:
        assert kept(client) == (OLD_PROFILES, number)
        client.delete("/api/profiles/7")
    with closing(Store(tmp_path)) as store:
        assert list(Profiles(store).headings()) == [2, 5, 8]
        assert Profiles(store).in_use.die_px == json.loads(used)["die_px"]


def test_a_backup_of_format_1_leaves_the_profile_in_use(client, store):
    client.post("/api/profiles", data=file("Mine", 40))
    client.post("/api/profiles/1/use")
    with zipfile.ZipFile(backup := io.BytesIO(), "w") as archive:
        archive.write(FORMAT_1 / "games.sqlite3", "games.sqlite3")
        for name, text in OLD_FILES.items():
            archive.writestr(name, text)
    assert client.post("/api/restore", data=backup.getvalue()).status_code == 200
    assert kept(client) == (OLD_PROFILES, None)
    assert Profiles(store).in_use.die_px == 40
