"""A game's tiles, in the terms of vision and calibration."""

from collections.abc import Iterator
from dataclasses import replace

from calibration.advice import Advice, advise, count_dice
from calibration.printed import UNKNOWN, Printed
from calibration.profile import Profile, calibrate
from companion.events import Game
from companion.rules import Board, Setup, State, lay_out
from companion.rules.board import BOXED, CARDS, CITIES, PARTS, shipped_tiles
from companion.rules.moves import WHITE
from companion.rules.wording.words import PART_NAMES
from vision.geometry import Clicks, Image, Layout
from vision.observation import EXCAVATOR, SHIPS, TRACKS, Position
from vision.reader import TableReader


def layout_of(board: Board) -> Layout:
    return Layout(
        sky_rows=len(board.sky),
        track_ends={
            "research": len(board.research),
            "energy": board.energy_max,
            "damage": board.damage_limit,
        },
    )


def position_of(state: State) -> Position:
    pieces = {f"sky:{ship.space}": SHIPS[ship.kind] for ship in state.ships}
    pieces |= {f"{track}:{getattr(state, track)}": track for track in TRACKS}
    pieces[f"base:{state.excavator}"] = EXCAVATOR
    pieces |= {f"base:{robot.space}": "blue" for robot in state.robots}
    for space, die in state.workers:
        pieces[f"base:{space}"] = "white" if die.colour == WHITE else "dark"
    return Position(pieces, state.mothership, sum(state.waiting))


def _letter(symbol: str) -> str:
    """Explosions of one colour look alike, whatever their numbers."""
    return UNKNOWN if symbol == "~" else "*" if symbol.isdigit() else symbol[0]


def _printed(board: Board, position: Position) -> Printed:
    return Printed(
        layout_of(board),
        position,
        sky=tuple("".join(map(_letter, row.symbols.values())) for row in board.sky),
        rooms=tuple(("+".join(room.effects), room.spaces) for room in board.rooms),
        tunnels=tuple(space for space in board.route if space not in board.room_at),
        tracks_card=board.cards,
        skipped=board.skipped,
    )


def _mix_ups(setup: Setup) -> Iterator[tuple[str, Setup]]:
    """Each tile that may be the wrong one, as the sentence that says so."""
    for index, (part, side) in enumerate(zip(PARTS[setup.edition], setup.sides, strict=True)):
        turned = tuple(hard != (at == index) for at, hard in enumerate(setup.hard))
        if "sky" in part or "base" in part:
            thing = f"{PART_NAMES[part]} {'card' if setup.edition == CARDS else 'tile'}"
            yield f"The {thing} should have its {side} side up.", replace(setup, hard=turned)
    for city in CITIES if setup.edition == BOXED else ():
        name = shipped_tiles(BOXED)["cities"][city]["name"]
        if city != setup.city:
            yield (
                f"The base looks like that of {name}: check the city and its two tiles.",
                replace(setup, city=city),
            )


def printed_on(state: State) -> Printed:
    board, position = state.board, position_of(state)
    setup, other = board.setup, BOXED if board.cards else CARDS
    turned = replace(setup, hard=tuple(not hard for hard in setup.hard))
    strangers = {
        f"This looks like the {other} edition, and the game is set up for the other.": Setup(other),
        "The sky lies with the wrong sides up: check which are easy and which are hard.": turned,
    }
    return replace(
        _printed(board, position),
        rivals={text: _printed(lay_out(rival), position) for text, rival in _mix_ups(setup)},
        strangers={
            text: _printed(lay_out(stranger), position) for text, stranger in strangers.items()
        },
    )


def name_of(board: Board) -> str:
    return "; ".join(board.setup.tile_lines())


def calibrate_for(state: State, photo: Image, clicks: Clicks, bulge: float = 0.0) -> Profile:
    """The photo shows that position."""
    board = state.board
    return calibrate(photo, name_of(board), layout_of(board), position_of(state), clicks, bulge)


def advice_on(profile: Profile) -> list[Advice]:
    """What would make the reading more reliable."""
    dice = count_dice(profile.reader().read(profile.photo, 0.0).beside)
    return [*advise(profile.photo, profile.grid, profile.die_px), *dice]


def suits(profile: Profile, state: State) -> bool:
    """Pieces are told from the art by the profile's photo, so it must show all of this sky."""
    same = profile.setup == name_of(state.board) and profile.grid.layout == layout_of(state.board)
    return same and profile.position.mothership <= state.mothership


def teach(reader: TableReader, game: Game) -> None:
    """After each frame. Nothing is learnt while a ruling or a question stands."""
    if game.rulings:
        reader.learn(None)
    elif not game.question:
        reader.learn(position_of(game.state))
