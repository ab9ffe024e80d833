"""Reading single spaces, on boards that are drawn here and are unlike the simulator's."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from tools import bench_pieces
from vision import nets
from vision.dice.on_base import seat_dice
from vision.observation import SeenDie
from vision.pieces import patches
from vision.pieces.spaces import SpaceReader

PITCH = 44
CENTRES = {
    f"{column}{row}": ((index + 1.5) * PITCH, (row + 0.5) * PITCH)
    for index, column in enumerate("abcde")
    for row in range(1, 6)
}
BLOCK = {"b2", "c2", "d2", "b3", "c3", "d3", "b4", "c4"}


def board(taken=(), tile=(215, 230, 235), light=1.0):
    """A green, ruled board with a few printed marks, and lettered tiles that fill their spaces."""
    picture = np.full((7 * PITCH, 7 * PITCH, 3), (110, 140, 60), np.uint8)
    for number, (space, centre) in enumerate(CENTRES.items()):
        middle = np.array(centre, int)
        first, last = middle - PITCH // 2, middle + PITCH // 2
        cv2.rectangle(picture, first, last, (40, 50, 30))
        if space in taken:
            cv2.rectangle(picture, first + 1, last - 1, tile, cv2.FILLED)
            ink = [255 - level for level in tile]
            cv2.putText(picture, chr(ord("A") + number), middle - (10, -10), 0, 0.9, ink, 2)
        elif number % 3 == 0:
            cv2.drawMarker(picture, middle, (90, 210, 230), cv2.MARKER_DIAMOND, 24, 2)
    noise = np.random.default_rng(len(taken)).normal(0, 2, picture.shape)
    return np.clip(cv2.GaussianBlur(picture, (0, 0), 0.8) * light + noise, 0, 255).astype(np.uint8)


def odds_in(picture):
    views = {space: patches.view_of(np.array(at), PITCH) for space, at in CENTRES.items()}
    readings = SpaceReader(board(), views, (), {}).read(picture, dict.fromkeys(views, np.eye(3)))
    return {space: reading.taken for space, reading in readings.items()}


@pytest.mark.parametrize("light", [1.0, 0.4])
@pytest.mark.parametrize("tile", [(215, 230, 235), (30, 28, 28)])
def test_tiles_that_fill_their_spaces_and_touch_are_read(tile, light):
    assert {
        space for space, odds in odds_in(board(BLOCK, tile, light)).items() if odds > 0
    } == BLOCK


def test_a_space_unlike_its_bare_picture_is_not_surely_empty_even_if_the_network_is(monkeypatch):
    surely_empty = np.array([9.0, -9.0, -9.0, 0.0, 0.0])
    monkeypatch.setattr(nets, "run", lambda _, batch: np.tile(surely_empty, (len(batch), 1)))
    slipped = np.roll(board({"c3"}, light=0.6), 3, axis=1)
    odds = odds_in(slipped)
    assert nets.sigmoid(odds["c3"]) > 0.1
    assert max(nets.sigmoid(odds[space]) for space in ("a1", "e1", "a5", "e5")) < 0.001


def test_the_benchmark_counts_readings_changes_and_errors(tmp_path):
    shown = [{"a1"}, {"a1", "c3"}, {"c3", "c4"}]
    labelled = [["a1"], ["a1", "c3"], ["c3", "c4", "e5"]]  # the last label is false
    frames = [{"image": f"{n}.png", "taken": taken} for n, taken in enumerate(labelled)]
    for frame, taken in zip(frames, shown, strict=True):
        cv2.imwrite(str(tmp_path / frame["image"]), board(taken))
    labels = {"pitch": PITCH, "spaces": CENTRES, "frames": frames}
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    output = CliRunner().invoke(bench_pieces.main, [str(tmp_path)] * 2).stdout
    figures = {"readings": 100, "changed": 10, "wrong": 2, "changed_wrong": 2, "sure_wrong": 2}
    assert json.loads(output.splitlines()[-1]) == figures


ONE = SeenDie(0, 0, 30, 0, 0.2, (1, 0, 0, 0, 0, 0), (1, 0, 0, 0))


def seated(die, taken, elsewhere, never_bare=()):
    pieces = {"base:a2": taken, "base:e2": elsewhere}
    return seat_dice(pieces, {"base:a2": die}, lambda *_: False, never_bare.__contains__)["a2"]


def test_print_that_looks_like_a_die_is_none_on_a_space_that_looks_bare():
    assert seated(replace(ONE, presence=0.999), taken=0.01, elsewhere=0.999) is None


def test_a_doubtful_die_gains_from_the_excavator_being_elsewhere_but_is_never_sure():
    assert seated(ONE, taken=0.999, elsewhere=0.001) is None
    assert 0.8 < seated(ONE, taken=0.999, elsewhere=0.999).presence < 0.9
    assert seated(ONE, taken=0.999, elsewhere=0.999, never_bare=["base:e2"]).presence < 0.6
