"""The camera finds the LEDs on the simulated table, through their glow and bloom."""

import numpy as np
import pytest

from calibration.leds import find_leds
from companion.lights.strip import Strip, roles
from companion.rules import Setup, lay_out
from companion.simulator.scene import Scene
from companion.simulator.strip import arrangements, shine
from companion.table.games import Conflict
from companion.table.led_mapping import BLINK, placed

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
