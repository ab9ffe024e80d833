"""The one narrator: a move as one player would tell it to another, with no notation.

`headline` says what the player does, and `describe` what follows from it.
"""

from collections.abc import Iterator

from companion.rules.effects import (
    Chose,
    CityHit,
    DieReleased,
    DieTurned,
    Effect,
    ExcavatorMoved,
    GameOver,
    MothershipMoved,
    RerollOwed,
    RobotChanged,
    RobotsStored,
    RoomUsed,
    Said,
    ShipDescended,
    ShipLaunched,
    ShipMoved,
    ShipRecalled,
    ShipsCalled,
    ShipSetAside,
    ShipShot,
    TokenMoved,
    TrackMoved,
    Waived,
    WorkerChanged,
)
from companion.rules.moves import Adopt, Dismiss, End, Place, Resign, Roll, Skip, Slip, Spawn, Use
from companion.rules.outcome import Outcome
from companion.rules.power import Waiver
from companion.rules.state import Robot, Ship, State, Token, Worker
from companion.rules.steps.sky import blast, symbol_at
from companion.rules.wording.captions import captioned
from companion.rules.wording.slips import slip_headline
from companion.rules.wording.words import (
    counted,
    joined,
    name_colour,
    name_die,
    name_sky,
    name_space,
    name_spot,
    name_square,
)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _roll(state: State, move: Roll) -> str:
    values: dict[str, list[str]] = {}
    for die in move.dice:
        values.setdefault(name_colour(state, die.colour), []).append(str(die.value or "unseen"))
    dice = joined(f"{colour} {', '.join(shown)}" for colour, shown in values.items())
    return f"{'Rerolled' if state.workers else 'Rolled'} {dice}"


def _use(outcome: Outcome, move: Use) -> str:
    state, board = outcome.before, outcome.before.board
    if state.digs(move.space):
        return f"Dig to {name_square(move.space)}"
    parts = [f"Use {name_space(board, move.space)}", *(c.caption for c in outcome.of(Chose))]
    if move.robot_space:
        parts.append(f"and put the robot on {name_space(board, move.robot_space)}")
    built = any(change.old is None for change in outcome.of(RobotChanged))
    if "robot" in board.effects_at(move.space) and not built and not any(outcome.of(RobotsStored)):
        parts.append("with no robot")
    return ", ".join(parts)


def _launch(outcome: Outcome) -> str:
    columns: dict[str, list[str]] = {}
    for ship in sorted(launched.ship for launched in outcome.of(ShipLaunched)):
        colour = outcome.before.board.ship_colours[ship.kind]
        columns.setdefault(colour, []).append(ship.column.upper())
    ships = [
        f"{colour} in {'columns' if len(letters) > 1 else 'column'} {joined(letters)}"
        for colour, letters in columns.items()
    ]
    return f"Launch {', '.join(ships)}"


def headline(outcome: Outcome) -> str:
    """What the player does, as in "Grey 4 on the energy room, column B"."""
    state, board = outcome.before, outcome.before.board
    match move := outcome.move:
        case Roll():
            return _roll(state, move)
        case Place(die, space):
            way = "on" if state.excavated(space) else "digs to"
            where = name_space(board, space).replace(" in column", ", column")
            return _capital(f"{name_die(state, die)} {way} {where}")
        case Use():
            return _use(outcome, move)
        case Skip(space):
            return f"Take the die off {name_space(board, space)}, unused"
        case Dismiss(space):
            return f"Take the robot off {name_space(board, space)}"
        case End():
            return f"End round {state.round}"
        case Spawn():
            return _launch(outcome)
        case Resign():
            return "Resign"
        case Adopt(note=note):
            return "Take the table as it lies" if note is None else f"One-off change: {note}"
        case Slip():
            return slip_headline(board, move)
    return captioned(outcome).text


def _ship(outcome: Outcome, ship: Ship) -> str:
    """Names a ship by its column, its row or both: whichever is needed to tell which it is."""
    move, column = outcome.move, ship.column
    alone = sum(other.column == column for other in outcome.before.ships) == 1
    if isinstance(move, Place) and move.space.column == column:
        return "the ship" if alone else f"the ship in row {ship.row}"
    return (
        f"the ship in column {column.upper()}" if alone else f"the ship in {name_sky(ship.space)}"
    )


def _descent(outcome: Outcome, descent: ShipDescended) -> str:
    told = f"{_ship(outcome, descent.ship)} drops {descent.row - descent.ship.row}"
    if descent.hits_city:
        return f"{told} and hits the city"
    if onwards := next((m for m in outcome.of(ShipMoved) if m.ship == descent.landed), None):
        if onwards.to.row == descent.row:
            return f"{told} and shifts to column {onwards.to.column.upper()}"
        return f"{told} and jumps to {name_sky(onwards.to)}"
    symbol = symbol_at(outcome.before, descent.ship.column, descent.row)
    if symbol == "M":
        return f"{told} onto a mothership symbol"
    return f"{told} onto an explosion of {blast(symbol)}" if blast(symbol) else told


def _robot(outcome: Outcome, old: Robot | None, new: Robot | None) -> str | None:
    board = outcome.before.board
    if old is None and new and isinstance(outcome.move, Use):  # the headline names its space
        return f"the new robot shows {new.value}"
    if old is None:
        return f"a robot of {new.value} goes on {name_space(board, new.space)}" if new else None
    robot = f"the robot in column {old.space.column.upper()}"
    if new is None:
        return None if isinstance(outcome.move, Dismiss) else f"{robot} leaves the base"
    if new.space != old.space:
        return f"{robot} moves to {name_space(board, new.space)}"
    return f"{robot} now shows {new.value}" if new.value != old.value else None


def _token(outcome: Outcome, old: Token | None, new: Token | None) -> str:
    board, number = outcome.before.board, (old and old.number) or (new and new.number)
    token = f"token {number}" if number else "a token"
    if new:
        way = "lies face up on" if old and old.spot == new.spot else "goes to"
        return f"{token} {way} {name_spot(board, new.spot)}"
    return f"{token} leaves {name_spot(board, old.spot) if old else 'the game'}"


def _phrase(outcome: Outcome, effect: Effect) -> str | None:
    state, board = outcome.before, outcome.before.board
    match effect:
        case ShipDescended():
            return _descent(outcome, effect)
        case ShipMoved(ship=ship, to=to):
            if all(descent.landed != ship for descent in outcome.of(ShipDescended)):
                return f"{_ship(outcome, ship)} moves to {name_sky(to)}"
        case ShipShot(ship=ship):
            return f"{_ship(outcome, ship)} is shot down"
        case ShipRecalled(ship=ship):
            return f"{_ship(outcome, ship)} returns to the mothership"
        case ShipSetAside(ship=Ship() as ship):
            return f"{_ship(outcome, ship)} is set aside"
        case ShipsCalled(kind=kind, count=count):
            ships = counted(count, f"{board.ship_colours[kind]} ship")
            return f"{ships} {'joins' if count == 1 else 'join'} the mothership"
        case MothershipMoved():
            return "the mothership comes down a row"
        case ExcavatorMoved(old=old, new=new):
            steps = board.steps[new] - board.steps[old]
            way = "advances" if steps > 0 else "is pushed back"
            return f"the excavator {way} {counted(abs(steps), 'space')}"
        case DieTurned(old=old, new=new) if board.chapter:
            return f"the {name_die(state, old)} is turned to {new.value}"
        case DieReleased(die=die):
            return f"the unrolled die shows {die.value}"
        case WorkerChanged(old=Worker() as old, new=Worker() as new) if old.space == new.space:
            return f"the die on {name_space(board, old.space)} now shows {new.die.value}"
        case WorkerChanged(new=Worker() as new):
            return f"the {name_die(state, new.die)} goes to {name_space(board, new.space)}"
        case RobotChanged(old=old, new=new):
            return _robot(outcome, old, new)
        case RobotsStored(old=old, new=new) if len(new) > len(old):
            return "a robot is built, to be placed next round"
        case TokenMoved(old=old, new=new):
            return _token(outcome, old, new)
        case Said(phrase=phrase):
            return phrase
    return None


def _credited(outcome: Outcome, phrase: str, *effects: Effect) -> str:
    """Adds the names of the powers that caused the effects, unless the headline names them."""
    causes, own = {effect.cause for effect in effects}, captioned(outcome).power
    names = [p.name for p in outcome.before.board.powers if p.id in causes and p is not own]
    return f"{phrase} ({joined(names)})" if names else phrase


def _shortfalls(outcome: Outcome) -> Iterator[str]:
    """Says so for each effect of a used room that achieves nothing."""
    state = outcome.before
    used = {effect for use in outcome.of(RoomUsed) for effect in use.room.effects}
    risen = {moved.track for moved in outcome.of(TrackMoved) if moved.new > moved.old}
    if "fighter" in used and not any(outcome.of(ShipShot)):
        yield "the fighters shoot nothing"
    if "research" in used and "research" not in risen:
        cost = state.board.research[state.research]
        yield f"that is not enough for the next research space, which costs {cost}"
    if "energy" in used and "energy" not in risen:
        is_full = outcome.after.energy == state.board.energy_max
        yield "energy is already full" if is_full else "the room is too weak to give energy"


def _waivers(outcome: Outcome) -> Iterator[str]:
    """Names each waiver that the move rests on."""
    board, causes = outcome.before.board, {waived.cause for waived in outcome.of(Waived)}
    for power, _ in board.unwaived:
        if power.id in causes:
            yield f"{power.name} is waived, and could have changed this move"
    for power in board.powers:
        if isinstance(power, Waiver) and power.id in causes:
            yield f"this rests on the waiver “{power.wording.removesuffix('.')}”"


def _is_read_off_the_table(outcome: Outcome) -> bool:
    move = outcome.move
    if isinstance(move, Slip):
        return not move.mended
    return isinstance(move, Adopt) and move.note is None


def _as_it_lies(outcome: Outcome, effect: Effect) -> str | None:
    """A slip or an adoption moves nothing: it says where a piece is, against where it should be."""
    board = outcome.before.board
    match effect:
        case TrackMoved(track=track, old=old, new=new):
            return f"{track} is at {new}, not {old}"
        case ShipMoved(ship=ship, to=to):
            wanted = f"row {ship.row}" if ship.column == to.column else name_sky(ship.space)
            return f"a ship is in {name_sky(to)}, not in {wanted}"
        case ShipLaunched(ship=ship):
            return f"a ship is in {name_sky(ship.space)}, and not off the sky"
        case ShipRecalled(ship=ship):
            return f"no ship is in {name_sky(ship.space)}"
        case MothershipMoved(old=old, new=new):
            return f"the mothership is in row {new}, not in row {old}"
        case ExcavatorMoved(old=old, new=new):
            return f"the excavator is on {name_space(board, new)}, not on {name_space(board, old)}"
        case GameOver(status=status):
            return f"the game is {status}"
    return _phrase(outcome, effect)


def _phrases(outcome: Outcome) -> Iterator[str]:
    if _is_read_off_the_table(outcome):
        yield from filter(None, (_as_it_lies(outcome, effect) for effect in outcome.effects))
        return
    for effect in outcome.effects:
        if phrase := _phrase(outcome, effect):
            yield _credited(outcome, phrase, effect)
    if outcome.after.status == "playing":
        yield from _shortfalls(outcome)
    for track in ("energy", "research", "damage"):
        steps = [moved for moved in outcome.of(TrackMoved) if moved.track == track]
        if steps and (old := steps[0].old) != (new := steps[-1].new):
            way = "rises" if new > old else "falls"
            yield _credited(outcome, f"{track} {way} to {new}", *steps)
    if any(outcome.of(RerollOwed)):
        yield "the other dice are rerolled"
    yield from _waivers(outcome)
    yield from (f"the game is {over.status}" for over in outcome.of(GameOver))


def describe(outcome: Outcome) -> list[str]:
    """What follows from the move, as phrases such as "the ship drops 4"."""
    return list(_phrases(outcome))


def story(outcome: Outcome) -> list[str]:
    """The phrases of `describe`, each written as a sentence."""
    return [f"{_capital(phrase)}." for phrase in describe(outcome)]


def ending(outcome: Outcome) -> str | None:
    """Why the game is won or lost, if this move ends it."""
    state = outcome.after
    if state.status == "playing":
        return None
    if state.status == "won":
        return f"Your research reached the end of its track in round {state.round}."
    if isinstance(outcome.move, Resign):
        why = "You resigned"
    elif state.damage >= state.damage_limit:
        hit = "A ship hit the city, and damage" if any(outcome.of(CityHit)) else "Damage"
        why = f"{hit} reached its limit of {state.damage_limit}"
    else:
        why = "The mothership reached the skull"
    short = counted(len(state.board.research) - state.research, "research space")
    return f"{why} in round {state.round}, with {short} to go."
