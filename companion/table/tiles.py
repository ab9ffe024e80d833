"""A game's tiles, in the terms of vision and calibration."""

from collections.abc import Iterator
from dataclasses import replace

from calibration.advice import Advice, advise, count_dice
from calibration.printed import Printed
from calibration.profile import Profile, calibrate
from companion.rules import Board, Setup, lay_out
from companion.rules.board import BOXED, CARDS, CITIES, PARTS, shipped_tiles
from companion.rules.words import PART_NAMES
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


def printed_on(board: Board) -> Printed:
    setup, other = board.setup, BOXED if board.cards else CARDS
    turned = replace(setup, hard=tuple(not hard for hard in setup.hard))
    strangers = {
        f"This looks like the {other} edition, and the game is set up for the other.": Setup(other),
        "The sky lies with the wrong sides up: check which are easy and which are hard.": turned,
    }
    return replace(
        _printed(board),
        rivals={text: _printed(lay_out(rival)) for text, rival in _mix_ups(setup)},
        strangers={text: _printed(lay_out(stranger)) for text, stranger in strangers.items()},
    )


def name_of(board: Board) -> str:
    return "; ".join(board.setup.tile_lines())


def calibrate_for(board: Board, photo: Image, clicks: Clicks, bulge: float = 0.0) -> Profile:
    return calibrate(photo, name_of(board), layout_of(board), clicks, bulge)


def advice_on(profile: Profile) -> list[Advice]:
    """What would make the reading more reliable."""
    dice = count_dice(profile.reader().read(profile.photo, 0.0).beside)
    return [*advise(profile.photo, profile.grid, profile.die_px), *dice]


def suits(profile: Profile, board: Board) -> bool:
    """Pieces are told from the art by the profile's photo, so it must show these very tiles."""
    return profile.setup == name_of(board) and profile.grid.layout == layout_of(board)
