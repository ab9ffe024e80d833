"""An exported game comes back whole, and any other file is named for what it is."""

import copy
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.library.games import game_of
from companion.library.importing import exports
from companion.library.importing.files import reading
from companion.library.importing.imported import Known
from companion.rules import Unreadable, parse_record
from companion.rules.board import shipped_tiles
from companion.store.database import Label, Store
from companion.table.table import Table
from companion.web.app import create_app
from tests.store.support import FORMATS
from tests.support import ROUND, opening


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Its first game has nearly every kind of entry, and a campaign has the third."""
    folder = tmp_path_factory.mktemp("data")
    shutil.copy(FORMATS / "2" / "games.sqlite3", folder)
    with closing(Store(folder)) as store:
        yield store, create_app(Table(store, None, None)).test_client()


@pytest.fixture
def read(tmp_path):
    def read_file(content, name="file"):
        (path := tmp_path / name).write_bytes(content)
        with reading(path, Known(), lambda *_: None) as imported:
            return imported

    return read_file


def all_of(store, game_id):
    game, photographed = store.load(game_id), store.photographed(game_id)
    photos = {entry: store.photo(game_id, entry) for entry in photographed}
    stored = store.label(game_id), store.started(game_id), store.tiles(game_id)
    return game.entries, game.board.revision, game.state.to_json(), photographed, photos, stored


def test_an_export_comes_back_whole(app, read):
    store, client = app
    tiles = copy.deepcopy(shipped_tiles("boxed"))
    tiles["bases"]["A"]["upper"]["energy_start"] = 4
    label = Label(
        "Zażółć", "Two\nlines", practice=True, teaching=True, abandoned=True, day="2026-03-01"
    )
    odd = store.create(game_of(parse_record(opening(3))), tiles, 0.0, label)
    store.add_photo(odd, [0, 1], b"\xff\xd8 a photo")
    for game_id in (1, 2, 3, 4, odd):
        export = client.get(f"/api/games/{game_id}/export.json").text
        saved = export.replace("\n", "\r\n").encode("utf-8-sig")
        assert all_of(store, read(saved).keep(store)) == all_of(store, game_id)


def test_an_export_of_an_earlier_release_keeps_its_log(app, read):
    store, client = app
    export = {"format": 1} | client.get("/api/games/1/review").json
    assert read(json.dumps(export).encode()).game.entries == store.load(1).entries


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda export: export["log"][3].update(kind="rulinh"), "entry 3 .* kind 'rulinh'"),
        (lambda export: export["log"][3].pop("message"), "entry 3 .*'message' is wrong"),
        (lambda export: export["log"][1].update(move="place g6 a1"), "entry 1 .* does not fit"),
        (lambda export: export["log"][1].update(move="plonk"), "entry 1"),
        (lambda export: export["log"].pop(4), "entry 4 .* missing"),
        (lambda export: export["log"].pop(), "10 entries instead of 11"),
        (lambda export: export.pop("log"), "0 entries instead of 11"),
        (lambda export: export.update(record=ROUND), "different moves"),
        (
            lambda export: export.update(practice="perhaps"),
            r"'practice' is wrong \(it must be yes or no",
        ),
        (lambda export: export["tile_values"].pop("sky"), "tile values"),
        (lambda export: export.update(day="2026-02-30"), "'day"),
        (lambda export: export.update(format=99), "newer release"),
        (lambda export: export.update(log=[{}] * (exports.MOST_ENTRIES + 1)), "too long"),
    ],
)
def test_a_damaged_export_is_refused_with_the_cause(app, read, spoil, cause):
    export = app[1].get("/api/games/1/export.json").json
    spoil(export)
    with pytest.raises(Unreadable, match=cause):
        read(json.dumps(export).encode())


def test_broken_json_is_named_by_its_place(read):
    with pytest.raises(Unreadable, match=r"^That file is damaged or cut short, at line 2 column"):
        read(b'{"record":\n"edition: boxed",}')


@pytest.mark.parametrize(
    ("route", "advice"),
    [
        ("backup", "a backup: restore it under Settings"),
        ("games/1/export.html", "exported as a page"),
        ("games/1/export.csv", "spreadsheet"),
        ("campaigns/1/export", "campaign's export"),
        ("profiles/1", "camera profile"),
    ],
)
def test_each_of_the_apps_other_files_is_recognised(app, read, route, advice):
    with app[1].get(f"/api/{route}") as download, pytest.raises(Unreadable, match=advice):
        read(download.data)


@pytest.mark.parametrize(("text", "name"), [(ROUND, "game.ufs"), ("{}", "game.JSON")])
def test_text_that_is_not_utf_8_is_named(read, text, name):
    with pytest.raises(Unreadable, match="save it again as UTF-8"):
        read(text.encode("utf-16"), name)


def test_imports_that_start_together_on_a_new_folder_are_all_kept(tmp_path, read):
    imported = read(ROUND.encode())

    def keep(_):
        with closing(Store(tmp_path / "new", guest=True)) as store:
            return imported.keep(store)

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(keep, range(6))) == [1, 2, 3, 4, 5, 6]
