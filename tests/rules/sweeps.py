"""The suite plays a seeded share of each sweep of random games. UFS_SWEEP=6 makes it six."""

import os

SCALE = int(os.environ.get("UFS_SWEEP", "1"))
