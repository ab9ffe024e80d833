"""A simulated table under a simulated camera, whose clock runs only when a test says so."""

import queue
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

from companion.rules import Record, parse_move, play, start
from companion.rules.moves import Roll
from companion.simulator.chores import chores_for, put
from companion.simulator.pieces import BESIDE
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strategy import choose
from companion.table.camera import Camera
from companion.table.table import Table
from companion.web.app import serving
from vision.sources.frames import Frame

FRAME_SECONDS = 0.2


class SteppedCamera(Camera):
    def __init__(self):
        super().__init__(None, "simulated")
        self._waiting, self._time = queue.Queue(), 0.0

    def frames(self, stop, wanted):
        while not stop.is_set():
            try:
                self.latest = self._waiting.get(timeout=0.05)
            except queue.Empty:
                continue
            yield self.latest
            self._waiting.task_done()

    def show(self, picture, seconds):
        """It returns once the app has looked at the picture for that long."""
        for _ in range(round(seconds / FRAME_SECONDS)):
            self._time += FRAME_SECONDS
            self._waiting.put(Frame(self._time, picture))
        self._waiting.join()


class RealTable:
    """The player's side. `board` has the values that are really printed on the tiles."""

    def __init__(self, board, camera):
        self.scene, self.camera, self.state = Scene(board, 0), camera, start(board)
        self._player, self._choices = Player(self.scene), Random(0)
        self._worn = {}  # by die, its true value and the one that it seems to have
        self.picture = self.scene.photo()

    def rest(self, seconds=4.4):
        self.camera.show(self.picture, seconds)

    def look(self):
        self.picture = self.scene.photo()
        self.rest(1.2)

    def arrange(self, state):
        self.state = state
        for die, (value, _) in self._worn.items():
            die.value = value
        for chore in chores_for(self.scene, state):
            put(self.scene, chore)
        self._worn = {die: own for die, own in self._worn.items() if die.place != BESIDE}
        for die, (_, looks_like) in self._worn.items():
            die.value = looks_like
        self.look()

    def place_worn_die(self, line, looks_like):
        """Until it leaves the base, the die shows the camera another face than the player."""
        move = parse_move(line)
        state = play(self.state, move).after
        for chore in chores_for(self.scene, state):
            put(self.scene, chore)
        (die,) = (piece for piece in self.scene.pieces if piece.value and piece.place == move.space)
        self._worn[die] = move.die.value, looks_like
        self.arrange(state)

    def play(self, *lines):
        """A line may go on with "; slip ...", which is then made as part of its move."""
        for line in lines:
            for move in map(parse_move, line.split("; ")):
                self.state = play(self.state, move).after
                if isinstance(move, Roll):
                    self._throw(move)
            self.arrange(self.state)

    def _throw(self, roll):
        self._player.frame = lambda held=None: iter(())  # Nobody sees the hand.
        list(self._player.throw(roll))

    def play_until(self, done):
        while self.state.phase != "over" and not done(self.state):
            self.play(str(choose(self.state, self._choices)))


@contextmanager
def watched_site(store, setup, true_board):
    """The dashboard with a calibrated camera and a new game. `real` is the player's table."""
    real = RealTable(true_board, camera := SteppedCamera())
    with Table(store, camera, None) as table, serving(table, 0) as (port, _):
        table.games.start(Record(setup))
        table.watcher.calibrate(real.scene.clicks(), real.picture)
        real.rest(1.2)
        url = f"http://127.0.0.1:{port}/"
        yield SimpleNamespace(url=url, games=table.games, table=table, real=real)
