import json

import cv2
import numpy as np
import pytest

from calibration.clicks import lay_grid, read_clicks
from calibration.profile import load_profile
from companion.library.following.tiles import advice_on, calibrate_for, layout_of, position_of
from companion.rules import Setup, lay_out, start
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from vision.errors import VisionError
from vision.lens import Lens

START = start(lay_out(Setup()))


@pytest.fixture(scope="module")
def scene():
    return Player(Scene(START.board, 0)).scene


def taken(seen):
    return {spot for spot, likelihood in seen.pieces.items() if likelihood > 0.5}


def swap(area, *pairs):
    def change(clicks):
        for a, b in pairs:
            clicks[area][a], clicks[area][b] = clicks[area][b], clicks[area][a]

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (swap("sky", ("a1", "e1")), "out of order"),
        (swap("base", ("a1", "e1"), ("a6", "e6")), "mirrored"),
        (swap("sky", ("a1", "e16"), ("e1", "a16")), "below the sky"),
        (lambda clicks: clicks.pop("energy"), "lack energy 0 and 7"),
        (lambda clicks: clicks["damage"].update({"9": (5, 5)}), "no damage '9'"),
        (lambda clicks: clicks["sky"].update(a1=(-4, 5)), "outside the picture"),
        (lambda clicks: clicks["energy"].update({"7": clicks["energy"]["0"]}), "too close"),
    ],
)
def test_impossible_clicks_get_a_message_that_names_the_cause(scene, spoil, cause):
    spoil(clicks := scene.clicks())
    with pytest.raises(VisionError, match=cause):
        calibrate_for(START, scene.photo(), clicks)


def test_clicks_read_the_same_however_they_were_saved(scene, tmp_path):
    text = json.dumps(scene.clicks(), indent=2).upper()
    (tmp_path / "clicks.json").write_text(text, "utf-8-sig", newline="\r\n")
    assert read_clicks(tmp_path / "clicks.json") == scene.clicks()


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 9999, '{"sky": {"a1": [1, NaN]}}', " " * 200_000], ids=len
)
def test_a_file_that_holds_no_clicks_is_refused(tmp_path, text):
    (tmp_path / "clicks.json").write_text(text)
    with pytest.raises(VisionError, match=r"clicks\.json"):
        read_clicks(tmp_path / "clicks.json")


def test_a_saved_profile_finds_the_board_again_after_the_camera_was_turned(scene, tmp_path):
    calibrate_for(START, scene.photo(), scene.clicks()).save(tmp_path / "profile")
    turned = cv2.rotate(scene.photo(), cv2.ROTATE_180)
    reader = load_profile(tmp_path / "profile").reader()
    seen = [reader.read(turned, time) for time in (0.0, 0.5, 1.0)][-1]
    assert taken(seen) == {*position_of(START).pieces, "mothership:0"}
    assert not reader.read(np.full_like(turned, 90), 9.0).pieces


def test_a_profile_suits_another_resolution_but_no_other_shape(scene):
    profile = calibrate_for(START, scene.photo(), scene.clicks())
    assert profile.fit(np.zeros((1080, 1920, 3), np.uint8)).shape == (720, 1280, 3)
    with pytest.raises(VisionError, match="calibrate again"):
        profile.fit(np.zeros((480, 640, 3), np.uint8))


def test_a_profile_from_a_newer_release_says_so(tmp_path):
    (tmp_path / "profile").write_text('{"format": 3}')
    with pytest.raises(VisionError, match="newer release"):
        load_profile(tmp_path / "profile")


def test_the_colours_of_the_dice_are_learnt_from_the_table():
    scene = Player(Scene(START.board, 3)).scene
    for piece in scene.pieces:
        piece.body = {"g": (30, 30, 190), "robot": (60, 150, 40)}.get(piece.kind, piece.body)
    profile = calibrate_for(START, scene.photo(), scene.clicks())
    seen = profile.reader().read(scene.photo(), 0.0)
    colours = sorted(die.colour for die in seen.beside)
    assert colours == ["blue"] * 2 + ["dark"] * 3 + ["white"] * 2
    assert advice_on(profile) == []


@pytest.mark.parametrize("top_row", [5, 13, None])
def test_clicks_on_part_of_the_board_leave_the_rest_out_of_view(scene, top_row):
    clicks, plan = scene.clicks(), scene.plan
    whole = lay_grid(layout_of(START.board), clicks, Lens(scene.size))
    del clicks["research"], clicks["sky"]
    if top_row:
        corners = whole.layout.corners("sky", top_row)
        clicks["sky"] = {space: whole.spots[f"sky:{space}"] for space in corners}
    grid = lay_grid(whole.layout, clicks, Lens(scene.size))
    hidden_rows = range(top_row or plan.rows + 1)
    hidden = {f"sky:{column}{row}" for column in "abcde" for row in hidden_rows}
    assert grid.out_of_view == hidden | {f"research:{n}" for n in range(17)}
    assert (grid.first_row_in_view, whole.first_row_in_view) == (top_row, 0)
    for spot in grid.spots.keys() - grid.out_of_view:
        assert np.linalg.norm(grid.spots[spot] - whole.spots[spot]) < whole.pitch / 10
