import gc
import os
import re
import shutil
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import create_app, serving
from tests.processes import Command
from tests.support import film, opening

expect.set_options(timeout=30_000)
cv2.setNumThreads(1)
gc.set_threshold(50_000)  # the rules make many small objects, and few cycles

SLOW_FIXTURES = {"launch", "serve", "short_film", "ufs"}


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("UFS_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as opened:
        yield opened


@pytest.fixture
def client(store):
    with Table(store, None, None) as table:
        yield create_app(table).test_client()


@pytest.fixture
def site(store):
    """The dashboard, served from this process: its `url` and its `games`."""
    with Table(store, None, None) as table, serving(table, 0) as (port, _):
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}/", games=table.games)


@pytest.fixture
def ufs(tmp_path, tmp_path_factory):
    """Runs the command to its end."""

    def run(*arguments, typed=""):
        command = Command(arguments, tmp_path / "data", tmp_path_factory.getbasetemp(), typed)
        command.wait()
        assert "Traceback" not in command.stderr
        return command

    return run


@pytest.fixture
def serve(tmp_path, tmp_path_factory):
    """Starts `ufs play` or `ufs demo`, and gives the command with its `url`."""
    with ExitStack() as stack:

        def start(*arguments, port=0, data="data"):
            words = [*arguments, "--port", port, "--no-browser"]
            command = Command(words, tmp_path / data, tmp_path_factory.getbasetemp())
            stack.callback(command.stop)
            command.url = re.search(r"http\S+", command.line_with("The dashboard is at"))[0]
            return command

        yield start


@pytest.fixture(scope="session")
def launch():
    """Starts Chromium, with any further flags."""
    # The headless shell takes a quarter less time, as it has no windows of its own to draw.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("UFS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("chromium is not installed; UFS_CHROMIUM may name its path")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", *flags]
        )


@pytest.fixture(scope="session")
def browser(launch):
    with launch() as launched:
        yield launched


@contextmanager
def _watched_page(browser, **screen):
    """Any error fails the test, but for Chromium's own note of a refusal or a stopped app."""
    with browser.new_context(**screen) as context:
        opened, errors = context.new_page(), []
        opened.on("pageerror", lambda error: errors.append(str(error)))
        opened.on("console", lambda line: line.type == "error" and errors.append(line.text))
        yield opened
        assert [e for e in errors if not re.search(r"status of (400|409|422)|net::ERR_", e)] == []


@pytest.fixture
def page(browser):
    with _watched_page(browser, viewport={"width": 1400, "height": 900}) as opened:
        yield opened


@pytest.fixture
def phone(browser):
    screen = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}
    with _watched_page(browser, **screen, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture(params=[1400, 375], ids=["desktop", "phone"])
def any_page(request, page):
    page.set_viewport_size({"width": request.param, "height": 850})
    return page


@pytest.fixture(scope="session")
def short_film(tmp_path_factory):
    """Of the first three moves of ROUND."""
    film(folder := tmp_path_factory.mktemp("film"), opening(3))
    return folder / "video.mp4"


@pytest.fixture
def pty():
    """A serial port's name, and the far end of its line."""
    if not hasattr(os, "openpty"):
        pytest.skip("this system has no pty")
    far, near = os.openpty()
    yield os.ttyname(near), far
    os.close(near)
    os.close(far)
