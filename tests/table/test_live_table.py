"""From pixels to the log: the simulated table through the real pipeline."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, starmap
from time import monotonic

import pytest

from calibration.clicks import read_clicks
from companion.events import Entry, Game, Played, Question, Ruling
from companion.library.following.capture import Capture
from companion.library.following.follower import Follower
from companion.library.following.tiles import calibrate_for
from companion.library.following.watch import follow, watch
from companion.referee.referee import Referee
from companion.rules import Record, Setup, lay_out, parse_move, parse_record, replay, start
from companion.rules.moves import Adopt
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.table.camera import Camera, Recording, open_camera
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import eventually, opening, outcomes_of
from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import RoughGame
from tools.referee.scoring import judge
from vision.sources.frame_quality import good_frame
from vision.sources.frames import Frame, Video
from vision.sources.photos import jpeg


@pytest.mark.slow
@pytest.mark.parametrize("seed", [6, 4, 2], ids=["box", "campaign", "cards"])
def test_a_rough_game_is_followed_from_pixels_with_every_mistake_caught(seed):
    run = Refereeing.of(RoughGame(seed, rounds=1, pixels=True, erring=3))
    assert run.recording.truth.mistakes
    assert judge(run.recording, run.game).failures == []


def test_a_video_gives_the_same_log_live_as_in_ufs_watch(store, short_film):
    table = Table(store, Recording(lambda: Video(short_film).frames(), speed=1000), None)
    table.games.start(parse_record(opening(0)))
    clicks = read_clicks(short_film.with_name("clicks.json"))
    profile = table.watcher.calibrate(clicks, good_frame(short_film).picture)
    with table:
        eventually(lambda: table.watcher.camera.problem)
    *_, watched = watch(Video(short_film).frames(), profile, Follower(Game(table.games.live.board)))
    assert [e.event for e in table.games.live.entries] == [e.event for e in watched.entries]
    assert len(watched.outcomes) == 3


@contextmanager
def watched_table(store):
    """With a player, whose table the camera shows as it stands."""
    player = Player(scene := Scene(lay_out(parse_record(opening(0)).setup), 0))
    shown = [scene.photo()]

    def frames():
        while not threading.Event().wait(0.05):
            yield Frame(monotonic(), shown[0].view())

    def make(lines):
        for outcome in outcomes_of(opening(lines))[len(table.games.live.outcomes) :]:
            list(player.make(outcome))
        shown[0] = scene.photo()

    with Table(store, Camera(frames), None) as table:
        table.games.start(parse_record(opening(0)))
        table.watcher.calibrate(scene.clicks(), shown[0])
        eventually(table.watcher.seen)
        yield table, make


def test_a_game_that_is_resumed_from_the_history_is_followed_again(store):
    with watched_table(store) as (table, make):
        make(2)
        eventually(lambda: len(table.games.live.outcomes) == 2)
        first = table.games.live_id
        table.games.start(parse_record("edition: print-and-play"))
        eventually(lambda: table.watcher.layout.mismatches)
        table.games.resume(first)
        eventually(table.watcher.seen)
        make(3)
        eventually(lambda: table.games.live.record.endswith("place g4 a3\n"))


def test_a_referee_that_fails_says_so_keeps_the_game_and_offers_a_capture(store, monkeypatch):
    with watched_table(store) as (table, make):
        client = create_app(table).test_client()
        with monkeypatch.context() as patched:
            patched.setattr(Referee, "observe", lambda *_: 1 / 0)
            eventually(lambda: client.get("/api/table").json["camera"]["failed"])
        assert "no longer following" in client.get("/api/table").json["camera"]["problem"]
        assert client.get("/api/capture").data.startswith(b"PK")
        assert client.post("/api/camera/retry").status_code == 200
        eventually(table.watcher.seen)
        make(2)
        eventually(lambda: len(table.games.live.outcomes) == 2)


def test_a_thread_that_dies_is_reported(store, monkeypatch):
    monkeypatch.setattr("companion.library.safekeeping.Safekeeping.run", lambda *_: 1 / 0)
    with Table(store, None, None) as table:
        client = create_app(table).test_client()
        (failure,) = eventually(lambda: client.get("/api/table").json["failures"])
        assert failure.startswith("The automatic backup stopped")


def test_a_capture_replays_to_the_same_log(store, ufs, tmp_path):
    outcomes = outcomes_of(opening(4))
    player = Player(scene := Scene(outcomes[0].before.board, 0))
    wrong = outcomes_of(opening(1) + "place g3 b2\nadopt workers=g3@b2 ships=a0,b4,c0,d0,e0")

    def film():
        yield from player.play(outcomes[:1])
        yield from player.arrange(wrong[-1].after)
        yield from player.wait(4)
        table.games.play(table.games.live_id, parse_move("place g4 a3"))
        yield from player.play(outcomes[1:])

    table = Table(store, Recording(lambda: (Frame(*frame) for frame in film()), speed=1000), None)
    table.games.start(Record(scene.plan.board.setup))
    table.watcher.calibrate(scene.clicks(), scene.photo())
    with table:
        eventually(lambda: table.watcher.camera.problem)
        (tmp_path / "saved.ufscap").write_bytes(
            create_app(table).test_client().get("/api/capture").data
        )
    game, replayed = (
        table.games.live,
        json.loads(ufs("watch", tmp_path / "saved.ufscap", "--json").stdout),
    )
    assert game.record == replayed["record"]
    assert len(game.outcomes) == 4
    rulings = [entry.event.message for entry in game.entries if isinstance(entry.event, Ruling)]
    assert rulings == [ruling["message"] for ruling in replayed["rulings"]] != []

    capture = Capture(tmp_path / "saved.ufscap")
    first, moments = capture.seen()
    *_, again = follow(moments, Follower(first, guess=False))
    assert [(e.event, e.source) for e in again.entries] == [
        (e.event, e.source) for e in game.entries
    ]
    reread = json.loads(ufs("watch", tmp_path / "saved.ufscap", "--reread", "--json").stdout)
    assert reread["record"] == game.record

    (tmp_path / "cut.ufscap").write_bytes((tmp_path / "saved.ufscap").read_bytes()[:5000])
    assert "not a whole capture" in ufs("watch", tmp_path / "cut.ufscap").stderr


def test_a_waived_rule_and_a_one_off_change_are_followed_with_no_ruling():
    text = opening(2).replace("roll", "waive: one-worker-per-column\nroll")
    text += """place g4 b1
change energy=5 "A friend lends a battery"
place g1 c1
place w6 d2
roll w4
place w4 e2
use d2
end"""
    outcomes = outcomes_of(text)
    player = Player(scene := Scene(board := outcomes[0].before.board, 0))

    def moments():
        for outcome in outcomes:
            if isinstance(outcome.move, Adopt):  # it is tapped, and then made on the table
                yield Entry(Played(outcome.move), "player", player.time)
            yield from (Frame(*frame) for frame in player.make(outcome))
        yield from (Frame(*frame) for frame in player.wait(3))

    profile, first = (
        calibrate_for(start(board), scene.photo(), scene.clicks()),
        list(player.wait(2)),
    )
    *_, game = watch(chain(starmap(Frame, first), moments()), profile, Follower(Game(board)))
    assert [e.event for e in game.entries if isinstance(e.event, Ruling | Question)] == []
    assert game.state == outcomes[-1].after == replay(parse_record(game.record), board)
    assert [n for n, outcome in enumerate(game.outcomes, 1) if not outcome.validated] == [3, 4]


@contextmanager
def mjpeg_camera(scene, plugged_in):
    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if plugged_in.is_set() else 503)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while plugged_in.is_set():
                    data = jpeg(scene.photo(), 90)
                    head = "--frame\r\nContent-Type: image/jpeg\r\n"
                    head += f"Content-Length: {len(data)}\r\n\r\n"
                    self.wfile.write(head.encode() + data + b"\r\n")
                    threading.Event().wait(0.05)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/video"
        finally:
            plugged_in.clear()
            server.shutdown()


def test_a_stream_is_refereed_and_comes_back_after_it_is_unplugged(store, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    player, plugged_in = Player(scene := Scene(lay_out(Setup()), 0)), threading.Event()
    plugged_in.set()
    roll, placement = outcomes_of("edition: boxed\nroll g3 g4 g1 w2 w6\nplace g3 b2")
    with mjpeg_camera(scene, plugged_in) as url, Table(store, open_camera(url), None) as table:
        table.games.start(Record(Setup()))
        eventually(lambda: table.watcher.camera.latest)
        table.watcher.calibrate(scene.clicks())
        plugged_in.clear()
        assert "The stream at 127.0.0.1" in eventually(lambda: table.watcher.problem)
        for outcome in (roll, placement):
            list(player.make(outcome))
        plugged_in.set()
        eventually(lambda: table.games.live.record.endswith("roll g1 g3 g4 w2 w6\nplace g3 b2\n"))
