"""ufs replay, ufs calibrate and ufs watch, as a player runs them."""

import json
import subprocess
import sys
from itertools import islice

import pytest

from companion.rules import parse_record, replay
from tests.support import RECORDS, ROUND, adalight_frames, film, opening


@pytest.mark.parametrize(
    ("name", "code"), [("roswell-won", 0), ("illegal-one-digger", 1), ("unreadable-die", 2)]
)
def test_replay_exits_as_the_format_says(ufs, name, code):
    result = ufs("replay", RECORDS / f"{name}.ufs", "--json")
    expected, given = json.loads((RECORDS / f"{name}.json").read_text()), json.loads(result.stdout)
    assert result.returncode == code
    if code:
        assert given["error"] | {"message": ""} == expected["error"] | {"message": ""}
        assert result.stderr.count("\n") == 1
    else:
        assert given.items() >= expected.items()


def test_replay_names_a_missing_or_wrongly_encoded_file(ufs, tmp_path):
    (tmp_path / "wide.ufs").write_text(ROUND, "utf-16")
    assert "not UTF-8" in ufs("replay", tmp_path / "wide.ufs").stderr
    assert json.loads(ufs("replay", tmp_path / "no.ufs", "--json").stdout)["error"]["line"] == 0


def test_replay_loads_no_opencv():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "replay"]
    result = subprocess.run([*command, RECORDS / "roswell-won.ufs"], capture_output=True, text=True)
    assert "every move is legal" in result.stdout
    assert not any(name in result.stderr for name in ("cv2", "numpy", "flask"))


def calibrate(ufs, folder, picture="video.mp4"):
    files = ["--setup", folder / "setup.ufs", "--clicks", folder / "clicks.json"]
    return ufs("calibrate", folder / picture, *files, "-o", folder / "profile")


def watch(ufs, folder, *more, video="video.mp4"):
    files = ["--setup", folder / "setup.ufs", "--profile", folder / "profile"]
    return ufs("watch", folder / video, *files, *more)


def test_a_video_is_calibrated_and_refereed(ufs, tmp_path):
    film(tmp_path, ROUND + "roll g1 g2 g3 w4 w5")
    assert calibrate(ufs, tmp_path).stderr == ""
    output = json.loads(watch(ufs, tmp_path, "--json").stdout)
    assert output["state"] == replay(parse_record(ROUND)).to_json()
    assert output["moves"][-1]["move"] == "roll g1 g2 g3 w4 w5"  # rolled, though not yet placed
    assert replay(parse_record(output["record"])).to_json() == output["state"]
    assert output["rulings"] == output["questions"] == []


def test_watch_drives_the_strip_and_names_what_it_cannot_read(ufs, tmp_path, pty):
    film(tmp_path, opening(2))
    calibrate(ufs, tmp_path)
    assert watch(ufs, tmp_path, "--lights", pty[0]).stdout.endswith("place g3 b2\n")
    assert list(islice(adalight_frames(pty[1]), 2))[1][3][2] > 100

    (tmp_path / "junk.mp4").write_bytes(b"junk" * 1000)
    profile = (tmp_path / "profile").read_text()
    refusals = {"not a video": watch(ufs, tmp_path, video="junk.mp4")}
    refusals["is not a video"] = calibrate(ufs, tmp_path, "junk.mp4")
    (tmp_path / "setup.ufs").write_text("edition: print-and-play")
    refusals["other tiles"] = watch(ufs, tmp_path)
    refusals["this edition"] = calibrate(ufs, tmp_path)
    assert (tmp_path / "profile").read_text() == profile
    (tmp_path / "profile").write_text(profile[:999])
    refusals["damaged"] = watch(ufs, tmp_path)
    for cause, result in refusals.items():
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert cause in result.stderr
