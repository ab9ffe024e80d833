"""A table whose pieces a test moves by hand, seen exactly and with no pixels."""

from dataclasses import replace
from itertools import count

from companion.events import Entry, Game
from companion.referee.layout import layout_of, spot_of
from companion.referee.referee import Referee
from companion.rules import lay_out, parse_record, start
from vision.observation import Observation, SeenDie

IDENTITIES = count(1)


def die(face, doubt=None):
    values = tuple(
        0.2 if value == doubt else (0.8 if doubt else 1.0) if value == int(face[1]) else 0.0
        for value in range(1, 7)
    )
    return SeenDie(
        0, 0, 30, 0, 1.0, values, tuple(float(face[0] == c) for c in "wgr?"), next(IDENTITIES)
    )


class Table:
    """Pieces that a test moves by hand, and a referee that watches."""

    def __init__(self, header="edition: boxed\nsky: easy easy hard easy", markers=True):
        self.game, self.referee = Game(lay_out(parse_record(header).setup)), Referee(markers)
        self.taken = {spot_of(*site) for site in layout_of(start(self.game.board)).items()}
        self.base, self.beside, self.hidden = (
            {},
            [die(f) for f in ("g1", "g1", "g1", "w1", "w1")],
            (),
        )
        self.time, self.frame, self.unread = 0.0, 0.1, frozenset()
        self.faint = {}  # by spot, a likelihood that is neither 0 nor 1
        self.spots = [f"sky:{c}{r}" for c in "abcde" for r in range(17)]
        self.spots += [f"base:{c}{r}" for c in "abcde" for r in range(1, 7)]
        self.spots += [
            f"{t}:{n}" for t in ("energy", "research", "damage", "mothership") for n in range(10)
        ]
        self.wait()

    def wait(self, seconds=1.0):
        for _ in range(round(seconds / self.frame)):
            self.time += self.frame
            pieces = {
                spot: self.faint.get(spot, float(spot in self.taken))
                for spot in self.spots
                if not spot.startswith(self.hidden)
            }
            dice = {s[5:]: self.base.get(s[5:]) for s in pieces if s.startswith("base")}
            extra = {s[4:]: 0.0 for s in self.taken if s.startswith("sky")}
            seen = Observation(
                self.time, pieces, dice, tuple(self.beside) * bool(pieces), False, extra
            )
            self.add(self.referee.observe(replace(seen, unread=self.unread), self.game), "camera")
        return self

    def add(self, events, source):
        for event in events:
            self.game = self.game.after(Entry(event, source, self.time))
        return self

    def throw(self, faces):
        self.beside = [die(face) for face in faces.split()]
        return self.wait()

    def put(self, face, space, shown=None):
        self.beside.remove(
            next(
                d for d in self.beside if d.value == int(face[1]) and d.colours["wg".index(face[0])]
            )
        )
        self.base[space] = shown or die(face)
        return self

    def lift(self, *spaces):
        for space in spaces:
            lifted = self.base.pop(space)
            self.beside.append(die(f"{'w' if lifted.colour == 'white' else 'g'}{lifted.value}"))
        return self

    def move(self, area, *ways):
        for way in ways:
            source, target = way.split(">")
            self.taken = self.taken - {f"{area}:{source}"} | (
                {f"{area}:{target}"} if target else set()
            )
        return self

    @property
    def moves(self):
        return [str(outcome.move) for outcome in self.game.outcomes]

    def said(self, kind):
        return [entry.event for entry in self.game.entries if isinstance(entry.event, kind)]

    @property
    def rules(self):
        return [ruling.rule for ruling in self.game.rulings]


def rolled(**options):
    return Table(**options).throw("g3 g4 g1 w2 w6")


def placed(**options):
    """As ROUND has it, up to the rooms phase."""
    table = rolled(**options).put("g3", "b2").move("sky", "b0>b3").wait()
    table.put("g4", "a3").move("sky", "a0>a4").wait().put("g1", "c1").wait()
    table.put("w6", "d2").move("sky", "d0>d6").wait().throw("w4")
    return table.put("w4", "e2").move("sky", "e0>e4").wait()
