"""Finding the board, and checking it against the position that the game has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration import checks
from calibration.clicks import moved
from calibration.finding.finder import find_board
from calibration.finding.rectified import Flat
from calibration.profile import Profile
from companion.library.following.tiles import calibrate_for, layout_of, position_of, printed_on
from companion.rules import State
from vision.errors import VisionError
from vision.geometry import Clicks, Floats, Grid, Image, project
from vision.lens import Lens
from vision.motion.tracking import Tracker


def calibrate_unaided(state: State, photo: Image) -> Profile:
    """Raises VisionError unless the board is found beyond doubt."""
    found = find_board(photo, printed_on(state))
    if found.doubts:
        raise VisionError(found.doubts[0])
    return calibrate_for(state, photo, found.clicks, found.bulge)


def _misfit(profile: Profile) -> float:
    """How little the profile's photo looks as if its pieces stood where they should."""
    grid = profile.grid
    places = project(grid.to_sky, [grid.spots[spot] for spot in profile.position.pieces])
    odds, _ = Flat(profile.photo, Lens(grid.size), grid.sky).standing(places @ [1, 1j])
    return -float(np.clip(odds, -4, 4).sum())


def calibrate_either(states: Sequence[State], photo: Image, clicks: Clicks | None) -> Profile:
    """For whichever of the positions the photo shows. An error speaks of the first."""
    profiles, errors = [], []
    for state in states:
        try:
            profiles.append(
                calibrate_unaided(state, photo)
                if clicks is None
                else calibrate_for(state, photo, clicks)
            )
        except VisionError as error:
            errors.append(error)
    if not profiles:
        raise errors[0]
    return min(profiles, key=_misfit) if len(profiles) > 1 else profiles[0]


def _carried_over(profile: Profile, state: State, photo: Image) -> Profile | None:
    """The old profile's spaces, where the tiles that both set-ups share now lie."""
    if profile.grid.layout != layout_of(state.board) or not profile.takes(photo):
        return None
    photo, lens = profile.fit(photo), profile.lens
    tracker = Tracker(profile.photo, profile.grid)
    if not tracker.search(view := lens.straighten(photo)):
        return None
    flat = Flat(view, Lens(profile.grid.size), tracker.pose @ profile.grid.sky)
    spots = {s: complex(*project(profile.grid.to_sky, at)) for s, at in profile.grid.spots.items()}
    wrong = misplaced_tiles(view, profile.grid, tracker.pose, state)
    if wrong := wrong or checks.misplaced_pieces(flat, position_of(state), spots):
        raise VisionError(wrong[0])
    clicks = moved(
        profile.clicks,
        lambda at: lens.bend_points(project(tracker.pose, lens.straighten_points(at))),
    )
    return calibrate_for(state, photo, clicks, lens.bulge)


def find_again(profile: Profile, state: State, photo: Image) -> Profile:
    """A profile for other tiles, or for more of the sky, with the same pieces."""
    try:
        found = calibrate_unaided(state, photo)
    except VisionError:
        # On art that the finder cannot make out, the player's earlier clicks still serve.
        if (carried := _carried_over(profile, state, photo)) is None:
            raise
        found = carried
    return replace(found, name=profile.name, learnt=found.learnt.after(profile.learnt))


def misplaced_tiles(view: Image, grid: Grid, pose: Floats, state: State) -> list[str]:
    corners = [grid.spots[f"base:{space}"] for space in grid.layout.corners("base")]
    flat = Flat(view, Lens(grid.size), pose @ grid.sky)
    return checks.wrong_tiles(flat, printed_on(state), project(grid.to_sky, corners))
