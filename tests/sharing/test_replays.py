"""Joining a replay's pictures."""

import io

import av
import numpy as np
import PIL.Image
import pytest

from companion.web.sharing.replays import MOST_PICTURES
from vision.sources.photos import jpeg

RED, BLUE = (jpeg(np.full((40, 60, 3), bgr, np.uint8)) for bgr in ((0, 0, 255), (255, 0, 0)))


def post(client, kind, pictures, ticks):
    files = [(io.BytesIO(picture), "slide.jpg") for picture in pictures]
    return client.post(f"/api/replay.{kind}", data={"picture": files, "ticks": ticks})


def test_each_picture_is_shown_for_its_time(client):
    with av.open(io.BytesIO(post(client, "mp4", [RED, BLUE], [3, 12]).data)) as video:
        frames = [(frame.time, frame.to_image().getpixel((9, 9))) for frame in video.decode()]
    assert [colour[0] > 200 for _, colour in frames] == [True] * 3 + [False] * 12
    assert frames[-1][0] == pytest.approx(1.4)

    with PIL.Image.open(io.BytesIO(post(client, "gif", [RED, BLUE], [3, 12]).data)) as gif:
        assert (gif.info["duration"], gif.convert("RGB").getpixel((9, 9))[0] > 200) == (300, True)
        gif.seek(1)
        assert (gif.info["duration"], gif.convert("RGB").getpixel((9, 9))[2] > 200) == (1200, True)


@pytest.mark.parametrize("kind", ["mp4", "gif"])
@pytest.mark.parametrize(
    ("pictures", "ticks", "cause"),
    [
        ([], [], "from 1 to"),
        ([b"x"] * (MOST_PICTURES + 1), [], "from 1 to"),
        ([RED], [0], "tenths of a second"),
        ([RED], ["long"], "tenths of a second"),
        ([RED, b"words"], [1, 1], "Picture 2 is not"),
        ([RED, jpeg(np.zeros((20, 20, 3), np.uint8))], [1, 1], "the same even width"),
    ],
    ids=["none", "too many", "no time", "no number", "no picture", "two sizes"],
)
def test_bad_pictures_are_refused_with_the_cause(client, kind, pictures, ticks, cause):
    response = post(client, kind, pictures, ticks)
    assert response.status_code == 400
    assert cause in response.json["error"]["message"]
