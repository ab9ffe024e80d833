"""A report from the middle of a game holds only a part of it, and that part is enough."""

import pytest

from companion.library.reporting.gathering import gather
from companion.library.reporting.replaying import replay_report
from companion.library.reporting.report_file import Claim
from companion.library.reporting.sessions import LiveSession, SessionIndex
from companion.rules.layout import tiles_for
from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import RoughGame


class NoProfile:
    """These games have no pixels. A profile that cannot be read leaves a report no pictures."""

    def to_json(self):
        return ""


def refereed_and_saved(store, seed, rounds):
    rough = RoughGame(seed, rounds, habits=[], erring=0)
    run = Refereeing(rough.recording)
    game_id = store.create(run.game, tiles_for(run.game.board.setup), 0.0)
    session = LiveSession(store, game_id, NoProfile(), SessionIndex(first_entry=0))
    for seen in rough.observations(lambda: (run.referee, run.game)):
        run.take(seen)
        session.add(seen, len(run.game.entries), run.game.state.phase == "over")
    session.save()
    return game_id, run.game


def report_that_the_log_is_right(store, game_id, game, number):
    report = gather(store, game_id, game, number)
    report.index.claim = Claim(fault="wrong-move", move=str(game.outcomes[number - 1].move))
    return report


@pytest.mark.slow
def test_a_late_move_is_replayed_from_the_round_before(store):
    game_id, game = refereed_and_saved(store, seed=0, rounds=3)
    rounds = [outcome.before.round for outcome in game.outcomes]
    for number in (rounds.index(3) + 2, len(rounds) - 2):
        report = report_that_the_log_is_right(store, game_id, game, number)
        assert report.index.known_moves == rounds.count(1)
        assert replay_report(report).result == "right"
