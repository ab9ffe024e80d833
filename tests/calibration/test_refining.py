"""Checking and moving a profile's grid by where the pieces come and go."""

import numpy as np
import pytest

from calibration.refining import GridRefiner
from companion.library.following.tiles import calibrate_for, position_of
from companion.simulator.chores import chores_for, put
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.support import ROUND, outcomes_of

pytestmark = pytest.mark.slow
OUTCOMES = outcomes_of(ROUND)
START = OUTCOMES[0].before


@pytest.fixture(scope="module")
def table():
    """The true profile, and each position of a round with its photo."""
    scene = Player(Scene(START.board, 0, (1600, 900))).scene
    profile, played = calibrate_for(START, scene.photo(), scene.clicks()), []
    for outcome in OUTCOMES[1:]:
        for chore in chores_for(scene, outcome.after):
            put(scene, chore)
        played.append((position_of(outcome.after), scene.photo()))
    return profile, played


def with_shifted(profile, area, shift):
    clicks = {own: dict(places) for own, places in profile.clicks.items()}
    clicks[area] = {place: tuple(np.add(at, shift)) for place, at in clicks[area].items()}
    return calibrate_for(START, profile.photo, clicks)


def refined(profile, played):
    """The refiner after the round, and the first better profile that it gave."""
    refiner = GridRefiner(profile)
    for position, photo in played:
        for _ in range(2):
            if better := refiner.see(photo, np.eye(3), profile.grid.spots, position):
                return refiner, better
    return refiner, None


def energy_step(profile):
    return profile.grid.spots["energy:3"] - profile.grid.spots["energy:2"]


def test_a_marker_s_first_move_confirms_a_right_grid(table):
    refiner, better = refined(*table)
    assert (better, refiner.doubts) == (None, {})
    assert "energy" in refiner.confirmed


def test_a_track_that_is_a_place_off_is_named(table):
    profile, played = table
    refiner, better = refined(with_shifted(profile, "energy", -energy_step(profile)), played)
    assert better is None
    assert "energy marker did not start" in refiner.doubts["energy"]


def test_a_tile_whose_grid_is_a_little_off_is_moved_onto_its_pieces(table):
    profile, played = table
    sideways = (profile.grid.spots["base:a2"] - profile.grid.spots["base:b2"]) * 0.4
    _, better = refined(with_shifted(profile, "base", sideways), played)
    off = np.linalg.norm(better.grid.spots["base:b2"] - profile.grid.spots["base:b2"])
    assert off < profile.grid.pitch * 0.2
