"""What is doubtful about a board that was found: its place, its tiles, or the player's clicks."""

import numpy as np

from calibration.finding.base import usual_corners
from calibration.finding.board import BASE_FIT, BoardFit
from calibration.finding.sky import TilePlace
from calibration.starting_pieces import misplaced_pieces
from vision.geometry import EDGE_MARGIN, Clicks
from vision.observation import TRACKS

SIDE_LEAD = 1.5  # symbols by which one side of a tile must lead; a whole tile gives 4 to 14
SHOWN = 0.45  # the share of its symbols that a tile must show, where another tile shows about 0.2
FEWEST_SYMBOLS = 5  # in view, from which a tile can be judged
BASE_LEAD = 0.04  # of its fit, by which one base must lead; the right one leads by 0.1 to 0.4
MISCLICKED = 0.42  # spaces between a click and its spot; a marker's next place is 0.55 or more away
NARROWEST_BASE = 0.72  # of a space, in sky columns; the box has 0.97
CUT_OFF = "The board is cut off: bring the whole base and the tracks into the picture."


def top_row_in_view(fit: BoardFit) -> int | None:
    """Gives the row from which the sky is read downwards, or None if too little is in view."""
    top_row = fit.rows_cut_off + 1
    if top_row == 1 and "research" in fit.tracks and not fit.template.tracks_card:
        top_mark = fit.tracks["research"].places[-1:]
        if not fit.view.sees(top_mark).all():
            top_row = 2  # Only a view of part of the sky can do without that track.
    if fit.sky is None or top_row >= fit.template.layout.sky_rows:
        return None
    return top_row


def may_be_cut_off(fit: BoardFit) -> set[str]:
    """The tracks that a view of part of the board can do without: those not on the base."""
    if top_row_in_view(fit) == 1:
        return set()
    return {"research", "energy"} if fit.template.tracks_card else {"research"}


def lead_of_other_side(place: TilePlace) -> float:
    """By how much a tile looks more like its other side than like the one that should be up."""
    wanted, *others = (place.evidence[side] for side in place.tile.sides)
    return max(others, default=-np.inf) - wanted


def wrong_base(fit: BoardFit) -> str | None:
    """If another base plainly lies there, gives the template's sentence that says so."""
    others = fit.other_base_fits
    if not others:
        return None
    likeliest = max(others, key=lambda sentence: others[sentence])
    if others[likeliest] > max(fit.base.fit + BASE_LEAD, BASE_FIT):
        return likeliest
    return None


def wrong_tiles(fit: BoardFit) -> list[str]:
    wrong = []
    sky_tiles = fit.sky.tiles if fit.sky else []
    for place in sky_tiles:
        if place.symbols >= FEWEST_SYMBOLS and place.shown < SHOWN:
            wrong.append(
                f"The {place.tile.name} cannot be made out: check that it is the right one, "
                "and that nothing covers it."
            )
        elif lead_of_other_side(place) > SIDE_LEAD:
            wrong.append(f"The {place.tile.name} should have its {place.tile.side_name} side up.")
    if base := wrong_base(fit):
        wrong.append(base)
    return wrong


def _is_cut_off(fit: BoardFit) -> bool:
    if not fit.shows_a_base:
        return not fit.view.sees(usual_corners(fit.template.layout.sky_rows), EDGE_MARGIN).all()
    needed = [fit.tracks[name].places for name in fit.tracks.keys() - may_be_cut_off(fit)]
    return not fit.view.sees(np.vstack([*fit.spaces("base"), *needed])).all()


def _is_squeezed(fit: BoardFit) -> bool:
    """Whether the base's five columns seem to have been laid on four of the print."""
    top_row = fit.spaces("base")[0]
    return bool(np.linalg.norm(np.diff(top_row, axis=0), axis=1).mean() < NARROWEST_BASE)


def doubts_about_tiles(fit: BoardFit) -> list[str]:
    """Once one thing is wrong, what would only follow from it is left unsaid."""
    if _is_cut_off(fit):
        return [CUT_OFF]
    if wrong := wrong_tiles(fit):
        return wrong
    if fit.base.fit < BASE_FIT or _is_squeezed(fit):
        return ["The base is hard to make out: check the city, and the rings on its corners."]
    return []


def _sure_tracks(fit: BoardFit) -> list[str]:
    return [name for name, track in fit.tracks.items() if track.sure]


def unsure_tracks(fit: BoardFit) -> list[str]:
    """Names the tracks that should be in view, but were not found beyond doubt."""
    sure, optional = _sure_tracks(fit), may_be_cut_off(fit)
    return [name for name in TRACKS if name not in sure and name not in optional]


def doubts_about_pieces(fit: BoardFit) -> list[str]:
    areas = ("sky", "base", *_sure_tracks(fit))
    spots = {spot: place for spot, place in fit.spots.items() if spot.startswith(areas)}
    return misplaced_pieces(fit.view, fit.template.position, spots)


def doubts_about(fit: BoardFit) -> list[str]:
    if doubts := doubts_about_tiles(fit):
        return doubts
    return doubts_about_pieces(fit) + [
        f"The {name} track is hard to make out: check that it is in view, "
        f"with its marker on {fit.template.position.place_of(name)}."
        for name in unsure_tracks(fit)
    ]


def untold_tiles(fit: BoardFit) -> list[str]:
    """What the picture leaves open, such as "which side of the top sky tile is up"."""
    if fit.sky is None:
        untold = ["which sides of the sky are up"]
    else:
        unsure = [own.tile for own in fit.sky.tiles if abs(lead_of_other_side(own)) < SIDE_LEAD]
        untold = [f"which side of the {tile.name} is up" for tile in unsure]
    fits = sorted([fit.base.fit, *fit.other_base_fits.values()])
    if len(fits) > 1 and fits[-1] - fits[-2] < BASE_LEAD:
        untold.append("which tiles make the base")
    return untold


def _sure_areas(fit: BoardFit) -> list[str]:
    """Names the areas that were found surely enough to judge the player's clicks by."""
    areas = []
    if fit.sky is not None:
        areas.append("sky")
    if fit.shows_a_base:
        areas.append("base")
    if fit.base.fit > BASE_FIT and not wrong_base(fit):  # Another base has other tracks.
        areas += _sure_tracks(fit)
    return areas


def misplaced_clicks(fit: BoardFit | None, clicks: Clicks) -> list[str]:
    """The clicks that a sure part of the fit contradicts, and the parts that nothing bears out."""
    if fit is None:
        return ["No board with these tiles can be made out under the rings: check each of them."]
    doubts = []
    if fit.sky is None and clicks.get("sky"):
        doubts.append("The sky's symbols do not lie where its rings put them: check its corners.")
    for area in _sure_areas(fit):
        worst, farthest = None, MISCLICKED
        for place, pixel in clicks.get(area, {}).items():
            offset = fit.view.to_table(pixel) - fit.spots[f"{area}:{place}"]
            distance = float(np.linalg.norm(offset))
            if distance > farthest:
                worst, farthest = place, distance
        if worst is not None:
            doubts.append(
                f"The ring for {area} {worst} is {farthest:.1f} spaces from where the picture "
                "shows that place: move it there."
            )
    return doubts
