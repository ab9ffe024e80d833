"""Reading a table: any pieces, real light, and what is learnt or cannot be seen."""

import json

import cv2
import numpy as np
import pytest

from calibration.profile import parse_profile
from calibration.trust import trust_in
from companion.library.following.tiles import calibrate_for, position_of, suits
from companion.rules import Setup, lay_out, start
from companion.simulator.art import Look
from companion.simulator.chores import chores_for, put
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.support import ROUND, outcomes_of
from vision.dice.throws import find_throws
from vision.observation import COLOURS
from vision.sources.frame_quality import first_good
from vision.sources.frames import Frame

OUTCOMES = outcomes_of(ROUND)
START, PLACED, LAUNCHING = OUTCOMES[0].before, OUTCOMES[3].after, OUTCOMES[-2].after


def arrange(scene, state):
    for chore in chores_for(scene, state):
        put(scene, chore)
    return scene


class Watched:
    def __init__(self, seed=0, state=START, hidden=(), **options):
        self.scene = scene = Player(Scene(START.board, seed, (1600, 900), **options)).scene
        for piece in scene.pieces:
            piece.clear = 1 if piece.kind in hidden else piece.clear
        self.profile = calibrate_for(state, arrange(scene, state).photo(), scene.clicks())
        self.reader = self.profile.reader()

    def look(self, state=None, seconds=1.5, final=None):
        if state:
            arrange(self.scene, state)
        for _ in range(round(seconds * 4)):
            self.scene.time += 0.25
            seen = self.reader.read(self.scene.photo(), self.scene.time)
            if final:
                self.reader.learn(position_of(final))
        return seen


def shown(seen):
    pieces = {spot for spot, likelihood in seen.pieces.items() if likelihood > 0.5}
    return pieces, {f"base:{space}": die.colour for space, die in seen.dice.items() if die}


def wanted(state):
    position = position_of(state)
    dice = {spot: part for spot, part in position.pieces.items() if part in COLOURS}
    return {*position.pieces.keys() - dice, f"mothership:{state.mothership}"}, dice


def after(count):
    return OUTCOMES[count - 1].after


def test_a_shadow_or_a_patch_of_sun_is_neither_a_piece_nor_a_hand():
    table = Watched(1, light=("shadow", "sun", "flicker", "hunting"), tilt=30)
    table.look(PLACED, final=after(4))
    for _ in range(12):
        assert shown(table.look(seconds=2)) == wanted(PLACED)


def test_ships_that_only_tint_a_dark_sky_are_read():
    table = Watched(4, look=Look(dark_sky=True, tinting=True))
    for count in range(1, 5):
        seen = table.look(after(count), final=after(count))
    assert shown(seen) == wanted(PLACED)


def test_the_mothership_has_likelihoods_and_is_left_out_when_its_tile_is_gone():
    table = Watched()
    rows = {spot: own for spot, own in table.look().pieces.items() if "mothership" in spot}
    assert 0.99 < rows.pop("mothership:0") < 1
    assert all(0 < likelihood < 0.01 for likelihood in rows.values())
    table.scene.mothership.slip = np.array([99.0, 0])
    seen = table.look(seconds=4)
    assert "sky:c9" in seen.pieces
    assert not [spot for spot in seen.pieces if "mothership" in spot]
    assert seen.waiting is None


def test_a_drop_point_is_learnt_bare_even_if_the_table_is_a_move_ahead():
    table = Watched()
    table.look(after(4), final=after(3))
    assert set(table.reader.learnt.bare) == {"sky:a0", "sky:b0"}


def test_a_position_that_lags_behind_the_table_teaches_nothing_false():
    table = Watched()
    table.look(LAUNCHING)
    for count in range(1, 5):
        table.look(seconds=3, final=after(count))
    assert min(table.reader.learnt.checks["ship"]) > 0.5


def test_pale_dice_with_dark_pips_are_told_from_the_white_ones():
    scene = Player(Scene(START.board, 2, (1600, 900))).scene
    for piece in scene.pieces:
        if piece.kind == "g":
            piece.body, piece.pips = (165, 165, 165), (20, 20, 20)
    reader = calibrate_for(START, scene.photo(), scene.clicks()).reader()
    assert shown(reader.read(arrange(scene, PLACED).photo(), 0))[1] == wanted(PLACED)[1]


def test_the_ships_that_wait_on_the_mothership_are_counted():
    table = Watched()
    for state in (START, LAUNCHING, OUTCOMES[-1].after):
        waiting = [ship for ship in table.look(state).waiting if ship.presence > 0.5]
        assert len(waiting) == position_of(state).waiting
    assert position_of(LAUNCHING).waiting


def test_a_profile_made_in_mid_game_reads_the_rest_of_it():
    table = Watched(state=PLACED)
    assert shown(table.look()) == wanted(PLACED)
    assert shown(table.look(OUTCOMES[-1].after)) == wanted(OUTCOMES[-1].after)


def test_a_profile_does_not_suit_sky_that_the_mothership_covered_in_its_photo():
    profile = Watched(state=OUTCOMES[-1].after).profile
    assert (suits(profile, OUTCOMES[-1].after), suits(profile, START)) == (True, False)


def test_what_is_not_seen_to_move_is_left_to_the_rules_with_advice():
    table = Watched(hidden=("ship",))
    for count in range(1, 6):
        seen = table.look(after(count), seconds=3, final=after(count))
    assert seen.unread == {"ship"}
    told = {part.part: part for part in trust_in(table.reader.learnt)}
    assert "left to the rules" in told["ship"].verdict
    assert "dot of paper" in told["ship"].advice
    assert (told["dice"].verdict, told["extra"].verdict) == ("read well", "not seen yet")


@pytest.mark.parametrize("seed", range(2))
def test_plastic_that_does_not_show_is_left_to_the_rules_from_the_start(seed):
    plastic = {"ship", "energy", "damage", "research"}
    assert Watched(seed, hidden=plastic).profile.learnt.unread == plastic
    assert Watched(seed).profile.learnt.unread == set()


def test_a_certain_move_is_learnt_and_kept_in_the_profile():
    table = Watched()
    table.look(final=after(1))
    assert "ship" not in table.look(after(2), final=after(2)).unproven
    kept = parse_profile(table.profile.taught_by(table.reader).to_json(), "it").learnt
    assert (kept.proven, list(kept.bare)) == ({"dice", "ship"}, ["sky:b0"])
    assert table.profile.learnt.proven == set()


def test_nothing_is_learnt_while_the_table_is_wrong():
    table = Watched()
    table.look(final=after(1))
    table.look(after(2), seconds=0.25, final=after(2))
    table.reader.learn(None)
    table.look()
    assert table.reader.learnt.checks == table.profile.learnt.checks
    assert not table.reader.learnt.bare


@pytest.mark.parametrize("spoil", [np.zeros_like, lambda photo: cv2.blur(photo, (9, 9))])
def test_the_first_frames_of_a_waking_camera_are_passed_over(spoil):
    photo = Scene(START.board, 0).photo()
    frames = (Frame(tenth / 10, spoil(photo) if tenth < 12 else photo) for tenth in range(80))
    assert first_good(frames).time == 1.2


def test_each_throw_in_a_film_is_read_once_even_from_a_trembling_camera():
    scene, rng = Scene(lay_out(Setup()), 0, (1600, 900)), np.random.default_rng(0)
    player = Player(scene)
    scene.pieces = [piece for piece in scene.pieces if piece.kind in "gw"]
    scene.tiles, scene.mothership.slip = [], np.array([99.0, 0])
    for die in scene.pieces:
        die.at = np.array([-99.0, 0])
    roll = OUTCOMES[0]
    film = (
        frame
        for part in (player.wait(1), player.make(roll), player.wait(1), player.make(roll))
        for frame in part
    )
    shaken = (Frame(time, np.roll(seen, rng.integers(2, size=2), (0, 1))) for time, seen in film)
    throws = find_throws(shaken, scene.pitch * 0.73)
    assert [sorted(die.value for die in throw.dice) for throw in throws] == [[1, 2, 3, 4, 6]] * 2


def test_the_dice_command_gives_a_film_s_throws_with_their_times(ufs, tmp_path):
    scene = Player(Scene(start(lay_out(Setup())).board, 0, (1600, 900))).scene
    scene.tiles, scene.mothership.slip = [], np.array([99.0, 0])
    dice, scene.pieces = [piece for piece in scene.pieces if piece.kind in "gw"], []
    path = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, scene.size)
    for tenth in range(16):
        scene.pieces = dice * (tenth >= 5)
        writer.write(scene.photo())
    writer.release()
    (throw,) = json.loads(ufs("dice", path, "--json", "--die-px", 32).stdout)["throw.avi"]
    assert 0.5 <= throw["time"] < 1.2
    assert sorted(die["value"] for die in throw["dice"]) == sorted(die.value for die in dice)
