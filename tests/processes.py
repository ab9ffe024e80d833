"""Running `ufs` in a process of its own, without paying each time for loading its libraries."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from companion.cli import main
from tests.support import eventually

# Each process is a fork of one that has loaded these. Windows cannot fork, and loads them anew.
PRELOADED = ["pytest", "hypothesis.stateful", "companion.web.app", __name__]
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
CONTEXT = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
if CAN_FORK:
    CONTEXT.set_forkserver_preload(PRELOADED)


def _run_command(arguments, environment, streams):
    os.environ.clear()
    os.environ.update(environment)
    for number, (name, mode) in enumerate([("stdin", "r"), ("stdout", "w"), ("stderr", "w")]):
        stream = (streams / name).open(mode, buffering=1, encoding="utf-8")
        os.dup2(stream.fileno(), number)  # OpenCV writes there, past Python's streams.
        setattr(sys, name, stream)
    main(arguments, prog_name="ufs")


class Command:
    """A running `ufs` command. What it prints is kept in files under `scratch`."""

    def __init__(self, arguments, data, scratch, typed=""):
        self._streams = Path(tempfile.mkdtemp(dir=scratch))
        for name, text in {"stdin": typed, "stdout": "", "stderr": ""}.items():
            (self._streams / name).write_text(text, "utf-8")
        environment = os.environ | {"UFS_DATA": str(data)}
        words = [str(argument) for argument in arguments]
        process = CONTEXT.Process(target=_run_command, args=(words, environment, self._streams))
        process.start()
        self._process, self.pid = process, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    @property
    def stdout(self):
        return (self._streams / "stdout").read_text("utf-8")

    @property
    def stderr(self):
        return (self._streams / "stderr").read_text("utf-8")

    @property
    def returncode(self):
        return self._process.exitcode

    def line_with(self, words):
        """Waits until it has printed a line that has these words, and gives that line."""

        def printed():
            ended = self.returncode is not None
            lines = self.stdout.splitlines(keepends=True)
            found = [line for line in lines if words in line and line.endswith("\n")]
            assert found or not ended, self.stderr
            return found

        return eventually(printed)[0]

    def wait(self):
        """Waits for its end. The limit only prevents a hang."""
        self._process.join(200)
        if self.returncode is None:
            self.kill()
            raise TimeoutError(f"The command did not end. It said: {self.stderr}")

    def stop(self):
        self.terminate()
        self.wait()
        sys.stderr.write(self.stderr)  # pytest shows this if the test has failed.
