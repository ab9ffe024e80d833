"""What WLED says of itself, over Wi-Fi or a serial line, and what of it would spoil our lights."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AliasPath, BaseModel, Field

from companion.lights.colours import DARK, Colour, dim

NAME = "WLED"
HAND_BACK = b'{"live":false}'  # Its own effect resumes at once.
NEARLY_FULL = 230  # of 255
MOST_PIXELS = 16_384  # No build of WLED drives more.
_SYNC = "under Sync Interfaces in WLED"
Level = Annotated[int, Field(ge=0, le=255)]
Pixel = Annotated[int, Field(ge=0, le=MOST_PIXELS)]


class Segment(BaseModel):
    """A part of the strip with a colour and an effect of its own. `stop` is just past its end."""

    id: int = 0
    start: Pixel = 0
    stop: Pixel = 0
    on: bool = True
    brightness: Level = Field(255, validation_alias="bri")
    effect: int = Field(0, validation_alias="fx")
    levels: list[Level] = Field([], validation_alias=AliasPath("col", 0))

    @property
    def colour(self) -> Colour:
        """Our frames have no white channel, so its white is added to the other three."""
        red, green, blue, white = [*self.levels, 0, 0, 0, 0][:4]
        mixed = min(red + white, 255), min(green + white, 255), min(blue + white, 255)
        return dim(mixed, self.brightness / 255)


class Report(BaseModel):
    """Its `info`, its `state` and its `cfg`. A serial line or a PIN keeps the last from us."""

    total: int = Field(validation_alias=AliasPath("info", "leds", "count"), ge=1, le=MOST_PIXELS)
    own_limit: int = Field(0, validation_alias=AliasPath("info", "leds", "maxpwr"))  # mA, or 0
    live: bool = Field(False, validation_alias=AliasPath("info", "live"))
    protocol: str = Field("", validation_alias=AliasPath("info", "lm"))
    # With "Use main segment only", this is that segment's id.
    live_segment: int = Field(-1, validation_alias=AliasPath("info", "liveseg"))
    on: bool = Field(True, validation_alias=AliasPath("state", "on"))
    brightness: int = Field(255, validation_alias=AliasPath("state", "bri"))
    overridden: int = Field(0, validation_alias=AliasPath("state", "lor"))
    main_id: int = Field(0, validation_alias=AliasPath("state", "mainseg"))
    segments: list[Segment] = Field([], validation_alias=AliasPath("state", "seg"))
    forced_bright: bool = Field(False, validation_alias=AliasPath("cfg", "if", "live", "maxbri"))
    no_gamma: bool = Field(True, validation_alias=AliasPath("cfg", "if", "live", "no-gc"))
    offset: int = Field(0, validation_alias=AliasPath("cfg", "if", "live", "offset"))
    dmx_address: int = Field(1, validation_alias=AliasPath("cfg", "if", "live", "dmx", "addr"))

    @property
    def _main_only(self) -> bool:
        return self.live_segment >= 0

    @property
    def _ours(self) -> range:
        """The pixels that show the game: the main segment, unless that is the only one."""
        if self._main_only or len(self.segments) > 1:
            main_id = self.live_segment if self._main_only else self.main_id
            for segment in self.segments:
                if segment.id == main_id and segment.start < min(segment.stop, self.total):
                    return range(segment.start, min(segment.stop, self.total))
        return range(self.total)

    @property
    def length(self) -> int:
        return len(self._ours)

    @property
    def _lamps(self) -> list[Segment]:
        """The other lit segments, which our frames would put out."""
        if self._main_only or not self.on or self.length == self.total:
            return []
        return [segment for segment in self.segments if segment.on and segment.id != self.main_id]

    def whole_frame(self, leds: Sequence[Colour]) -> list[Colour]:
        """Gives what to send so that `leds` lie in the main segment and any lamp stays lit."""
        ours = self._ours
        if self._main_only or len(ours) == self.total:  # WLED itself places them.
            return list(leds)
        frame = [DARK] * self.total
        for lamp in self._lamps:
            for pixel in range(lamp.start, min(lamp.stop, self.total)):
                frame[pixel] = lamp.colour
        frame[ours.start : ours.stop] = [*leds, *[DARK] * len(ours)][: len(ours)]
        return frame

    def warnings(self, count: int) -> list[str]:
        """Names each setting that spoils the colours of a strip of `count` LEDs."""
        found = []
        if self.length < min(count, self.total):
            found.append(
                f"WLED's main segment has {self.length} LEDs and this app is set to {count}, so "
                "the rest are not shown: lengthen that segment, or lower the count under Lights."
            )
        elif self.length < count:
            found.append(
                f"WLED is set to {self.length} LEDs and this app to {count}, so the rest stay "
                "dark: set the length under LED Preferences in WLED."
            )
        if any(lamp.effect for lamp in self._lamps):
            found.append(
                "WLED's other segments keep their colour during the game, but not their effects. "
                f"To keep those too, tick 'Use main segment only' {_SYNC}."
            )
        if self.brightness < NEARLY_FULL and not self.forced_bright:
            found.append(
                f"WLED's own brightness is {self.brightness / 255:.0%}, which dims our colours and "
                f"can put out the faint ones: turn it up, or tick 'Force max brightness' {_SYNC}."
            )
        if self.overridden:
            found.append(
                "WLED is set to override live colours, so it drops ours: end the override on its "
                "page, or restart it."
            )
        if not self.no_gamma:
            found.append(
                "WLED's gamma correction puts out our faint colours: tick 'Disable realtime gamma "
                f"correction' {_SYNC}."
            )
        if self.offset or self.dmx_address >= 3:  # Three channels make one LED.
            found.append(
                "WLED shifts our colours along the strip: set the DMX start address to 1 and the "
                f"realtime LED offset to 0 {_SYNC}."
            )
        return found
