"""Finding the board, and checking it against the position that the game has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration import checks
from calibration.clicks import lay_grid, moved
from calibration.finding.board import BoardFit, fit_in_place
from calibration.finding.camera import View
from calibration.finding.finder import BoardFinder
from calibration.profile import Profile
from calibration.starting_pieces import misplaced_pieces
from calibration.template import BoardTemplate
from companion.library.following.setup_reading import template_for
from companion.library.following.tiles import calibrate_for, layout_of, position_of, printed_on
from companion.rules import State
from vision.errors import VisionError
from vision.geometry import Clicks, Floats, Grid, Image, project
from vision.lens import Lens
from vision.motion.tracking import Tracker
from vision.sources.frame_quality import Glimpse

SUREST = 4.0  # the most log odds that one piece counts for


def calibrate_unaided(state: State, photo: Image, finder: BoardFinder | None = None) -> Profile:
    """Raises VisionError unless the board is found beyond doubt."""
    found = (finder or BoardFinder(photo)).find(template_for(state))
    if found.doubts:
        raise VisionError(found.doubts[0])
    return calibrate_for(state, photo, found.clicks, found.distortion)


class GridCheck:
    """Checks a grid again and again as it is dragged, and fits the board only when it has moved."""

    def __init__(self) -> None:
        self._last: tuple[State, Glimpse, BoardFinder, BoardTemplate] | None = None

    def doubts(
        self, state: State, photo: Image, clicks: Clicks, distortion: float = 0
    ) -> list[str]:
        """What the picture says against the clicks. Raises VisionError if they make no board."""
        lay_grid(layout_of(state.board), clicks, Lens((photo.shape[1], photo.shape[0]), distortion))
        last, glimpse = self._last, Glimpse.of(photo)
        if last is None or last[0] != state or not glimpse.like(last[1]):
            last = self._last = state, glimpse, BoardFinder(photo), printed_on(state)
        finder, template = last[2:]
        return finder.check(template, clicks, distortion)


def _spots_on_table(grid: Grid) -> dict[str, Floats]:
    in_view = (spot for spot in grid.spots if spot not in grid.out_of_view)
    return {spot: project(grid.to_sky, grid.spots[spot]) for spot in in_view}


def _pieces_seen(profile: Profile) -> float:
    """How much the profile's photo looks as if its pieces stood where they should."""
    grid, spots = profile.grid, _spots_on_table(profile.grid)
    feet = np.array([spots[spot] for spot in profile.position.pieces if spot in spots])
    odds = View(profile.photo, Lens(grid.size), grid.sky).piece_odds(feet)
    return float(np.clip(odds, -SUREST, SUREST).sum())


def calibrate_either(
    states: Sequence[State], photo: Image, clicks: Clicks | None, anyway: bool = False
) -> Profile:
    """For whichever of the positions the photo shows. An error speaks of the first.

    Clicks that the picture contradicts are refused, unless they are wanted `anyway`.
    """
    finder, profiles, errors = BoardFinder(photo), [], []
    for state in states:
        try:
            if clicks is None:
                profiles.append(calibrate_unaided(state, photo, finder))
            else:
                profiles.append(calibrate_for(state, photo, clicks))
        except VisionError as error:
            errors.append(error)
    if not profiles:
        raise errors[0]
    best = max(profiles, key=_pieces_seen) if len(profiles) > 1 else profiles[0]
    if clicks is not None and not anyway:
        shown = next(state for state in states if position_of(state) == best.position)
        if doubts := finder.check(printed_on(shown), clicks, 0):
            raise VisionError(f"{doubts[0]} If the clicks are right, add --anyway.")
    return best


def tiles_in_place(view: Image, grid: Grid, pose: Floats, state: State) -> BoardFit:
    """The tiles under a grid that has moved by `pose`, in a straightened picture."""
    corners = [grid.spots[f"base:{space}"] for space in grid.layout.corners("base")]
    seen = View(view, Lens(grid.size), pose @ grid.sky)
    fit = fit_in_place(seen, project(grid.to_sky, corners), printed_on(state))
    # The place of a sky that was never clicked is only an estimate.
    return fit if grid.first_row_in_view is not None else replace(fit, sky=None)


def _carried_over(profile: Profile, state: State, photo: Image) -> Profile | None:
    """The old profile's spaces, where the tiles that both set-ups share now lie."""
    if profile.grid.layout != layout_of(state.board) or not profile.takes(photo):
        return None
    photo, lens = profile.fit(photo), profile.lens
    tracker, view = Tracker(profile.photo, profile.grid), lens.straighten(photo)
    if not tracker.search(view):
        return None
    fit = tiles_in_place(view, profile.grid, tracker.pose, state)
    spots = _spots_on_table(profile.grid)
    if wrong := checks.wrong_tiles(fit) or misplaced_pieces(fit.view, position_of(state), spots):
        raise VisionError(wrong[0])
    clicks = moved(
        profile.clicks,
        lambda at: lens.bend_points(project(tracker.pose, lens.straighten_points(at))),
    )
    return calibrate_for(state, photo, clicks, lens.distortion)


def find_again(
    profile: Profile, state: State, photo: Image, finder: BoardFinder | None = None
) -> Profile:
    """A profile for other tiles, or for more of the sky, with the same pieces."""
    try:
        found = calibrate_unaided(state, photo, finder)
    except VisionError:
        # On art that the finder cannot make out, the player's earlier clicks still serve.
        if (carried := _carried_over(profile, state, photo)) is None:
            raise
        found = carried
    return replace(found, name=profile.name, learnt=found.learnt.after(profile.learnt))
