"""Reports that the referee was wrong: what goes into one, and what its replay says."""

import gzip
import io
import json
import zipfile
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from calibration.profile import parse_profile
from companion.cli import main
from companion.events import Played, Question, Ruling, Warned
from companion.library.importing.files import reading
from companion.library.importing.imported import Known
from companion.library.reporting import report_file, sessions
from companion.library.reporting.pictures import thinned, unpacked
from companion.library.reporting.replaying import replay_report
from companion.library.reporting.report_file import Claim, read_report
from companion.referee.referee import Referee
from companion.rules import parse_move, parse_record
from companion.store import usage
from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import create_app
from companion.web.sharing import reports as report_routes
from tests.support import begin, opening
from vision.sources.photos import jpeg

SECRETS = ("hunter2", "Secret name", "Secret notes")


def reported(client, number, game_id=1, **statement):
    draft = client.post(f"/api/games/{game_id}/reports", json={"number": number}).json
    return client.post(f"/api/reports/{draft['id']}", json=statement)


@pytest.fixture(scope="module")
def filmed(short_film, tmp_path_factory):
    """A film of a roll and two placements, imported, with a report on its last move."""
    folder = tmp_path_factory.mktemp("reports")
    with closing(Store(folder / "data")) as store:
        with reading(short_film, Known(parse_record(opening(0))), lambda *_: None) as imported:
            imported.keep(store)
        store.remember("camera", "rtsp://me:hunter2@camera.test/")
        table = Table(store, None, None)
        table.games.add(1, [(Warned("video.mp4 ends early."), "camera")])
        client = create_app(table).test_client()
        client.patch("/api/games/1", json={"name": SECRETS[1], "notes": SECRETS[2]})
        path = folder / "report.zip"
        path.write_bytes(reported(client, 3, fault="false-ruling").data)
        yield SimpleNamespace(client=client, store=store, path=path, report=read_report(path))


def claiming(report, fault, move=None, number=3):
    claim = Claim(fault=fault, move=move, words="See for yourself.")
    return replace(report, index=report.index.model_copy(update={"claim": claim, "number": number}))


def test_a_report_holds_no_secret_and_no_picture_of_the_room(filmed):
    content, report = filmed.path.read_bytes(), filmed.report
    for private in (*SECRETS, str(filmed.path.parent.parent), "video.mp4"):
        assert private.encode() not in content
    profile = parse_profile(report.profile, "the profile")
    assert len(report.index.frames.shown) > 10
    for picture in (profile.photo, *map(unpacked, report.pictures.values())):
        corners = picture[[0, 0, -1, -1], [0, -1, 0, -1]]
        assert corners.max() < 16, "the table shows in a corner"
    assert all(profile.photo[int(y), int(x)].any() for x, y in profile.grid.spots.values())


def test_the_player_can_leave_every_picture_out(filmed):
    answer = reported(filmed.client, 3, fault="false-ruling", pictures=False)
    assert zipfile.ZipFile(io.BytesIO(answer.data)).namelist() == ["report.json", "seen.jsonl.gz"]


@pytest.mark.parametrize(
    ("fault", "move", "number", "result"),
    [
        ("wrong-move", "place g4 a3", 3, "right"),
        ("wrong-move", "place g4 a2", 3, "wrong"),
        ("missed-move", "place g4 a3", 2, "right"),
        ("missed-move", "place g1 c1", 3, "wrong"),
        ("no-such-move", None, 3, "wrong"),
        ("false-ruling", None, 3, "right"),
        ("missed-ruling", None, 3, "wrong"),
        ("needless-question", None, 3, "right"),
        ("other", None, 3, "unchecked"),
        ("wrong-move", "place g6 a3", 3, "unreadable"),
        ("false-ruling", None, 9, "unreadable"),
    ],
)
def test_each_claim_is_checked_against_a_sound_referee(filmed, fault, move, number, result):
    assert replay_report(claiming(filmed.report, fault, move, number)).result == result


@pytest.mark.parametrize(
    ("fault", "said", "result"),
    [
        ("false-ruling", Ruling("descend", "Too far."), "wrong"),
        ("missed-ruling", Ruling("descend", "Too far."), "right"),
        ("needless-question", Question("Did you roll?"), "wrong"),
        ("no-such-move", None, "right"),
    ],
)
def test_each_claim_is_checked_against_another_referee(filmed, monkeypatch, fault, said, result):
    at = filmed.report.index.timing.at
    monkeypatch.setattr(Referee, "conclude", lambda *_: [])
    monkeypatch.setattr(
        Referee, "observe", lambda _, seen, game: [said] if said and seen.time == at else []
    )
    assert replay_report(claiming(filmed.report, fault)).result == result


def test_the_cropped_frames_can_be_read_again(filmed):
    report = claiming(filmed.report, "wrong-move", "place g4 a3")
    assert replay_report(report, reread=True).result == "right"
    assert replay_report(report.without_pictures(), reread=True).result == "unchecked"


def rezipped(path, **changes):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(files["report.json"])
    files |= changes.pop("files", {}) or {"report.json": json.dumps(index | changes)}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, content in files.items():
            new.writestr(name, content)
    return packed.getvalue()


def test_the_command_gives_the_cause_for_each_bad_file_and_goes_on(filmed, tmp_path, monkeypatch):
    monkeypatch.setattr(report_file, "MOST_UNPACKED", 5_000_000)
    good = filmed.path
    claim = {"fault": "other", "words": "\x1b[2Jlook"}
    causes = {
        "cut short": good.read_bytes()[:-200],
        "newer release": rezipped(good, format=2),
        "damaged, at number": rezipped(good, number=-1),
        "lacks 'seen.jsonl.gz'": rezipped(good, files={"seen.jsonl.gz": b""}),
        "observations are damaged": rezipped(good, files={"seen.jsonl.gz": gzip.compress(b"[1]")}),
        "unpack to more": rezipped(good, files={"seen.jsonl.gz": gzip.compress(bytes(6_000_000))}),
        "a report's limit": rezipped(good, files={"filler": bytes(report_file.MOST_BYTES)}),
        "It makes no ruling": good.read_bytes(),
        "Only a person": rezipped(good, claim=claim),
    }
    for number, content in enumerate(causes.values()):
        (tmp_path / f"{number}.ZIP").write_bytes(content)
    result = CliRunner().invoke(main, ["reports", str(tmp_path)])
    lines = result.stdout.splitlines()
    for cause, line in zip(causes, lines, strict=False):
        assert cause in line
    assert lines[-2].endswith("The player says:  [2Jlook")
    assert (lines[-1], result.exit_code) == ("1 right, 1 unchecked, 7 unreadable", 2)


def test_a_game_without_observations_can_be_reported_but_its_photos_are_not_cropped(store):
    table = Table(store, None, None)
    client = create_app(table).test_client()
    begin(client, opening(1))
    photo = jpeg(np.zeros((9, 16, 3), np.uint8))
    table.games.add(1, [(Played(parse_move("place g3 b2")), "camera")], photo)
    draft = client.post("/api/games/1/reports", json={"number": 2}).json
    assert (draft["observed"], draft["cropped"], len(draft["pictures"])) == (False, False, 1)
    refusals = {
        "Pick the move": {"fault": "wrong-move"},
        "that the referee logged": {"fault": "wrong-move", "move": "place g3 b2"},
        "could not be made there": {"fault": "wrong-move", "move": "place g6 b2"},
        "in a few words": {"fault": "other", "words": " "},
    }
    for cause, statement in refusals.items():
        assert cause in reported(client, 2, **statement).json["error"]["message"]
    assert client.post("/api/games/1/reports", json={"number": 3}).status_code == 400
    assert client.post(f"/api/reports/{draft['id']}", json={}).status_code == 404
    assert reported(client, 2, fault="wrong-move", move="place g4 b2").status_code == 200


def test_old_observations_make_way_and_those_of_a_deleted_game_are_cleared(store, monkeypatch):
    monkeypatch.setattr(sessions, "BUDGET", 250)
    games, folders = Table(store, None, None).games, []
    for _ in range(4):
        folder = sessions.new_folder(store, games.start(parse_record(opening(0)), live=False))
        folder.mkdir(parents=True)
        (folder / "file").write_bytes(bytes(100))
        folders.append(folder)
    assert [folder.exists() for folder in folders] == [False, True, True, True]
    games.delete(3, confirmed=True)
    usage.clear(store, "deleted-games")
    assert [folder.exists() for folder in folders] == [False, True, False, True]


def test_too_many_frames_are_thinned_evenly():
    frames = [(time, bytes([time // 2])) for time in range(12)]
    assert [time for time, _ in thinned(frames, 3)] == [0, 1, 4, 5, 8, 9]


def test_the_report_that_was_begun_last_stays_open_even_if_it_is_ready_first(client, monkeypatch):
    begin(client, opening(2))
    gather, later = report_routes.gather, []

    def overtaken(*arguments):
        monkeypatch.setattr(report_routes, "gather", gather)
        later.append(client.post("/api/games/1/reports", json={"number": 1}).json["id"])
        return gather(*arguments)

    monkeypatch.setattr(report_routes, "gather", overtaken)
    client.post("/api/games/1/reports", json={"number": 2})
    saved = client.post(f"/api/reports/{later[0]}", json={"fault": "false-ruling"})
    assert saved.status_code == 200
