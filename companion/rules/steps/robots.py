"""Building, wearing and dismissing robots."""

from companion.rules.board import MOST_ROBOTS
from companion.rules.effects import Effects, RobotChanged, Waived
from companion.rules.errors import Illegal
from companion.rules.moves import Dismiss
from companion.rules.places import Space
from companion.rules.power import Work
from companion.rules.state import Robot, State
from companion.rules.steps.actions import excused


def barred(state: State, space: Space) -> Illegal | None:
    """Why no robot may stand there, even if it is empty."""
    if not state.excavated(space):
        return Illegal("robot-install", "That space is not excavated: choose one that is.")
    if state.board.cards and space not in state.board.room_at:
        return Illegal("robot-install", "That is a tunnel: put the robot in a room.")
    for power in state.board.powers:
        if why := power.forbids(state, "robot", space):
            return Illegal(power.id, why)
    return None


def homes(state: State) -> list[Space]:
    """The empty spaces where a robot may stand."""
    empty = (s for s in state.board.route if not (state.worker_on(s) or state.robot_on(s)))
    return sorted(space for space in empty if not barred(state, space))


def build(state: State, new: Robot, cause: str, work: Work | None = None) -> Effects:
    """Puts the new robot on the base. One that powered the `work` may be taken for it."""
    board, room = state.board, work.spaces if work else ()
    if new.space in room and (own := state.robot_on(new.space)):
        yield RobotChanged(cause, own, None)
    if state.excavated(new.space) and (state.robot_on(new.space) or state.worker_on(new.space)):
        raise Illegal("robot-install", "A die lies there: choose an empty space.")
    if refusal := barred(state, new.space):
        raise refusal
    if len(state.robots) >= board.robot_limit:
        powering = [robot for robot in state.robots if robot.space in room]
        if len(state.robots) < MOST_ROBOTS and excused(state, board.robot_rule):
            yield Waived(board.robot_rule)
        elif work and powering:
            yield RobotChanged(cause, min(powering, key=lambda r: r.space != work.move.space), None)
        else:
            most = "one robot" if board.robot_limit == 1 else "two robots"
            raise Illegal(board.robot_rule, f"Only {most} may be in play: take one off first.")
    new = new._replace(value=min(new.value, 6))
    for power in board.powers:
        new = power.new_robot(state, new)
    yield RobotChanged(cause, None, new)


def worn(robot: Robot, loss: int, exhausted: bool) -> Robot | None:
    return Robot(robot.space, robot.value - loss, exhausted) if robot.value > loss else None


def wear(state: State, robot: Robot) -> Effects:
    """Turns down and exhausts a robot that has worked."""
    cause, loss = "robot-wear", 1
    for power in state.board.powers:
        if (changed := power.wear(state, robot, loss)) != loss:
            cause, loss = power.id, changed
    if excused(state, "robot-wear"):
        yield Waived("robot-wear")
        loss = 0
    yield RobotChanged(cause, robot, worn(robot, loss, exhausted=True))


def dismiss(state: State, move: Dismiss) -> Effects:
    if not (robot := state.robot_on(move.space)):
        raise Illegal("robot-dismiss", "No robot stands there: choose a space that has one.")
    yield RobotChanged("robot-dismiss", robot, None)
