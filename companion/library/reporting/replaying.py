"""Replaying a report with today's referee, to see whether it now agrees with the player."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from calibration.profile import parse_profile
from companion.events import Game, Question, Ruling
from companion.library.following.follower import Follower
from companion.library.following.observation_log import read_observations
from companion.library.following.watch import follow, watch
from companion.library.games import game_of
from companion.library.reporting.cropping import uncropped
from companion.library.reporting.pictures import unpacked
from companion.library.reporting.report_file import Frames, Index, Report, Timing
from companion.rules import (
    Illegal,
    Outcome,
    RecordError,
    Unreadable,
    parse_move,
    parse_record,
    play,
)
from companion.rules.engine import start
from companion.rules.wording.narration import headline
from vision.errors import VisionError
from vision.observation import Observation
from vision.sources.frames import Frame

SAME_MOMENT = 10.0  # seconds by which a replay may log a move earlier or later
ABOUT_THE_MOVE_ITSELF = ("wrong-move", "no-such-move")


class Finding(NamedTuple):
    result: Literal["right", "wrong", "unchecked", "unreadable"]
    reason: str


def true_move(index: Index) -> Outcome | None:
    """Plays the move that the player says was made. Raises Unreadable if the claim is unsound."""
    claim, game = index.claim, game_of(parse_record(index.record))
    if index.number > len(game.outcomes):
        raise Unreadable(f"The game has no move {index.number}.")
    if index.number == 0 and claim.fault in ABOUT_THE_MOVE_ITSELF:
        raise Unreadable("The set-up is not a move. Pick the move that was wrong.")
    if claim.fault == "other" and not claim.words.strip():
        raise Unreadable("Say in a few words what really happened.")
    if claim.fault not in ("wrong-move", "missed-move"):
        return None
    if not claim.move:
        raise Unreadable("Pick the move that you really made.")
    positions = [start(game.board), *(outcome.after for outcome in game.outcomes)]
    made_before = index.number - 1 if claim.fault == "wrong-move" else index.number
    try:
        return play(positions[made_before], parse_move(claim.move))
    except Illegal as error:
        raise Unreadable(f"That move could not be made there. {error.message}") from None


def _observations(report: Report) -> Iterator[Observation]:
    try:
        yield from read_observations(io.BytesIO(report.seen))
    except (ValueError, AttributeError, TypeError):
        raise Unreadable("Its observations are damaged.") from None


def _reread(report: Report, frames: Frames, follower: Follower) -> Iterator[Game]:
    profile = parse_profile(report.profile, "Its profile")

    def restored() -> Iterator[Frame]:
        for time, name in frames.shown:
            picture = unpacked(report.pictures[name])
            yield Frame(time, uncropped(picture, frames.left, frames.top, profile.grid.size))

    return watch(restored(), profile, follower)


def _judge_move(truth: Outcome, game: Game, known_moves: int) -> Finding:
    """Rooms may be resolved in any order, so the move counts anywhere in its round."""
    for made in game.outcomes[known_moves:]:
        same_move = made.move == truth.move and made.before.round == truth.before.round
        same_result = replace(made.after, board=truth.after.board) == truth.after
        if same_move or same_result:
            return Finding("right", f"It logs “{headline(truth)}”.")
    return Finding("wrong", f"It does not log “{headline(truth)}”.")


def _judge_absence(index: Index, timing: Timing, game: Game, known_moves: int) -> Finding:
    phantom = parse_record(index.record).moves[index.number - 1]
    for made, entry in list(zip(game.outcomes, game.origins, strict=True))[known_moves:]:
        if made.move == phantom and abs(game.entries[entry].time - timing.at) <= SAME_MOMENT:
            return Finding("wrong", f"It still logs “{headline(made)}”.")
    return Finding("right", "It no longer logs that move.")


def _judge_remarks(index: Index, timing: Timing, game: Game, known_moves: int) -> Finding:
    """Looks at what the referee said between the moves before and after the reported one."""
    entries = game.entries[known_moves:]
    said = [entry.event for entry in entries if timing.before <= entry.time <= timing.after]
    if index.claim.fault == "needless-question":
        for question in (event for event in said if isinstance(event, Question)):
            return Finding("wrong", f"It asks “{question.text}”")
        return Finding("right", "It asks nothing.")
    rulings = [event.message for event in said if isinstance(event, Ruling)]
    wanted = index.claim.fault == "missed-ruling"
    reason = f"It rules “{rulings[0]}”" if rulings else "It makes no ruling."
    return Finding("right" if bool(rulings) == wanted else "wrong", reason)


def _why_unchecked(index: Index, known_moves: int, reread: bool) -> str | None:
    if index.claim.fault == "other":
        return "Only a person can judge it."
    if reread and index.frames is None:
        return "It has no frames to read again."
    if known_moves > index.number - (index.claim.fault in ABOUT_THE_MOVE_ITSELF):
        return "What it holds begins after the move."
    return None


def _replayed(report: Report, reread: bool) -> Finding:
    index, truth = report.index, true_move(report.index)
    if index.timing is None:
        return Finding("unchecked", "It has no observations.")
    frames = index.frames if reread else None
    known_moves = frames.known_moves if frames else index.known_moves
    if reason := _why_unchecked(index, known_moves, reread):
        return Finding("unchecked", reason)
    record = parse_record(index.record)
    known = replace(record, moves=record.moves[:known_moves], lines=())
    follower = Follower(game_of(known), index.markers)
    games = _reread(report, frames, follower) if frames else follow(_observations(report), follower)
    try:
        for _ in games:
            pass
    except (Unreadable, VisionError):
        raise
    except Exception as error:  # A crash is the very kind of fault that gets reported.
        return Finding("wrong", f"The referee fails with {error!r}.")
    if truth:
        return _judge_move(truth, follower.game, known_moves)
    if index.claim.fault == "no-such-move":
        return _judge_absence(index, index.timing, follower.game, known_moves)
    return _judge_remarks(index, index.timing, follower.game, known_moves)


def replay_report(report: Report, reread: bool = False) -> Finding:
    """With `reread`, the frames go through the reader too, in place of the saved observations."""
    try:
        return _replayed(report, reread)
    except RecordError as error:
        return Finding("unreadable", error.message)
    except VisionError as error:
        return Finding("unreadable", str(error))
