"""A game's tiles, in the terms of vision and calibration."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from calibration.advice import Advice, advise, count_dice
from calibration.profile import Profile, calibrate
from calibration.template import EXPLOSION, UNKNOWN, BoardTemplate, Side, SkyTile
from companion.rules import Board, Setup, State, lay_out, start
from companion.rules.board import BOXED, CARDS, CITIES, PARTS, SKY_PARTS, shipped_tiles
from companion.rules.layout import parts_of
from companion.rules.moves import WHITE
from companion.rules.wording.words import PART_NAMES
from vision.geometry import Clicks, Image, Layout
from vision.observation import EXCAVATOR, SHIPS, TRACKS, Position

BASE_PARTS = ("upper-base", "lower-base")
OPEN_AIR = "~"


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


def turned(setup: Setup, *parts: str) -> Setup:
    """The set-up with the other side of these tiles or cards up."""
    sides = zip(PARTS[setup.edition], setup.hard, strict=True)
    return replace(setup, hard=tuple(hard != (part in parts) for part, hard in sides))


def part_name(setup: Setup, part: str) -> str:
    return f"{PART_NAMES.get(part, 'top')} {'card' if setup.edition == CARDS else 'tile'}"


def _side_name(setup: Setup, part: str) -> str:
    return dict(zip(PARTS[setup.edition], setup.sides, strict=True)).get(part, "printed")


def _letter(symbol: str) -> str:
    """Explosions of one colour look alike, whatever their numbers."""
    if symbol == OPEN_AIR:
        return UNKNOWN
    return EXPLOSION if symbol.isdigit() else symbol[0]


def _side(board: Board, part: str) -> Side:
    rows = (row for row, own in zip(board.sky, board.sky_parts, strict=True) if own == part)
    return tuple("".join(map(_letter, row.symbols.values())) for row in rows)


def _sky_tiles(board: Board) -> Iterator[SkyTile]:
    setup = board.setup
    backs = lay_out(turned(setup, *SKY_PARTS))
    for part in dict.fromkeys(board.sky_parts):
        front, back = _side(board, part), _side(backs, part)
        sides = (front, back) if back != front and len(back) == len(front) else (front,)
        first_row = board.sky_parts.index(part) + 1
        yield SkyTile(part_name(setup, part), _side_name(setup, part), first_row, sides)


def _template(board: Board, position: Position) -> BoardTemplate:
    upper = parts_of(board.setup)["upper-base"]
    return BoardTemplate(
        layout_of(board),
        position,
        sky_tiles=tuple(_sky_tiles(board)),
        rooms=tuple(("+".join(room.effects), room.spaces) for room in board.rooms),
        tunnels=tuple(space for space in board.route if space not in board.room_at),
        on_upper_tile={track: upper[track] + 1 for track in TRACKS if track in upper},
        tracks_card=board.cards,
        skipped=board.skipped,
    )


def other_bases(setup: Setup) -> dict[str, Setup]:
    """The set-ups with another base, each by the sentence that says that it lies there.

    No city of the campaign is among them, as the player may not have opened it.
    """
    if setup.edition == CARDS:
        upper, lower = (
            f"The {part_name(setup, part)} should have its {_side_name(setup, part)} side up."
            for part in BASE_PARTS
        )
        return {
            upper: turned(setup, BASE_PARTS[0]),
            lower: turned(setup, BASE_PARTS[1]),
            f"{upper} {lower}": turned(setup, *BASE_PARTS),
        }
    others = {}
    for city in CITIES:
        if city != setup.city:
            name = shipped_tiles(BOXED)["cities"][city]["name"]
            sentence = f"The base looks like that of {name}: check the city and its two tiles."
            others[sentence] = replace(setup, city=city)
    return others


def other_edition(setup: Setup) -> Setup:
    return Setup(BOXED if setup.edition == CARDS else CARDS)


def _with_other_bases(state: State) -> BoardTemplate:
    position, bases = position_of(state), other_bases(state.board.setup)
    others = {text: _template(lay_out(base), position) for text, base in bases.items()}
    return replace(_template(state.board, position), other_bases=others)


@cache
def _edition(setup: Setup) -> BoardTemplate:
    return _with_other_bases(start(lay_out(setup)))


def printed_on(state: State) -> BoardTemplate:
    """What the finder looks for: this position's tiles, and those that may be mistaken for them."""
    other = other_edition(state.board.setup)
    sentence = f"This looks like the {other.edition} edition, and the game is set up for the other."
    return replace(_with_other_bases(state), other_editions={sentence: _edition(other)})


def name_of(board: Board) -> str:
    return "; ".join(board.setup.tile_lines())


def calibrate_for(state: State, photo: Image, clicks: Clicks, distortion: float = 0.0) -> Profile:
    """The photo shows that position."""
    board = state.board
    return calibrate(
        photo, name_of(board), layout_of(board), position_of(state), clicks, distortion
    )


def advice_on(profile: Profile) -> list[Advice]:
    """What would make the reading more reliable."""
    dice = count_dice(profile.reader().read(profile.photo, 0.0).beside)
    return [*advise(profile.photo, profile.grid, profile.die_px), *dice]


def suits(profile: Profile, state: State) -> bool:
    """Pieces are told from the art by the profile's photo, so it must show all of this sky."""
    same = profile.setup == name_of(state.board) and profile.grid.layout == layout_of(state.board)
    return same and profile.position.mothership <= state.mothership
