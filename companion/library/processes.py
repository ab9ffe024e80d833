"""Doing long work in another process, so that the live table is never kept waiting."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

Report = Callable[[dict[str, Any]], None]
CANCEL_CHECK = 0.1  # seconds


def _main(work: Callable[[Report], None], pipe: Connection) -> None:
    if hasattr(os, "nice"):  # Windows has none.
        os.nice(10)
    with suppress(BrokenPipeError, KeyboardInterrupt):  # The app has been closed.
        work(pipe.send)


def reports_of(
    work: Callable[[Report], None], cancel: threading.Event | None = None
) -> Iterator[dict[str, Any]]:
    """Runs `work` in a new process at low priority, and yields each report that it makes.

    `work` must be picklable, such as a partial of a module's function. The reports end when the
    process does, for whatever reason. Setting `cancel` kills it.
    """
    if not threading.main_thread().is_alive():
        return  # The app is closing, and a process that is half started would print a traceback.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    with ours:
        with theirs:
            process = context.Process(target=_main, args=(work, theirs), daemon=True)
            process.start()
        try:
            with suppress(EOFError, BrokenPipeError):  # The process has ended.
                while cancel is None or not cancel.is_set():
                    if ours.poll(CANCEL_CHECK):
                        yield ours.recv()
        finally:
            process.kill()
            process.join()
