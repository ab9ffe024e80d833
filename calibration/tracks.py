"""Finding the tracks: evenly spaced marks that look alike, with a marker on the start."""

from dataclasses import dataclass

import numpy as np

from calibration.flat import UNIT, Flat, climb, peaks
from calibration.marks import Marks, xy
from calibration.printed import Printed
from vision.geometry import COLUMNS, Floats

RUN = 5  # spaces in each run of the research track that winds over the tracks card
SURE = 0.3  # a track's score, and its lead over any other place
LEAD = 0.05
MIDDLE = (len(COLUMNS) - 1) / 2


@dataclass(frozen=True)
class Track:
    places: Floats  # of each position, as x + iy in sky units
    score: float
    lead: float = 1.0

    @property
    def sure(self) -> bool:
        return self.score > SURE and self.lead > LEAD


def _best(tracks: list[Track]) -> Track:
    best = max(tracks, key=lambda track: track.score)
    others = [t.score for t in tracks if np.abs(t.places - best.places).max() > 0.45]
    return Track(best.places, best.score, best.score - max(others, default=0))


class TrackFinder:
    """Points are complex numbers here, so that a step and its direction are one value."""

    def __init__(self, flat: Flat, printed: Printed, base: Floats) -> None:
        self._flat, self._printed, self._base = flat, printed, base @ [1, 1j]
        self._row, self._lattice = Marks.in_a_row(flat), Marks.in_a_lattice(flat)
        self._ends = printed.layout.track_ends
        self._markers = (peaks(flat.pieces, 7, 3000) / UNIT + flat.CORNER) @ [1, 1j]
        self._markers = self._markers[flat.in_view(xy(self._markers))]

    def _marker(self, places: Floats) -> Floats:
        return np.asarray(0.06 * np.minimum(self._flat.at(self._flat.pieces, xy(places)), 4))

    def _settle(self, shape: Floats, start: int, guess: Floats, marker: complex) -> Track:
        """`guess` is the marker's place and a step for each column of `shape`."""
        shape = np.c_[np.ones(len(shape)), shape - shape[start]]
        bare, foot = np.delete(shape, start, 0), self._flat.foot(np.array(marker))
        marks = self._row if len(guess) == 2 else self._lattice

        def score(many: Floats) -> Floats:
            rhythms = [marks.rhythm(many @ bare.T, step, True) for step in many.T[1:]]
            skew = (many[:, 2:] / many[:, 1:2]).real.sum(1)
            astray, turned = np.abs(foot - many[:, 0]), np.angle(many[:, 1] / guess[1])
            return np.asarray(np.min(rhythms, 0) - 1.5 * astray**2 - 3 * skew**2 - 15 * turned**2)

        sizes = 0.12 / np.abs(shape).max(0)
        steps = np.vstack([np.diag(sizes), np.diag(sizes) * 1j])
        # The marker's end may move while the far end stays.
        far = shape[np.abs(shape[:, 1]).argmax(), 1]
        steps = np.vstack([steps, np.outer([0.1, 0.1j], [1, -1 / far, 0][: len(guess)])])
        best, fit = climb(score, guess, steps)
        places = marks.centred(shape @ best, start, foot)
        seen = self._flat.in_view(xy(places)).all()
        return Track(places, (fit + float(self._marker(np.array([marker]))[0])) * seen)

    def _straight(self, name: str, markers: Floats, steps: Floats) -> Track:
        start, shape = int(self._printed.start(name)), np.arange(self._ends[name] + 1.0)
        if not len(markers):
            return Track(shape * 1j, 0)
        at, step = (both.ravel() for both in np.meshgrid(markers, steps))
        scores = self._row.rhythm(
            at[:, None] + step[:, None] * np.delete(shape - start, start), step
        )
        scores = (scores + self._marker(at)).reshape(len(steps), -1)
        tries = [
            (own[group].max(), marker, steps[group[own[group].argmax()]])
            for marker, own in zip(markers, scores.T, strict=True)
            for group in np.array_split(np.arange(len(steps)), 5)
        ]
        tries = sorted(tries, key=lambda one: -one[0])[:6]
        return _best(
            [self._settle(shape[:, None], start, np.array([m, s]), m) for _, m, s in tries]
        )

    def beside_base(self, name: str, side: int) -> Track:
        """`side` is -1 for the left, and 1 for the right."""
        top, bottom = self._base[[0, 2] if side < 0 else [1, 3]]
        down = (bottom - top) / abs(bottom - top)
        local = (self._markers - top) / down  # real along the base, imaginary to its left
        out, start = -side * local.imag, int(self._printed.start(name))
        near = (out > 0.55) & (out < 1.7) & (local.real > -1.2) & (local.real < 1.6 + start * 1.3)
        steps = np.outer(np.arange(0.55, 1.5, 0.035), down * np.exp([-0.03j, 0, 0.03j])).ravel()
        return self._straight(name, self._markers[near][:10], steps)

    def beside_sky(self) -> Track:
        """Research has a space beside each row, and begins on the city."""
        rows, end = len(self._printed.sky), self._ends["research"]
        shape, tracks = (end + 1 - np.arange(end + 1)) * 1j, []
        for side in (-1, 1):
            lines = MIDDLE + side * np.arange(2.6, 3.8, 0.04)[:, None] + shape
            scores = self._row.rhythm(lines[:, -rows:], np.full(len(lines), 1j), centred=True)
            places, score = lines[scores.argmax()], scores.max()
            off = self._flat.foot(self._markers) - places[0]
            near = (np.abs(off.real) < 0.5) & (off.imag > -0.4) & (off.imag < 1.0)
            if not near.any():
                continue
            worth = self._marker(self._markers[near]) - 0.1 * np.abs(off[near])
            if abs(off[near][worth.argmax()]) < 0.5:
                places = self._row.centred(places, 0, places[0] + off[near][worth.argmax()])
                off = self._flat.foot(self._markers) - places[0]
            if abs(astray := off[near][worth.argmax()]) > 0.3:
                places[:-rows] += astray * np.linspace(1, 0, end - rows + 2)[:-1]
            tracks.append(Track(places, float(score + worth.max())))
        return _best(tracks or [Track(shape, 0)])

    def on_card(self) -> tuple[Track, Track]:
        """Research winds over the card from the top left, and energy runs along with it."""
        run, along = np.divmod(np.arange(self._ends["research"] + 1), RUN)
        shape = np.c_[np.where(run % 2, RUN - 1 - along, along), run]
        x, y = self._markers.real, self._markers.imag
        off_board = self._markers[(np.abs(x - MIDDLE) > 3.3) | (y > self._base.imag.max() + 0.8)]
        sizes = np.arange(0.66, 1.2, 0.07)
        turns = np.exp(1j * np.radians(np.arange(0, 360, 5)))
        at, step = (both.ravel() for both in np.meshgrid(off_board[:24], np.outer(sizes, turns)))
        if not len(at):
            return Track(shape @ [1, 1j], 0), self._straight("energy", at, at)
        first = self._lattice.neighbourly(at[:, None] + step[:, None] * np.arange(1, RUN), step)
        kept = np.argsort(-first - self._marker(at))[:300]
        guesses = np.array(
            [(at[i], step[i], step[i] / abs(step[i]) * size * 1j) for i in kept for size in sizes]
        )
        laid = guesses[:, :1] + guesses[:, 1:] @ shape[1:].T
        scores = self._lattice.neighbourly(laid, guesses[:, 1])
        for column in range(RUN):
            own = np.sort(np.flatnonzero(shape[1:, 0] == column))
            scores += self._lattice.neighbourly(laid[:, own], guesses[:, 2]) / RUN
        scores *= self._flat.in_view(xy(laid)).all(1)
        order = guesses[np.argsort(-scores - self._marker(guesses[:, 0]))[:6]]
        research = _best([self._settle(shape, 0, guess, guess[0]) for guess in order])
        corner, across = research.places[0], research.places[1] - research.places[0]
        local = (off_board - corner) / across
        apart = (local.imag > run.max() + 0.6) | (local.imag < -0.6)
        near = apart & (np.abs(local - (RUN / 2 - 1 + 1j * run.max() / 2)) < 4.5)
        steps = np.arange(0.5, 1.1, 0.03) * across / abs(across)
        return research, self._straight("energy", off_board[near][:14], steps)

    def find(self) -> dict[str, Track]:
        sides = (-1, 1)
        damage = [self.beside_base("damage", side) for side in sides]
        if self._printed.tracks_card:
            research, energy = self.on_card()
            return {"research": research, "energy": energy, "damage": _best(damage)}
        energies = [self.beside_base("energy", -side) for side in sides]
        pairs = sorted(zip(energies, damage, strict=True), key=lambda p: p[0].score + p[1].score)
        return {"research": self.beside_sky(), "energy": pairs[-1][0], "damage": pairs[-1][1]}
