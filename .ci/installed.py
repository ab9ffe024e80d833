"""Checks that an installed copy has its tiles, networks, pages and firmware."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

import calibration
import companion
import firmware
import vision
from companion.lights.flashing import program
from companion.store.database import Store
from companion.table.demo import demo_table
from companion.web.app import create_app

for package in (calibration, companion, firmware, vision):
    assert Path(package.__file__).is_relative_to(sys.argv[1]), package.__file__
with (
    tempfile.TemporaryDirectory() as folder,
    closing(Store(Path(folder))) as store,
    demo_table(store, seed=1, speed=1) as table,
):
    client = create_app(table).test_client()
    assert client.get("/api/table").json["camera"]["calibrated"]
    assert client.get("/").status_code == client.get("/static/main.js").status_code == 200
    assert client.post("/api/difficulty", json={"record": "edition: boxed"}).json["games"]
    assert client.post("/api/games/1/hint").status_code == 200
assert program()
print("The installed wheel works.")
