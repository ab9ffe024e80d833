"""The queue that every change to the live table goes through, and the table's threads."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
JOIN_WAIT = 15.0  # seconds; a stuck camera driver must not keep the app from closing


class CommandQueue:
    """Runs changes one at a time. Any thread may read the table, as values are replaced whole."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self.failures: list[str] = []  # a sentence for each thread that has died
        self.listeners: list[Callable[[], None]] = []
        self._thread: threading.Thread | None = None
        self._executor = ThreadPoolExecutor(1, "table")
        self._threads: list[threading.Thread] = []

    def do(self, job: Callable[[], Result]) -> Result:
        """Queues the job and waits for its result. Inside a transaction, this would deadlock."""

        def turn() -> Result:
            self._thread = threading.current_thread()
            return job()

        if threading.current_thread() is self._thread:
            return job()
        return self._executor.submit(copy_context().run, turn).result()

    def start(self, name: str, work: Callable[[], None]) -> None:
        """Runs `work`, which ends when `stop` is set. If it fails, `name` begins the message."""

        def run() -> None:
            try:
                work()
            except Exception:
                logging.getLogger(__name__).exception("%s failed", name)
                self.failures.append(
                    f"{name} stopped after a fault in the app. Your game is kept: restart the app."
                )
                self.announce()

        self._threads.append(thread := threading.Thread(target=run, name=name, daemon=True))
        thread.start()

    def join(self) -> None:
        for thread in self._threads:
            thread.join(JOIN_WAIT)

    def announce(self) -> None:
        """Tells the strip and the pages that something has changed."""
        for listener in self.listeners:
            listener()


class _Queued(Protocol):
    queue: CommandQueue


Part = TypeVar("Part", bound=_Queued)


def in_turn(
    method: Callable[Concatenate[Part, Arguments], Result],
) -> Callable[Concatenate[Part, Arguments], Result]:
    """Makes a method that changes the table run in the queue."""

    @wraps(method)
    def queued(self: Part, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.queue.do(lambda: method(self, *args, **kwargs))

    return queued
