"""The shipped HEX, and the real bootloaders, on an emulated chip."""

import os
import select
import shutil
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
import serial
from click.testing import CliRunner
from intelhex import IntelHex

from companion.cli import main
from companion.lights import flashing, ports
from companion.lights.colours import DARK, LANDING, dim
from companion.lights.link import ACK, Link, adalight, header, identify
from companion.lights.power import COLOUR_MILLIAMPS
from tests.support import call, eventually
from tools import build_firmware
from tools.emulator.board import NEW_BOOTLOADER, OLD_BOOTLOADER, build, emulated

HEX = build_firmware.FIRMWARE / "strip.hex"
NO_CAP = header(b"Cap", 65535)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def uno(tmp_path_factory):
    if not (shutil.which("gcc") and Path("/usr/include/simavr").exists()):
        pytest.skip("gcc and libsimavr-dev are not installed")
    if not NEW_BOOTLOADER.exists():
        pytest.skip("arduino-core-avr, with the bootloaders, is not installed")
    return build(tmp_path_factory.mktemp("emulator"))


@pytest.fixture
def plug_in(uno, monkeypatch):
    """Starts a board. Serial timeouts then run on its clock, so a slow emulator is no fault."""
    with ExitStack() as stack:

        def start(sketch, bootloader=None):
            board = stack.enter_context(emulated(uno, sketch, bootloader))

            def read(port, size=1):
                heard, deadline = b"", board.seconds_run() + port.timeout
                while len(heard) < size and board.seconds_run() < deadline:
                    if select.select([port.fd], [], [], 0.005)[0]:
                        heard += os.read(port.fd, size - len(heard))
                return heard

            monkeypatch.setattr(serial.Serial, "read", read)
            monkeypatch.setattr(serial.serialutil.Timeout, "TIME", staticmethod(board.seconds_run))
            monkeypatch.setattr("companion.lights.link.GREETING_WAIT", 60)
            return board

        yield start


@pytest.fixture
def wired(plug_in):
    board = plug_in(HEX)
    with serial.Serial(board.port, 115200, timeout=0.5) as line:
        line.write(b"v")
        while not line.read_until(b"\n").startswith(b"UFS"):
            line.write(b"v")
        yield board, line


def speckled(rng, count):
    return [tuple(rng.randbytes(3)) for _ in range(count)]


def test_the_shipped_hex_is_built_from_the_source(tmp_path):
    if not shutil.which("avr-gcc"):
        pytest.skip("gcc-avr is not installed")
    build_firmware.build(tmp_path / "built.hex")
    assert (tmp_path / "built.hex").read_text() == HEX.read_text()


def test_frames_sent_back_to_back_all_arrive_exact_with_pulses_in_their_limits(wired):
    (board, line), rng = wired, Random(1)
    frames = [speckled(rng, count) for count in (1, 18, 150, 150, 300, 300, 300)]
    frames[3][4:6] = [tuple(b"Ada"), (0, 5, 0x50)]  # a header inside the pixels
    line.write(NO_CAP + b"".join(map(adalight, frames)))
    for sent, shown in zip(frames, board.lit(), strict=False):
        assert shown.leds == sent
    assert shown.lost == 0
    assert 250 <= min(shown.zeros) <= max(shown.zeros) <= 380
    assert 650 <= min(shown.ones) <= max(shown.ones) <= 950
    assert shown.longest_low < 3000
    line.timeout = 30
    assert line.read_until(ACK * len(frames)).endswith(ACK * len(frames))


def test_the_frame_after_noise_or_a_cut_frame_is_exact(wired):
    (board, line), rng = wired, Random(2)
    for noise in (rng.randbytes(2000), b"AdAda", b"Ada\x00\x01", b"vvvv"):
        line.write(NO_CAP + noise + adalight(sent := speckled(rng, 20)))
        assert next(board.lit()).leds == sent
    for cut in (adalight(sent)[:31], header(b"Ada", 65535) + rng.randbytes(1500)):
        line.write(cut)
        assert identify(line) == "our firmware"  # which it says only once it has recovered
        line.write(NO_CAP + adalight(sent := speckled(rng, 20)))
        assert next(board.lit()).leds == sent


def test_a_frame_of_too_many_leds_shows_its_first_300(wired):
    board, line = wired
    line.write(NO_CAP + adalight(sent := speckled(Random(3), 700)))
    assert next(board.lit()).leds == sent[:300]


def test_current_is_capped_for_usb_and_the_strip_goes_dark_when_the_host_is_silent(wired):
    board, line = wired
    line.write(adalight([(255, 255, 255)] * 150))
    drawn = 150 + sum(map(sum, next(board.lit()).leds)) / 255 * COLOUR_MILLIAMPS
    assert 330 < drawn <= 400
    assert board.frames.get(timeout=60).leds == [DARK] * 150


def test_a_stray_pulse_is_no_frame(uno, tmp_path):
    pulse, latch = "5e9a 5e98", "0197 f1f7"  # sbi and cbi on D6; count r25:r24 down to zero
    sketch = IntelHex()
    sketch.frombytes(bytes.fromhex(f"569a {pulse} {latch} {pulse * 24} ffcf"))
    sketch.write_hex_file(str(tmp_path / "pulses.hex"))
    with emulated(uno, tmp_path / "pulses.hex") as board:
        assert board.frames.get(timeout=60).leds == [DARK]


def test_a_placement_in_the_app_comes_out_of_the_pin(uno, serve):
    with emulated(uno, HEX) as board:
        server = serve("play", "--camera", "none", "--lights", board.port)
        record = "edition: boxed\nadopt ships=b1,b6\nroll g3 g4 g1 w2 w6"
        game_id = call(server, "games", {"record": record})["id"]
        call(server, f"games/{game_id}/moves", {"move": "place g3 b2"})
        leds = next(shown.leds for shown in board.lit() if shown.leds[4] == dim(LANDING, 0.5))
        assert leds[9] == leds[4]
        lit = [led for led, colour in enumerate(leds) if colour != DARK]
        assert lit == [0, 1, 2, 3, 4, 6, 7, 8, 9]
        eventually(lambda: call(server, "table")["lights"]["device"] == "our firmware")


def test_auto_waits_out_the_reset_that_opening_the_port_causes(plug_in, monkeypatch):
    board = plug_in(HEX, NEW_BOOTLOADER)
    monkeypatch.setattr(ports, "likely_ports", lambda: {board.port: "Uno"})
    with closing(Link("auto")) as link:
        link.show([LANDING] * 5)
        assert next(board.lit()).leds == [LANDING] * 5


@pytest.mark.parametrize("bootloader", [NEW_BOOTLOADER, OLD_BOOTLOADER], ids=["new", "old"])
def test_a_blank_board_is_flashed_and_then_runs(plug_in, bootloader):
    board = plug_in(None, bootloader)
    flashing.flash(board.port)
    with serial.Serial(board.port, 115200, timeout=60) as line:
        assert line.read_until(b"Ada\n").endswith(b"Ada\n")
        line.write(adalight([LANDING] * 5))
        assert next(board.lit()).leds == [LANDING] * 5


def test_a_board_that_wakes_slowly_is_flashed(plug_in, monkeypatch):
    """Greetings come so fast that they pile up while it blinks."""
    monkeypatch.setattr(flashing, "GREETINGS", ((40, 0.01), flashing.GREETINGS[-1]))
    done = []
    flashing.flash(plug_in(None, NEW_BOOTLOADER).port, done.append)
    assert done[-1] == 1


def test_the_command_asks_before_it_flashes(plug_in, monkeypatch):
    monkeypatch.setattr(import_module("companion.cli.lights"), "AFTER_FLASHING_SECONDS", 0.1)
    board = plug_in(None, NEW_BOOTLOADER)
    command = ["lights", "flash", "--port", board.port]
    declined = CliRunner().invoke(main, command, input="n\n")
    assert declined.exit_code != 0 and "replaces the program" in declined.stderr
    assert board.frames.empty()
    assert "verified" in CliRunner().invoke(main, command, input="y\n").stdout
    assert [colour.index(max(colour)) for colour in next(board.lit()).leds[:3]] == [0, 1, 2]
