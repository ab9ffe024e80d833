"""Helpers for the tests of stored data."""

import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import create_app

FORMATS = Path(__file__).parents[1] / "formats"
SECRET = "hunter2"  # The backups in FORMATS hold it too.


@contextmanager
def running(folder):
    """Starts the app, and gives a client. The app backs up when it starts and when it stops."""
    with closing(Store(folder)) as store, Table(store, None, None) as table:
        yield create_app(table).test_client()


def remember_secrets(store):
    store.remember("camera", f"rtsp://me:{SECRET}@127.0.0.1/live")
    store.remember("phone", (4000, SECRET))
    store.remember("lan-secret", SECRET)


def content_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def files_with_a_secret(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if SECRET.encode() in content_of(path)]
