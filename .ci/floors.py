"""Prints the oldest version of each dependency that pyproject.toml allows, for pip."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
print("\n".join(needed.replace(">=", "==") for needed in project["dependencies"]))
