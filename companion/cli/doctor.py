"""ufs doctor"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing

import click

Finding = tuple[str, str]  # ok, note or fault; and the sentence
LEAST_ROOM = 200_000_000  # bytes
CAMERA_FIXES = {
    "linux": "run 'sudo usermod -aG video $USER' and log in again",
    "darwin": "allow your terminal under System Settings, Privacy & Security, Camera",
    "win32": "allow desktop apps under Settings, Privacy & security, Camera",
}


def _data() -> Iterator[Finding]:
    from companion.store.database import Store
    from companion.store.errors import InUse, StoreError
    from companion.store.folder import data_folder
    from companion.table.profiles import Profiles

    folder = data_folder()
    try:
        with closing(Store(folder)) as store:
            yield "ok", f"{folder} holds {len(store.summaries())} games, and can be written to."
            if problem := Profiles(store).problem:
                yield "fault", f"{problem} Calibrate again under Camera."
    except InUse:
        yield "note", "The app is running, so its camera and strip will seem to be in use."
    except StoreError as error:
        yield "fault", str(error)
        return
    if (free := shutil.disk_usage(folder).free) < LEAST_ROOM:
        yield "fault", f"Its disk has only {free // 1_000_000} MB free: make room, or set UFS_DATA."


def _cameras() -> Iterator[Finding]:
    from calibration.advice import advise
    from companion.table.camera import glimpse
    from vision.webcams import indexes

    pictures = {index: seen for index in indexes() if (seen := glimpse(index)) is not None}
    for index, picture in pictures.items():
        height, width = picture.shape[:2]
        yield "ok", f"Camera {index} gives {width} x {height} pixels."
        if max(width, height) < 1280:
            yield "note", f"Camera {index} is too coarse for the pips: use another, or a phone."
        yield from (("note", f"Camera {index}: {note.text}") for note in advise(picture))
    if not pictures:
        fix = CAMERA_FIXES.get(sys.platform, "check its permissions")
        yield (
            "note",
            f"No webcam opens. If one is plugged in, close other programs that use it, or {fix}. "
            "A phone can be the camera: ufs play --camera phone.",
        )


def _ports() -> Iterator[Finding]:
    from companion.lights.ports import LinkError, likely_ports, open_port

    if not (found := likely_ports()):
        yield "note", "No Arduino is on a USB port. If one is plugged in, try a cable with data."
    for name, description in found.items():
        try:
            open_port(name).close()
            yield "ok", f"{name} ({description}) opens. Try it: ufs lights test --port {name}"
        except LinkError as error:
            yield "fault", str(error)


@click.command()
def doctor() -> None:
    """Check the data folder, cameras and serial ports. Exits 1 if something must be mended."""
    faults = 0
    for check in (_data, _cameras, _ports):
        for grade, text in check():
            faults += grade == "fault"
            click.echo(f"{grade:6}{text}")
    sys.exit(bool(faults))
