"""ufs doctor, with no devices but the fakes."""

from contextlib import closing

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import checkup, main
from companion.lights import ports
from companion.store.database import Store
from tests.fake_cameras import YUY2, Device
from tools.emulator.wled import mock_wled


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Gives the exit code and the report."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("UFS_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(ports, "comports", list)
    monkeypatch.setattr("vision.sources.streams.pi_program", lambda: None)
    monkeypatch.setattr(cv2, "VideoCapture", Device("DSHOW", formats=[YUY2]))
    monkeypatch.setattr(checkup, "TIMED_FOR", 0)

    def run(*words):
        result = CliRunner().invoke(main, ["doctor", *words], catch_exceptions=False)
        return result.exit_code, (tmp_path / "data" / "doctor.txt").read_text("utf-8")

    return run


def test_it_tells_what_the_camera_and_wled_give_while_the_app_runs(doctor, store):
    with mock_wled(12, 128) as wled:
        store.remember("lights-port", wled.port)
        code, report = doctor()
        assert not wled.live
    assert code == 0
    for said in ("app is running", "1920 x 1080 pixels, YUY2", "as WLED", "12 LEDs", "50%"):
        assert said in report


def test_the_report_holds_no_secret(doctor, tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        store.remember("camera", "rtsp://me:hunter2@127.0.0.1/live?key=hunter2")
        store.remember("phone", (4000, "hunter2"))
    code, report = doctor("--lights", "wled://me:hunter2@127.0.0.1")
    assert (code, "stream at 127.0.0.1 cannot be opened" in report) == (1, True)
    assert "hunter2" not in report and str(tmp_path) not in report


def test_damage_and_an_old_package_are_faults(doctor, tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "games.sqlite3").touch()
    monkeypatch.setattr(checkup.metadata, "requires", lambda _: ["filelock>=3.15"])
    monkeypatch.setattr(checkup.metadata, "version", lambda _: "3.9.1")
    code, report = doctor()
    assert (code, "is empty" in report, "3.9.1 is older than 3.15" in report) == (1, True, True)
