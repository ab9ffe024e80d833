"""Starting the app with no command, as a double click does."""

import webbrowser

import pytest
from click.testing import CliRunner

from companion.cli import dashboard, main
from tests.support import eventually


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The addresses that were given to the browser."""
    addresses = []
    monkeypatch.setenv("UFS_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def test_with_no_command_it_plays_with_the_defaults(monkeypatch):
    given = {}
    monkeypatch.setattr(dashboard.play, "callback", lambda **options: given.update(options))
    assert CliRunner().invoke(main, []).exit_code == 0
    assert (given["port"], given["no_browser"], given["lan"]) == (8642, False, False)


def test_a_second_start_opens_the_page_of_the_first(serve, opened, tmp_path):
    server = serve("play", "--camera", "none")
    result = CliRunner().invoke(main, ["play", "--camera", "none", "--port", "0"])
    assert (result.exit_code, opened) == (0, [server.url])
    server.terminate()
    eventually(lambda: not (tmp_path / "data" / dashboard.ADDRESS_FILE).exists())
    server.terminate()  # An impatient player stops it twice.
    server.wait()
