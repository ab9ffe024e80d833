"""Photos as people save them: JPEG, PNG, WebP or HEIC, at any rotation."""

import warnings
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif

from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.frames import MAX_FRAME_PIXELS

MAX_PIXELS = 250_000_000  # the largest phone cameras give 200 million
KEPT_SIDE = 960
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")

pillow_heif.register_heif_opener()
PIL.Image.MAX_IMAGE_PIXELS = None  # ours is checked below, with a clearer message


class NotAPhoto(VisionError):
    pass


class Photo(NamedTuple):
    picture: Image
    scale: float  # the picture's pixels to each of the file's


def _reduction(pixels: int, least_scale: float) -> int:
    """JPEG can be decoded at a half or a quarter of its size, without the whole in memory."""
    factor = 1
    while pixels / factor**2 > MAX_FRAME_PIXELS and factor * 2 * least_scale <= 1:
        factor *= 2
    return factor


def _upright(photo: PIL.Image.Image, factor: int) -> Image:
    if factor > 1 and photo.format in ("JPEG", "MPO"):
        photo.draft(None, (max(1, photo.width // factor), max(1, photo.height // factor)))
    elif factor > 1:
        size = -(-photo.width // factor), -(-photo.height // factor)
        photo = photo.resize(size, PIL.Image.Resampling.BOX)
    PIL.ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I;16"):  # Pillow would clip these to white
        grey: Image = (np.asarray(photo) >> 8).astype(np.uint8)
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    colours = photo if photo.mode == "RGB" else photo.convert("RGB")
    return cv2.cvtColor(np.asarray(colours), cv2.COLOR_RGB2BGR)


def read_photo(source: Path | BinaryIO, name: str, max_pixels: int = MAX_PIXELS) -> Image:
    """At its full size."""
    return open_photo(source, name, max_pixels, least_scale=1).picture


def open_photo(
    source: Path | BinaryIO, name: str, max_pixels: int = MAX_PIXELS, least_scale: float = 0
) -> Photo:
    """One that is larger than any video frame is reduced, but not below `least_scale`."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(source, formats=FORMATS) as photo,
        ):
            if (pixels := photo.width * photo.height) > max_pixels:
                raise VisionError(
                    f"{name} is {photo.width} x {photo.height} pixels, "
                    f"over the limit of {max_pixels // 1_000_000} million."
                )
            factor = _reduction(pixels, least_scale)
            return Photo(_upright(photo, factor), 1 / factor)
    except MemoryError:
        raise VisionError(f"{name} is too large for this computer: save it smaller.") from None
    except PIL.UnidentifiedImageError:
        raise NotAPhoto(f"{name} is not a JPEG, PNG, WebP or HEIC picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "the picture is damaged or cut short"
        raise VisionError(f"Cannot read {name}: {reason}.") from None


def jpeg(picture: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def thumbnail(picture: Image) -> bytes:
    """The photo that is kept with a move."""
    return jpeg(shrink(picture, min(1, KEPT_SIDE / max(picture.shape))))
