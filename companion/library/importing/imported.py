"""A game that has been read from a file, and putting it in the history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.events import Game, Warned
from companion.rules.layout import tiles_for
from companion.store import films
from companion.store.database import Label, Store

Photo = tuple[Sequence[int], bytes]  # the entries that it belongs to, and its JPEG


@dataclass(frozen=True)
class Imported:
    game: Game
    started: float
    label: Label = field(default_factory=Label)
    photos: Iterable[Photo] = ()
    film: films.Film | None = None
    report: dict[str, object] = field(default_factory=dict)  # of a film, as `ufs watch` gives it

    @property
    def warnings(self) -> list[str]:
        events = (entry.event for entry in self.game.entries)
        return [event.text for event in events if isinstance(event, Warned)]

    def keep(self, store: Store) -> int:
        """All of it or nothing, and never as the live game."""
        tiles = tiles_for(self.game.board.setup)
        with store.transaction():
            game_id = store.create(self.game, tiles, self.started, self.label)
            for entries, jpeg in self.photos:
                store.add_photo(game_id, entries, jpeg)
            if self.film:
                films.link(store, game_id, self.film)
        return game_id
