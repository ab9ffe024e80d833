"""run.py, with real environments. Only pip's download is left out."""

import os
import subprocess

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
