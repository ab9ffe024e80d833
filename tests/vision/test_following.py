"""Following the board through sway, bumps and fading light, and with only part of it in view."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.library.following.tiles import calibrate_for, position_of
from companion.simulator.chores import chores_for, put
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.support import ROUND, outcomes_of
from vision.geometry import cell
from vision.observation import COLOURS

pytestmark = pytest.mark.slow
OUTCOMES = outcomes_of(ROUND)
START, PLACED = OUTCOMES[0].before, OUTCOMES[3].after
SIZE = 1600, 900


@pytest.fixture(scope="module")
def table():
    """Photos of the set-up and of a position with three dice on the base."""
    scene = Player(Scene(START.board, 0, SIZE)).scene
    setup, clicks = scene.photo(), scene.clicks()
    for chore in chores_for(scene, PLACED):
        put(scene, chore)
    profile = calibrate_for(START, setup, clicks)
    return SimpleNamespace(setup=setup, placed=scene.photo(), clicks=clicks, profile=profile)


def pieces_in(seen):
    return {spot for spot, likelihood in seen.pieces.items() if likelihood > 0.5}


def dice_in(seen):
    return {f"base:{space}" for space, die in seen.dice.items() if die}


def assert_shows(seen, state):
    position = position_of(state)
    dice = {spot for spot, part in position.pieces.items() if part in COLOURS}
    assert dice_in(seen) == dice
    assert pieces_in(seen) == {*position.pieces.keys() - dice, f"mothership:{state.mothership}"}


def places_of(seen):
    return {die.identity: (die.x, die.y) for die in seen.beside if die.presence > 0.9}


def assert_unthrown(seen, before):
    places, earlier = places_of(seen), places_of(before)
    assert places.keys() == earlier.keys() != set()
    assert max(np.hypot(*np.subtract(places[n], earlier[n])) for n in places) < 3


def moved(picture, right, down, degrees=0.0):
    change = cv2.getRotationMatrix2D(np.divide(SIZE, 2), degrees, 1)
    change[:, 2] += right, down
    return cv2.warpAffine(picture, change, SIZE, borderMode=cv2.BORDER_REPLICATE)


def test_dice_that_sway_with_the_whole_picture_were_not_thrown(table):
    reader = table.profile.reader()
    first = reader.read(table.placed, 0)
    for tenth in range(1, 25):
        turn = tenth / 4
        swayed = moved(table.placed, 20 * np.sin(turn), 12 * np.sin(turn * 0.7), np.sin(turn / 2))
        seen = reader.read(swayed, tenth / 10)
        assert not seen.moving
    assert_unthrown(seen, first)
    assert_shows(seen, PLACED)


@pytest.mark.parametrize("bump", [(9, -6, 0.3), (70, 30, 3)])
def test_dice_keep_their_identity_when_the_camera_is_bumped(table, bump):
    reader, bumped = table.profile.reader(), moved(table.placed, *bump)
    first = reader.read(table.placed, 0)
    for quarter in range(1, 14):
        seen = reader.read(bumped, quarter / 4)
    assert_unthrown(seen, first)
    assert_shows(seen, PLACED)


@pytest.mark.parametrize(("gain", "offset"), [(0.3, 0), (1, -50), (1, -75)])
def test_the_board_is_read_as_the_light_fades(table, gain, offset):
    reader = table.profile.reader()
    for step in range(14):
        faded = min(step / 10, 1)
        picture = table.setup if step < 11 else table.placed
        dim = cv2.addWeighted(picture, 1 + (gain - 1) * faded, picture, 0, offset * faded)
        seen = reader.read(dim, step / 2)
        assert reader.board_found
    assert_shows(seen, PLACED)


def test_a_die_that_is_out_of_sight_for_a_moment_keeps_its_identity(table):
    reader = table.profile.reader()
    first = reader.read(table.placed, 0)
    identity, (x, y) = places_of(first).popitem()
    patch = np.s_[int(y) - 28 : int(y) + 28, int(x) - 28 : int(x) + 28]
    hidden = table.placed.copy()
    hidden[patch] = np.median(hidden[patch][0], 0)
    for tenth in range(1, 4):
        seen = reader.read(hidden, tenth / 10)
    assert identity not in places_of(seen)
    for tenth in range(4, 7):
        seen = reader.read(table.placed, tenth / 10)
    assert_unthrown(seen, first)


def test_an_arm_in_the_first_frame_hides_what_is_under_it(table):
    under = tuple(table.profile.grid.spots["sky:c9"].astype(int).tolist())
    reaching = cv2.line(table.setup.copy(), under, (under[0], SIZE[1] + 99), (90, 120, 190), 130)
    seen = table.profile.reader().read(reaching, 0)
    assert "sky:c9" not in seen.pieces
    assert "sky:c1" in seen.pieces


def test_how_far_dice_lean_in_a_cropped_picture_is_learnt_from_those_in_place():
    outcomes = outcomes_of(
        "edition: print-and-play\nroll g3 g6 g6 w2 w4\n"
        "place g6 b2\nplace g6 a4\nplace g3 d1\nplace w4 e2"
    )
    first = outcomes[0].before
    scene = Scene(first.board, 9107, (900, 1600), tilt=28)
    scene.cut_off_the_sky()
    Player(scene)  # lays the dice out
    reader = calibrate_for(first, scene.photo(), {"base": scene.clicks()["base"]}).reader()
    for outcome in outcomes[1:]:
        for chore in chores_for(scene, outcome.after):
            put(scene, chore)
        for _ in range(6):
            scene.time += 0.25
            seen = reader.read(scene.photo(), scene.time)
        assert dice_in(seen) == {space.spot for space, _ in outcome.after.workers}
        reader.learn(position_of(outcome.after))


def cut_off(table, picture, row):
    """The picture without what lies beyond that sky row, and the shift of its pixels."""
    spots = table.profile.grid.spots
    edge, base = int(spots[f"sky:c{row}"][0]), spots["base:c1"][0]
    return (picture[:, edge:], edge) if base > edge else (picture[:, :edge], 0)


@pytest.mark.parametrize("top_row", [3, None], ids=["without the mothership", "base alone"])
def test_what_is_outside_the_picture_is_left_out_and_the_rest_is_read(table, top_row):
    last_row = len(START.board.sky)
    (setup, shift), (placed, _) = (
        cut_off(table, picture, top_row - 1 if top_row else last_row)
        for picture in (table.setup, table.placed)
    )
    clicks = {area: table.clicks[area] for area in ("base", "energy", "damage")}
    if top_row:
        corners = table.profile.grid.layout.corners("sky", top_row)
        clicks["sky"] = {space: table.profile.grid.spots[f"sky:{space}"] for space in corners}
    clicks = {
        area: {place: (float(x - shift), float(y)) for place, (x, y) in places.items()}
        for area, places in clicks.items()
    }
    reader = calibrate_for(START, setup, clicks).reader()
    for tenth in range(8):
        bumped = np.roll(placed, 12 * (tenth > 3), axis=0)
        seen = reader.read(bumped, tenth / 2)
    rows = {cell(spot[4:])[1] for spot in seen.pieces if spot.startswith("sky")}
    assert rows == set(range(top_row, last_row + 1) if top_row else ())
    assert dice_in(seen) == {"base:b2", "base:a3", "base:c1"}
    ships = {"sky:b3", "sky:a4"} if top_row else set()
    assert pieces_in(seen) == {"base:e3", "energy:2", "damage:0"} | ships
    assert {"mothership", "research"} <= seen.unread
    assert (seen.waiting, "ship" in seen.unread) == (None, not top_row)
