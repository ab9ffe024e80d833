"""Turning a decoded video frame into an upright picture in ordinary colours, from HDR too."""

from functools import cache

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, VideoReformatter

from vision.geometry import Floats, Image

PQ, HLG = 16, 18  # the two HDR transfer curves, as ITU-T H.273 numbers them
BT_709 = 1  # the colour matrix of HD video, in the same numbering
BT_601_SHARES = 0.299, 0.114  # of red and of blue in the luma
PAPER_WHITE = 203  # candelas a square metre, in an HDR picture (ITU-R BT.2408)
SCREEN_GAMMA = 2.4
KNEE = 0.85  # the share of white above which highlights are squeezed, so that they do not clip
BLACK, WHITE = 16, 235  # in a video's 8-bit luma
GREY = 128  # in its chroma
BAND = 128  # rows that are converted at a time, so that they stay in the processor's cache
QUARTER_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
WIDE_TO_ORDINARY_GAMUT = np.array(  # red, green and blue, from BT.2020 to BT.709
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)
TEN_TO_EIGHT_BITS = 1 / 4


def _to_luma_and_chroma(red: float, blue: float) -> Floats:
    """The matrix of a video standard that gives red and blue these shares of the luma."""
    luma = np.array([red, 1 - red - blue, blue])
    only_red, _, only_blue = np.eye(3)
    return np.array([luma, (only_blue - luma) / (2 - 2 * blue), (only_red - luma) / (2 - 2 * red)])


def _correction(red: float, blue: float, gamut: Floats) -> Floats:
    """OpenCV takes any video for BT.601. This matrix mends its picture of another standard's."""
    assumed, true = _to_luma_and_chroma(*BT_601_SHARES), _to_luma_and_chroma(red, blue)
    in_rgb = gamut @ np.linalg.inv(true) @ assumed
    return np.ascontiguousarray(in_rgb[::-1, ::-1], np.float32)


FROM_BT_709 = _correction(0.2126, 0.0722, np.eye(3))
FROM_BT_2020 = _correction(0.2627, 0.0593, WIDE_TO_ORDINARY_GAMUT)


def _candelas(signal: Floats, curve: int) -> Floats:
    """The light that an HDR screen gives for a signal from 0 to 1, by ITU-R BT.2100's formulas."""
    if curve == PQ:
        power = signal ** (1 / 78.84375)
        ratio = np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)
        return np.asarray(10_000 * ratio ** (1 / 0.1593017578125))
    highlights = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.asarray(1000 * np.where(signal <= 0.5, signal**2 / 3, highlights) ** 1.2)


@cache
def _tone_tables(curve: int) -> tuple[Image, Floats]:
    """For each HDR luma: the ordinary luma, and the factor by which the chroma grows there."""
    signal = np.clip((np.arange(256) - BLACK) / (WHITE - BLACK), 0, 1)
    level = (_candelas(signal, curve) / PAPER_WHITE) ** (1 / SCREEN_GAMMA)
    squeezed = KNEE + (1 - KNEE) * np.tanh((level - KNEE) / (1 - KNEE))
    luma = BLACK + (WHITE - BLACK) * np.where(level < KNEE, level, squeezed)
    return luma.round().astype(np.uint8), np.gradient(luma).astype(np.float32)


def _tone_mapped(planes: list[Image], curve: int) -> list[Image]:
    """10-bit HDR planes as ordinary ones.

    The curve is applied to the luma alone, which costs a third of applying it to each colour.
    """
    luma_table, chroma_gains = _tone_tables(curve)
    deep_luma, *deep_chromas = planes
    luma = cv2.convertScaleAbs(deep_luma, alpha=TEN_TO_EIGHT_BITS)
    beside_chroma = cv2.resize(luma, deep_chromas[0].shape[::-1], interpolation=cv2.INTER_AREA)
    gains = cv2.LUT(beside_chroma, chroma_gains)
    mapped = [cv2.LUT(luma, luma_table)]
    for deep in deep_chromas:
        grown = (deep.view(np.int16) - 4 * GREY) * gains
        mapped.append(cv2.convertScaleAbs(grown, alpha=TEN_TO_EIGHT_BITS, beta=GREY))
    return mapped


def _from_planes(frame: av.VideoFrame, correction: Floats | None, curve: int | None) -> Image:
    """Converts a 4:2:0 frame in a third of the time that FFmpeg takes. `curve` is for HDR."""
    planes: list[Image] = []
    for plane in frame.planes:
        samples = np.frombuffer(memoryview(plane), np.uint16 if curve else np.uint8)
        planes.append(samples.reshape(plane.height, -1)[:, : plane.width])
    picture = np.empty((frame.height, frame.width, 3), np.uint8)
    for top in range(0, frame.height, BAND):
        rows, chroma_rows = slice(top, top + BAND), slice(top // 2, (top + BAND) // 2)
        band = [planes[0][rows], planes[1][chroma_rows], planes[2][chroma_rows]]
        luma, *chromas = _tone_mapped(band, curve) if curve else band
        pairs = cv2.merge(chromas)
        if correction is None:
            cv2.cvtColorTwoPlane(luma, pairs, cv2.COLOR_YUV2BGR_NV12, picture[rows])
        else:
            colours = cv2.cvtColorTwoPlane(luma, pairs, cv2.COLOR_YUV2BGR_NV12)
            cv2.transform(colours, correction, picture[rows])
    return picture


class Converter:
    """Converts the frames of one video. `curve` is that video's transfer curve."""

    def __init__(self, curve: int) -> None:
        self._curve, self._reformatter = curve, VideoReformatter()

    def _colours(self, frame: av.VideoFrame) -> Image:
        even_size = frame.width // 2 * 2, frame.height // 2 * 2
        if self._curve in (PQ, HLG):
            ten_bit = self._reformatter.reformat(frame, *even_size, "yuv420p10le")
            return _from_planes(ten_bit, FROM_BT_2020, self._curve)
        usual = frame.format.name == "yuv420p" and frame.color_range != ColorRange.JPEG
        if usual and (frame.width, frame.height) == even_size:
            return _from_planes(frame, FROM_BT_709 if frame.colorspace == BT_709 else None, None)
        converted = self._reformatter.reformat(frame, format="bgr24")
        return np.ascontiguousarray(converted.to_ndarray())

    def picture(self, frame: av.VideoFrame) -> Image:
        picture = self._colours(frame)
        if turns := round(frame.rotation / 90) % 4:
            return cv2.rotate(picture, QUARTER_TURNS[turns])
        return picture
