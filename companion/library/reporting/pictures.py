"""The pictures that go into a report."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import cv2

from calibration.profile import Profile
from companion.library.reporting.cropping import Crop, game_outline, through_the_lens
from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.frames import MAX_FRAME_PIXELS, Video
from vision.sources.photos import KEPT_SIDE, jpeg, read_photo

PackedFrame = tuple[float, bytes]  # its time, and its JPEG

MOST_PICTURES = 150  # different ones among the frames
FILM_RATE = 5  # frames a second
FRAME_QUALITY, PROFILE_QUALITY = 88, 97
SETUP_PHOTO = "photos/set-up.jpg"


def unpacked(packed: bytes) -> Image:
    return read_photo(io.BytesIO(packed), "A picture", MAX_FRAME_PIXELS)


def film_frames(path: Path, profile: Profile, since: float, until: float) -> Iterator[PackedFrame]:
    """Gives as many as can be read."""
    with suppress(VisionError), closing(Video(path).as_played(FILM_RATE, since)) as frames:
        for time, picture in takewhile(lambda frame: frame.time <= until, frames):
            yield time, jpeg(profile.fit(picture), PROFILE_QUALITY)


def thinned(frames: Sequence[PackedFrame], most_pictures: int) -> list[PackedFrame]:
    """Lowers the frame rate where the table moves. A still table is one picture, and stays."""
    different = list(dict.fromkeys(packed for _, packed in frames))
    if not (different and most_pictures):
        return []
    kept = set(different[:: math.ceil(len(different) / most_pictures)])
    return [(time, packed) for time, packed in frames if packed in kept]


class CroppedPictures:
    """Crops a profile's photo, some frames and some stored photos, all to the same outline.

    The stored photos are straightened and reduced, and those of a mirrored film are `flipped`.
    """

    def __init__(
        self,
        profile: Profile,
        frames: Sequence[PackedFrame],
        photos: dict[str, bytes],
        flipped: bool,
        dice: Iterable[tuple[float, float]],
    ) -> None:
        views = {}
        for name, packed in photos.items():
            photo = cv2.flip(unpacked(packed), 1) if flipped else unpacked(packed)
            views[name] = cv2.resize(photo, profile.grid.size)
        ends = [profile.view(unpacked(packed)) for _, packed in (*frames[:1], *frames[-1:])]
        outline = game_outline(profile, ends or list(views.values()), dice)
        straight_crop = Crop(outline, profile)
        self.crop = crop = Crop(through_the_lens(outline, profile), profile)

        setup = unpacked(profile.packed_photo)
        masked_photo = jpeg(crop.masked(setup), PROFILE_QUALITY)
        self.profile = replace(profile, name="", made=None, packed_photo=masked_photo)
        self.photos = {SETUP_PHOTO: jpeg(crop.cropped(setup))}
        scale = min(1, KEPT_SIDE / max(profile.grid.size))
        for name, view in views.items():
            self.photos[name] = jpeg(shrink(straight_crop.cropped(view), scale))

        frames = thinned(frames, MOST_PICTURES)
        cropped = {
            packed: jpeg(crop.cropped(unpacked(packed)), FRAME_QUALITY)
            for packed in dict.fromkeys(packed for _, packed in frames)
        }
        self._frames = [(time, cropped[packed]) for time, packed in frames]

    def frames_within(self, most_bytes: int) -> list[PackedFrame]:
        frames = self._frames
        while sum(map(len, different := {packed for _, packed in frames})) > max(most_bytes, 0):
            frames = thinned(frames, len(different) // 2)
        return frames
