"""After any answer to a ruling the referee follows on, and rules no more. It needs no pixels."""

from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from companion.events import Entry, Game, Question, Retracted, Ruling, Undone, with_own_tiles
from companion.library.agreeing import ways
from companion.library.agreeing.cases import case_for, unanswered
from companion.library.agreeing.dice import suspect_dice
from companion.library.agreeing.printed_values import suspect_values, values_of
from companion.referee.referee import Referee
from companion.rules import lay_out, parse_move, parse_record, play, start
from companion.rules.moves import Slip
from companion.simulator.player import Player
from companion.simulator.strategy import choose
from companion.verdict import verdict
from tests.support import ROUND, opening
from tools.referee.no_pixels import SeenScene

BOARD = lay_out(parse_record(opening(0)).setup)
MOVES = ROUND.splitlines()[2:]
SHORT = "slip descend ships=a0,b1,c0,d0,e0"


def pieces(state):
    return replace(state, board=BOARD, lapses=0, unplaced=(), roll_due=False)


class Evening:
    """A player whose real tiles are `board`, and an app that has the standard ones."""

    def __init__(self, board=BOARD, seed=0):
        self.player, self.state = Player(SeenScene(board, seed)), start(board)
        self.game, self.referee, self.choices = Game(BOARD), Referee(), Random(seed)
        self.blind_spot = lambda seen: seen
        self.wait(2)

    def add(self, events, source="player"):
        for event in events:
            self.game = self.game.after(Entry(event, source, self.player.time))

    def watch(self, film):
        for _, seen in film:
            self.add(self.referee.observe(self.blind_spot(seen), self.game), "camera")

    def wait(self, seconds=4.5):
        self.watch(self.player.wait(seconds))

    def play(self, *lines):
        """A line may go on with "; slip ...", which is then made as part of its move."""
        for line in lines:
            outcomes = []
            for move in map(parse_move, line.split("; ")):
                outcomes.append(play(self.state, move))
                self.state = outcomes[-1].after
            made = next(own for own in outcomes if not isinstance(own.move, Slip))
            self.watch(self.player.make(made._replace(after=self.state)))

    def case(self):
        return case_for(self.game, min(unanswered(self.game), default=None))

    def said(self):
        return [e.event for e in self.game.entries if isinstance(e.event, Ruling | Question)]

    def plays_on_undisturbed(self):
        """To the second die of the next round."""
        said, last_round = self.said(), self.state.round + 1
        self.wait()
        while (self.state.round, len(self.state.workers)) < (last_round, 2):
            self.play(str(choose(self.state, self.choices)))
        self.wait()
        assert self.said() == said
        assert unanswered(self.game) == {}
        assert pieces(self.game.state) == pieces(self.state)


def misreading(space, value):
    """Of the first die that is placed there."""
    misread = {}

    def blind_spot(seen):
        if (
            not (die := seen.dice.get(space))
            or misread.setdefault(space, die.identity) != die.identity
        ):
            return seen
        values = tuple(0.9999 if face == value else 0.00001 for face in range(1, 7))
        return replace(seen, dice={**seen.dice, space: replace(die, values=values)})

    return blind_spot


def ship_seen_a_row_low(seen):
    if seen.pieces.get("sky:b3", 0) < 0.5:
        return seen
    return replace(seen, pieces={**seen.pieces, "sky:b3": 0.001, "sky:b4": 0.999})


def with_short_descent(passed):
    evening = Evening()
    evening.play(MOVES[0], f"{MOVES[1]}; {SHORT}")
    evening.wait()
    evening.play(*MOVES[2:4] if passed else ())
    evening.wait(1)
    assert [ruling.rule for ruling in evening.said()] == ["descend"]
    assert bool(evening.game.passed) == passed
    return evening


@pytest.fixture(params=[False, True], ids=["fresh", "passed"])
def passed(request):
    return request.param


def test_a_slip_is_let_stand(passed):
    evening = with_short_descent(passed)
    evening.add(ways.let_stand(evening.case()))
    evening.plays_on_undisturbed()
    assert verdict(evening.game).missing == ("a rule was broken at move 3",)


def test_the_table_is_taken_as_a_ruling_found_it(passed):
    evening = with_short_descent(passed)
    evening.add(ways.table_is_right(evening.case(), evening.referee.table_as_it_lies))
    evening.plays_on_undisturbed()
    assert "slip" not in evening.game.record


def test_the_table_is_taken_while_the_next_dies_ship_has_yet_to_move():
    evening = Evening()
    evening.play(MOVES[0], f"{MOVES[1]}; {SHORT}")
    evening.wait()
    placed = play(evening.state, parse_move("place g4 a2")).after
    evening.watch(evening.player.arrange(replace(placed, ships=evening.state.ships)))
    evening.add(ways.table_is_right(evening.case(), evening.referee.table_as_it_lies))
    evening.wait()
    evening.state = placed
    evening.watch(evening.player.arrange(placed))
    evening.plays_on_undisturbed()
    assert len(evening.said()) == 1


@pytest.mark.parametrize(("moves", "undone"), [(5, 2), (9, 2), (12, 3)])
def test_the_table_is_taken_with_no_ruling_after_moves_were_undone_by_mistake(moves, undone):
    evening = Evening()
    evening.play(*MOVES[:moves])
    evening.wait()
    evening.add([Undone(undone)])
    evening.wait(1)
    evening.add(ways.table_is_right(case_for(evening.game, None), evening.referee.table_as_it_lies))
    evening.plays_on_undisturbed()


@pytest.mark.parametrize(("moves", "space", "read_as", "shows"), [(2, "b2", 4, 3), (5, "d2", 5, 6)])
def test_a_misread_die_is_given_its_face(moves, space, read_as, shows, passed):
    evening = Evening()
    evening.blind_spot = misreading(space, read_as)
    evening.play(*MOVES[:moves])
    evening.wait()
    evening.play(*MOVES[moves : moves + 2] if passed else ())
    evening.wait(1)
    index, placement = next(iter(suspect_dice(evening.case()).items()))
    assert placement.space == space
    evening.add(ways.misread_die(evening.case(), index + 1, shows, markers=True))
    evening.plays_on_undisturbed()
    assert verdict(evening.game).validated


@pytest.mark.parametrize(
    ("label", "choice", "path", "value", "moves"),
    [
        ("Modifier of the energy room in column D", "\N{MINUS SIGN}6", (7, "modifier"), -6, 8),
        ("Energy cost of the research room in column B, row 2", "1", (6, "cost"), 1, 9),
        ("Modifier of the research room in column B, row 2", "+3", (6, "modifier"), 3, 9),
    ],
)
def test_a_tile_is_corrected_and_the_game_is_judged_again(label, choice, path, value, moves):
    upper = deepcopy(values_of(BOARD)["upper-base"])
    upper["rooms"][path[0]][path[1]] = value
    evening = Evening(with_own_tiles(BOARD, ways.own_tiles_with(BOARD, "upper-base", upper)))
    evening.play(*(move.replace("a3", "a1") for move in MOVES[:moves]))  # so that no die digs
    evening.wait()
    assert evening.said()
    (printed,) = (own for own in suspect_values(evening.case()) if own.label == label)
    (values,) = (own.values for own in printed.choices if own.label == choice)
    evening.add(ways.tile_differs(evening.case(), printed.part, values, markers=True))
    evening.plays_on_undisturbed()
    assert verdict(evening.game).validated


def test_a_piece_that_the_camera_sees_wrongly_stays_where_the_rules_have_it():
    evening = Evening()
    evening.play(MOVES[0])
    evening.blind_spot = ship_seen_a_row_low
    evening.play(MOVES[1])
    evening.wait()
    evening.add(ways.camera_is_wrong(evening.case()))
    evening.play(*MOVES[2:7])
    assert len(evening.said()) == 1
    evening.blind_spot = lambda seen: seen
    evening.plays_on_undisturbed()


def test_a_rewind_waits_for_the_pieces_however_slowly_they_go_back(passed):
    evening = with_short_descent(passed)
    evening.add(ways.rewind(evening.case(), evening.referee.table_as_it_lies))
    rolled = evening.game.state
    evening.watch(evening.player.arrange(replace(evening.state, workers=())))
    evening.wait(10)
    assert evening.game.putting_back
    evening.watch(evening.player.arrange(rolled))
    evening.wait(1)
    assert (evening.game.putting_back, evening.game.state) == (None, rolled)
    evening.state = rolled
    evening.plays_on_undisturbed()
    assert len(evening.said()) == 1
    assert verdict(evening.game).validated


ANSWERS = {
    "stand": lambda case, camera: ways.let_stand(case),
    "table": ways.table_is_right,
    "camera": lambda case, camera: ways.camera_is_wrong(case),
    "die": lambda case, camera: ways.misread_die(case, 2, 1, markers=True),
    "rewind": ways.rewind,
    "restart": None,
}


@pytest.mark.parametrize("way", ANSWERS)
def test_a_ruling_comes_back_once_and_still_clears_when_it_is_put_right(way):
    evening = with_short_descent(passed=False)
    if way == "restart":
        evening.referee = Referee()
    else:
        evening.add(ANSWERS[way](evening.case(), evening.referee.table_as_it_lies))
        evening.wait()
        evening.add([Retracted()])
    evening.wait(6)
    assert list(evening.game.rulings) == evening.said()
    evening.state = evening.game.state
    evening.watch(evening.player.arrange(evening.state))
    evening.plays_on_undisturbed()
    assert verdict(evening.game).validated
