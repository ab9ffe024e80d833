"""What WLED says of itself, over Wi-Fi or a serial line, and what of it would spoil our lights."""

from pydantic import AliasPath, BaseModel, Field

NAME = "WLED"
HAND_BACK = b'{"live":false}'  # its own effect resumes at once
NEARLY_FULL = 230  # of 255
_SYNC = "under Sync Interfaces in WLED"


class Report(BaseModel):
    """From its `info`, its `state` and its `cfg`, which a serial line or a PIN keeps from us."""

    length: int = Field(validation_alias=AliasPath("info", "leds", "count"), ge=1)
    live: bool = Field(False, validation_alias=AliasPath("info", "live"))
    protocol: str = Field("", validation_alias=AliasPath("info", "lm"))
    brightness: int = Field(255, validation_alias=AliasPath("state", "bri"))
    overridden: int = Field(0, validation_alias=AliasPath("state", "lor"))
    forced_bright: bool = Field(False, validation_alias=AliasPath("cfg", "if", "live", "maxbri"))
    no_gamma: bool = Field(True, validation_alias=AliasPath("cfg", "if", "live", "no-gc"))
    offset: int = Field(0, validation_alias=AliasPath("cfg", "if", "live", "offset"))
    dmx_address: int = Field(1, validation_alias=AliasPath("cfg", "if", "live", "dmx", "addr"))

    def warnings(self, count: int) -> list[str]:
        """For a strip that we take to have `count` LEDs."""
        faults = {
            f"WLED is set to {self.length} LEDs and this app to {count}, so the rest stay dark: "
            "set the length under LED Preferences in WLED.": self.length < count,
            f"WLED's own brightness is {self.brightness / 255:.0%}, which dims our colours and "
            f"can put out the faint ones: turn it up, or tick 'Force max brightness' {_SYNC}.": (
                self.brightness < NEARLY_FULL and not self.forced_bright
            ),
            "WLED is set to override live colours, so it drops ours: end the override on its "
            "page, or restart it.": self.overridden,
            "WLED's gamma correction puts out our faint colours: tick 'Disable realtime gamma "
            f"correction' {_SYNC}.": not self.no_gamma,
            "WLED shifts our colours along the strip: set the DMX start address to 1 and the "
            f"realtime LED offset to 0 {_SYNC}.": self.offset or self.dmx_address >= 3,
        }
        return [warning for warning, applies in faults.items() if applies]
