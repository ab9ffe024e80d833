"""Looking after the data while the app runs: backups, restores, and warnings before any loss."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from companion.library.command_queue import CommandQueue
from companion.library.games import Conflict
from companion.store import photos
from companion.store.backup import kept, merging, restoring, writing
from companion.store.backup.automatic import back_up_automatically
from companion.store.database import STARTED_AFRESH, Store
from companion.store.errors import NoSuchGame, StoreError
from companion.store.folder import explained

BACKUP_EVERY = 300.0  # seconds
LOW_DISK = 200 * photos.MEGABYTE  # The photos of about ten games fit in this.
NEARLY_FULL = 0.8  # of the photos' budget; the default one then has room for about five games
PHOTO_WARNING_READ = "photo-warning-read"  # This setting is the budget when it was dismissed.


class Offer(NamedTuple):
    """What the backups hold and the database lacks."""

    games: int
    lost_database: bool

    @property
    def sentence(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games} games"
        if self.lost_database and self.games:
            return f"The database was lost, but the backups hold {games} that it had."
        if self.lost_database:
            return "The database was lost, but a backup has its results, campaigns and settings."
        if self.games:
            return f"The backups have moves of {games} that are missing from your history."
        return "A backup has results that you entered, and that are missing from your record."


def photo_warning(store: Store) -> str | None:
    """Warns while there is still time to save the photos that will be removed."""
    budget = store.photo_budget
    with store.connection() as db:
        used = photos.usage(db)[1]
    if budget == 0 or used < NEARLY_FULL * budget:
        return None
    if store.setting(PHOTO_WARNING_READ, 0) == budget:
        return None
    megabytes = budget // photos.MEGABYTE
    if store.photos_removed:
        state = f"Photos have filled their {megabytes} MB, and the oldest are being removed."
    else:
        state = f"Photos have nearly filled their {megabytes} MB, so the oldest will be removed."
    return f"{state} To keep them, raise the budget or download a backup, under Settings."


class Safekeeping:
    """`reload` makes the live table read the store again, after a backup has changed it."""

    def __init__(self, store: Store, queue: CommandQueue, reload: Callable[[], None]) -> None:
        self._store, self._queue, self._reload = store, queue, reload
        self._lock = threading.RLock()  # One thread at a time reads or changes the backups.
        self._backup_failure: str | None = None
        self._dismissed: set[str] = set()
        self.offer: Offer | None = None
        with suppress(StoreError):  # The first automatic backup will name the fault.
            self._update_offer()

    def run(self) -> None:
        """Backs up at the start, and then from time to time and at the end if anything changed."""
        backed_up = None
        stopping = False
        while True:
            version = self._data_version()
            if (version is None or version != backed_up) and self.back_up_now():
                backed_up = version
            if stopping:
                return
            stopping = self._queue.stop.wait(BACKUP_EVERY)

    def _data_version(self) -> tuple[int, int] | None:
        """Its value differs after any change, whether this process made it or an import did."""
        with suppress(StoreError), self._store.connection() as db:
            return db.total_changes, db.execute("PRAGMA data_version").fetchone()[0]
        return None

    def back_up_now(self) -> bool:
        """Makes an automatic backup, and gives whether that worked. A failure is a warning."""
        with self._lock:
            try:
                back_up_automatically(self._store)
                self._backup_failure = None
            except StoreError as error:
                self._backup_failure = f"No automatic backup could be made. {error}"
            with suppress(StoreError):
                self._update_offer()
        self._queue.announce()
        return self._backup_failure is None

    def _update_offer(self) -> None:
        offered = [backup for backup in self.backups() if backup.offered]
        starts = {mark.started for backup in offered for mark in backup.missing}
        lost = any(backup.offered_whole and backup.kind == kept.AUTOMATIC for backup in offered)
        self.offer = Offer(len(starts), lost) if offered else None

    def failures(self) -> list[str]:
        """Tells what has gone wrong with the data. This reads nothing from the disk."""
        failure = self._backup_failure
        return [*self._store.notices, *([failure] if failure else [])]

    def concerns(self) -> list[str]:
        """Tells what has gone wrong with the data, and what soon will."""
        found = self.failures()
        with suppress(OSError):
            if shutil.disk_usage(self._store.folder).free < LOW_DISK:
                found.append(
                    f"The disk has less than {LOW_DISK // photos.MEGABYTE} MB free. Once it is "
                    "full, photos and backups cannot be kept: make room, or see Settings."
                )
        if warning := photo_warning(self._store):
            found.append(warning)
        return found

    def warnings(self) -> list[str]:
        """Gives the concerns that the player has not dismissed, and that no offer repeats."""
        hidden = self._dismissed | {STARTED_AFRESH} if self.offer else self._dismissed
        return [concern for concern in self.concerns() if concern not in hidden]

    def dismiss_warnings(self) -> None:
        """Hides them until the next start, and the one about photos until the budget changes."""
        self._dismissed.update(self.warnings())
        if photo_warning(self._store):
            self._store.remember(PHOTO_WARNING_READ, self._store.photo_budget)

    def backups(self) -> list[kept.Backup]:
        with self._lock:
            return kept.kept_backups(self._store)

    @contextmanager
    def listed_backups(self) -> Iterator[list[kept.Backup]]:
        """Lists them, and prunes none until the block ends."""
        with self._lock:
            yield self.backups()

    def backup_named(self, name: str) -> kept.Backup:
        for backup in self.backups():
            if backup.path.name == name:
                return backup
        raise NoSuchGame("There is no such backup.")

    def write_backup(self, target: IO[bytes]) -> None:
        with self._lock:
            writing.back_up(self._store, target)

    def delete_backup(self, name: str, confirmed: bool) -> None:
        with self._lock, explained(self._store.folder):
            backup = self.backup_named(name)
            if backup.offered and not confirmed:
                raise Conflict(
                    "That backup holds what the database lacks: confirm that you want to delete it."
                )
            for path in kept.files_of(backup):
                path.unlink()
            self._update_offer()

    def _change_store(self, change: Callable[[], object]) -> None:
        """Runs a change in the table's queue. No reader sees the store until the table agrees."""

        def change_and_reload() -> None:
            with self._store.connection():
                change()
                self._reload()

        self._queue.do(change_and_reload)

    def restore(self, source: Path) -> None:
        with self._lock:
            with restoring.ready_to_restore(self._store, source) as database:
                self._change_store(lambda: restoring.restore(self._store, database))
            self.back_up_now()

    def undo_restore(self) -> None:
        with self._lock:
            for backup in self.backups():
                if backup.kind == restoring.BEFORE_RESTORE:
                    self.restore(backup.path)
                    return
        raise Conflict("Nothing has been restored yet.")

    def bring_back(self) -> None:
        """Adds all that is on offer to the present data. A damaged backup holds up no other."""
        with self._lock:
            errors = []
            for name in [backup.path.name for backup in self.backups() if backup.offered]:
                backup = self.backup_named(name)  # A later backup may have had the same games.
                try:
                    if backup.offered:
                        self._change_store(partial(merging.bring_back, self._store, backup))
                except StoreError as error:
                    errors.append(f"{name}: {error}")
            self._forget_fresh_start()
            self.back_up_now()
            if errors and self.offer:
                raise Conflict(f"Not everything could be brought back. {errors[0]}")

    def give_up(self) -> None:
        """Declines all that is on offer, so that those backups may be pruned."""
        with self._lock:
            kept.give_up(self._store)
            self._forget_fresh_start()
            self._update_offer()

    def _forget_fresh_start(self) -> None:
        if STARTED_AFRESH in self._store.notices:
            self._store.notices.remove(STARTED_AFRESH)
