"""The player's named camera profiles, and the one that the referee is using."""

from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from calibration.clicks import read_text
from calibration.profile import MAX_BYTES, Heading, Profile, load_profile
from companion.store.errors import NoSuchGame
from companion.table.games import Conflict
from vision.errors import VisionError

MOST_PROFILES = 50
FIRST_NAME = "My table"


class Profiles:
    """The one in use may have been made from a named one, for other tiles."""

    def __init__(self, folder: Path) -> None:
        self._shelf, self._path = folder / "profiles", folder / "profile.json"
        self.in_use: Profile | None = None
        self.problem: str | None = None
        try:
            self.in_use = load_profile(self._path) if self._path.exists() else None
        except VisionError as error:
            self.problem = str(error)

    def _files(self) -> dict[int, Path]:
        return {int(p.stem): p for p in self._shelf.glob("*.json") if p.stem.isdecimal()}

    def _file(self, number: int) -> Path:
        if number not in (files := self._files()):
            raise NoSuchGame(f"There is no profile {number}.")
        return files[number]

    def headings(self) -> dict[int, Heading]:
        found = {}
        for number, path in sorted(self._files().items()):
            try:
                found[number] = Heading.model_validate_json(read_text(path, MAX_BYTES))
            except (ValidationError, VisionError):
                found[number] = Heading(format=0, name=f"{path.name} (damaged)", setup="")
        return found

    def get(self, number: int) -> Profile:
        return load_profile(self._file(number))

    def use(self, profile: Profile) -> None:
        profile.save(self._path)
        self.in_use, self.problem = profile, None

    def keep(self, profile: Profile, replacing: bool) -> int:
        """With `replacing`, it takes the place of one that has its name."""
        known, profile = self.headings(), replace(profile, name=profile.name or FIRST_NAME)
        same = [n for n, heading in known.items() if replacing and heading.name == profile.name]
        if not same and len(known) >= MOST_PROFILES:
            raise Conflict(f"At most {MOST_PROFILES} profiles are kept: delete one first.")
        number = same[-1] if same else max(known, default=0) + 1
        self._shelf.mkdir(exist_ok=True)
        profile.save(self._shelf / f"{number}.json")
        return number

    def rename(self, number: int, name: str) -> None:
        profile = self.get(number)
        replace(profile, name=name).save(self._file(number))
        if self.in_use and self.in_use.name == profile.name:
            self.use(replace(self.in_use, name=name))

    def delete(self, number: int) -> None:
        self._file(number).unlink()
