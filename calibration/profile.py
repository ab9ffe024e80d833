"""A profile: where the spaces are, and how the table looked at set-up. See docs/camera.md."""

import base64
import io
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

import cv2
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from calibration.clicks import ClickMap, first_fault, lay_grid, read_text
from vision.dice import measure_dice
from vision.errors import VisionError
from vision.geometry import Clicks, Grid, Image, Layout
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


class _File(_Version):
    setup: str
    layout: _Layout
    clicks: ClickMap
    die_px: float = Field(ge=5, le=1000)
    photo: Base64Bytes


@dataclass(frozen=True)
class Profile:
    setup: str  # the caller's name for the tiles that the photo shows
    packed_photo: bytes
    photo: Image  # unpacked from it, so that a saved profile reads just as a new one does
    clicks: Clicks
    grid: Grid
    die_px: float

    def reader(self) -> TableReader:
        return TableReader(self.photo, self.grid, self.die_px)

    def fit(self, frame: Image) -> Image:
        """The frame at the size of the set-up photo."""
        (width, height), size = frame.shape[1::-1], self.grid.size
        if abs(width / height * size[1] / size[0] - 1) > 0.01:
            raise VisionError(
                f"The picture is {width} x {height}, but the profile was made at "
                f"{size[0]} x {size[1]}: calibrate again with this camera."
            )
        if (width, height) == size:
            return frame
        return cv2.resize(frame, size, interpolation=cv2.INTER_AREA)

    def advice(self) -> list[str]:
        """What would make the reading more reliable."""
        notes = []
        if self.die_px < 22:
            notes.append(
                f"A die is only {self.die_px:.0f} pixels wide, and 24 are needed: "
                "bring the camera closer or raise its resolution."
            )
        colours = [
            die.colour for die in self.reader().read(self.photo, 0.0).beside if die.presence > 0.8
        ]
        if (colours.count("dark"), colours.count("white")) != (3, 2):
            notes.append(
                f"The camera sees {colours.count('dark')} dark and {colours.count('white')} white "
                "dice, where the game has 3 and 2: roll them in view, away from glare."
            )
        return notes

    def to_json(self) -> str:
        file = _File.model_validate(
            {
                "format": FORMAT,
                "setup": self.setup,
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


def calibrate(photo: Image, setup: str, layout: Layout, clicks: Clicks) -> Profile:
    grid = lay_grid(layout, clicks, (photo.shape[1], photo.shape[0]))
    if (scale := LONGEST_SIDE / max(grid.size)) < 1:
        size = [round(side * scale) for side in grid.size]
        reduced = {
            area: {place: (x * scale, y * scale) for place, (x, y) in places.items()}
            for area, places in clicks.items()
        }
        return calibrate(
            cv2.resize(photo, size, interpolation=cv2.INTER_AREA), setup, layout, reduced
        )
    # A die fits its space, which bounds its size even when none is in view.
    pitch = grid.pitch_at(grid.spots["base:c3"])
    measured = measure_dice(grid.without_board(photo), [pitch * 0.62, pitch * 0.85]) or pitch * 0.75
    die_px, packed = round(min(max(measured, pitch * 0.5), pitch), 1), jpeg(photo, 97)
    return Profile(setup, packed, read_photo(io.BytesIO(packed), "the photo"), clicks, grid, die_px)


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
    grid = lay_grid(Layout(**dict(file.layout)), file.clicks, (photo.shape[1], photo.shape[0]))
    return Profile(file.setup, file.photo, photo, file.clicks, grid, file.die_px)
