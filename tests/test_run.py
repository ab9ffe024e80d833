"""run.py, with real environments. Only pip's download is left out."""

import os
import shutil
import subprocess
import sys

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The words of each `pip install`. The first is interrupted."""
    monkeypatch.setattr(run, "PYTHON", tmp_path / run.PYTHON.relative_to(run.ENVIRONMENT))
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    asked, call = [], subprocess.call

    def offline(command, **more):
        if "install" not in command:
            return call(command, **more)
        asked.append(command)
        if len(asked) == 1:
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(subprocess, "call", offline)
    return asked


@pytest.mark.slow
def test_a_half_made_environment_is_made_anew_and_a_stopped_install_is_redone(installs):
    run.venv.create(run.ENVIRONMENT, with_pip=False)
    with pytest.raises(SystemExit, match="goes on the next time"):
        run.main(["--version"])
    assert run.is_sound() and run.PYTHON.is_symlink() == (os.name != "nt")
    run.install("")
    run.install("")
    assert ["--ignore-installed" in words for words in installs] == [False, True]
    assert all("--prefer-binary" in words for words in installs)
    run.PYTHON.unlink()
    assert not run.is_sound()


def test_the_quick_tier_leaves_out_the_slow_tests():
    assert run.pytest_words(["--quick", "-x"])[-3:] == ["-m", "not slow", "-x"]
    assert "-m" not in run.pytest_words(["-x"])


@pytest.fixture
def double_click(tmp_path):
    """Runs a launcher from another folder, beside a run.py that only says that it was run."""
    if os.name == "nt":
        pytest.skip("this system has no sh")
    folder, programs = tmp_path / "my games", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    for name in ("start-linux.sh", "start-macos.command"):
        shutil.copy(run.ROOT / name, folder)
    (folder / "run.py").write_text("print('The app opens.')")

    def start(name, python=None):
        if python:
            (programs / python).symlink_to(sys.executable)
        env = {"PATH": str(programs)}
        return subprocess.run([folder / name], env=env, input="", capture_output=True, text=True)

    return start


@pytest.mark.parametrize("launcher", ["start-linux.sh", "start-macos.command"])
def test_a_launcher_opens_the_app(double_click, launcher):
    assert double_click(launcher, "python3.12").stdout == "The app opens.\n"


def test_a_launcher_says_how_to_get_python(double_click):
    result = double_click("start-linux.sh")
    assert (result.returncode, result.stderr) == (1, "")
    assert "needs Python 3.11" in result.stdout and "Install it" in result.stdout
