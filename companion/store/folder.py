"""Where the player's data lives."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("UFS_DATA") or platformdirs.user_data_dir("ufs-companion", False))
