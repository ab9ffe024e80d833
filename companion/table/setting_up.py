"""Before the first roll: finding the board, and checking it against the chosen set-up."""

from dataclasses import replace

from calibration.checks import wrong_tiles
from calibration.clicks import moved
from calibration.finder import find_board
from calibration.flat import Flat
from calibration.profile import Profile
from companion.referee.debts import remedy
from companion.referee.view import WORKER, View
from companion.rules import Board, start
from companion.table.tiles import calibrate_for, layout_of, printed_on
from vision.errors import VisionError
from vision.geometry import Floats, Grid, Image, project
from vision.lens import Lens
from vision.observation import Observation
from vision.tracking import Tracker


def calibrate_unaided(board: Board, photo: Image) -> Profile:
    """Raises VisionError unless the board is found beyond doubt."""
    found = find_board(photo, printed_on(board))
    if found.doubts:
        raise VisionError(found.doubts[0])
    return calibrate_for(board, photo, found.clicks, found.bulge)


def _carried_over(profile: Profile, board: Board, photo: Image) -> Profile | None:
    """The old profile's spaces, where the tiles that both set-ups share now lie."""
    if profile.grid.layout != layout_of(board) or not profile.takes(photo):
        return None
    photo, lens = profile.fit(photo), profile.lens
    tracker = Tracker(profile.photo, profile.grid)
    if not tracker.search(view := lens.straighten(photo)):
        return None
    if wrong := misplaced_tiles(view, profile.grid, tracker.pose, board):
        raise VisionError(wrong[0])
    clicks = moved(
        profile.clicks,
        lambda at: lens.bend_points(project(tracker.pose, lens.straighten_points(at))),
    )
    return calibrate_for(board, photo, clicks, lens.bulge)


def find_again(profile: Profile, board: Board, photo: Image) -> Profile:
    """A profile for other tiles, from a photo of their set-up position."""
    try:
        return replace(calibrate_unaided(board, photo), name=profile.name)
    except VisionError:
        # On art that the finder cannot make out, the player's earlier clicks still serve.
        carried = _carried_over(profile, board, photo)
        if carried is None or _astray(profile, photo, board):
            raise
        return replace(carried, name=profile.name)


def _astray(profile: Profile, photo: Image, board: Board) -> bool:
    """Whether a starting piece is missing. Other print may pass for pieces too many."""
    reader, view = profile.reader(), profile.view(photo)
    seen = [reader.read(view, time) for time in (0.0, 0.5, 1.0)][-1]
    starts = [*layout_of(board).starts, *(f"sky:{ship.space}" for ship in start(board).ships)]
    return any(seen.pieces.get(spot, 0) < 0.5 for spot in starts)


def misplaced_tiles(view: Image, grid: Grid, pose: Floats, board: Board) -> list[str]:
    corners = [grid.spots[f"base:{space}"] for space in grid.layout.corners("base")]
    flat = Flat(view, Lens(grid.size), pose @ grid.sky)
    return wrong_tiles(flat, printed_on(board), project(grid.to_sky, corners))


def misplaced_pieces(seen: Observation, board: Board, markers: bool) -> list[str]:
    (view := View()).update(seen)
    state = start(board)
    faults = sorted(spot for spot in view.plain_faults(state) if view.shows[spot] != WORKER)
    areas = [a for a in dict.fromkeys(s.area for s in faults) if markers or a in ("sky", "base")]
    return [remedy(state, [spot for spot in faults if spot.area == kind]) for kind in areas]
