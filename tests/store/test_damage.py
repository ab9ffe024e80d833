"""Damaged data is named and kept, and a backup is offered."""

import io
import json
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.events import Undone
from companion.library.following.capture import Capture
from companion.rules import parse_record
from companion.store.backup.automatic import back_up_automatically
from companion.store.backup.restoring import recover
from companion.store.backup.writing import back_up
from companion.store.database import Store
from companion.store.errors import Damaged
from companion.store.folder import automatic_backups
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import ROUND, begin
from vision.errors import VisionError

PAGE, PHOTO = 4096, Random(0).randbytes(20_000)
CAPTURE = Path(__file__).parents[1] / "formats" / "1" / "capture.ufscap"


@pytest.fixture
def database(tmp_path):
    """After an evening with one game and three photos."""
    with closing(Store(tmp_path / "data")) as store, Table(store, None, None) as table:
        game_id = table.games.start(parse_record(ROUND))
        for _ in range(3):
            table.games.add(game_id, [(Undone(), "camera")], PHOTO)
    return store.path


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def test_any_zeroed_page_is_noticed_unless_it_held_only_the_end_of_a_photo(database):
    sound = database.read_bytes()
    for page in range(len(sound) // PAGE):
        if PHOTO[-999:] not in sound[page * PAGE : (page + 1) * PAGE]:
            database.write_bytes(spoilt := zeroed(sound, page))
            with pytest.raises(Damaged, match=r"damaged.*'ufs restore'.*automatic-"):
                Store(database.parent)
            assert database.read_bytes() == spoilt


@pytest.mark.parametrize("photos", [0, 2], ids=["emptied", "zeroed"])
def test_the_offered_backup_brings_back_the_games_and_the_damaged_file_is_kept(
    database, ufs, photos
):
    sound = database.read_bytes()
    spoilt = zeroed(sound, sound.index(PHOTO[9000:9099]) // PAGE) if photos else b""
    database.write_bytes(spoilt)
    refused = ufs("play", "--camera", "none", "--no-browser", "--port", 0)
    assert (refused.returncode, "ufs restore" in refused.stderr) == (1, True)
    assert "Restored" in ufs("restore", typed="y\n").stdout
    assert [path.read_bytes() for path in database.parent.glob("backups/damaged-*3")] == [spoilt]
    with closing(Store(database.parent)) as store:
        assert len(store.load(1).outcomes) == 9
        assert len(store.photographed(1)) == photos


def test_going_back_from_sound_data_keeps_its_photos(database):
    recover(database.parent, automatic_backups(database.parent)[0])
    with closing(Store(database.parent)) as store:
        assert (store.photo(1, 12), len(list(store.backups.glob("before-*")))) == (PHOTO, 1)


def test_a_missing_database_is_named_and_its_backups_are_not_crowded_out(database):
    database.unlink()
    before = automatic_backups(database.parent)
    with closing(Store(database.parent)) as store, Table(store, None, None) as table:
        assert "was missing" in table.problems()[0]
    assert automatic_backups(database.parent) == before


def test_only_the_latest_automatic_backups_of_a_day_are_kept(database):
    with closing(Store(database.parent)) as store:
        for _ in range(6):
            back_up_automatically(store)
    assert len(automatic_backups(database.parent)) in (3, 4)  # four across midnight


def test_damage_that_a_backup_comes_upon_is_not_blamed_on_the_disk(database):
    with closing(Store(database.parent)) as store, database.open("r+b") as file:
        file.seek(file.read().index(PHOTO[9000:9099]) // PAGE * PAGE)
        file.write(bytes(PAGE))
        file.flush()
        with pytest.raises(Damaged):
            back_up(store, io.BytesIO())


def test_what_a_crash_left_behind_is_cleared_away(database):
    (left := database.parent / "scratch-x1").mkdir()
    (left / "upload.zip").touch()
    Store(database.parent).close()
    assert list(database.parent.glob("scratch-*")) == []


@pytest.mark.parametrize(
    "name", ["own-tiles", "live", "strip", "lights-port", "markers", "photo-budget"]
)
@pytest.mark.parametrize("value", [[{"id": "x"}], {"count": "many"}, -0.5])
def test_a_damaged_setting_is_set_aside_and_play_goes_on(store, name, value):
    store.remember(name, value)
    client = create_app(Table(store, None, None)).test_client()
    begin(client, ROUND)
    assert client.get("/api/tiles").status_code == 200
    assert name in client.get("/api/storage").json["notices"][0]
    assert store.rows("SELECT value FROM settings WHERE name GLOB '*.damaged-*'") == [
        (json.dumps(value),)
    ]


def test_a_change_that_cannot_be_written_is_refused_in_words(client, store):
    with zipfile.ZipFile(CAPTURE) as capture:
        client.post("/api/profiles", data=capture.read("profile.json"))
    store.rows("PRAGMA query_only = ON")  # as in a read-only folder, which does not stop root
    assert "can be written to" in client.delete("/api/profiles/1").json["error"]["message"]
    assert len(client.get("/api/profiles").json["profiles"]) == 1


def repacked(path, frames=1):
    with (
        zipfile.ZipFile(CAPTURE) as old,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        index = json.loads(old.read("capture.json"))
        new.writestr("capture.json", json.dumps(index | {"frames": index["frames"] * frames}))
        for name in old.namelist()[1:]:
            new.writestr(name, old.read(name))
    return path


def test_a_capture_is_called_too_long_or_damaged_as_it_is(tmp_path):
    assert Capture(repacked(tmp_path / "long.ufscap", 5000)).markers
    with pytest.raises(VisionError, match=r"too long.*5,000 frames"):
        Capture(repacked(tmp_path / "long.ufscap", 5001))
    data = (path := repacked(tmp_path / "bad.ufscap")).read_bytes()
    path.write_bytes(data[:42] + b"\xff" * 30 + data[72:])
    with pytest.raises(VisionError, match="damaged"):
        Capture(path)
