"""Seeded damage to everything that the app reads. It may refuse, but never crash.

UFS_FUZZ multiplies the number of examples, for a longer search.
"""

import json
import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from calibration.profile import parse_profile
from companion.library.following.tiles import calibrate_for
from companion.rules import RecordError, Setup, lay_out, parse_record, replay, start
from companion.rules.board import CARDS
from companion.rules.layout import parts_of
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from companion.table.camera import Camera
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import RECORDS, ROUND, begin, opening, routes
from vision.errors import VisionError
from vision.sources.frames import Frame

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
PHRASES = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
ODD = st.one_of(
    st.integers(-1, 7),
    st.none() | st.booleans() | st.integers() | st.floats(),
    st.text() | PHRASES,
    st.sampled_from([10**30, [], {}, [[]]]),
)


@st.composite
def spoilt(draw, value):
    """A copy with one part, at any depth, changed or missing."""
    fate = draw(st.sampled_from(["spoil a part"] * 7 + ["lose a part"] * 2 + ["replace it"]))
    if fate == "replace it" or not (value and isinstance(value, dict | list)):
        return draw(ODD)
    copy = value.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if fate == "lose a part":
        del copy[key]
    else:
        copy[key] = draw(spoilt(copy[key]))
    return copy


def fuzz(examples, **more):
    """Runs the decorated function at once, so that its test can go on to check what it reached."""
    chosen = settings(
        max_examples=examples * int(os.environ.get("UFS_FUZZ", "1")),
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **more,
    )
    return lambda attempt: chosen(given(st.data())(attempt))()


@pytest.fixture(scope="module")
def scene():
    return Player(Scene(lay_out(Setup()), 0)).scene


def test_records():
    texts = [path.read_text("utf-8")[:700] for path in sorted(RECORDS.glob("*.ufs"))]
    verdicts = set()

    @fuzz(300)
    def _(data):
        words = data.draw(st.sampled_from(texts)).split(" ")
        at = data.draw(st.sampled_from(range(len(words))))
        words[at : at + data.draw(st.integers(0, 2))] = [data.draw(PHRASES)]
        try:
            verdicts.add(replay(parse_record(" ".join(words))).status)
        except RecordError as error:
            verdicts.add(error.rule)

    assert verdicts > {"playing", "unreadable"}  # The rest are rules that were broken.


def test_tiles_that_are_accepted_can_be_played_on():
    tiles = [(s.edition, *part) for s in (Setup(), Setup(CARDS)) for part in parts_of(s).items()]
    played = {}  # Much damage is harmless, and each board needs playing on only once.

    @fuzz(250)
    def _(data):
        edition, part, values = data.draw(st.sampled_from(tiles))
        own = json.dumps({part: data.draw(spoilt(json.loads(json.dumps(values))))})
        with suppress(RecordError):
            board = lay_out(parse_record(f"edition: {edition}\nown-tiles: {own}").setup)
            seed = data.draw(st.integers(0, 999))
            if (printed := json.dumps(parts_of(board.setup), sort_keys=True)) not in played:
                played[printed] = bool(play_game(board, seed, 2))

    assert sum(played.values()) > 10


@pytest.mark.slow
def test_profiles_that_are_accepted_can_be_read_with(scene):
    photo, accepted = scene.photo(), set()
    sound = json.loads(calibrate_for(start(scene.plan.board), photo, scene.clicks()).to_json())

    @fuzz(30)
    def _(data):
        try:
            profile = parse_profile(json.dumps(data.draw(spoilt(sound))).encode(), "That file")
            profile.reader().read(profile.view(photo), 0.0)
            accepted.add(True)
        except VisionError:
            accepted.add(False)

    assert accepted == {True, False}


@pytest.mark.slow
def test_the_api(store, scene):
    """No request names a camera or a port, so none is opened."""
    (camera := Camera(lambda: iter(()))).latest = Frame(0, scene.photo())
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
        "/api/campaigns": {"kind": "campaign", "threat": 1, "variants": "waive: arrow"},
        "/api/campaigns/1": {"name": "x", "shelved": False},
        "/api/campaigns/1/opened": {
            "cities": ["Roswell", "B"],
            "scenarios": ["C", "D"],
            "characters": ["E", "F"],
        },
        "/api/campaigns/1/plan": {"threat": 1, "plays_on": "roswell", "allies": []},
        "/api/campaigns/1/games": {"threat": 1, "plays_on": "roswell", "stage": 1},
        "/api/campaigns/1/results": {"result": "won", "threat": 1},
        "/api/campaigns/1/missions/1": {"result": "won", "threat": 2, "allies": []},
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
    bodies |= {"/api/calibration": bodies["/api/calibration/grid"], "/api/chapters": {"opened": 1}}
    bodies |= {"/api/markers": {"markers": True}, "/api/profiles/1": {"name": "Kitchen"}}
    bodies |= {"/api/pause": {"paused": False}, "/api/quiet": {"quiet": False}}
    bodies |= {"/api/games/1/day": {"day": "2025-01-31"}}
    bodies |= {"/api/games/1/taps/preview": {"taps": ["base:c1"]}}
    usual = {"move": "place g1 c1", "number": 2, "count": 1, "answer": 0, "rule": "arrow", "led": 3}
    usual |= {"record": ROUND, "also": {"3": "place g4 a2"}, "drop": True, "megabytes": 5}
    slow = ("/api/events", "/api/cameras", "/api/calibration/find", "/api/games/1/analysis")
    slow += ("/api/calibration/setup", "/api/progress", "/api/record/slips")
    slow += ("/api/lights/discover",)  # It would search the real network.
    asked = [(m, path) for m, path in routes(client.application) if not path.startswith(slow)]
    begin(client, opening(3))
    for path in ("/api/campaigns", "/api/campaigns/1/opened", "/api/tiles", "/api/calibration"):
        assert client.post(path, json=bodies[path]).status_code < 300
    answered = set()

    def ask(method, path, body):
        with client.open(path, method=method, json=body) as response:
            assert response.status_code < 500, (method, path)
            if response.status_code < 300:
                answered.add((method, path))

    def try_out(method, path):
        if method != "GET":  # It reads no body.
            # A request changes the app, so none can be shrunk.
            @fuzz(3, phases=[Phase.generate])
            def _(data):
                ask(method, path, data.draw(spoilt(bodies.get(path, usual))))

        ask(method, path, bodies.get(path, usual))

    for method, path in sorted(asked, key=lambda route: route[0] == "DELETE") + asked:
        try_out(method, path)
    assert len(answered) > 0.6 * len(asked), str(sorted({*asked} - answered))
