"""The player's camera profiles, each known by its number, and the one that the referee is using."""

from dataclasses import replace
from itertools import count

from calibration.profile import Profile, parse_profile
from companion.library.games import Conflict
from companion.library.text import text_of
from companion.rules import Unreadable
from companion.store import profiles
from companion.store.database import Store
from companion.store.errors import NoSuchGame
from companion.store.profiles import Heading
from vision.errors import VisionError

MOST_PROFILES = 50
FIRST_NAME = "My table"


def _parsed(file: bytes, name: str) -> Profile:
    try:
        return parse_profile(text_of(file), name)
    except Unreadable:
        raise VisionError(f"{name} is damaged.") from None


class Profiles:
    """The profile in use is either a kept one, or a copy of one that was adapted to other tiles."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.in_use: Profile | None = None
        self.number: int | None = None  # of the kept one that is in use, or was copied
        self.problem: str | None = None
        self.reload()

    def reload(self) -> None:
        with self._store.connection() as db:
            number, file = profiles.in_use(db) or (None, None)
            try:
                self._set_in_use(
                    number, None if file is None else _parsed(file, "The profile in use")
                )
            except VisionError as error:
                self.number, self.in_use, self.problem = None, None, str(error)

    def _set_in_use(self, number: int | None, profile: Profile | None) -> None:
        """Takes effect once the open transaction is on disk."""

        def assign() -> None:
            self.number, self.in_use, self.problem = number, profile, None

        self._store.once_stored(assign)

    def headings(self) -> dict[int, Heading]:
        with self._store.connection() as db:
            return profiles.headings(db)

    def _name(self, number: int) -> str:
        """Gives a profile's name. Raises NoSuchGame if there is no such profile."""
        if number not in (known := self.headings()):
            raise NoSuchGame(f"There is no profile {number}.")
        return known[number].name

    def get(self, number: int) -> Profile:
        with self._store.connection() as db:
            name, file = self._name(number), profiles.file_of(db, number)
        return replace(_parsed(file, f"Profile {number}"), name=name)

    def use(self, number: int) -> None:
        with self._store.transaction() as db:
            self._set_in_use(number, self.get(number))
            profiles.use(db, number)

    def keep(self, profile: Profile, replacing: int | None = None) -> int:
        """Stores the profile under a new number, or under the number that it is `replacing`."""
        with self._store.transaction() as db:
            taken = [heading.name for heading in self.headings().values()]
            if replacing is not None:
                name = self._name(replacing)
            elif len(taken) < MOST_PROFILES:
                names = (f"{FIRST_NAME} {n}".removesuffix(" 1") for n in count(1))
                name = next(name for name in names if name not in taken)
            else:
                raise Conflict(f"At most {MOST_PROFILES} profiles are kept: delete one first.")
            heading = Heading(profile.name or name, profile.setup)
            return profiles.keep(db, replacing, heading, profile.to_json().encode())

    def start_using(self, profile: Profile, replacing: int | None = None) -> None:
        """Keeps and uses a new profile. With no room, an unnamed one is used without being kept."""
        with self._store.transaction() as db:
            if profile.name or replacing is not None or len(self.headings()) < MOST_PROFILES:
                profiles.use(db, number := self.keep(profile, replacing))
                self._set_in_use(number, profile)
            else:
                profiles.use(db, None, profile.to_json().encode())
                self._set_in_use(None, profile)

    def update(self, old: Profile, new: Profile) -> None:
        """Replaces the profile in use with `new`, if `old` is still the one in use."""
        with self._store.transaction() as db:
            if self.in_use is old:
                profiles.rewrite_in_use(db, new.to_json().encode())
                self._set_in_use(self.number, new)

    def adapt(self, old: Profile, new: Profile) -> None:
        """Uses `new`, a copy for other tiles, if `old` is still in use. The kept one stays."""
        with self._store.transaction() as db:
            if self.in_use is old:
                profiles.use(db, self.number, new.to_json().encode())
                self._set_in_use(self.number, new)

    def rename(self, number: int, name: str) -> None:
        with self._store.transaction() as db:
            self._name(number)
            profiles.rename(db, number, name)

    def delete(self, number: int) -> None:
        with self._store.transaction() as db:
            self._name(number)
            profiles.delete(db, number)
            if self.number == number:
                self._set_in_use(None, self.in_use)
