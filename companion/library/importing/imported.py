"""What the reader of a file is given, and the game that it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from companion.events import Game, Warned
from companion.library.own_tiles import OwnTile
from companion.rules import Record
from companion.rules.board import Tiles
from companion.rules.layout import tiles_for
from companion.store import films
from companion.store.database import Label, Store

if TYPE_CHECKING:  # A record is imported without OpenCV.
    from companion.library.reporting.sessions import SessionWriter

Photo = tuple[Sequence[int], bytes]  # the entries that it belongs to, and its JPEG
Progress = Callable[[str, float], None]  # It hears what is being done, and the share that is done.
LATEST = 2**33  # seconds since 1970; every system can still write that as a date


class Known(NamedTuple):
    """What the player has told the app, so that a film need not show it."""

    setup: Record | None = None  # the game up to the film's start
    tiles: Sequence[OwnTile] = ()  # These include the player's corrections of our values.


@dataclass(frozen=True)
class Imported:
    game: Game
    started: float
    label: Label = field(default_factory=Label)
    photos: Iterable[Photo] = ()
    film: films.Film | None = None
    report: dict[str, object] = field(default_factory=dict)  # of a film, as `ufs watch` gives it
    tiles: Tiles | None = None  # the values that it was played with, if the file has them
    observations: "SessionWriter | None" = None  # of a film

    @property
    def warnings(self) -> list[str]:
        events = (entry.event for entry in self.game.entries)
        return [event.text for event in events if isinstance(event, Warned)]

    def keep(self, store: Store) -> int:
        """Adds the game to the history, whole or not at all. It never becomes the live game."""
        tiles = self.tiles or tiles_for(self.game.board.setup)
        with store.transaction():
            game_id = store.create(self.game, tiles, self.started, self.label)
            for entries, jpeg in self.photos:
                store.add_photo(game_id, entries, jpeg)
            if self.film:
                films.link(store, game_id, self.film)
        if self.observations:
            self.observations.save_for(store, game_id)
        return game_id
