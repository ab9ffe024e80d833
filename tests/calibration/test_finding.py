"""Finding the board with no clicks, checking its tiles, and advice on the picture."""

import cv2
import numpy as np
import pytest

from calibration.advice import advise
from calibration.clicks import lay_grid, moved
from calibration.finding.finder import BoardFinder
from calibration.profile import load_profile
from companion.library.following.setting_up import GridCheck, calibrate_unaided, find_again
from companion.library.following.setup_reading import read_setup
from companion.library.following.tiles import calibrate_for, layout_of, position_of, suits
from companion.rules import Setup, lay_out, start
from companion.rules.board import BOXED, CARDS
from companion.simulator.chores import Chore, chores_for, put
from companion.simulator.pieces import BESIDE
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.support import ROUND, outcomes_of
from tools.bench_calibration import Table, attempt, simulated
from vision.errors import VisionError
from vision.geometry import project
from vision.lens import Lens

pytestmark = pytest.mark.slow
START = start(lay_out(Setup()))


def laid_out(setup, seed=0):
    return Player(Scene(lay_out(setup), seed, (1600, 900))).scene


@pytest.fixture(scope="module")
def profile():
    scene = laid_out(Setup())
    return calibrate_for(START, scene.photo(), scene.clicks())


@pytest.mark.parametrize("seed", range(1000, 1003))
def test_every_space_is_found_within_a_quarter_of_a_space(seed):
    assert attempt(simulated(seed))[0] == "right"


@pytest.mark.parametrize(
    ("on_table", "chosen", "cause"),
    [
        (Setup(hard=(False, True, False, False)), Setup(), "second sky tile should have its easy"),
        (Setup(BOXED, "new-york"), Setup(), "looks like that of New York"),
        (Setup(CARDS), Setup(), "looks like the print-and-play"),
        (Setup(CARDS), Setup(CARDS, hard=tuple(n == 2 for n in range(8))), "second sky card"),
        (Setup(CARDS), Setup(CARDS, hard=tuple(n == 6 for n in range(8))), "lower base card"),
    ],
    ids=["side", "city", "edition", "sky card", "base card"],
)
def test_the_wrong_tile_is_named(on_table, chosen, cause):
    with pytest.raises(VisionError, match=cause):
        calibrate_unaided(start(lay_out(chosen)), laid_out(on_table).photo())


def test_a_base_whose_columns_were_fitted_too_closely_is_not_accepted_in_silence():
    board = lay_out(Setup(CARDS, hard=tuple(place in (0, 3, 7) for place in range(8))))
    scene = Player(Scene(board, 20009, (900, 1600))).scene
    table = Table(start(board), scene.photo(), {"base:a1": scene.pixels(scene.plan.base("a1"))})
    assert attempt(table)[0] != "wrong, and silent"


def cut_to(scene, top_row):
    """The photo without what lies above that sky row, and the truth about it."""
    spots = lay_grid(layout_of(scene.plan.board), scene.clicks(), Lens(scene.size)).spots
    edge = spots["sky:c1"] + (top_row - 1.7) * (spots["sky:c2"] - spots["sky:c1"])
    inside = spots["base:c3"]
    left, right = (round(edge[0]), None) if inside[0] > edge[0] else (0, round(edge[0]))
    truth = {spot: at - (left, 0) for spot, at in spots.items()}
    return scene.photo()[:, left:right].copy(), truth


@pytest.mark.parametrize(("top_row", "sky_is_found"), [(6, True), (18, False)])
def test_a_view_of_part_of_the_board_is_calibrated_unaided(top_row, sky_is_found):
    photo, truth = cut_to(laid_out(Setup()), top_row)
    grid = calibrate_unaided(START, photo).grid
    assert (grid.first_row_in_view is not None) == sky_is_found
    assert {"sky:c0", "sky:a3", "research:16"} <= grid.out_of_view
    assert not any(spot.startswith(("base", "energy", "damage")) for spot in grid.out_of_view)
    for spot in grid.spots.keys() - grid.out_of_view:
        assert np.linalg.norm(grid.spots[spot] - truth[spot]) < grid.pitch / 3
    assert "left to the rules" in advise(photo, grid)[0].text


def test_a_board_whose_base_is_cut_off_is_refused():
    scene = laid_out(Setup())
    (x, _), (sky, _) = scene.clicks()["base"]["a1"], scene.clicks()["sky"]["a1"]
    photo = scene.photo()[:, : round(x)] if sky < x else scene.photo()[:, round(x) :]
    with pytest.raises(VisionError, match="cut off"):
        calibrate_unaided(START, photo.copy())


def test_a_mirrored_picture_gets_a_mirrored_grid(profile):
    spots, width = profile.grid.spots, profile.grid.size[0]
    truth = {spot: np.array([width - 1 - x, y]) for spot, (x, y) in spots.items()}
    assert attempt(Table(START, cv2.flip(profile.photo, 1), truth))[0] == "right"


def test_a_dragged_grid_is_checked_against_the_picture(profile):
    check, spots = GridCheck(), profile.grid.spots
    assert check.doubts(START, profile.photo, profile.clicks) == []
    for area, place, dragged_to in [
        ("sky", "a1", "a3"),
        ("base", "e6", "e5"),
        ("energy", "0", "1"),
    ]:
        clicks = {own: dict(places) for own, places in profile.clicks.items()}
        clicks[area] = {s: at for s, at in clicks[area].items() if s != dragged_to}
        clicks[area][place] = tuple(spots[f"{area}:{dragged_to}"])
        (doubt,) = check.doubts(START, profile.photo, clicks)
        assert f"ring for {area} {place}" in doubt


@pytest.mark.parametrize(
    "setup",
    [
        Setup(BOXED, "washington", hard=(True, False, True, True)),
        Setup(CARDS, hard=(False, True, False, False, True, False, True, False)),
    ],
    ids=[BOXED, CARDS],
)
def test_the_set_up_is_read_from_the_table(setup):
    assert read_setup(BoardFinder(laid_out(setup).photo()), Setup()) == (setup, [])


def test_the_side_of_a_tile_out_of_view_is_not_assumed():
    photo, _ = cut_to(laid_out(Setup()), 6)
    assert read_setup(BoardFinder(photo), Setup()).untold == [
        "which side of the top sky tile is up"
    ]


def test_a_missing_ship_is_named_where_its_drop_point_looks_bare():
    scene = laid_out(Setup(), 5)
    put(scene, Chore(next(piece for piece in scene.pieces if piece.place == "c0"), BESIDE))
    with pytest.raises(VisionError, match="ship on drop point c"):
        calibrate_unaided(START, scene.photo())


@pytest.mark.parametrize(("seed", "solid"), [(3, True), (6, True), (8, False)])
def test_a_marker_that_stands_out_on_the_wrong_place_is_named(seed, solid):
    scene = laid_out(Setup(), seed)
    marker = next(piece for piece in scene.pieces if piece.kind == "energy")
    marker.clear *= not solid
    put(scene, Chore(marker, "4"))
    with pytest.raises(VisionError, match="energy marker on 2"):
        calibrate_unaided(START, scene.photo())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (np.zeros_like, "is black:"),
        (lambda photo: photo[..., [1, 1, 1]], "black and white"),
        (lambda photo: cv2.GaussianBlur(photo, (0, 0), 25) // 3, "too dark"),
    ],
)
def test_a_useless_picture_is_refused_with_its_cause(spoil, cause):
    with pytest.raises(VisionError, match=cause):
        calibrate_unaided(START, spoil(laid_out(Setup()).photo()))


@pytest.mark.parametrize("moves", [0, 12])
def test_a_record_s_picture_may_show_its_set_up_or_its_last_position(ufs, tmp_path, moves):
    outcomes = outcomes_of(ROUND)
    state = outcomes[moves - 1].after if moves else outcomes[0].before
    scene = laid_out(state.board.setup)
    for chore in chores_for(scene, state):
        put(scene, chore)
    cv2.imwrite(str(tmp_path / "now.png"), scene.photo())
    (record := tmp_path / "game.ufs").write_text(ROUND)
    result = ufs("calibrate", tmp_path / "now.png", "--setup", record, "-o", tmp_path / "profile")
    assert "Ships: read well" in result.stdout
    assert load_profile(tmp_path / "profile").position == position_of(state)


def test_with_no_board_in_view_the_previous_profile_stays(ufs, tmp_path):
    cv2.imwrite(str(tmp_path / "bare.png"), np.full((720, 1280, 3), 120, np.uint8))
    (tmp_path / "setup.ufs").write_text("edition: boxed")
    (saved := tmp_path / "profile").write_text("the previous one")
    result = ufs("calibrate", tmp_path / "bare.png", "--setup", tmp_path / "setup.ufs", "-o", saved)
    assert (result.returncode, "No board" in result.stderr) == (2, True)
    assert saved.read_text() == "the previous one"


def test_a_profile_finds_another_city_that_lies_elsewhere(profile):
    scene = laid_out(Setup(BOXED, "washington", hard=(True, False, False, True)))
    found = find_again(profile, start(scene.plan.board), cv2.rotate(scene.photo(), cv2.ROTATE_180))
    true = np.subtract(scene.size, scene.clicks()["base"]["e6"])
    assert suits(found, start(scene.plan.board))
    assert np.linalg.norm(found.clicks["base"]["e6"] - true) < found.grid.pitch / 4


def test_each_fault_of_the_picture_gets_its_advice(profile):
    photo, grid = profile.photo, profile.grid
    middle = grid.spots["sky:c8"].astype(int)
    faults = {
        "too dark": advise(photo // 5, grid),
        "out of focus": advise(cv2.GaussianBlur(photo, (0, 0), 4), grid),
        "too far": advise(photo, grid, die_px=15),
        "Glare": advise(cv2.circle(photo.copy(), middle, 60, (255,) * 3, -1), grid),
    }
    assert advise(photo, grid) == []
    for cause, notes in faults.items():
        assert [cause in note.text for note in notes] == [True]
    assert np.linalg.norm(faults["Glare"][0].at - middle) < grid.pitch


def test_a_board_that_fills_the_picture_is_cut_off_and_leaves_no_room(profile):
    """Turned so that the board lies square, and cropped to its spaces."""
    photo, grid = profile.photo, profile.grid
    to_flat = np.array([[40, 0, 80], [0, 40, 10], [0, 0, 1]]) @ grid.to_sky
    clicks = moved(profile.clicks, lambda at: project(to_flat, at))
    size = (np.max([p for area in clicks.values() for p in area.values()], 0) + 20).astype(int)
    tight = calibrate_for(START, cv2.warpPerspective(photo, to_flat, size), clicks)
    texts = " ".join(note.text for note in advise(tight.photo, tight.grid))
    assert "cut off" in texts
    assert "no room to roll" in texts


def test_doctor_names_a_damaged_profile(ufs, tmp_path):
    assert "0 games" in ufs("doctor").stdout
    (tmp_path / "data" / "profile.json").write_text("{")
    result = ufs("doctor")
    assert (result.returncode, "Calibrate again" in result.stdout) == (1, True)
