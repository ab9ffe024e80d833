"""The overlay and the replay in a real browser."""

import io

import av
import numpy as np
import PIL.Image
from playwright.sync_api import expect

from companion.events import Played, Ruling
from companion.rules import parse_move, parse_record
from tests.browser.pages import downloaded, inspect, press
from tests.support import opening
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
