"""Whatever happens to the data, and in whatever order, no game is lost and no secret leaves."""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from companion.events import Corrected, Ruling
from companion.library.command_queue import CommandQueue
from companion.library.games import Conflict, Games
from companion.library.importing.exports import export_json, read_export
from companion.library.safekeeping import Safekeeping
from companion.rules import parse_move, parse_record
from companion.store.backup.restoring import recover
from companion.store.database import Store
from companion.store.errors import StoreError
from companion.store.folder import DATABASE
from companion.web.review.reviews import full_review
from tests.processes import CAN_FORK, CONTEXT
from tests.store.support import SECRET, files_with_a_secret, remember_secrets
from tests.support import opening

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CAN_FORK, reason="this system cannot fork")]

PICK = st.integers(0, 99)
KILLED, REFUSED = 9, 8  # exit codes
WORKS = ["play", "restore", "bring back", "stop", "ufs restore"]
FAULTS = ["kill", "full disk"]
DISK_CALLS = {"execute", "executemany", "backup", "replace", "unlink", "fsync", "write"}


class App:
    """The parts of the running app that touch the data."""

    def __init__(self, folder):
        self.store, self.queue = Store(folder), CommandQueue()
        self.queue.do = lambda job: job()  # One thread, so that a kill's moment is repeatable.
        self.games = Games(self.store, self.queue)
        self.safekeeping = Safekeeping(self.store, self.queue, self.games.reload)

    def stop(self):
        self.queue.stop.set()
        self.safekeeping.run()
        self.store.close()


def logs_in(database):
    """Reads each game as its start and its entries, without the code that is being tested.

    A result that was entered by hand counts as a game too.
    """
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT time, source, event FROM entries WHERE game = ? ORDER BY number"
        games = db.execute("SELECT id, started FROM games").fetchall()
        logs = {(started, *db.execute(query, (id_,))) for id_, started in games}
        return logs | set(db.execute("SELECT result FROM results"))


def beginnings(logs):
    return {log[:length] for log in logs for length in range(1, len(log) + 1)}


def work_with_a_fault(folder, work, backup, fault, when):
    """Runs in a process of its own, which is killed or finds that its files cannot grow."""
    calls = 0

    def die_in_time(_frame, event, function):
        nonlocal calls
        if event == "c_call" and function.__name__ in DISK_CALLS:
            calls += 1
            if calls > when:
                os._exit(KILLED)

    def begin_fault():
        import resource

        if fault == "kill":
            sys.setprofile(die_in_time)
        else:
            resource.setrlimit(resource.RLIMIT_FSIZE, (when * 1000, when * 1000))

    try:
        if work == "ufs restore":
            begin_fault()
            recover(folder, backup)
            return
        app = App(folder)
        begin_fault()
        if work == "play":
            game_id = app.games.start(parse_record(opening(2)))
            app.games.add(game_id, [(Ruling("descend", "Move it."), "camera")], bytes(30_000))
        elif work == "restore":
            app.safekeeping.restore(backup)
        elif work == "bring back":
            app.safekeeping.bring_back()
        app.stop()
    except (StoreError, Conflict):
        sys.exit(REFUSED)


class AnyHistory(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.outside = Path(tempfile.mkdtemp())  # for the files that leave the app
        self.folder = self.outside / "data"
        self.app = App(self.folder)
        remember_secrets(self.app.store)
        self.app.games.start(parse_record(opening(2)))
        self.app.safekeeping.back_up_now()
        self.acknowledged, self.exports, self.downloads, self.backed_up = set(), [], [], {}

    def teardown(self):
        self.app.store.close()
        shutil.rmtree(self.outside)

    def game(self, pick):
        ids = [game["id"] for game in self.app.store.summaries()]
        return ids[pick % len(ids)] if ids else self.app.games.start(parse_record(opening(2)))

    def backup(self, pick):
        known = self.downloads + sorted(self.app.store.backups.glob("*.zip"))
        return known[pick % len(known)]

    @rule()
    def begin_a_game(self):
        self.app.games.start(parse_record(opening(2)))

    @rule(pick=PICK, event=st.sampled_from(["ruling", "correction"]))
    def play_on(self, pick, event):
        events = {
            "ruling": Ruling("descend", "Move it."),
            "correction": Corrected(1, parse_move("place g4 a3")),
        }
        self.app.games.resume(game_id := self.game(pick))
        self.app.games.add(game_id, [(events[event], "player")], b"a photo")
        if len(self.app.games.live.outcomes) < 3:
            self.app.games.play(game_id, parse_move("place g1 c1"))

    @rule()
    def enter_a_result(self):
        result = json.dumps({"notes": f"after {len(self.acknowledged)} others"})
        self.app.store.rows("INSERT INTO results VALUES (NULL, ?)", result)

    @rule(pick=PICK)
    def delete_a_game(self, pick):
        self.app.games.delete(self.game(pick))

    @rule(pick=PICK, other=PICK)
    def export_and_import(self, pick, other):
        store, game_id = self.app.store, self.game(pick)
        game = store.load(game_id)
        path = self.outside / f"game-{len(self.exports)}.json"
        path.write_text(export_json(store, game_id, game, full_review(game, {})), "utf-8")
        self.exports.append(path)
        read_export(self.exports[other % len(self.exports)]).keep(store)

    @rule()
    def download_a_backup(self):
        self.downloads.append(self.outside / f"backup-{len(self.downloads)}.zip")
        with self.downloads[-1].open("wb") as file:
            self.app.safekeeping.write_backup(file)

    @rule(pick=PICK)
    def restore(self, pick):
        self.app.safekeeping.restore(self.backup(pick))

    @rule()
    def bring_back(self):
        self.app.safekeeping.bring_back()
        assert self.acknowledged <= beginnings(logs_in(self.app.store.path))
        assert self.app.safekeeping.offer is None

    @rule()
    def back_up_until_the_oldest_are_pruned(self):
        for _ in range(4):
            assert self.app.safekeeping.back_up_now()

    @rule()
    def lose_the_database(self):
        self.app.stop()
        (self.folder / DATABASE).unlink()
        self.app = App(self.folder)

    @rule(
        work=st.sampled_from(WORKS),
        fault=st.sampled_from(FAULTS),
        when=st.sampled_from(range(0, 120, 3)),
        pick=PICK,
    )
    def meet_a_fault(self, work, fault, when, pick):
        arguments = self.folder, work, self.backup(pick), fault, when
        self.app.store.close()
        process = CONTEXT.Process(target=work_with_a_fault, args=arguments)
        process.start()
        process.join()
        assert process.exitcode in (0, KILLED, REFUSED)
        self.app = App(self.folder)
        self.last_exit = process.exitcode

    def logs_in_backup(self, path):
        if path not in self.backed_up:
            with zipfile.ZipFile(path) as archive:
                database = archive.extract(DATABASE, self.outside / "unpacked")
            self.backed_up[path] = logs_in(database)
        return self.backed_up[path]

    @invariant()
    def every_game_is_in_the_database_or_on_offer(self):
        stored = logs_in(self.app.store.path)
        self.acknowledged |= stored
        if missing := self.acknowledged - beginnings(stored):
            assert self.app.safekeeping.offer
            for backup in self.app.safekeeping.backups():
                if backup.offered:
                    missing -= beginnings(self.logs_in_backup(backup.path))
            assert not missing

    @invariant()
    def no_secret_leaves_and_none_is_lost(self):
        assert {path.parent for path in files_with_a_secret(self.outside)} == {
            self.app.store.secrets
        }
        assert SECRET in self.app.store.setting("camera")


@pytest.mark.parametrize(("fault", "ending"), [("kill", KILLED), ("full disk", REFUSED)])
def test_each_work_meets_the_fault_while_lost_games_are_on_offer(fault, ending):
    """Random histories seldom get this far, so this one is written out."""
    history = AnyHistory()
    try:
        history.every_game_is_in_the_database_or_on_offer()
        history.lose_the_database()
        history.begin_a_game()
        history.back_up_until_the_oldest_are_pruned()
        for work in WORKS:
            history.meet_a_fault(work, fault, when=12, pick=0)
            assert history.last_exit == ending or work == "stop", work  # A stop raises nothing.
            history.every_game_is_in_the_database_or_on_offer()
            history.no_secret_leaves_and_none_is_lost()
        assert history.app.safekeeping.offer
        history.bring_back()
    finally:
        history.teardown()


def test_any_history_loses_no_game_and_leaks_no_secret():
    """UFS_HISTORIES sets how many are tried."""
    chosen = settings(
        max_examples=int(os.environ.get("UFS_HISTORIES", "6")),
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(AnyHistory, settings=chosen)
