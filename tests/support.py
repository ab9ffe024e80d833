"""Helpers that several test files use."""

import json
import os
import select
import time
import urllib.request
from pathlib import Path

import cv2

from companion.rules import lay_out, parse_record, start
from companion.rules.records.record import play_through
from companion.simulator.player import Player
from companion.simulator.scene import Scene

RECORDS = Path(__file__).parent / "records"
ROUND = """edition: boxed
sky: easy easy hard easy
roll g3 g4 g1 w2 w6
place g3 b2
place g4 a3
place g1 c1
place w6 d2
roll w4
place w4 e2
use d2
use b2
use a3
end
spawn d
"""
# After that many moves of ROUND, a rule and a move that breaks it.
ILLEGAL_MOVES = [
    (2, "one-worker-per-column", "place g4 b1"),
    (2, "die-not-rolled", "place g5 c1"),
    (2, "dig-distance", "place g1 a3"),
    (2, "no-free-reroll", "roll g6 g6 w6 w6"),
    (2, "place-all-first", "use b2"),
    (3, "one-digger", "place g1 d3"),
    (5, "white-rerolls", "place w2 e2"),
    (11, "spawn-farthest", "spawn a"),
]


def opening(lines):
    """The header of ROUND, and its first moves."""
    return "\n".join(ROUND.splitlines()[: 2 + lines]) + "\n"


def outcomes_of(text):
    record = parse_record(text)
    return play_through(start(lay_out(record.setup)), record.moves)


def film(folder, text, seed=0):
    """Writes a simulated game as video.mp4, with its setup.ufs and clicks.json."""
    outcomes = outcomes_of(text)
    board = outcomes[0].before.board
    player = Player(scene := Scene(board, seed))
    (folder / "setup.ufs").write_text("\n".join(board.setup.header()))
    (folder / "clicks.json").write_text(json.dumps(scene.clicks()))
    writer = cv2.VideoWriter(
        str(folder / "video.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, scene.size
    )
    for _, picture in player.play(outcomes):
        writer.write(picture)
    writer.release()
    return scene


def begin(client, record, **more):
    """Starts a game, and gives its address."""
    response = client.post("/api/games", json={"record": record, **more})
    assert response.status_code == 201
    return f"/api/games/{response.json['id']}"


def routes(app, number=1):
    """Each route's method, and a path that reaches it."""
    words = {"kind": "csv", "way": "undo", "part": "city", "filename": "main.js"}
    for rule in app.url_map.iter_rules():
        values = {name: words.get(name, number) for name in rule.arguments}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield method, app.url_map.bind("").build(rule.endpoint, values, method)


def call(server, path, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(f"{server.url}api/{path}", data, method=method)
    with direct.open(request, timeout=30) as response:
        return json.load(response)


def eventually(condition):
    """Waits for something that another thread or process does. The limit only prevents a hang."""
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def adalight_frames(far):
    """Decodes the far end of a serial line, as a strip would."""

    def take(count):
        data = b""
        while len(data) < count:
            assert select.select([far], [], [], 60)[0], "the line went silent"
            data += os.read(far, count - len(data))
        return data

    while True:
        *magic, high, low, check = take(6)
        assert (bytes(magic), check) == (b"Ada", high ^ low ^ 0x55)
        levels = take(3 * (high * 256 + low + 1))
        yield list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
