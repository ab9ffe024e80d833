"""Places on the table. Each is equal to its spelling in records and JSON, and knows its parts."""

from functools import cached_property
from typing import ClassVar, Self

COLUMNS = "abcde"


class _Place(str):
    """There is one object for each spelling, so that it is read only once."""

    _known: ClassVar[dict[str, Self]]

    def __init_subclass__(cls) -> None:
        cls._known = {}

    def __new__(cls, spelling: str) -> Self:
        if (place := cls._known.get(spelling)) is None:
            place = super().__new__(cls, spelling)
            place._read()
            cls._known[spelling] = place
        return place

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def _read(self) -> None:
        raise NotImplementedError


class Square(_Place):
    area: ClassVar[str]
    column: str
    row: int

    def _read(self) -> None:
        self.column, self.row = self[0], int(self[1:])

    @classmethod
    def at(cls, column: str, row: int) -> Self:
        return cls(f"{column}{row}")

    @cached_property
    def spot(self) -> "Spot":
        return Spot.on(self.area, self)


class Space(Square):
    """A space of the base, such as b2."""

    area = "base"


class SkySpace(Square):
    """A space of the sky, such as c12. A drop point is in the mothership's row."""

    area = "sky"


class Spot(_Place):
    """Anywhere that a piece can lie, such as sky:c4, base:b2, energy:3 or mothership:2."""

    area: str
    place: str
    space: Space | None
    sky: SkySpace | None
    step: int | None  # on a track, or a row of the sky

    def _read(self) -> None:
        self.area, _, self.place = self.partition(":")
        self.space = Space(self.place) if self.area == Space.area else None
        self.sky = SkySpace(self.place) if self.area == SkySpace.area else None
        self.step = int(self.place) if self.place.isdigit() else None

    @property
    def row(self) -> int | None:
        """The row of the sky, if it is a sky space or a place of the mothership."""
        if self.sky:
            return self.sky.row
        return self.step if self.area == "mothership" else None

    @classmethod
    def on(cls, area: str, place: object) -> Self:
        return cls(f"{area}:{place}")


def beside(column: str, steps: int) -> str | None:
    """The column that many to the right, if there is one."""
    index = COLUMNS.index(column) + steps
    return COLUMNS[index] if 0 <= index < len(COLUMNS) else None
