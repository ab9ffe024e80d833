"""A profile as JSON. Format 1 always showed the set-up position, and kept nothing learnt."""

import base64
from typing import Annotated, Self

import numpy as np
from pydantic import Base64Bytes, BaseModel, Field, ValidationError, field_validator

from calibration.clicks import ClickMap, first_fault
from vision.errors import VisionError
from vision.lens import MOST_DISTORTION
from vision.nets import PATCH
from vision.observation import COLOURS, EXCAVATOR, SHIP, TRACKS, Position
from vision.pieces.appearance import KEPT, AppearanceModel
from vision.pieces.readings import DROP_POINTS

FORMAT = 2
_Count = Annotated[int, Field(ge=3, le=40)]
_Look = list[Annotated[float, Field(ge=-100, le=100)]]
_Checks = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=1, max_length=KEPT)]
_SHAPE = PATCH, PATCH, 3


class _Version(BaseModel):
    format: int


class LayoutFields(BaseModel):
    sky_rows: _Count
    track_ends: dict[str, _Count]
    starts: tuple[str, ...] = Field((), exclude=True)  # in format 1, of the markers and excavator

    @field_validator("track_ends")
    @classmethod
    def _three_tracks(cls, ends: dict[str, int]) -> dict[str, int]:
        if set(ends) != set(TRACKS):
            raise ValueError("it does not have the three tracks")
        return ends


class PositionFields(BaseModel):
    pieces: dict[str, str]
    mothership: int = Field(ge=0)
    waiting: int = Field(ge=0, le=20)


class LearntFields(BaseModel):
    bare: dict[str, Base64Bytes] = Field(max_length=200)
    looks: dict[str, Annotated[list[_Look], Field(min_length=1, max_length=KEPT)]]
    checks: dict[str, _Checks]
    proven: list[str]

    @field_validator("bare")
    @classmethod
    def _whole_patches(cls, bare: dict[str, bytes]) -> dict[str, bytes]:
        if any(len(pixels) != np.prod(_SHAPE) for pixels in bare.values()):
            raise ValueError("a picture of a space has the wrong size")
        return bare

    @field_validator("looks")
    @classmethod
    def _whole_looks(cls, looks: dict[str, list[_Look]]) -> dict[str, list[_Look]]:
        if any(
            len(look) != (4 if kind in COLOURS else 3) for kind in looks for look in looks[kind]
        ):
            raise ValueError("a piece's look has the wrong length")
        return looks

    @classmethod
    def of(cls, learnt: AppearanceModel) -> Self:
        bare = {spot: base64.b64encode(patch.tobytes()) for spot, patch in learnt.bare.items()}
        return cls(
            bare=bare, looks=learnt.looks, checks=learnt.checks, proven=sorted(learnt.proven)
        )

    def loaded(self) -> AppearanceModel:
        bare = {s: np.frombuffer(data, np.uint8).reshape(_SHAPE) for s, data in self.bare.items()}
        return AppearanceModel(bare, self.looks, self.checks, set(self.proven))


class File(_Version):
    name: str = Field("", max_length=100)
    made: float | None = Field(default=None, ge=0, le=1e11)  # Unix time; older profiles have none
    setup: str
    bulge: float = Field(0.0, ge=0, le=MOST_DISTORTION)  # the lens's radial distortion
    layout: LayoutFields
    clicks: ClickMap
    die_px: float = Field(ge=5, le=1000)
    position: PositionFields | None = None
    learnt: LearntFields | None = None
    photo: Base64Bytes

    def shown(self) -> Position:
        if self.position:
            return Position(**dict(self.position))
        areas = {spot: spot.partition(":")[0] for spot in self.layout.starts}
        starts = {spot: area if area in TRACKS else EXCAVATOR for spot, area in areas.items()}
        return Position(starts | dict.fromkeys(DROP_POINTS, SHIP))


def parse(text: str | bytes, path: str) -> File:
    try:
        if _Version.model_validate_json(text).format > FORMAT:
            raise VisionError(f"{path} was made by a newer release: upgrade ufs-companion.")
        return File.model_validate_json(text)
    except ValidationError as error:
        raise VisionError(
            f"{path} is not a profile, or is damaged ({first_fault(error)})."
        ) from None
