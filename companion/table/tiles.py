"""A game's tiles, in the terms of vision and calibration."""

from calibration.printed import Printed
from calibration.profile import Profile, calibrate
from companion.rules import Board
from vision.geometry import Clicks, Image, Layout


def layout_of(board: Board) -> Layout:
    return Layout(
        sky_rows=len(board.sky),
        track_ends={
            "research": len(board.research),
            "energy": board.energy_max,
            "damage": board.damage_limit,
        },
        starts=(
            f"base:{board.excavator_start}",
            "research:0",
            f"energy:{board.energy_start}",
            "damage:0",
        ),
    )


def _printed(board: Board) -> Printed:
    return Printed(
        layout_of(board),
        sky=tuple(
            "".join("*" if symbol.isdigit() else symbol for symbol in row.symbols.values())
            for row in board.sky
        ),
        rooms=tuple(("+".join(room.effects), room.spaces) for room in board.rooms),
        tunnels=tuple(space for space in board.route if space not in board.room_at),
        tracks_card=board.cards,
    )


def name_of(board: Board) -> str:
    return "; ".join(board.setup.tile_lines())


def calibrate_for(board: Board, photo: Image, clicks: Clicks) -> Profile:
    return calibrate(photo, name_of(board), layout_of(board), clicks)


def suits(profile: Profile, board: Board) -> bool:
    """Pieces are told from the art by the profile's photo, so it must show these very tiles."""
    return profile.setup == name_of(board) and profile.grid.layout == layout_of(board)
