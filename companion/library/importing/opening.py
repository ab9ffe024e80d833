"""Finding the moment at which a film's game begins, and calibrating there."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from calibration.checks import PLAINLY
from calibration.clicks import moved
from calibration.finding.finder import SIDE, Found, find_board
from calibration.printed import Printed
from calibration.profile import Profile
from calibration.recognition import Recogniser
from companion.library.following.tiles import calibrate_for, printed_on
from companion.library.importing.tiles import sky_in, tiles_in
from companion.rules import Setup, State, lay_out, start
from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import Floats, Image, cell, project
from vision.sources.frames import Frame, Video, clock
from vision.sources.stills import stills

LOOKS_A_SECOND = 5
LONGEST_GAP = 60.0  # seconds between looks for a board
LONGEST_SETTING_UP = 900.0  # seconds from the sky being laid to the first move
MOST_FINDS = 12  # each takes seconds
BEGUN = 3  # rests in a row at which a piece has left its place
SPACE_PX = 40  # a picture is reduced for as long as a space stays this wide


@dataclass(frozen=True)
class Opening:
    time: float
    state: State
    profile: Profile
    doubts: list[str]
    places: Floats  # of the position's pieces, as a sky column + i * row
    odds: Floats  # the log odds that each is there

    @property
    def warnings(self) -> list[str]:
        doubted = f"The set-up at {clock(self.time)} is in doubt, and so is the log."
        return [" ".join([doubted, *self.doubts])] if self.doubts else []

    @property
    def plain(self) -> bool:
        return not self.doubts and bool((self.odds > PLAINLY).all())


class Search:
    """`given` is the position to look for. Without it, any standard set-up will do.

    `progress` hears the time that the search has come to.
    """

    def __init__(self, path: Path, given: State | None, progress: Callable[[float], None]) -> None:
        self._path, self._given, self._progress = path, given, progress
        self._video = Video(path)
        self._failure = "shows no board: film all of it from above, in good light and in focus."

    def _frames(self, since: float) -> Iterator[Frame]:
        with closing(self._video.as_played(LOOKS_A_SECOND, since)) as frames:
            for frame in frames:
                self._progress(frame.time)
                yield frame

    def _failed(self) -> VisionError:
        return VisionError(f"{self._path} {self._failure}")

    def _sky(self) -> tuple[State, float, float]:
        """A position with the film's sky, the last look that found none, and the first that did.

        A board stays for a whole game, so the looks may be far apart.
        """
        missed = due = 0.0
        for frame in stills(self._frames(0)):
            if frame.time < due:
                continue
            picture = Recogniser[Setup](frame.picture)
            if self._given and picture.shows(printed_on(self._given)):
                return self._given, missed, frame.time
            if (sky := sky_in(picture)) and not self._given:
                return start(lay_out(sky)), missed, frame.time
            if sky:
                self._failure = "shows another edition or sky than the set-up that was given."
            missed, due = frame.time, frame.time + min(frame.time / 4, LONGEST_GAP)
        raise self._failed()

    def _calibrated(self, frame: Frame, picture: Recogniser[Setup], sky: Setup) -> Opening | None:
        state = self._given
        if state is None:
            # The sides are read again, as the first look may have met the sky half laid.
            state = start(lay_out(tiles_in(picture, sky_in(picture, sky) or sky)))
        try:
            found = find_board(frame.picture, printed := printed_on(state))
            profile = _profile(state, frame.picture, found)
        except VisionError as error:
            self._failure = f"cannot be followed: {error}"
            return None
        grid = profile.grid
        places = project(grid.to_sky, [grid.spots[s] for s in printed.position.pieces]) @ [1, 1j]
        odds = picture.standing(printed, places)
        return Opening(frame.time, state, profile, found.doubts, places, odds)

    def opening(self) -> Opening:
        """The earliest picture with every piece in place, so that the first throw comes after."""
        state, missed, seen = self._sky()
        self._failure = (
            f"shows a board at {clock(seen)}, but never as the game begins: "
            "film from the set-up on, or give the moves so far with --setup."
        )
        best: Opening | None = None
        finds = gone = 0
        for frame in stills(self._frames(missed)):
            if gone >= BEGUN or finds >= MOST_FINDS or frame.time > seen + LONGEST_SETTING_UP:
                break
            picture, printed = Recogniser[Setup](frame.picture), printed_on(state)
            if not picture.shows(printed):
                continue
            if best:
                change = picture.standing(printed, best.places) - best.odds
                gone = gone + 1 if change.min() < -2 * PLAINLY else 0
                promising = change.max() > 2 * PLAINLY or best.doubts
                if (gone and not best.doubts) or not promising:
                    continue
            ships = picture.standing(printed, _ships(printed))
            if len(ships) and np.median(ships) < -PLAINLY:
                continue
            finds += 1
            new = self._calibrated(frame, picture, state.board.setup)
            if new and (not best or not new.doubts or len(new.doubts) < len(best.doubts)):
                best, state, gone = new, new.state, 0
                if best.plain:
                    break
        if best is None:
            raise self._failed()
        return best


def _ships(printed: Printed) -> Floats:
    spots = (spot.partition(":") for spot in printed.position.pieces)
    return np.array([complex(*cell(space)) for area, _, space in spots if area == "sky"])


def _profile(state: State, picture: Image, found: Found) -> Profile:
    """Pixels beyond what the reader needs only cost time and memory."""
    (a, first), (e, last) = list(found.clicks["base"].items())[:: len(found.clicks["base"]) - 1]
    pitch = np.hypot(*np.subtract(first, last)) / np.hypot(*np.subtract(cell(a), cell(e)))
    factor = max(1, min(max(picture.shape) // SIDE, int(pitch / SPACE_PX)))
    clicks = moved(found.clicks, lambda point: np.divide(point, factor))
    return calibrate_for(state, shrink(picture, 1 / factor), clicks, found.bulge)
