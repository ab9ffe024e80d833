"""Films as phones make them, and files that are no films."""

import shutil
import struct
import wave
from itertools import pairwise
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from tests.fake_cameras import table
from tests.vision.film_files import write_film
from vision.errors import VisionError
from vision.sources.colours import HLG, PQ
from vision.sources.frames import Video

COLOURS = np.array([(60, 60, 60), (190, 190, 190), (70, 100, 150), (150, 120, 80)])


def causes(film):
    return [warning.split(": ")[0] for warning in film.warnings]


@pytest.fixture(scope="module")
def pictures():
    return [picture for picture in map(table, range(20)) for _ in range(10)]


@pytest.fixture(scope="module", params=["avi", "mp4", "mkv"])
def whole_clip(request, tmp_path_factory, pictures):
    """Ten seconds, at 20 frames a second. Every frame stands alone, and any index comes first."""
    options = {"movflags": "+faststart"} if request.param == "mp4" else None
    path = tmp_path_factory.mktemp("clip") / f"game.{request.param}"
    small = (picture[:64, :64].copy() for picture in pictures)
    return write_film(path, small, 20, "mjpeg", options=options, pix_fmt="yuvj420p", qmax=2)


@pytest.fixture
def clip(whole_clip, tmp_path):
    return Path(shutil.copy(whole_clip, tmp_path))


def test_a_whole_film_is_read_at_the_rate_and_from_the_time_that_are_asked_for(clip):
    film = Video(clip)
    assert [len(list(film.frames(rate))) for rate in (10, 20)] == [100, 200]
    assert next(film.frames(since=6)).time == pytest.approx(6)
    assert film.warnings == []


def test_a_film_that_ends_early_says_so(clip):
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size * 65 // 100])
    film = Video(clip)
    assert 6 < list(film.frames())[-1].time < 7
    assert causes(film) == [f"{clip.name} ends early, at 0:06 of 0:10"]


def test_a_film_is_read_on_past_damage_which_is_named_with_its_time(clip):
    data = bytearray(clip.read_bytes())
    starts = [at for at in range(len(data)) if data.startswith(b"\xff\xd8\xff", at)]
    for start, end in pairwise(starts[90:96]):
        data[start : (start + end) // 2] = bytes((start + end) // 2 - start)
    clip.write_bytes(data)
    film = Video(clip)
    assert list(film.frames())[-1].time > 9.5
    assert causes(film) == [f"{clip.name} is damaged at 0:04"]


def test_a_film_whose_start_is_trimmed_off_begins_there_and_does_not_end_early(tmp_path, pictures):
    frames = [av.VideoFrame.from_ndarray(picture, format="bgr24") for picture in pictures[:60]]
    for number, frame in enumerate(frames):
        frame.pts = number - 35  # FFmpeg hides what comes before 0 with an edit list
    film = Video(write_film(tmp_path / "trimmed.mp4", frames))
    shown = list(film.frames())
    assert (len(shown), shown[0].time, film.warnings) == (25, 0, [])
    assert cv2.absdiff(shown[0].picture, pictures[35]).mean() < 10


@pytest.mark.parametrize(
    ("matrix", "turn"),
    [
        ((0, 1, -1, 0), cv2.ROTATE_90_CLOCKWISE),
        ((0, -1, 1, 0), cv2.ROTATE_90_COUNTERCLOCKWISE),
        ((-1, 0, 0, -1), cv2.ROTATE_180),
    ],
)
def test_a_film_is_turned_as_its_file_says(tmp_path, matrix, turn):
    def packed(a, b, c, d):
        return struct.pack(">9i", a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30)

    path = write_film(tmp_path / "phone.mp4", [table(0)])
    path.write_bytes(packed(*matrix).join(path.read_bytes().rsplit(packed(1, 0, 0, 1), 1)))
    (frame,) = Video(path).frames()
    assert cv2.absdiff(frame.picture, cv2.rotate(table(0), turn)).mean() < 10


def test_an_av1_film_is_read(tmp_path):
    (frame,) = Video(write_film(tmp_path / "av1.mp4", [table(0)], codec="libsvtav1")).frames()
    assert cv2.absdiff(frame.picture, table(0)).mean() < 10


def hdr_signal(rgb, curve):
    """Ordinary colours as an HDR camera records them, by ITU-R BT.2087 and BT.2100."""
    to_wide = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
    candelas = 203 * rgb**2.4 @ np.transpose(to_wide)
    if curve == PQ:
        power = (candelas / 10_000) ** 0.1593
        return ((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.8438
    scene = (candelas / 1000) ** (1 / 1.2)
    highlights = 0.1788 * np.log(np.maximum(12 * scene - 0.2847, 0.1)) + 0.5599
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), highlights)


def striped(signal, red, blue, bits):
    """A frame with a stripe for each colour, in a standard with those shares of the luma."""
    luma = signal @ [red, 1 - red - blue, blue]
    chromas = (signal[:, 2] - luma) / (2 - 2 * blue), (signal[:, 0] - luma) / (2 - 2 * red)
    frame = av.VideoFrame(256, 256, "yuv420p10le" if bits == 10 else "yuv420p")
    levels = [16 + 219 * luma, *(128 + 224 * chroma for chroma in chromas)]
    for plane, own in zip(frame.planes, levels, strict=True):
        samples = np.repeat(own * 2 ** (bits - 8), plane.width * plane.height // len(own))
        plane.update(samples.round().astype(np.uint16 if bits == 10 else np.uint8))
    return frame


@pytest.mark.parametrize("curve", [HLG, PQ, None])
def test_hdr_and_hd_films_have_the_usual_colours(tmp_path, curve):
    rgb = COLOURS[:, ::-1] / 255
    if curve:
        frame = striped(hdr_signal(rgb, curve), 0.2627, 0.0593, bits=10)
        settings = {"pix_fmt": "yuv420p10le", "color_trc": curve, "colorspace": 9}
    else:
        frame, settings = striped(rgb, 0.2126, 0.0722, bits=8), {"colorspace": 1}
    (shown,) = Video(write_film(tmp_path / "film.mov", [frame], **settings)).frames()
    assert np.abs(shown.picture[32::64, 128] - COLOURS).max() <= (10 if curve else 3)


def with_an_arm(seconds):
    """A table over which an arm reaches for a second or two, every three seconds."""
    picture, (reach, phase) = table(0) // 2, divmod(seconds, 3)
    extent = np.sin(min(phase / 2, 1) * np.pi)
    tip = int(320 - 260 * extent), int(40 + reach * 47 % 100)
    return cv2.line(picture, (360, 90), tip, (200, 220, 250), 30)


def test_a_time_lapse_is_read_frame_by_frame_by_the_tables_clock(tmp_path):
    film = Video(write_film(tmp_path / "lapse.mp4", (with_an_arm(n / 2) for n in range(90)), 30))
    times = [frame.time for frame in film.as_played()]
    assert len(times) == 90
    assert 0.25 < times[1] < 1
    assert "is a time-lapse" in film.warnings[0]


def test_an_ordinary_film_keeps_its_clock(tmp_path):
    film = Video(write_film(tmp_path / "film.mp4", (with_an_arm(n / 30) for n in range(120)), 30))
    assert (len(list(film.as_played())), film.speed, film.warnings) == (40, 1, [])


def test_each_picture_of_a_series_of_stills_gets_time_to_be_read(tmp_path):
    stills = [with_an_arm(3 * number + 1) for number in range(5) for _ in range(15)]
    film = Video(write_film(tmp_path / "stills.mp4", stills, 30))
    assert list(film.as_played())[-1].time == pytest.approx(20, abs=0.5)
    assert causes(film) == ["stills.mp4 jumps from one still picture to the next"]


def test_slow_motion_is_played_at_the_rate_at_which_it_was_taken(tmp_path, pictures):
    tags = {"com.android.capture.fps": "120.000000"}
    film = Video(write_film(tmp_path / "slow.mp4", pictures[:120], 30, tags=tags))
    times = [frame.time for frame in film.as_played()]
    assert 10 <= len(times) <= 11
    assert (times[-1] < 1, film.warnings) == (True, [])


def test_what_cannot_be_used_gets_its_true_cause(tmp_path, pictures):
    whole = write_film(tmp_path / "whole.mp4", pictures[:30]).read_bytes()
    (tmp_path / "unfinished.mp4").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "noise.mp4").write_bytes(b"\0\1" * 99)
    (tmp_path / "strange.mp4").write_bytes(whole.replace(b"avc1", b"zzzz"))
    with wave.open(str(tmp_path / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    for name, cause in {
        "unfinished.mp4": "not recorded or copied to its end",
        "noise.mp4": "not a video",
        "strange.mp4": "video format that cannot be read",
        "sound.wav": "has sound, but no picture",
        "missing.mp4": "no such file",
    }.items():
        with pytest.raises(VisionError, match=cause):
            list(Video(tmp_path / name).frames())
