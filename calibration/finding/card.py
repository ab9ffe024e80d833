"""Finding the print-and-play's tracks card, which may lie anywhere, by its two markers."""

import numpy as np

from calibration.finding.marks import Marks
from calibration.finding.rectified import UNIT, Flat, climb, peaks, xy
from calibration.finding.tracks import MIDDLE, Track, best_of
from calibration.printed import Printed
from vision.geometry import Floats

RUN = 5  # spaces in each run of the research track that winds over the card


class CardFinder:
    """Points are x + iy in sky units."""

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
        start, shape = int(self._printed.position.place_of(name)), np.arange(self._ends[name] + 1.0)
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
        return best_of(
            [self._settle(shape[:, None], start, np.array([m, s]), m) for _, m, s in tries]
        )

    def find(self) -> tuple[Track, Track]:
        """Research winds over the card from the top left, and energy runs along with it."""
        run, along = np.divmod(np.arange(self._ends["research"] + 1), RUN)
        shape = np.c_[np.where(run % 2, RUN - 1 - along, along), run]
        start = int(self._printed.position.place_of("research"))
        shape, bare = shape - shape[start], np.arange(len(shape)) != start
        x, y = self._markers.real, self._markers.imag
        off_board = self._markers[(np.abs(x - MIDDLE) > 3.3) | (y > self._base.imag.max() + 0.8)]
        sizes = np.arange(0.66, 1.2, 0.07)
        turns = np.exp(1j * np.radians(np.arange(0, 360, 5)))
        at, step = (both.ravel() for both in np.meshgrid(off_board[:24], np.outer(sizes, turns)))
        if not len(at):
            return Track(shape @ [1, 1j], 0), self._straight("energy", at, at)
        beside = np.sort(shape[bare & (run == run[start]), 0])
        first = self._lattice.neighbourly(at[:, None] + step[:, None] * beside, step)
        kept = np.argsort(-first - self._marker(at))[:300]
        downs = np.arange(0.66, 1.45, 0.07) * 1j  # in rows, which may be far lower than wide
        guesses = np.array(
            [(at[i], step[i], step[i] / abs(step[i]) * down) for i in kept for down in downs]
        )
        laid = guesses[:, :1] + guesses[:, 1:] @ shape[bare].T
        scores = self._lattice.neighbourly(laid, guesses[:, 1])
        for column in set(shape[:, 0]):
            own = np.flatnonzero(shape[bare, 0] == column)
            scores += self._lattice.neighbourly(laid[:, own], guesses[:, 2]) / RUN
        scores *= self._flat.in_view(xy(laid)).all(1)
        order = guesses[np.argsort(-scores - self._marker(guesses[:, 0]))[:6]]
        research = best_of([self._settle(shape, start, guess, guess[0]) for guess in order])
        corner, across = research.places[0], research.places[1] - research.places[0]
        local = (off_board - corner) / across
        apart = (local.imag > run.max() + 0.6) | (local.imag < -0.6)
        near = apart & (np.abs(local - (RUN / 2 - 1 + 1j * run.max() / 2)) < 4.5)
        steps = np.arange(0.5, 1.1, 0.03) * across / abs(across)
        return research, self._straight("energy", off_board[near][:14], steps)
