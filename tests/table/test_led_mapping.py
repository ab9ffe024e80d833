"""The camera finds the LEDs on the simulated table, through their glow and bloom."""

import numpy as np
import pytest

from calibration.leds import SIGNAL, camera_lag, find_leds, glimpse
from companion.library.games import Conflict
from companion.lights.strip import Strip, roles
from companion.rules import Setup, lay_out
from companion.simulator.scene import Scene
from companion.simulator.strip import arrangements, shine
from companion.table.led_mapping import BLINK, STEP, placed

pytestmark = pytest.mark.slow

SCENE = Scene(lay_out(Setup()), 1)
SKY = SCENE.camera[:, [0, 1, 3]]


@pytest.mark.parametrize("arrangement", ["edge", "around", "runs"])
def test_each_led_in_view_gets_its_row(arrangement):
    leds, photo = arrangements(SCENE.plan, 0.6)[arrangement], SCENE.photo()
    pixels = find_leds(len(leds), lambda on: shine(SCENE, photo, leds, np.outer(on, BLINK), [9]))
    rows = roles(placed(Strip(len(leds)), pixels, SKY), 16).rows
    beside = [led for led, at in enumerate(leds) if SCENE.in_view(at) and 0 <= at[1] <= 17]
    assert len(beside) > 25
    assert [rows.get(led) for led in beside] == pytest.approx(leds[beside, 1], abs=0.25)


def test_a_strip_that_stays_dark_is_named():
    with pytest.raises(Conflict, match="saw no LED"):
        placed(Strip(), find_leds(18, lambda _: SCENE.photo()), SKY)


@pytest.fixture(scope="module")
def off_and_on():
    leds, photo = arrangements(SCENE.plan, 1)["edge"], SCENE.photo()
    lit = np.outer(np.arange(len(leds)) % 2, BLINK)
    return glimpse(photo), glimpse(shine(SCENE, photo, leds, lit))


@pytest.mark.parametrize(("lag", "rate"), [(0.05, 30), (0.6, 10), (2.4, 5), (3.8, 10), (99, 10)])
def test_the_cameras_lag_is_measured_through_jitter_noise_and_a_passing_hand(off_and_on, lag, rate):
    rng, seen = np.random.default_rng(0), {}
    switched = np.arange(len(SIGNAL) + 1) * STEP
    for time in np.arange(0, switched[-1] + 3, 1 / rate):
        step = (time - lag * rng.uniform(0.95, 1.05)) // STEP
        lit = 0 <= step < len(SIGNAL) and SIGNAL[int(step)]
        seen[time] = off_and_on[int(lit)] + 3 * rng.standard_normal(len(off_and_on[0]), np.float32)
        seen[time][:4000] += 60 * (1 < time < 1.5)
    measured = camera_lag(switched, seen)
    assert measured is None if lag > 3 else measured == pytest.approx(lag, abs=1.5 / rate)
