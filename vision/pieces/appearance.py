"""What has been learnt of one player's pieces. It is kept in their profile."""

from dataclasses import dataclass, field, replace

from vision.geometry import Image
from vision.observation import PARTS, READABLE

KEPT = 12  # examples of each kind, and checks of each part
DECIMALS = 3  # more would only lengthen the profile


@dataclass
class AppearanceModel:
    """How the pieces and the spots beneath them look, and how well each part has been read."""

    # By spot: how it looks bare, for those that were taken in the profile's photo.
    bare: dict[str, Image] = field(default_factory=dict)
    # By a die's colour, or a kind of ship: the latest examples of its look.
    looks: dict[str, list[list[float]]] = field(default_factory=dict)
    # By part: how surely it was seen, each time that its place was known.
    checks: dict[str, list[float]] = field(default_factory=dict)
    # The parts that have been seen to move in play.
    proven: set[str] = field(default_factory=set)
    lessons: int = field(default=0, compare=False)  # goes up whenever something is added

    def add_bare(self, spot: str, patch: Image) -> None:
        self.bare[spot], self.lessons = patch, self.lessons + 1

    def add_look(self, kind: str, look: list[float]) -> None:
        self.looks[kind] = [*self.looks.get(kind, []), [round(n, DECIMALS) for n in look]][-KEPT:]
        self.lessons += 1

    def add_check(self, part: str, likelihood: float) -> None:
        self.checks[part] = [*self.checks.get(part, []), round(likelihood, DECIMALS)][-KEPT:]
        self.lessons += 1

    def after(self, earlier: "AppearanceModel") -> "AppearanceModel":
        """A copy that also has the looks which only an earlier profile knows, as of extra ships."""
        return replace(self, looks=earlier.looks | self.looks)

    def trust(self, part: str) -> float | None:
        """How surely the part has been seen on average, or None until it has been checked."""
        checks = self.checks.get(part)
        return sum(checks) / len(checks) if checks else None

    @property
    def unread(self) -> frozenset[str]:
        """The parts that are seen too poorly to be read."""
        trusts = {part: self.trust(part) for part in PARTS}
        return frozenset(p for p, trust in trusts.items() if trust is not None and trust < READABLE)
