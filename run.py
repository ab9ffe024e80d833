"""Sets up a private environment, then runs `ufs` or the tests. Needs only Python.

python run.py demo        any `ufs` command
python run.py test        the tests; further words go to pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Skipped while pyproject.toml is as it was the last time."""
    stamp, wanted = ENVIRONMENT / f"installed{extra}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up; this happens once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-e", f"{ROOT}{extra}"], stdout=2):
        sys.exit("The packages could not be installed: see pip's message above.")
    stamp.write_bytes(wanted)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("Python 3.11 or later is needed.")
    if words[:1] == ["test"]:
        install("[test]")
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-n2", "--dist=worksteal", *words[1:]], cwd=ROOT
        )
    install("")
    command = [str(PYTHON), "-m", "companion", *words]
    if os.name != "nt":  # so that signals reach the app itself
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
