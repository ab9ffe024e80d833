"""Photos as people save them: JPEG, PNG, WebP or HEIC, at any rotation."""

import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif

from vision.errors import VisionError
from vision.geometry import Image

MAX_PIXELS = 250_000_000  # the largest phone cameras give 200 million
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")

pillow_heif.register_heif_opener()
PIL.Image.MAX_IMAGE_PIXELS = None  # ours is checked below, with a clearer message


class NotAPhoto(VisionError):
    pass


def read_photo(source: Path | BinaryIO, name: str, max_pixels: int = MAX_PIXELS) -> Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(source, formats=FORMATS) as photo,
        ):
            if photo.width * photo.height > max_pixels:
                raise VisionError(
                    f"{name} is {photo.width} x {photo.height} pixels, "
                    f"over the limit of {max_pixels // 1_000_000} million."
                )
            PIL.ImageOps.exif_transpose(photo, in_place=True)
            if photo.mode.startswith("I;16"):  # Pillow would clip these to white
                grey: Image = (np.asarray(photo) >> 8).astype(np.uint8)
                return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
            return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)
    except PIL.UnidentifiedImageError:
        raise NotAPhoto(f"{name} is not a JPEG, PNG, WebP or HEIC picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "the picture is damaged or cut short"
        raise VisionError(f"Cannot read {name}: {reason}.") from None


def jpeg(picture: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
