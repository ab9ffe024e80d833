"""Where in a game's log each move first appeared."""

from companion.events import Corrected, Game


def first_entries(game: Game) -> list[int]:
    """Gives the entry that first logged each move. An inserted move takes the one before it."""
    entries = [0]
    for line in game.lines:
        first = game.entries[line[0].entry]
        inserted = isinstance(first.event, Corrected) and first.source == "player"
        if line[-1].move is not None:
            entries.append(entries[-1] if inserted else line[0].entry)
    return entries[1:]
