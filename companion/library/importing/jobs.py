"""Importing uploads in another process, so that the live table is never kept waiting."""

import multiprocessing
import os
import re
import secrets
import shutil
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from companion.library.games import Conflict
from companion.library.importing.files import LATEST, Known, complaint, reading
from companion.library.own_tiles import OwnTiles
from companion.rules import Record, RecordError
from companion.store import backup, films
from companion.store.database import Store
from companion.store.errors import StoreError
from vision.errors import VisionError

MAX_BYTES = 100_000_000_000  # an hour of 4K at 60 frames a second is 25 to 45 GB
MOST_JOBS = 50
FINISHED = ("done", "failed", "cancelled")


@dataclass
class Job:
    id: int
    name: str
    state: str = "waiting"  # then "running", and one of FINISHED
    stage: str = "Waiting for its turn"
    progress: float = 0.0
    game: int | None = None
    error: str | None = None
    warnings: list[str] = field(default_factory=list)


def _work(upload: Path, known: Known, data: Path, home: Path, news: Connection) -> None:
    """Sends changes to its Job. A film is linked to the `home` that it will be moved to."""
    if hasattr(os, "nice"):
        os.nice(10)
    os.chdir(upload.parent)  # so that messages name the player's file, and not our folder
    path = Path(upload.name)

    def progress(stage: str, share: float) -> None:
        news.send({"stage": stage, "progress": round(share, 3)})

    with suppress(BrokenPipeError, KeyboardInterrupt):  # the app has been closed
        try:
            with reading(path, known, progress) as read, closing(Store(data, guest=True)) as store:
                game = replace(read, film=read.film and read.film._replace(path=home)).keep(store)
            news.send({"game": game, "warnings": read.warnings})
        except (RecordError, VisionError, StoreError) as error:
            news.send({"error": complaint(path, error)})


class Imports:
    """One runs at a time. Closing cancels them all."""

    def __init__(self, store: Store) -> None:
        self._store, self._ids = store, count(1)
        self._turn, self._lock = threading.Lock(), threading.Lock()
        self._jobs: dict[int, tuple[Job, threading.Event, threading.Thread]] = {}

    @property
    def jobs(self) -> list[Job]:
        with self._lock:
            return [replace(job) for job, _, _ in self._jobs.values()]

    def room(self) -> int:
        """The most bytes that an upload may have."""
        return min(MAX_BYTES, shutil.disk_usage(self._store.folder).free)

    def add(self, name: str, body: IO[bytes], setup: Record | None, modified: float | None) -> Job:
        if sum(job.state not in FINISHED for job in self.jobs) >= MOST_JOBS:
            raise Conflict(f"{MOST_JOBS} files are waiting to be imported: try again later.")
        name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[-60:].strip(". ") or "upload"
        with ExitStack() as stack:
            upload = stack.enter_context(backup.scratch(self._store.folder)).resolve() / name
            with upload.open("wb") as file:
                shutil.copyfileobj(body, file, 1 << 20)
            if modified and 0 < modified < LATEST:
                os.utime(upload, (modified, modified))
            job, cancel = Job(next(self._ids), name), threading.Event()
            known = Known(setup, OwnTiles(self._store).all())
            work = job, upload, known, cancel, stack.pop_all()
        thread = threading.Thread(target=self._run, args=work, daemon=True)
        with self._lock:
            over = [key for key, (own, _, _) in self._jobs.items() if own.state in FINISHED]
            for key in over[:-MOST_JOBS]:
                del self._jobs[key]
            self._jobs[job.id] = job, cancel, thread
            thread.start()
        return replace(job)

    def _run(
        self, job: Job, upload: Path, known: Known, cancel: threading.Event, tidy: ExitStack
    ) -> None:
        home = Path(films.UPLOADS, secrets.token_hex(8) + upload.suffix.lower())
        try:
            with tidy:
                while not cancel.is_set():
                    if self._turn.acquire(timeout=0.1):
                        tidy.callback(self._turn.release)
                        job.state, job.stage = "running", "Opening it"
                        self._follow(
                            job, (upload, known, self._store.folder.resolve(), home), cancel
                        )
                        break
                if filmed := films.game_of(self._store, home):  # even if cancelled just too late
                    job.game = filmed
                    (self._store.folder / home).parent.mkdir(exist_ok=True)
                    upload.replace(self._store.folder / home)
        except StoreError as error:
            job.error = str(error)
        finally:
            if not (job.game or job.error or cancel.is_set()):
                job.error = f"Importing {job.name} stopped before its end. Nothing was kept."
            job.state = "done" if job.game else "failed" if job.error else "cancelled"

    def _follow(self, job: Job, work: tuple[Any, ...], cancel: threading.Event) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        with ours:
            with theirs:
                worker = context.Process(target=_work, args=(*work, theirs), daemon=True)
                worker.start()
            with suppress(EOFError, BrokenPipeError):
                while not cancel.is_set():
                    if ours.poll(0.1):
                        vars(job).update(ours.recv())
                worker.kill()
        worker.join()

    def dismiss(self, job_id: int) -> Job | None:
        """Cancels it if it is not finished, and forgets it."""
        with self._lock:
            if job_id not in self._jobs:
                return None
            job, cancel, thread = self._jobs.pop(job_id)
        cancel.set()
        thread.join()
        return job

    def close(self) -> None:
        for job in reversed(self.jobs):
            self.dismiss(job.id)
