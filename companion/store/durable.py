"""Writing files so that a kill or a power cut leaves the old content or the new, never a part."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def move_into_place(draft: Path, target: Path) -> Path:
    """Renames a finished file. Its content and its new name are on disk when this returns."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows and some network drives cannot flush a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return target


def write_privately(target: Path, content: bytes) -> None:
    """Replaces the file with one that only its owner can read."""
    handle, draft = tempfile.mkstemp(prefix="draft-", dir=target.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        move_into_place(Path(draft), target)
    finally:
        Path(draft).unlink(missing_ok=True)


def private_folder(path: Path) -> Path:
    """Makes the folder if it is missing, and lets only its owner in."""
    path.mkdir(mode=0o700, exist_ok=True)
    with suppress(OSError):  # FAT and some network drives have no permissions.
        path.chmod(0o700)
    return path
