"""A profile: where the spaces are, how the table looked, and what is learnt of its pieces."""

import base64
import io
import time
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from calibration import profile_file
from calibration.advice import DIE_WIDTH, check_picture
from calibration.clicks import lay_grid, moved, read_text
from vision.dice.detection import measure_dice, shrink
from vision.errors import VisionError
from vision.geometry import Clicks, Grid, Image, Layout
from vision.lens import Lens
from vision.observation import Position
from vision.pieces.appearance import AppearanceModel
from vision.pieces.first_lesson import first_lesson
from vision.reader import TableReader
from vision.sources.frames import MAX_FRAME_PIXELS
from vision.sources.photos import jpeg, read_photo

MAX_BYTES = 30_000_000
LONGEST_SIDE = 3840  # a larger photo is reduced
SAME_SHAPE = 0.01  # the share by which rounding changes the shape of a resized frame
PHOTO_QUALITY = 97  # as a JPEG; faint pieces are later told from this photo's print
# A die's width, in spaces: those that are tried, and the limits of what is believed.
DIE_WIDTHS_TRIED, NARROWEST_DIE, WIDEST_DIE = (0.62, 0.85), 0.5, 1.0


@dataclass(frozen=True)
class Profile:
    setup: str  # the caller's name for the tiles that the photo shows
    packed_photo: bytes
    photo: Image  # unpacked and straightened, so that a saved profile reads just as a new one does
    clicks: Clicks  # on the picture as the camera gives it
    lens: Lens
    grid: Grid  # on the straightened picture
    die_px: float
    position: Position  # in the photo
    learnt: AppearanceModel
    name: str = ""
    made: float | None = None  # Unix time; older profiles have none

    def reader(self) -> TableReader:
        return TableReader(self.photo, self.grid, self.die_px, self.position, deepcopy(self.learnt))

    def taught_by(self, reader: TableReader) -> "Profile":
        return replace(self, learnt=deepcopy(reader.learnt))

    def takes(self, frame: Image) -> bool:
        """Whether the frame has the shape of the set-up photo."""
        (width, height), size = frame.shape[1::-1], self.grid.size
        return bool(abs(width / height * size[1] / size[0] - 1) <= SAME_SHAPE)

    def fit(self, frame: Image) -> Image:
        """The frame at the size of the set-up photo."""
        (width, height), size = frame.shape[1::-1], self.grid.size
        if not self.takes(frame):
            raise VisionError(
                f"The picture is {width} x {height}, but the profile was made at "
                f"{size[0]} x {size[1]}: calibrate again with this camera."
            )
        if (width, height) == size:
            return frame
        return cv2.resize(frame, size, interpolation=cv2.INTER_AREA)

    def view(self, frame: Image) -> Image:
        """The frame as the reader takes it."""
        return self.lens.straighten(self.fit(frame))

    def to_json(self) -> str:
        file = profile_file.File(
            format=profile_file.FORMAT,
            name=self.name,
            made=self.made,
            setup=self.setup,
            bulge=self.lens.distortion,
            layout=profile_file.LayoutFields(**vars(self.grid.layout)),
            clicks={area: dict(places) for area, places in self.clicks.items()},
            die_px=self.die_px,
            position=profile_file.PositionFields(**vars(self.position)),
            learnt=profile_file.LearntFields.of(self.learnt),
            photo=base64.b64encode(self.packed_photo),
        )
        return file.model_dump_json(indent=1)

    def save(self, path: Path) -> None:
        draft = Path(f"{path}.new")  # so that a failed write spoils no profile
        try:
            draft.write_text(self.to_json(), "utf-8")
            draft.replace(path)
        except OSError as error:
            if draft.is_file():
                draft.unlink()
            raise VisionError(f"Cannot write {path}: {error.strerror}.") from None


def calibrate(
    photo: Image,
    setup: str,
    layout: Layout,
    position: Position,
    clicks: Clicks,
    distortion: float = 0.0,
) -> Profile:
    check_picture(photo)
    lens = Lens((photo.shape[1], photo.shape[0]), distortion)
    grid = lay_grid(layout, clicks, lens)
    if (scale := LONGEST_SIDE / max(grid.size)) < 1:
        reduced = moved(clicks, lambda point: np.multiply(point, scale))
        return calibrate(shrink(photo, scale), setup, layout, position, reduced, distortion)
    packed = jpeg(photo, PHOTO_QUALITY)
    photo = lens.straighten(read_photo(io.BytesIO(packed), "the photo"))
    # A die fits its space, which bounds its size even when none is in view.
    pitch = grid.pitch_at(grid.spots["base:c3"])
    tried = [pitch * width for width in DIE_WIDTHS_TRIED]
    measured = measure_dice(grid.without_board(photo), tried) or pitch * DIE_WIDTH
    die_px = round(min(max(measured, pitch * NARROWEST_DIE), pitch * WIDEST_DIE), 1)
    learnt = first_lesson(photo, grid, position, die_px)
    parts = setup, packed, photo, clicks, lens, grid, die_px, position, learnt
    return Profile(*parts, made=time.time())


def load_profile(path: Path) -> Profile:
    return parse_profile(read_text(path, MAX_BYTES), str(path))


def parse_profile(text: str | bytes, path: str) -> Profile:
    file = profile_file.parse(text, path)
    photo = read_photo(io.BytesIO(file.photo), f"the photo in {path}", MAX_FRAME_PIXELS)
    lens = Lens((photo.shape[1], photo.shape[0]), file.bulge)
    grid = lay_grid(Layout(file.layout.sky_rows, file.layout.track_ends), file.clicks, lens)
    photo, position = lens.straighten(photo), file.shown()
    if (
        not position.pieces.keys() <= grid.spots.keys()
        or position.mothership >= file.layout.sky_rows
    ):
        raise VisionError(f"{path} is damaged: a piece stands on a space that it does not have.")
    learnt = (
        file.learnt.loaded() if file.learnt else first_lesson(photo, grid, position, file.die_px)
    )
    parts = file.setup, file.photo, photo, file.clicks, lens, grid, file.die_px
    return Profile(*parts, position, learnt, file.name, file.made)
