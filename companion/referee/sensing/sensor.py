"""The sensor model: a reading for each site. One that is hidden or unreadable adds nothing."""

from collections.abc import Iterable
from copy import copy

from companion.referee import timing
from companion.referee.layout import (
    BASE,
    DICE_BESIDE,
    EMPTY,
    MARKERS,
    SKY,
    WAITING,
    Layout,
    Site,
    area_of,
    is_worker,
)
from companion.referee.sensing.loose_dice import SLOW_FRAMES, LooseDice
from companion.referee.sensing.readings import COLOUR_INDEX, Reading, log_odds, log_ratio
from companion.referee.timing import NEVER
from companion.rules.places import Spot
from vision.observation import EXCAVATOR, MOTHERSHIP, SHIP, Observation

FARTHEST_PLACE = 25  # on any track
SURE_ODDS = 2.2  # a likelihood of 0.9
FAINTEST_DIE = 2.5  # log odds: the reader of the spaces has borne out any die on the base
MARKER_ODDS = 1.5  # a likelihood of 0.8


def _sharpened(odds: float) -> float:
    """A sure reading of a die rests on its outline and on its pips, so its odds count twice."""
    return odds + max(0.0, odds - SURE_ODDS)


def _for_a_marker(odds: float) -> float:
    """A marker is seen on one place and missed on the other, and is hardly ever misread."""
    return odds + 2 * max(0.0, odds - MARKER_ODDS)


class Sensor:
    """A still is a stretch of time in which no label changes."""

    def __init__(self, ignored: Iterable[str] = ()) -> None:
        self.seen = Observation(NEVER)
        self.readings: dict[Site, Reading] = {}
        self.labels: Layout = {}  # the readings that are not empty, hidden ones too
        self.extra_odds: dict[Site, float] = {}  # the log odds that a ship is of another colour
        self.loose = LooseDice()
        self.absence = Reading(DICE_BESIDE, EMPTY, 0.0)  # of dice that should lie beside the board
        # Its label is the number of ships on the mothership's body.
        self.waiting = Reading(WAITING, EMPTY, NEVER, visible=False)
        self.fewer_waiting = False  # than the reading before it had
        self.tokens: set[Site] = set()  # where one lies or has lain: it may pass for a piece
        self.ignored = self.unread = frozenset(ignored)
        self.moved: set[str] = set()  # the markers that have been seen to move
        self.changed = False  # whether the last observation brought any news
        self.changed_at = self.moved_at = 0.0
        self.regained_at = self._board_seen_at = NEVER  # the view, after it was blocked
        self.muted: dict[Site, Reading] = {}
        self._taken_back: set[Reading] = set()  # muted, though the player has not called them wrong
        self._ghosts: set[Site] = set()  # where the player has said that there is no ship
        self._glimpsed: set[Site] = set()

    @property
    def time(self) -> float:
        return self.seen.time

    @property
    def steady(self) -> float:
        """Seconds since a piece last came or went."""
        return self.time - self.changed_at

    @property
    def quiet(self) -> float:
        """Seconds since anything moved at all."""
        return self.time - max(self.changed_at, self.moved_at)

    @property
    def at_rest(self) -> bool:
        """Whether the player has paused. A restless hand is waited for only so long."""
        if self.steady >= 2 * timing.LEFT_ALONE:
            return True
        return self.steady >= timing.LEFT_ALONE and self.quiet >= timing.SETTLED

    @property
    def has_just_regained_the_view(self) -> bool:
        return self.time - self.regained_at < timing.STILL

    def was_left_alone(self, reading: Reading) -> bool:
        """Whether the piece has been set down for good, and is not being counted along."""
        age = self.time - reading.since
        if age >= 2 * timing.LEFT_ALONE:
            return True
        return age >= timing.LEFT_ALONE and self.quiet >= timing.HANDS_OFF

    def is_visible(self, site: Site) -> bool:
        return site in self.readings and self.readings[site].visible

    def can_read(self, site: Site) -> bool:
        return site in self.readings or site in self.muted

    def update(self, seen: Observation) -> dict[Reading, float]:
        """Gives the seconds for which each reading was in sight, where such a stretch has ended."""
        last, self.seen = self.seen, seen
        elapsed = min(seen.time - last.time, timing.LONGEST_FRAME)
        watched = [self.absence, *self.readings.values(), *(d.reading for d in self.loose.visible)]
        watched = [reading for reading in watched if reading.visible]
        for reading in watched:
            reading.exposure += elapsed
        if seen.moving:
            self.moved_at = seen.time
        self._note_gap(seen)
        if self.unread != self.ignored | seen.unread:
            self._forget_unread()
            last = Observation(last.time)
        lay = {die.identity for die in self.loose.lying}
        self.changed = self._read_board(last, patient=seen.moving and elapsed < SLOW_FRAMES)
        self.changed |= self._count_waiting()
        self.changed |= self.loose.update(seen, elapsed, self._workers_on_base())
        if lay != {die.identity for die in self.loose.lying}:
            self.changed_at = seen.time
        ended = {}
        for reading in watched:
            if reading.visible:
                reading.seen_at = seen.time
            if self.changed_at == seen.time or not reading.visible:
                ended[reading], reading.exposure = reading.exposure, 0.0
        return ended

    def _note_gap(self, seen: Observation) -> None:
        if seen.shows_board:
            if seen.time - self._board_seen_at > timing.BLOCKED:
                self.regained_at = seen.time
            self._board_seen_at = seen.time

    def _count_waiting(self) -> bool:
        """True if there is news. Only a change in the number tells, as some may be out of view."""
        old, ships = self.waiting, self.seen.waiting
        was_visible, old.visible = old.visible, ships is not None
        count = sum(ship.presence > 0.5 for ship in ships or ())
        if ships is None or old.label == str(count):
            return old.visible != was_visible
        self.waiting, old.visible = Reading(WAITING, str(count), self.time), False
        self.fewer_waiting = count < int(old.label or 0)
        return True

    def _workers_on_base(self) -> int:
        """Those in sight that have lain there for a while."""
        count = 0
        for site, label in self.labels.items():
            reading = self.readings[site]
            if is_worker(label) and reading.visible and self.time - reading.since > timing.STILL:
                count += 1
        return count

    def _forget_unread(self) -> None:
        self.unread = self.ignored | self.seen.unread
        for site in list(self.readings):
            if site in self.unread or (area_of(site) == SKY and SHIP in self.unread):
                self._forget(site)

    def _read_board(self, last: Observation, patient: bool) -> bool:
        """With `patient`, a piece must be seen twice, as a moving hand casts ghosts."""
        seen = self.seen
        if seen.pieces is last.pieces and seen.dice is last.dice and not self._glimpsed:
            return False
        spots = {spot for spot, _ in seen.pieces.items() ^ last.pieces.items()}
        spots.update(f"{BASE}:{at}" for at, die in seen.dice.items() if last.dice.get(at) != die)
        spots.update(f"{SKY}:{at}" for at, _ in seen.extra_ships.items() - last.extra_ships.items())
        sites = {area if (area := area_of(spot)) in MARKERS else spot for spot in spots}
        second_look, self._glimpsed = self._glimpsed, set()
        for site in sorted(sites | second_look):
            fresh = self._marker(site) if site in MARKERS else self._space(Spot(site))
            old = self.readings.get(site)
            if (
                old
                and fresh
                and old.label != fresh.label
                and not fresh.die
                and patient
                and site not in second_look
            ):
                self._glimpsed.add(site)
                fresh = None
            if fresh:
                self._take(fresh, old)
            elif old:
                old.visible = False
        return bool(sites or second_look)

    def _space(self, spot: Spot) -> Reading | None:
        likelihood = self.seen.pieces.get(spot)
        if likelihood is None or (spot.sky and SHIP in self.unread):
            return None
        if spot.space and (die := self.seen.dice.get(spot.space)):
            colour = max(COLOUR_INDEX, key=lambda colour: die.colours[COLOUR_INDEX[colour]])
            odds = _sharpened(max(log_odds(die.presence), FAINTEST_DIE))
            return Reading(spot, f"{colour}{die.value}", self.time, odds=odds, die=die)
        odds = log_odds(likelihood)
        if odds > 0 and spot in self.tokens:
            return None
        if spot.space and EXCAVATOR in self.unread:
            odds = min(odds, -odds)
        if spot.sky and (extra := self.seen.extra_ships.get(spot.place)) is not None:
            self.extra_odds[spot] = log_odds(extra)
        piece = SHIP if spot.sky else EXCAVATOR
        return Reading(spot, piece if odds > 0 else EMPTY, self.time, odds=odds)

    def _marker(self, marker: Site) -> Reading | None:
        """It is hidden unless it is likelier on one place in sight than anywhere else."""
        shares = {}
        for place in map(str, range(FARTHEST_PLACE)):
            spot = f"{marker}:{place}"
            if spot in self.seen.pieces and spot not in self.tokens:
                shares[place] = self.seen.pieces[spot]
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] <= 0.5 or marker in self.unread:
            return None
        elsewhere = max(0.0, 1 - sum(shares.values()))
        places = {
            place: _for_a_marker(log_ratio(shares[best], shares.get(place, elsewhere)))
            for place in map(str, range(FARTHEST_PLACE))
        }
        return Reading(marker, best, self.time, places=places)

    def _take(self, fresh: Reading, old: Reading | None) -> None:
        site = fresh.site
        if site in self.muted and self.muted[site].label == fresh.label:
            return
        if site in self._ghosts and fresh.label:  # what passed for a ship has come back
            self.muted[site] = fresh
            if old:
                self._forget(site)
            return
        self.muted.pop(site, None)
        fresh.seen_at = self.time
        if old and old.label == fresh.label:
            old.odds, old.die, old.places = fresh.odds, fresh.die, fresh.places
            old.visible, old.seen_at = True, self.time
            return
        if old:
            old.visible = False
            # A worker that is read anew has lain there since its first reading.
            fresh.before = old.before if old.shows(fresh.label) else old.seen_at
            self.moved.add(site)
        self.readings[site] = fresh
        self.labels.pop(site, None)
        if fresh.label:
            self.labels[site] = fresh.label
        if old or fresh.label:
            self.changed_at = self.time
        if site == MOTHERSHIP:
            self._forget_above(int(fresh.label))

    def _forget_above(self, row: int) -> None:
        for site in list(self.readings):
            if area_of(site) == SKY and (Spot(site).row or 0) < row:
                self._forget(site)

    def _forget(self, site: Site) -> None:
        self.readings.pop(site).visible = False
        self.labels.pop(site, None)

    def mute(self, reading: Reading, misread: bool = True) -> None:
        """On the player's word, the site counts for nothing until it changes."""
        self.loose.mute(reading)
        if self.readings.get(reading.site) is reading:
            self.muted[reading.site] = reading
            self._forget(reading.site)
            if not misread:
                self._taken_back.add(reading)
            elif reading.label == SHIP:
                self._ghosts.add(reading.site)

    def unmute(self, sites: Iterable[Site]) -> None:
        """Those sites, and the dice beside the board, are read anew in the next observation."""
        self.loose.unmute()
        for site in sites:
            self._ghosts.discard(site)
            if self.muted.pop(site, None):
                self._glimpsed.add(site)

    def with_all_that_it_sees(self) -> "Sensor":
        """A copy to look at, which also has the pieces of the moves that the player took back."""
        seeing = copy(self)
        aside = {site: own for site, own in self.muted.items() if own in self._taken_back}
        seeing.readings = self.readings | aside
        seeing.labels = {site: own.label for site, own in seeing.readings.items() if own.label}
        return seeing
