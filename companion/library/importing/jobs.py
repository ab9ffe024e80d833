"""The queue of uploaded files, each of which is imported in a process of its own."""

import os
import re
import secrets
import shutil
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from companion.library.games import Conflict
from companion.library.importing.files import complaint, reading
from companion.library.importing.imported import LATEST, Known
from companion.library.own_tiles import OwnTiles
from companion.library.processes import CANCEL_CHECK, Report, reports_of
from companion.rules import Record, RecordError
from companion.store import films
from companion.store.database import Store
from companion.store.durable import move_into_place
from companion.store.errors import StoreError
from companion.store.folder import explained, scratch
from vision.errors import VisionError

MAX_BYTES = 100_000_000_000  # An hour of 4K at 60 frames a second is 25 to 45 GB.
MOST_JOBS = 50
FINISHED = ("done", "failed", "cancelled")


@dataclass
class Job:
    id: int
    name: str
    state: str = "waiting"  # then "running", and then one of FINISHED
    stage: str = "Waiting for its turn"
    progress: float = 0.0
    game: int | None = None
    error: str | None = None
    warnings: list[str] = field(default_factory=list)


class _Task(NamedTuple):
    job: Job
    cancel: threading.Event
    thread: threading.Thread


def _import(upload: Path, known: Known, data: Path, film_home: Path, report: Report) -> None:
    """Reports changes to its Job's fields. If the file is a film, it will move to `film_home`."""
    os.chdir(upload.parent)  # Messages then name the player's file, and not our folder.
    path = Path(upload.name)

    def progress(stage: str, share: float) -> None:
        report({"stage": stage, "progress": round(share, 3)})

    try:
        with reading(path, known, progress) as read, closing(Store(data, guest=True)) as store:
            film = read.film._replace(path=film_home) if read.film else None
            game_id = replace(read, film=film).keep(store)
        report({"game": game_id, "warnings": read.warnings})
    except (RecordError, VisionError, StoreError) as error:
        report({"error": complaint(path, error).removesuffix(" [unreadable]")})


def _safe_name(name: str) -> str:
    """Gives a file name that every system allows."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[-60:].strip(". ") or "upload"


class Imports:
    """One job runs at a time, and `finished` is called after each. Closing cancels them all."""

    def __init__(self, store: Store, finished: Callable[[], None]) -> None:
        self._store, self._finished = store, finished
        self._ids = count(1)
        self._running = threading.Lock()
        self._lock = threading.Lock()  # It guards the tasks.
        self._tasks: dict[int, _Task] = {}

    @property
    def jobs(self) -> list[Job]:
        with self._lock:
            return [replace(task.job) for task in self._tasks.values()]

    def room(self) -> int:
        """Gives the most bytes that an upload may have."""
        return min(MAX_BYTES, shutil.disk_usage(self._store.folder).free)

    def add(self, name: str, body: IO[bytes], setup: Record | None, modified: float | None) -> Job:
        """Saves an upload and queues it. `modified` is its time on the player's device."""
        if sum(job.state not in FINISHED for job in self.jobs) >= MOST_JOBS:
            raise Conflict(f"{MOST_JOBS} files are waiting to be imported: try again later.")
        job, cancel = Job(next(self._ids), _safe_name(name)), threading.Event()
        with ExitStack() as stack:
            upload = stack.enter_context(scratch(self._store.folder)).resolve() / job.name
            with upload.open("wb") as file:
                shutil.copyfileobj(body, file, 1 << 20)
            if modified and 0 < modified < LATEST:
                os.utime(upload, (modified, modified))
            known = Known(setup, OwnTiles(self._store).all())
            run = partial(self._run, job, upload, known, cancel, stack.pop_all())
        thread = threading.Thread(target=run, daemon=True)
        with self._lock:
            finished = [id_ for id_, task in self._tasks.items() if task.job.state in FINISHED]
            for id_ in finished[:-MOST_JOBS]:
                del self._tasks[id_]
            self._tasks[job.id] = _Task(job, cancel, thread)
            thread.start()
        return replace(job)

    def _run(
        self, job: Job, upload: Path, known: Known, cancel: threading.Event, cleanup: ExitStack
    ) -> None:
        data = self._store.folder.resolve()
        film_home = Path(films.UPLOADS, secrets.token_hex(8) + upload.suffix.lower())
        try:
            with cleanup, explained(data):
                if self._wait_for_turn(cancel):
                    cleanup.callback(self._running.release)
                    job.state, job.stage = "running", "Opening it"
                    work = partial(_import, upload, known, data, film_home)
                    for changes in reports_of(work, cancel):
                        vars(job).update(changes)
                # The game may have been stored just before the job was cancelled.
                if filmed_game := films.game_of(self._store, film_home):
                    job.game = filmed_game
                    (data / films.UPLOADS).mkdir(exist_ok=True)
                    move_into_place(upload, data / film_home)
        except StoreError as error:
            job.error = str(error)
        finally:
            if job.game:
                job.state = "done"
            elif cancel.is_set() and not job.error:
                job.state = "cancelled"
            else:
                stopped = f"Importing {job.name} stopped before its end. Nothing was kept."
                job.error, job.state = job.error or stopped, "failed"
            self._finished()

    def _wait_for_turn(self, cancel: threading.Event) -> bool:
        while not cancel.is_set():
            if self._running.acquire(timeout=CANCEL_CHECK):
                return True
        return False

    def dismiss(self, job_id: int) -> Job | None:
        """Cancels the job if it is not finished, and forgets it."""
        with self._lock:
            task = self._tasks.pop(job_id, None)
        if task is None:
            return None
        task.cancel.set()
        task.thread.join()
        return task.job

    def close(self) -> None:
        for job in reversed(self.jobs):  # The last goes first, so that none gets its turn.
            self.dismiss(job.id)
