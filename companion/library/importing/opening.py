"""Finding the moment at which a film's game begins, and calibrating there."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from calibration import checks
from calibration.clicks import moved
from calibration.finding.board import BoardFit
from calibration.finding.camera import View
from calibration.finding.finder import NO_BOARD, SIDE, BoardFinder
from calibration.profile import Profile
from calibration.starting_pieces import LEANING, PLAINLY, changed_spots, shades_at, stray_dice
from companion.library.following.setup_reading import at_start, read_setup, with_dice_placed
from companion.library.following.tiles import calibrate_for, printed_on
from companion.rules import Setup, State, lay_out, start
from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import Floats, Image
from vision.observation import SHIPS, Position
from vision.sources.frames import Frame, Video, clock
from vision.sources.stills import stills

LOOKS_A_SECOND = 5
GAP_SHARE, LONGEST_GAP = 0.25, 60.0  # between looks for a board: of the time so far, and seconds
LONGEST_SETTING_UP = 900.0  # seconds from the board being laid to the first move
MOST_FINDS = 20  # each takes about a second
BEGUN = 3  # rests in a row that show a move, after which the game has surely begun
LOOK_BACK = 10.0  # seconds, which is about two moves
UNMOVED = 1.0  # pixels by which two fits to a board that lies still differ
SPACE_PX = 40  # a picture is reduced for as long as a space stays this wide
GIVE_SETUP = "Import it again with its set-up: --setup, or the page's field for it."


@dataclass(frozen=True)
class Opening:
    """The board as one frame shows it."""

    frame: Frame
    shown_at: str  # as a video player shows it, which differs from the frame's time in a time-lapse
    finder: BoardFinder
    state: State
    fit: BoardFit
    untold: list[str]  # what the picture leaves open about the set-up
    late: bool = False  # whether dice have been placed already, as in `state`

    @property
    def time(self) -> float:
        """From when the film is followed. Earlier frames may show part of what was missed."""
        return max(0.0, self.frame.time - LOOK_BACK) if self.late else self.frame.time

    def _view_of(self, picture: Image) -> View:
        view = self.fit.view
        return replace(view, photo=shrink(picture, view.photo.shape[1] / picture.shape[1]))

    @cached_property
    def _piece_places(self) -> dict[str, Floats]:
        spots, pieces = self.fit.spots, self.fit.template.position.pieces
        return {s: spots[s] for s in pieces if s in spots and self.fit.view.sees(spots[s])}

    @cached_property
    def _shades(self) -> dict[str, Floats]:
        return shades_at(self.fit.view, self._piece_places)

    def pieces_differ_in(self, picture: Image) -> bool:
        """Whether a later picture looks otherwise where one of the pieces should stand."""
        shades = shades_at(self._view_of(picture), self._piece_places)
        return bool(changed_spots(self._shades, shades))

    def _piece_odds(self, spots: list[str]) -> float:
        places = np.array([self._piece_places[spot] for spot in spots])
        return float(self.fit.view.piece_odds(places).sum())

    def pieces_gained_on(self, earlier: "Opening") -> float:
        """Above 0 if pieces have come to their places since, and below 0 if they have left."""
        here, there = (own.fit.view.to_photo(own.fit.spaces("base")) for own in (self, earlier))
        shades = self._shades
        if np.abs(here - there).mean() < UNMOVED:  # one fit for both leaves out the fits' noise
            shades = shades_at(earlier._view_of(self.frame.picture), earlier._piece_places)
        changed = [s for s in changed_spots(earlier._shades, shades) if s in self._piece_places]
        return self._piece_odds(changed) - earlier._piece_odds(changed) if changed else 0.0

    def play_goes_on_in(self, picture: Image) -> bool:
        """Whether a later picture shows a move, and so cannot be a better opening."""
        if self.state.phase != "dice":
            return self.pieces_differ_in(picture)
        position = Position({}) if self.late else self.fit.template.position
        return bool(stray_dice(self._view_of(picture), position, self.fit.spots))

    @cached_property
    def has_ships(self) -> bool:
        pieces = self.fit.template.position.pieces
        ships = [at for spot, at in self._piece_places.items() if pieces[spot] in SHIPS]
        odds = self.fit.view.piece_odds(np.array(ships))
        return not len(odds) or bool(np.median(odds) > -PLAINLY)

    @cached_property
    def question(self) -> str | None:
        """What the player must settle before the film can be followed."""
        if doubts := checks.doubts_about_tiles(self.fit):
            return f"cannot be followed: {doubts[0]}"
        if self.untold:
            return f"does not show {', or '.join(self.untold)}. {GIVE_SETUP}"
        return None

    @cached_property
    def warnings(self) -> list[str]:
        warnings = [
            f"The {name} track is hard to make out, so its marker is left to the rules."
            for name in checks.unsure_tracks(self.fit)
        ]
        if self.late:
            warnings.append(
                "The film begins after its first move: what came before it is worked out from "
                f"the table at {self.shown_at}."
            )
        if pieces := checks.doubts_about_pieces(self.fit):
            doubted = f"The set-up at {self.shown_at} is in doubt, and so is the log."
            warnings.append(" ".join([doubted, *pieces]))
        return warnings

    @property
    def doubt(self) -> tuple[bool, int]:
        """Orders openings, the surest first."""
        return self.question is not None, len(self.warnings)

    @cached_property
    def profile(self) -> Profile:
        found, picture = self.finder.find(self.fit.template), self.frame.picture
        clicks = dict(found.clicks)
        for name in checks.unsure_tracks(self.fit):
            clicks[name] = {}
        # Pixels beyond what the reader needs only cost time and memory.
        view = self.fit.view
        pitch = view.pitch(self.fit.spots["base:c3"]) * picture.shape[1] / view.photo.shape[1]
        factor = max(1, min(max(picture.shape) // SIDE, int(pitch / SPACE_PX)))
        reduced = moved(clicks, lambda point: np.divide(point, factor))
        return calibrate_for(self.state, shrink(picture, 1 / factor), reduced, found.distortion)


class OpeningSearch:
    """`given` is the position to look for. Without it, any standard set-up will do.

    `progress` hears the time that the search has come to.
    """

    def __init__(self, path: Path, given: State | None, progress: Callable[[float], None]) -> None:
        self._path, self._video, self._progress = path, Video(path), progress
        self._given = (given, printed_on(given)) if given else None

    def _stills(self, since: float) -> Iterator[Frame]:
        def told(frames: Iterator[Frame]) -> Iterator[Frame]:
            for frame in frames:
                self._progress(frame.time)
                yield frame

        with closing(self._video.as_played(LOOKS_A_SECOND, since)) as frames:
            yield from stills(told(frames))

    def _look(self, frame: Frame, finder: BoardFinder, likely: Setup) -> Opening:
        """Raises VisionError, naming the cause, if the frame shows no board."""
        untold: list[str] = []
        if self._given:
            state, template = self._given
        else:
            setup, untold = read_setup(finder, likely)
            state, template = start(lay_out(setup)), at_start(setup)
        if (fit := finder.fit(template)) is None:
            raise VisionError(finder.why_not_found(template))
        shown_at = clock(frame.time / self._video.speed)
        dice = stray_dice(fit.view, template.position, fit.spots)
        later = with_dice_placed(state, dice) if dice else None
        if later and (later_fit := finder.fit(printed_on(later))):
            return Opening(frame, shown_at, finder, later, later_fit, untold, late=True)
        return Opening(frame, shown_at, finder, state, fit, untold)

    def _first_board(self) -> tuple[Opening, float]:
        """The first look that finds a board, and the time of the look before it.

        A board stays for a whole game, so the looks may be far apart.
        """
        missed, due, causes = 0.0, 0.0, Counter[str]()
        for frame in self._stills(0):
            if frame.time >= due:
                try:
                    return self._look(frame, BoardFinder(frame.picture), Setup()), missed
                except VisionError as error:
                    causes[str(error)] += 1
                missed, due = frame.time, frame.time + min(frame.time * GAP_SHARE, LONGEST_GAP)
        causes.pop(NO_BOARD, None)
        if causes:
            raise VisionError(f"{self._path} cannot be followed: {causes.most_common(1)[0][0]}")
        raise VisionError(f"{self._path} shows no board: film at least its base, from above.")

    def _again(self, frame: Frame, first: Opening) -> Opening | None:
        if frame.time == first.frame.time:
            return first
        try:
            finder, template = BoardFinder(frame.picture), first.fit.template
            if first.finder.plainly_shows(template) and not finder.plainly_shows(template):
                return None
            # The sides are read again, as the first look may have met the sky half laid.
            return self._look(frame, finder, first.state.board.setup)
        except VisionError:
            return None

    def _surest(self, first: Opening, since: float) -> Opening | None:
        best: Opening | None = None
        finds = rests_in_play = 0
        give_up_at = first.frame.time + LONGEST_SETTING_UP
        for frame in self._stills(since):
            if rests_in_play >= BEGUN or finds >= MOST_FINDS or frame.time > give_up_at:
                break
            if best and not best.question and best.play_goes_on_in(frame.picture):
                rests_in_play += 1
                continue
            if best and not any(best.doubt) and not best.pieces_differ_in(frame.picture):
                continue
            if (new := self._again(frame, first)) is None or not new.has_ships:
                continue
            finds += 1
            # Setting up brings pieces to their places, and play takes them away.
            gained = new.pieces_gained_on(best) if best and not best.late else 0.0
            rests_in_play = rests_in_play + 1 if new.late or gained < 0 else 0
            if gained < 0 and best and not best.question:
                continue
            still_setting_up = gained > LEANING and not any(new.doubt)
            if best is None or new.doubt < best.doubt or still_setting_up:
                best = new
        return best

    def opening(self) -> Opening:
        """The earliest picture with every piece in place, so that the first throw comes after."""
        first, missed = self._first_board()
        best = self._surest(first, missed)
        if best is None:
            raise VisionError(
                f"{self._path} shows a board at {first.shown_at}, but never as the game begins: "
                "film from the set-up on, or give the moves so far with --setup."
            )
        if best.question:
            raise VisionError(f"{self._path} {best.question}")
        return best
