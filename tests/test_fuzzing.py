"""Seeded damage to everything that the app reads. It may refuse, but never crash."""

import json
from contextlib import suppress
from random import Random

import pytest

from calibration.profile import parse_profile
from companion.rules import RecordError, Setup, lay_out, parse_record, replay, start
from companion.rules.board import CARDS
from companion.rules.layout import parts_of
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from companion.table.camera import Camera
from companion.table.table import Table
from companion.table.tiles import calibrate_for
from companion.web.app import create_app
from tests.support import RECORDS, ROUND, begin, opening, routes
from vision.errors import VisionError
from vision.sources import Frame

WORDS = [
    *ROUND.split(),
    *(
        "adopt",
        "change",
        "ships=a3",
        "round=0",
        "robots=9@a1",
        "dice=g1",
        "g?",
        "install",
        "waive:",
    ),
    *("\n", "#", ":", '"', "\0", "²", "9" * 5000, "a99", "own-tiles:", "{}"),
]
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    7,
    0.5,
    10**30,
    1e300,
    float("nan"),
    "",
    "a1",
    "é\0",
    [],
    {},
    [[]],
]


def spoilt(value, rng):
    """A copy with one part, at any depth, changed or missing."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.1:
        return rng.choice([*ODD, " ".join(rng.choices(WORDS, k=3))])
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.2:
        del copy[key]
    else:
        copy[key] = spoilt(copy[key], rng)
    return copy


@pytest.fixture(scope="module")
def scene():
    return Player(Scene(lay_out(Setup()), 0)).scene


def test_records():
    rng, texts = Random(0), [path.read_text("utf-8") for path in sorted(RECORDS.glob("*.ufs"))]
    verdicts = set()
    for _ in range(1500):
        words = rng.choice(texts)[:700].split(" ")
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(3)] = rng.choices(WORDS, k=rng.randrange(3))
        try:
            verdicts.add(replay(parse_record(" ".join(words))).status)
        except RecordError as error:
            verdicts.add(error.rule)
    assert verdicts > {"playing", "unreadable", "die-not-rolled"}


def test_tiles_that_are_accepted_can_be_played_on():
    rng, played = Random(0), 0
    for number in range(700):
        setup = Setup(CARDS) if number % 2 else Setup()
        part, values = rng.choice(list(parts_of(setup).items()))
        own = json.dumps({part: spoilt(json.loads(json.dumps(values)), rng)})
        with suppress(RecordError):
            board = lay_out(parse_record(f"edition: {setup.edition}\nown-tiles: {own}").setup)
            played += bool(play_game(board, number, 2))
    assert played > 30


def test_profiles_that_are_accepted_can_be_read_with(scene):
    rng, photo, refused = Random(0), scene.photo(), 0
    sound = json.loads(calibrate_for(start(scene.plan.board), photo, scene.clicks()).to_json())
    for _ in range(60):
        try:
            profile = parse_profile(json.dumps(spoilt(sound, rng)).encode(), "That file")
            profile.reader().read(profile.view(photo), 0.0)
        except VisionError:
            refused += 1
    assert 30 < refused < 60


def test_the_api(store, scene):
    """No request names a camera or a port, so none is opened."""
    rng, (camera := Camera(lambda: iter(()))).latest = Random(0), Frame(0, scene.photo())
    client = create_app(Table(store, camera, None)).test_client()
    tile = {
        "edition": "boxed",
        "part": "sky-1",
        "name": "Mine",
        "values": parts_of(Setup())["sky-1"],
    }
    bodies = {
        "/api/games": {"record": ROUND, "live": False, "name": "x"},
        "/api/games/1": {"name": "x", "notes": "y", "teaching": True},
        "/api/campaigns": {"kind": "ledger", "threat": 1, "variants": "waive: arrow"},
        "/api/campaigns/1": {"name": "x", "shelved": False},
        "/api/campaigns/1/opened": {
            "cities": ["Roswell", "B"],
            "scenarios": ["C", "D"],
            "characters": ["E", "F"],
        },
        "/api/campaigns/1/plan": {"threat": 1, "plays_on": "roswell", "allies": []},
        "/api/campaigns/1/games": {"threat": 1, "plays_on": "roswell", "stage": 1},
        "/api/campaigns/1/results": {"result": "won", "threat": 1},
        "/api/campaigns/1/missions/1/result": {"result": "lost"},
        "/api/tiles": tile,
        "/api/tiles/1": tile | {"corrects": "First sky, easy side"},
        "/api/setup": {"record": "edition: boxed", "tiles": {"sky-1": 1, "city": 1}},
        "/api/calibration/grid": {"clicks": json.loads(json.dumps(scene.clicks())), "bulge": 0.1},
        "/api/lights/settings": {
            "count": 40,
            "brightness": 1,
            "runs": [{"along": "sky", "first": 1, "last": 9}],
        },
    }
    usual = {"move": "place g1 c1", "number": 2, "count": 1, "answer": 0, "rule": "arrow", "led": 3}
    usual |= {"record": ROUND, "also": {"3": "place g4 a2"}, "drop": True, "megabytes": 5}
    slow = ("/api/events", "/api/cameras", "/api/calibration/find", "/api/games/1/analysis")
    slow += ("/api/lights/discover",)  # it would search the real network
    asked = [(m, path) for m, path in routes(client.application) if not path.startswith(slow)]
    begin(client, opening(3))
    for path in ("/api/campaigns", "/api/campaigns/1/opened", "/api/tiles"):
        assert client.post(path, json=bodies[path]).status_code < 300
    answered = set()
    for method, path in rng.choices(asked, k=2000):
        body = bodies.get(path, usual)
        with client.open(
            path, method=method, json=spoilt(body, rng) if rng.random() < 0.8 else body
        ) as response:
            assert response.status_code < 500, (method, path)
            answered |= {(method, path)} if response.status_code < 300 else set()
    assert len(answered) > 0.6 * len(asked)
