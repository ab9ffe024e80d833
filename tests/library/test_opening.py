"""Where a film's game begins, when its first pictures are not a plain set-up."""

import pytest

from companion.library.following.setting_up import calibrate_unaided
from companion.library.importing.opening import OpeningSearch
from companion.simulator.chores import Chore, chores_for, put
from companion.simulator.pieces import BESIDE
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.support import opening, outcomes_of
from tests.vision.film_files import write_film
from vision.errors import VisionError

pytestmark = pytest.mark.slow
OUTCOMES = outcomes_of(opening(2))
START, PLACED = OUTCOMES[0].before, OUTCOMES[-1].after


@pytest.fixture(scope="module")
def photos():
    """Of the table after one die, and of the set-up without its top sky tile."""
    scene = Player(Scene(START.board, 0, (1600, 900))).scene
    setup, edge = scene.photo(), round(scene.pixels(scene.plan.sky("c5"))[0] / 2) * 2
    for chore in chores_for(scene, PLACED):
        put(scene, chore)
    return scene.photo(), setup[:, edge:].copy()


def opening_of(folder, picture):
    film = write_film(folder / "film.mp4", [picture] * 10)
    return OpeningSearch(film, None, lambda time: None).opening()


def test_a_film_that_begins_after_the_first_die_is_calibrated_with_that_die(photos, tmp_path):
    found = opening_of(tmp_path, photos[0])
    assert (found.state.workers, found.state.ships) == (PLACED.workers, PLACED.ships)
    assert ["begins after its first move" in warning for warning in found.warnings] == [True]


def test_the_game_begins_at_the_first_rest_with_the_last_piece_in_place(tmp_path):
    scene = Player(Scene(START.board, 0, (1600, 900))).scene
    ship, pictures = next(piece for piece in scene.pieces if piece.place == "c0"), []
    for chores in ([Chore(ship, BESIDE)], [Chore(ship, "c0")], None):
        for chore in chores or chores_for(scene, PLACED):
            put(scene, chore)
        pictures += [scene.photo()] * 20
    film = write_film(tmp_path / "film.mp4", pictures)
    found = OpeningSearch(film, None, lambda time: None).opening()
    assert (found.time, found.warnings) == (pytest.approx(2, abs=0.3), [])


def test_a_die_on_the_base_is_never_taken_for_print(photos):
    with pytest.raises(VisionError, match="Take the die off b2"):
        calibrate_unaided(START, photos[0])


def test_an_import_asks_for_the_side_of_a_tile_that_is_out_of_view(photos, tmp_path):
    with pytest.raises(VisionError, match=r"which side of the top sky tile is up.*--setup"):
        opening_of(tmp_path, photos[1])
