"""Sets up a private environment, then runs `ufs` or the tests. Needs only Python.

python run.py                 opens the app
python run.py demo            runs any `ufs` command
python run.py test            runs the tests; further words go to pytest
python run.py test --quick    runs those that need no browser, film or waiting
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_sound() -> bool:
    """Whether the environment works. Its making may have been cut short, or its Python removed."""
    command = [PYTHON, "-I", "-c", "import pip"]
    try:
        made = (ENVIRONMENT / "pyvenv.cfg").exists()
        return made and subprocess.call(command, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def create() -> None:
    try:
        # macOS's Pythons look for their library beside the real program, so a copy fails.
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Cannot set up {ENVIRONMENT} ({error}). Its folder must be writable, and Debian, "
            "Ubuntu and Raspberry Pi OS need 'sudo apt install python3-venv'."
        )


def install(extra: str) -> None:
    """Installs the packages, unless this folder and its pyproject.toml are as they last were."""
    stamp, unfinished = ENVIRONMENT / f"installed{extra}", ENVIRONMENT / "installing"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    sound = is_sound()
    if sound and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(
        "Setting up. This happens once, needs the internet, and takes a few minutes.",
        file=sys.stderr,
    )
    if not sound:
        create()
    # An older wheel is better than newer sources, which need a compiler.
    command = [PYTHON, "-m", "pip", "install", "-q", "--prefer-binary", "-e", f"{ROOT}{extra}"]
    if unfinished.exists():  # some package may be half there
        command.append("--ignore-installed")
    unfinished.touch()
    if subprocess.call(command, stdout=2):
        sys.exit("The packages could not be installed: see pip's message, and docs/install.md.")
    unfinished.unlink()
    stamp.write_bytes(wanted)


def pytest_words(words: list[str]) -> list[str]:
    if "--quick" in words:
        others = [word for word in words if word != "--quick"]
        return ["-n2", "--dist=worksteal", "-m", "not slow", *others]
    # The browser tests often wait, so three processes keep two cores busy. The files are handed
    # out in order, as those tests come first and are the longest.
    return ["-n3", "--dist=loadfile", "--no-loadscope-reorder", *words]


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("Python 3.11 or later is needed: see docs/install.md.")
    testing = words[:1] == ["test"]
    try:
        install("[test]" if testing else "")
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It goes on the next time.")
    if testing:
        return subprocess.call(
            [PYTHON, "-m", "pytest", *pytest_words(words[1:])],
            cwd=ROOT,
            # Their idle threads spin, and the tests keep every core busy anyway.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"},
        )
    command = [str(PYTHON), "-m", "companion", *words]
    if os.name != "nt":  # so that signals reach the app itself
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
