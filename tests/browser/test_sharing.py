"""The overlay, the replay and a report of a fault, in a real browser."""

import io
from dataclasses import replace

import av
import numpy as np
import PIL.Image
from click.testing import CliRunner
from playwright.sync_api import expect

from calibration.clicks import read_clicks
from companion.cli import main
from companion.events import Played, Ruling
from companion.referee.referee import Referee
from companion.rules import parse_move, parse_record
from companion.table.camera import Recording
from companion.table.table import Table
from companion.web.app import serving
from tests.browser.pages import downloaded, inspect, press
from tests.support import eventually, opening
from vision.sources.frame_quality import good_frame
from vision.sources.frames import Video
from vision.sources.photos import jpeg

NAME = "<img src=x onerror=alert(1)> & me"


def test_the_overlay_follows_the_game_on_a_transparent_page(page, site):
    page.goto(f"{site.url}#screens")
    press(page, "Turn the overlay on")
    link = page.get_by_label("The overlay's link").input_value()
    inspect(page, "overlay-panel")

    page.set_viewport_size({"width": 600, "height": 400})
    page.goto(link)
    game_id = site.games.start(parse_record(opening(1)), name=NAME)
    expect(page.get_by_role("heading")).to_have_text(NAME)
    expect(page.get_by_role("img")).to_have_count(5)
    site.games.play(game_id, parse_move("place g3 b2"))
    expect(page.locator(".last")).to_have_text("Grey 3 on the research room, column B, row 2")
    site.games.add(game_id, [(Ruling("descend", "The ship belongs in row 3."), "camera")])
    expect(page.get_by_role("alert")).to_have_text("The ship belongs in row 3.")

    inspect(page, "overlay")
    with PIL.Image.open(io.BytesIO(page.screenshot(omit_background=True))) as picture:
        assert picture.getpixel((300, 395))[3] == 0 < picture.getpixel((300, 50))[3]


def test_a_replay_of_the_board_as_a_video_and_of_the_photos_as_a_gif(phone, site):
    game_id = site.games.start(parse_record(opening(1)), name="Sunday")
    for move, green in (("place g3 b2", 100), ("place g4 a3", 250)):
        photo = jpeg(np.full((540, 960, 3), (0, green, 0), np.uint8))
        site.games.add(game_id, [(Played(parse_move(move)), "camera")], photo)
    phone.goto(f"{site.url}#review/{game_id}")
    press(phone, "Replay")
    press(phone, "Make the replay")
    expect(phone.locator("dialog video")).to_be_visible()
    inspect(phone, "replay")
    with av.open(str(downloaded(phone, "Save the replay"))) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode()]
    assert len(frames) == 12 + 3 * 3 + 35
    first, last = (frame[:, :500].astype(int) for frame in (frames[0], frames[-1]))
    ships = (first[..., 0] > 190) & (first[..., 1] < 170) & (first[..., 2] > 230)
    assert ships.sum() > 500, "the board has lost its colours"
    assert (np.abs(first - last).max(axis=2) > 60).sum() > 1000, "no piece has moved"

    press(phone, "Make another")
    phone.get_by_label("The camera's photos").check()
    phone.get_by_label("An animated picture").check()
    press(phone, "Make the replay")
    with PIL.Image.open(downloaded(phone, "Save the replay")) as gif:
        greens = []
        for number in range(gif.n_frames):
            gif.seek(number)
            greens.append(round(gif.convert("RGB").getpixel((100, 100))[1], -1))
    assert greens == [100, 250, 250]


def taking_threes_for_twos(observe):
    """Gives a referee's `observe` with a fault in it."""

    def misread(die):
        if die and die.value == 3:
            return replace(die, values=tuple(die.values[n] for n in (0, 2, 1, 3, 4, 5)))
        return die

    def faulty(referee, seen, game):
        dice = {space: misread(die) for space, die in seen.dice.items()}
        seen = replace(seen, dice=dice, beside=tuple(map(misread, seen.beside)))
        return observe(referee, seen, game)

    return faulty


def test_a_report_fails_its_replay_until_the_fault_is_mended(
    phone, store, short_film, tmp_path, monkeypatch
):
    def replayed():
        result = CliRunner().invoke(main, ["reports", str(tmp_path / "reports")])
        return result.exit_code, result.stdout.splitlines()[0]

    monkeypatch.setattr(Referee, "observe", taking_threes_for_twos(Referee.observe))
    table = Table(store, Recording(lambda: Video(short_film).frames(), speed=1000), None)
    table.games.start(parse_record(opening(0)))
    clicks = read_clicks(short_film.with_name("clicks.json"))
    table.watcher.calibrate(clicks, good_frame(short_film).picture)
    with table, serving(table, 0) as (port, _):
        eventually(lambda: table.watcher.camera.problem)
        assert "roll g1 g2 g4 w2 w6" in table.games.live.record
        phone.goto(f"http://127.0.0.1:{port}/")
        press(phone, "Not now")  # The ship has dropped 3 rows for what was taken for a 2.
        press(phone, "More")
        press(phone, "The referee was wrong here")
        phone.get_by_label("At this move").select_option("1")
        expect(phone.get_by_label("2: grey die")).to_have_value("2")
        expect(phone.get_by_label("pictures, cropped to the game")).to_be_checked()
        press(phone, "Save the report")
        expect(phone.get_by_text("That is the move that the referee logged")).to_be_visible()
        phone.get_by_label("2: grey die").select_option("3")
        phone.get_by_label("In your own words").fill("It was a 3.")
        inspect(phone, "wrong-here")
        with phone.expect_download() as download:
            press(phone, "Save the report")
        expect(phone.get_by_text("in the project's repository")).to_be_visible()
        download.value.save_as(tmp_path / "reports" / download.value.suggested_filename)

    roll = "“Rolled grey 1, 3, 4 and white 2, 6”"
    assert replayed() == (1, f"wrong      report-1-move-1.zip: It does not log {roll}.")
    monkeypatch.undo()
    assert replayed() == (0, f"right      report-1-move-1.zip: It logs {roll}.")
