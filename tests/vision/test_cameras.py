"""Webcams on each system, streams, the Raspberry Pi's module and large photos."""

import os
import sys
import threading
import traceback
from contextlib import closing
from itertools import islice

import cv2
import numpy as np
import PIL.Image
import pytest

from companion.table import camera
from companion.table.camera import open_camera
from companion.table.table import Table
from companion.web.app import create_app
from tests.fake_cameras import EXPOSURE, FOCUS, MJPG, YUY2, Device, mjpeg_stream, table
from tests.support import eventually
from vision.errors import VisionError
from vision.sources import photos, streams, webcams
from vision.sources.frames import Frame
from vision.sources.locks import Locks
from vision.sources.photos import jpeg, open_photo
from vision.sources.webcams import Webcam

posix = pytest.mark.skipif(os.name != "posix", reason="this system has no /dev")


@pytest.fixture
def plug_in(monkeypatch):
    def plug(*kind, **more):
        monkeypatch.setattr(cv2, "VideoCapture", device := Device(*kind, **more))
        return device

    return plug


@pytest.fixture
def watching(store):
    with Table(store, None, None) as table:
        yield table, create_app(table).test_client()


@pytest.mark.parametrize("backend", ["V4L2", "DSHOW"])
def test_a_webcam_is_brought_to_compressed_hd(plug_in, backend):
    device = plug_in(backend)
    assert camera.glimpse("0").shape == (1080, 1920, 3)
    assert device.format == MJPG


@pytest.mark.parametrize(
    ("limits", "said"),
    [({"formats": [YUY2]}, "refused MJPG and sends YUY2"), ({"largest": (640, 480)}, "640 x 480")],
)
def test_the_player_is_told_what_the_camera_would_not_give(plug_in, watching, limits, said):
    plug_in("DSHOW", **limits)
    table, client = watching
    client.put("/api/camera", json={"source": "0"})
    assert said in eventually(lambda: client.get("/api/camera").json["shortcomings"])[0]
    assert said in table.problems()[0]


@pytest.mark.parametrize("chosen_later", [False, True])
def test_macos_is_asked_for_the_camera_from_the_main_thread(
    plug_in, watching, monkeypatch, chosen_later
):
    plug_in("AVFOUNDATION")
    monkeypatch.setattr(webcams.sys, "platform", "darwin")
    monkeypatch.setattr(camera, "RETRY", 0.05)
    for event in ("_permission_wanted", "_permission_asked"):
        monkeypatch.setattr(webcams, event, threading.Event())
    table = watching[0]
    if chosen_later:
        threading.Thread(target=table.choose_camera, args=("0",)).start()
        assert "Privacy & Security" in eventually(lambda: table.watcher.problem)
        eventually(lambda: webcams.ask_permission() or table.watcher.camera.latest)
    else:
        table.watcher.switch(camera.open_camera("0"))  # as `ufs play` does
    assert eventually(lambda: table.watcher.camera.latest).picture.shape == (1080, 1920, 3)


@pytest.mark.parametrize("source", ["0", "00", pytest.param("/dev/video0", marks=posix)])
def test_no_thumbnail_opens_the_webcam_that_is_in_use(plug_in, watching, source):
    device, (table, client) = plug_in(), watching
    assert client.put("/api/camera", json={"source": source}).status_code == 200
    eventually(lambda: table.watcher.camera.latest)
    listed = client.get("/api/cameras").json
    assert (listed["chosen"], listed["others"]) == ("0", [])
    assert client.get("/api/cameras/0.jpg").status_code == 200
    assert camera.glimpse("0") is None
    assert len(device.opened) == 1
    client.post("/api/camera/refocus")
    eventually(lambda: len(device.opened) == 2)


@posix
def test_a_webcam_is_remembered_by_its_lasting_name(plug_in, watching, monkeypatch, tmp_path):
    plug_in()
    (name := tmp_path / "usb-Maker_C920-video-index0").symlink_to("/dev/video8")
    monkeypatch.setattr(webcams, "LASTING_NAMES", tmp_path)
    table, client = watching
    table.choose_camera("8")
    assert table.games.store.setting("camera") == str(name)
    assert (webcams.identity(str(name)), webcams.indexes()[-1]) == ("8", "8")
    assert camera.index_of(open_camera("/dev/v4l/by-id/usb-unplugged-video-index0"))
    for file in ("/dev/v4l/by-id/../../shm/film.mp4", "/etc/passwd"):
        assert client.put("/api/camera", json={"source": file}).status_code == 400


def test_empty_and_broken_reads_lose_the_camera_only_if_they_last(plug_in, monkeypatch):
    device = plug_in()
    device.mishaps = [None, cv2.error("!buf.empty()"), None]
    with closing(Webcam("0").frames()) as frames:
        assert len(list(islice(frames, 3))) == 3
        device.mishaps = [None] * 999
        monkeypatch.setattr(webcams, "PATIENCE", 0.1)
        with pytest.raises(VisionError, match="stopped sending"):
            next(frames)


def after(seconds, locks, capture, start):
    for time in np.arange(start, start + seconds, 0.75):
        locks.tend(Frame(time, capture.read()[1]))
    return [control for control, free in capture.device.automatic.items() if not free]


@pytest.mark.parametrize("backend", ["V4L2", "DSHOW"])
def test_focus_and_exposure_are_locked_at_rest_and_freed_when_the_camera_is_moved(backend):
    locks = Locks(capture := (device := Device(backend))(0))
    assert after(1, locks, capture, 0) == []
    assert after(6, locks, capture, 1) == [FOCUS, EXPOSURE]
    device.scene[:, :60] = 255  # an arm
    assert after(6, locks, capture, 7) == [FOCUS, EXPOSURE]
    device.scene = table(1)
    assert after(3, locks, capture, 13) == []
    assert after(3, locks, capture, 16) == [FOCUS, EXPOSURE]


def test_a_lock_that_spoils_the_picture_is_given_up():
    locks = Locks(capture := (device := Device())(0))
    device.locked_gain = 0.4
    assert (after(15, locks, capture, 0), locks.refused) == ([FOCUS], ["exposure"])


def test_a_webcam_is_locked_in_use_and_left_unlocked(plug_in, store):
    device = plug_in()
    with Table(store, open_camera("0"), None) as table:
        eventually(
            lambda: "focus locked, exposure locked" in (table.watcher.camera.granted() or "")
        )
    eventually(lambda: all(device.automatic.values()))


def disc(width, height):
    picture = np.zeros((height, width, 3), np.uint8)
    return jpeg(cv2.circle(picture, (width // 2, height // 2), 50, (255, 255, 255), -1))


def test_a_stream_that_turns_upright_is_not_squashed(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    sent = [disc(640, 360)]
    with mjpeg_stream(lambda: sent[-1]) as url, closing(streams.stream_frames(url)) as frames:
        assert next(frames).picture.shape == (360, 640, 3)
        sent.append(disc(360, 640))
        turned = next(f.picture for f in islice(frames, 200) if f.picture.shape[0] == 640)
    assert cv2.boundingRect((turned[..., 0] > 128).astype(np.uint8))[2:] == (101, 101)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.5:8080/video", "http://192.168.1.5:8080/video"),
        (" 192.168.1.5/video ", "http://192.168.1.5/video"),
        ("me:secret@camera.local:554/live", "rtsp://me:secret@camera.local:554/live"),
        ("rtsp://camera/live", "rtsp://camera/live"),
        ("game.mp4", None),
        ("films/game.mp4", None),
        ("C:/films/game.mp4", None),
        ("0", None),
    ],
)
def test_a_streams_address_needs_no_scheme(typed, address):
    assert streams.stream_address(typed) == address


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("HTTP://me:secret@{host}/locked", "refuses the name or password"),
        ("http://me:secret@{host}/missing", "has no video at that address"),
        ("http://me:secret/word@{host}/video", "address cannot be read"),
    ],
)
def test_a_stream_that_fails_names_the_cause_and_never_the_password(
    monkeypatch, capfd, address, cause
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with mjpeg_stream(lambda: b"") as url, pytest.raises(VisionError, match=cause) as raised:
        next(streams.stream_frames(address.format(host=url.split("/")[2])))
    told = "".join([*traceback.format_exception(raised.value), *capfd.readouterr()])
    assert "secret" not in told


@posix
def test_the_camera_module_is_read_through_the_systems_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(VisionError, match="apt install rpicam-apps"):
        next(streams.pi_frames())
    (tmp_path / "frame.jpg").write_bytes(disc(1920, 1080))
    (program := tmp_path / "rpicam-vid").write_text(f"""#!{sys.executable}
import os, sys, time
assert "--codec mjpeg" in " ".join(sys.argv) and sys.argv[-2:] == ["--output", "-"]
data = open({str(tmp_path / "frame.jpg")!r}, "rb").read()
for piece in [data[:999], data[999:-1], data[-1:]] * 3:
    os.write(1, piece)
    time.sleep(0.02)
""")
    program.chmod(0o755)
    shapes = []
    with pytest.raises(VisionError, match="ribbon"):
        shapes.extend(frame.picture.shape for frame in streams.pi_frames())
    assert set(shapes) == {(1080, 1920, 3)}
    assert open_camera("Pi").source == "pi"


@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_a_huge_photo_is_decoded_reduced_and_upright(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(photos, "MAX_FRAME_PIXELS", 40_000)
    picture, exif = np.zeros((401, 803, 3), np.uint8), PIL.Image.Exif()
    picture[:200, :400], exif[0x0112] = 255, 6
    PIL.Image.fromarray(picture).save(path := tmp_path / f"huge.{suffix}", exif=exif)
    reduced, scale = open_photo(path, "it")
    assert (reduced.shape, scale) == ((201, 101, 3), 0.25)
    assert reduced[20, 80, 0] > 200 > reduced[20, 20, 0]
    assert open_photo(path, "it", least_scale=0.4).scale == 0.5
