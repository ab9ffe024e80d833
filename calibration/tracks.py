"""Finding the tracks: evenly spaced marks that look alike, with a marker on the start."""

from dataclasses import dataclass

import numpy as np

from calibration.flat import UNIT, Flat, climb, peaks
from calibration.printed import Printed
from vision.geometry import COLUMNS, Floats

RUN = 5  # spaces in each run of the research track that winds over the tracks card
SURE = 0.3  # a track's score, and its lead over any other place
LEAD = 0.05
MIDDLE = (len(COLUMNS) - 1) / 2
_PATCH = (np.mgrid[-3:4, -3:4].T.reshape(-1, 2) @ [1, 1j]) * 0.125


def _xy(points: Floats) -> Floats:
    return np.stack([points.real, points.imag], -1)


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
        self._ends = printed.layout.track_ends
        self._markers = (peaks(flat.pieces, 7, 3000) / UNIT + flat.CORNER) @ [1, 1j]
        self._markers = self._markers[flat.in_view(_xy(self._markers))]

    def _looks(self, places: Floats, step: Floats) -> Floats:
        """Each place's patch, turned and sized to the step, as a vector of length up to 1."""
        frame = step / np.maximum(np.abs(step), 1)
        patches = self._flat.at(
            self._flat.colours, _xy(places[..., None] + frame[..., None, None] * _PATCH)
        )
        patches -= patches.mean(-2, keepdims=True)
        looks = patches.reshape(*places.shape, -1)
        return np.asarray(looks / np.sqrt((looks**2).sum(-1, keepdims=True) + 25 * len(_PATCH)))

    def _rhythm(self, places: Floats, step: Floats, centred: bool = False) -> Floats:
        """How alike the places look. An edge or a stripe looks the same halfway between them."""
        looks, count = self._looks(places, step), places.shape[-1]
        total = looks.sum(-2)
        alike = ((total**2).sum(-1) - (looks**2).sum((-2, -1))) / (count * (count - 1))
        between = self._looks(places + step[..., None] / 2, step).sum(-2)
        score = alike - np.maximum((total * between).sum(-1) / count**2, 0)
        if centred:
            turned = total.reshape(*total.shape[:-1], -1, 3)[..., ::-1, :].reshape(total.shape)
            score += 0.3 * (total * turned).sum(-1) / count**2
        return np.asarray(score)

    def _marker(self, places: Floats) -> Floats:
        return np.asarray(0.06 * np.minimum(self._flat.at(self._flat.pieces, _xy(places)), 4))

    def _settle(self, shape: Floats, start: int, guess: Floats, marker: complex) -> Track:
        """`guess` is the marker's place and a step for each column of `shape`."""
        shape = np.c_[np.ones(len(shape)), shape - shape[start]]
        bare = np.delete(shape, start, 0)

        def score(many: Floats) -> Floats:
            astray = np.abs(self._flat.foot(np.array(marker)) - many[:, 0])
            return np.asarray(self._rhythm(many @ bare.T, many[:, 1], True) - 1.5 * astray**2)

        sizes = 0.12 / np.abs(shape).max(0)
        steps = np.vstack([np.diag(sizes), np.diag(sizes) * 1j])
        # The marker's end may move while the far end stays.
        far = shape[np.abs(shape[:, 1]).argmax(), 1]
        steps = np.vstack([steps, np.outer([0.1, 0.1j], [1, -1 / far, 0][: len(guess)])])
        best, fit = climb(score, guess, steps)
        places = shape @ best
        seen = self._flat.in_view(_xy(places)).all()
        return Track(places, (fit + float(self._marker(np.array([marker]))[0])) * seen)

    def _straight(self, name: str, markers: Floats, steps: Floats) -> Track:
        start, shape = int(self._printed.start(name)), np.arange(self._ends[name] + 1.0)
        if not len(markers):
            return Track(shape * 1j, 0)
        at, step = (both.ravel() for both in np.meshgrid(markers, steps))
        scores = self._rhythm(at[:, None] + step[:, None] * np.delete(shape - start, start), step)
        scores = (scores + self._marker(at)).reshape(len(steps), -1)
        return _best(
            [
                self._settle(shape[:, None], start, np.array([m, steps[own.argmax()]]), m)
                for m, own in sorted(zip(markers, scores.T, strict=True), key=lambda o: -o[1].max())[:4]
            ]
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
            scores = self._rhythm(lines[:, -rows:], np.full(len(lines), 1j), centred=True)
            places, score = lines[scores.argmax()], scores.max()
            off = self._flat.foot(self._markers) - places[0]
            near = (np.abs(off.real) < 0.5) & (off.imag > -0.4) & (off.imag < 1.0)
            if not near.any():
                continue
            worth = self._marker(self._markers[near]) - 0.1 * np.abs(off[near])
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
        first = self._rhythm(at[:, None] + step[:, None] * np.arange(1, RUN), step)
        kept = np.argsort(-first - self._marker(at))[:150]
        guesses = np.array(
            [(at[i], step[i], step[i] / abs(step[i]) * size * 1j) for i in kept for size in sizes]
        )
        scores = self._rhythm(guesses[:, :1] + guesses[:, 1:] @ shape[1:].T, guesses[:, 1])
        order = guesses[np.argsort(-scores - self._marker(guesses[:, 0]))]
        firsts = np.sort(np.unique(order[:, 0], return_index=True)[1])[:4]
        research = _best([self._settle(shape, 0, guess, guess[0]) for guess in order[firsts]])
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
