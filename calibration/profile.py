"""A profile: where the spaces are, and how the table looked at set-up. See docs/camera.md."""

import base64
import io
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from calibration.clicks import ClickMap, first_fault, lay_grid, moved, read_text
from vision.dice import measure_dice, shrink
from vision.errors import VisionError
from vision.geometry import Clicks, Grid, Image, Layout
from vision.lens import MOST_BULGE, Lens
from vision.observation import TRACKS
from vision.photos import jpeg, read_photo
from vision.reader import TableReader
from vision.sources import MAX_FRAME_PIXELS

FORMAT = 1
MAX_BYTES = 30_000_000
LONGEST_SIDE = 3840  # a larger photo is reduced
_Count = Annotated[int, Field(ge=3, le=40)]


class _Version(BaseModel):
    format: int


class _Layout(BaseModel):
    sky_rows: _Count
    track_ends: dict[str, _Count]
    starts: tuple[str, ...]


class Heading(_Version):
    name: str = Field("", max_length=100)
    setup: str


class _File(Heading):
    bulge: float = Field(0.0, ge=0, le=MOST_BULGE)
    layout: _Layout
    clicks: ClickMap
    die_px: float = Field(ge=5, le=1000)
    photo: Base64Bytes


@dataclass(frozen=True)
class Profile:
    setup: str  # the caller's name for the tiles that the photo shows
    packed_photo: bytes
    photo: Image  # unpacked and straightened, so that a saved profile reads just as a new one does
    clicks: Clicks  # on the picture as the camera gives it
    lens: Lens
    grid: Grid  # on the straightened picture
    die_px: float
    name: str = ""

    def reader(self) -> TableReader:
        return TableReader(self.photo, self.grid, self.die_px)

    def takes(self, frame: Image) -> bool:
        """Whether the frame has the shape of the set-up photo."""
        (width, height), size = frame.shape[1::-1], self.grid.size
        return bool(abs(width / height * size[1] / size[0] - 1) <= 0.01)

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
        file = _File.model_validate(
            {
                "format": FORMAT,
                "name": self.name,
                "setup": self.setup,
                "bulge": self.lens.bulge,
                "layout": asdict(self.grid.layout),
                "clicks": self.clicks,
                "die_px": self.die_px,
                "photo": base64.b64encode(self.packed_photo),
            }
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
    photo: Image, setup: str, layout: Layout, clicks: Clicks, bulge: float = 0.0
) -> Profile:
    lens = Lens((photo.shape[1], photo.shape[0]), bulge)
    grid = lay_grid(layout, clicks, lens)
    if (scale := LONGEST_SIDE / max(grid.size)) < 1:
        reduced = moved(clicks, lambda point: np.multiply(point, scale))
        return calibrate(shrink(photo, scale), setup, layout, reduced, bulge)
    packed = jpeg(photo, 97)
    photo = lens.straighten(read_photo(io.BytesIO(packed), "the photo"))
    # A die fits its space, which bounds its size even when none is in view.
    pitch = grid.pitch_at(grid.spots["base:c3"])
    measured = measure_dice(grid.without_board(photo), [pitch * 0.62, pitch * 0.85]) or pitch * 0.75
    die_px = round(min(max(measured, pitch * 0.5), pitch), 1)
    return Profile(setup, packed, photo, clicks, lens, grid, die_px)


def load_profile(path: Path) -> Profile:
    return parse_profile(read_text(path, MAX_BYTES), str(path))


def parse_profile(text: str | bytes, path: str) -> Profile:
    try:
        if _Version.model_validate_json(text).format > FORMAT:
            raise VisionError(f"{path} was made by a newer release: upgrade ufs-companion.")
        file = _File.model_validate_json(text)
    except ValidationError as error:
        raise VisionError(
            f"{path} is not a profile, or is damaged ({first_fault(error)})."
        ) from None
    if set(file.layout.track_ends) != set(TRACKS):
        raise VisionError(f"{path} is damaged: it does not have the three tracks.")
    photo = read_photo(io.BytesIO(file.photo), f"the photo in {path}", MAX_FRAME_PIXELS)
    lens = Lens((photo.shape[1], photo.shape[0]), file.bulge)
    grid, photo = lay_grid(Layout(**dict(file.layout)), file.clicks, lens), lens.straighten(photo)
    if not set(grid.layout.starts) <= grid.spots.keys():
        raise VisionError(f"{path} is damaged: a piece starts on a space that it does not have.")
    return Profile(file.setup, file.photo, photo, file.clicks, lens, grid, file.die_px, file.name)
