"""The memory of the real commands, as Linux counts it."""

import re
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest

from companion.rules import Setup, lay_out
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.fake_cameras import mjpeg_stream
from tests.support import call, eventually, opening
from vision.sources.photos import jpeg

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="this system has no /proc")

# A child's ru_maxrss starts at its parent's, so the command itself tells its peak.
TELLING = """import atexit, pathlib, runpy
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
runpy.run_module("companion", run_name="__main__")"""


def megabytes(status, field):
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def test_a_200_megapixel_photo_is_read_in_under_600_mb(tmp_path):
    PIL.Image.new("L", (16320, 12240), 128).save(photo := tmp_path / "huge.jpg")
    command = [sys.executable, "-c", TELLING, "dice", photo]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "huge.jpg: no dice" in said
    assert megabytes(said, "VmHWM") < 600


def test_switching_cameras_does_not_grow_the_app(serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    scene = Player(Scene(lay_out(Setup()), 0, (1920, 1080))).scene
    picture, sizes = jpeg(scene.photo()), []
    with mjpeg_stream(lambda: picture) as url:
        server = serve("play", "--camera", url)
        call(server, "games", {"record": opening(0)})
        eventually(lambda: call(server, "table")["camera"]["picture"])
        call(server, "calibration", {"clicks": scene.clicks()})
        for number in range(10):
            call(server, "camera", {"source": f"{url}?{number}"}, "PUT")
            eventually(lambda: call(server, "table")["camera"]["picture"])
            eventually(lambda: call(server, "calibration/dice")["dice"])
            sizes.append(megabytes(Path(f"/proc/{server.pid}/status").read_text(), "VmRSS"))
    assert min(sizes[-3:]) < sizes[0] + 50, sizes
