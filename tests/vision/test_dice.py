import json
import struct
import zlib

import cv2
import numpy as np
import PIL.Image
import pytest

from companion.rules import Setup, lay_out
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from vision.dice.detection import read_dice
from vision.errors import VisionError
from vision.sources.photos import read_photo

NAMES = {"g": "dark", "w": "white", "robot": "blue"}


def table(seed):
    """A picture of a set-up table, and the colour and value of each die on it."""
    scene = Player(Scene(lay_out(Setup()), seed)).scene
    return scene.photo(), sorted((NAMES[p.kind], p.value) for p in scene.pieces if p.value)


def faces(dice):
    return sorted((die.colour, die.value) for die in dice)


@pytest.mark.parametrize("seed", range(4))
def test_the_values_of_the_dice_are_read_and_no_ship_marker_symbol_or_lettering_is_one(seed):
    picture, truth = table(seed)
    assert sorted(die.value for die in read_dice(picture, 28)) == sorted(v for _, v in truth)


@pytest.mark.parametrize("scale", [1, 3.3])
def test_the_die_size_is_found_when_it_is_not_given(scale):
    picture, _ = table(0)
    large = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    assert faces(read_dice(large)) == faces(read_dice(picture, 28))


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (200, 300)])
def test_a_blank_picture_has_no_dice(shape):
    blank = np.full((*shape, 3), 128, np.uint8)
    assert read_dice(blank) == read_dice(blank, 30) == []


@pytest.mark.parametrize("suffix", ["jpg", "webp", "png", "heic"])
def test_a_photo_taken_sideways_is_turned_upright(tmp_path, suffix):
    picture = table(0)[0][:240, :400]
    sideways = PIL.Image.fromarray(np.rot90(picture[..., ::-1]))
    exif = sideways.getexif()
    exif[0x0112] = 6
    sideways.save(path := tmp_path / f"photo.{suffix}", exif=exif.tobytes(), quality=95)
    assert cv2.absdiff(read_photo(path, path.name), picture).mean() < 4


def test_an_enormous_picture_is_refused_before_it_is_decoded(tmp_path):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0))
    (path := tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))
    with pytest.raises(VisionError, match="over the limit of 250 million"):
        read_photo(path, path.name)


def test_unreadable_files_are_named_and_the_rest_are_read(ufs, tmp_path):
    picture, truth = table(1)
    cv2.imwrite(str(tmp_path / "good.png"), picture)
    (tmp_path / "text.jpg").write_text("no picture")
    (tmp_path / "cut.png").write_bytes((tmp_path / "good.png").read_bytes()[:9000])
    names = ["text.jpg", "cut.png", "good.png", "gone.png"]
    result = ufs("dice", *(tmp_path / n for n in names), "--json", "--draw", tmp_path / "drawn")
    assert result.returncode != 0
    assert [name in result.stderr for name in names] == [True, True, False, True]
    ((name, dice),) = json.loads(result.stdout).items()
    assert (name, sorted((die["colour"], die["value"]) for die in dice)) == ("good.png", truth)
    assert set(dice[0]) == {"x", "y", "value", "colour", "confidence"}
    drawn = cv2.imread(str(tmp_path / "drawn" / "good.png.read.jpg"))
    assert cv2.absdiff(drawn, picture).max() > 100
