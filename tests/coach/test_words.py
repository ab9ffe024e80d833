"""The coach's words are true, and tell moves apart.

Each phrase is checked against the positions before and after the moves, by code that shares
nothing with the code that wrote it. A phrase that no check knows fails.
"""

import re
from collections import Counter
from random import Random

import pytest

from companion.coach.analysis import analyse
from companion.coach.choices import awaits_chance, choices, power_choices
from companion.coach.hints import hint
from companion.coach.words.contrast import contrast
from companion.coach.words.outlook import outlook
from companion.coach.words.reasons import reasons
from companion.rules import Setup, lay_out, play
from companion.rules.board import BOXED, CARDS
from companion.rules.effects import RoomUsed, ShipDescended, ShipShot
from companion.rules.engine import attempt
from companion.rules.moves import Die, End, Place, Use
from companion.rules.power import HouseRule
from companion.rules.powers import of_kind
from companion.rules.wording.narration import headline, story
from companion.rules.wording.words import name_space
from companion.simulator.strategy import play_game
from tests.coach.test_coach import own_sky
from tests.support import RECORDS, outcomes_of
from tools.coach.games import battle

SETUPS = {
    "washington": Setup(BOXED, "washington", True, (True,) * 4),
    "new-york": Setup(BOXED, "new-york"),
    "house rules": Setup(CARDS, house_rules=tuple(rule.id for rule in of_kind(HouseRule))),
    "own tiles": own_sky(),
    **{f"chapter {chapter}": battle(chapter, 2, Random(chapter)) for chapter in (1, 2, 3, 4)},
}


def change(outcome, name):
    return getattr(outcome.after, name) - getattr(outcome.before, name)


def dug(outcome):
    steps = outcome.before.board.steps
    return steps[outcome.after.excavator] - steps[outcome.before.excavator]


def shot(outcome):
    return [effect.ship for effect in outcome.of(ShipShot)]


def opened(outcome, name):
    def usable(state):
        rooms = state.board.rooms
        return {r for r in rooms if r.name == name and all(map(state.excavated, r.spaces))}

    return name is None or usable(outcome.after) > usable(outcome.before)


def is_gain(phrase, outcome):
    """Whether the move does what the phrase says, whatever its tense."""
    before, after = outcome.before, outcome.after
    checks = {
        r"wins? the game": lambda: after.status == "won",
        r"advances? research by (\d+)": lambda n: change(outcome, "research") == int(n),
        r"shoots? down (\d+) ships?": lambda n: len(before.ships) - len(after.ships) == int(n),
        r"digs? (\d+) spaces?(?:, which opens the (?:large )?(.*))?": lambda n, room: (
            dug(outcome) == int(n) and opened(outcome, room)
        ),
        r"undo(?:es)? (\d+) damage": lambda n: change(outcome, "damage") == -int(n),
        r"builds? a robot of (\d) for the (.*) in column (.).*": lambda n, room, column: any(
            (robot.value, robot.space.column.upper()) == (int(n), column)
            and after.board.room_at[robot.space].name == room
            for robot in set(after.robots) - set(before.robots)
        ),
        r"builds? a robot": lambda: len(after.built) > len(before.built),
        r"turns? the die in the .* to (\d)": lambda n: any(
            die.value == int(n) for _, die in set(after.workers) - set(before.workers)
        ),
        r"gains? (\d+) energy(?:, which pays for .*)?": lambda n: (
            change(outcome, "energy") == int(n)
        ),
    }
    found = ((re.fullmatch(pattern, phrase), check) for pattern, check in checks.items())
    return any(match and check(*match.groups()) for match, check in found)


class Facts:
    """Checks the phrases about one plan's first move."""

    def __init__(self, seen):
        self.seen, self.first = seen, seen.planned[0]
        self.before, self.move, self.end = (
            self.first.before,
            self.first.move,
            seen.planned[-1].after,
        )

    def hold(self, phrase):
        if is_gain(phrase, self.first) or f"{phrase[0].upper()}{phrase[1:]}." in story(self.first):
            return self.pays(phrase)
        for pattern, check in self.checks().items():
            if match := re.fullmatch(pattern, phrase):
                return check(*match.groups()) and self.pays(phrase)
        return False

    def pays(self, phrase):
        if not (match := re.search(r"(\d+) energy, which pays for the (.*)", phrase)):
            return True
        return any(
            change(later, "energy") < 0
            and later.after.energy < int(match[1])
            and match[2] in ([used.room.name for used in later.of(RoomUsed)] or ["dig"])
            for later in self.seen.outcomes
        )

    def later(self, tense, gain):
        outcomes = self.seen.planned[1:] if tense == "will" else self.seen.possible
        if isinstance(self.move, Place):  # it must be this very die that does it
            outcomes = [
                outcome
                for outcome in outcomes
                if any(
                    worker.space.column == self.move.space.column or self.before.board.chapter
                    for worker in set(outcome.before.workers) - set(outcome.after.workers)
                )
            ]
        return any(is_gain(gain, outcome) for outcome in outcomes)

    def with_other_dice(self):
        others = (die for die in self.before.unplaced if die.value != self.move.die.value)
        return filter(None, (attempt(self.before, Place(die, self.move.space)) for die in others))

    def descents(self):
        column = self.move.space.column
        return [d for d in self.first.of(ShipDescended) if d.ship.column == column]

    def lacks(self, name, what):
        room, end = self.before.board.room_at[self.move.space], self.end
        empty = [s for s in room.spaces if not (end.worker_on(s) or end.robot_on(s))]
        if room.name != name or end.phase != "dice":
            return False
        if match := re.fullmatch(r"(\d) more workers?", what):
            taken = {space.column for space, _ in end.workers if end.excavated(space)}
            reachable = all(end.excavated(s) and s.column not in taken for s in empty)
            return reachable and len(empty) == int(match[1]) <= len(end.unplaced + end.unrolled)
        if match := re.fullmatch(r"(\d) energy", what):
            return not empty and room.cost == int(match[1]) > self.seen.outcomes[-1].after.energy
        return what == "a ship on an explosion" and "fighter" in room.effects and not empty

    def parked(self, number):
        board, moved = self.before.board, set(self.first.after.ships) - set(self.before.ships)
        return any(board.symbol(ship.column, ship.row).endswith(number) for ship in moved)

    def lined_up(self, count):
        moved = set(self.first.after.ships) - set(self.before.ships)
        hit = {ship.space for outcome in self.seen.outcomes[1:] for ship in shot(outcome)}
        return 0 < int(count) <= len(self.first.descents) and hit & {ship.space for ship in moved}

    def rerolls(self, values):
        left = Counter(self.before.unplaced) - Counter([self.move.die])
        named = sorted(map(int, re.findall(r"\d", values)))
        return self.first.after.roll_due and named == sorted(
            d.value for d in left.elements() if d.value
        )

    def in_reach(self, explosions, symbols):
        board, new = self.before.board, set(self.first.after.ships) - set(self.before.ships)
        below = [
            board.symbol(ship.column, row)
            for ship in new
            for row in range(ship.row + 1, min(ship.row + 6, len(board.sky)) + 1)
        ]
        printed = sum(symbol[-1].isdigit() for symbol in below), below.count("M")
        named = int(explosions), int(symbols)
        return named == printed or (self.before.tokens and named <= printed)

    def usable(self):
        return [line for line, _ in choices(self.before) if isinstance(line[0], Use)]

    def checks(self):
        first, before, move, seen = self.first, self.before, self.move, self.seen
        return {
            r"(?:that die )?(will|can) (?:help )?(.*)": self.later,
            r"the plan then (.*)": lambda gain: self.later("will", gain),
            r"starts the (.*), which needs (.*)": self.lacks,
            r"sets up a dig, which needs 1 energy": lambda: (
                first.after.digs(move.space) and seen.outcomes[-1].after.energy == 0
            ),
            r"spends the (\d) where it moves no ship": lambda n: (
                move.die.value == int(n) and not self.descents()
            ),
            r"parks a ship on an explosion of (\d)": self.parked,
            r"brings column (.) down (?:only )?(\d) rows?(, slowed by the AA gun)?": (
                lambda column, rows, gun: (
                    column == move.space.column.upper()
                    and int(rows) == move.die.value - bool(gun)
                    and self.descents()
                )
            ),
            r"saves the (\d) for the .*": lambda n: any(
                isinstance(later, Place) and later.die.value == int(n) > move.die.value
                for later in seen.line[1:]
            ),
            r"accepts (\d) damage": lambda n: change(first, "damage") == int(n),
            r"accepts (\d) steps? of the mothership": lambda n: (
                change(first, "mothership") == int(n)
            ),
            r"spares the city the damage that another die would do in column .": lambda: (
                change(first, "damage") == 0
                and any(change(other, "damage") for other in self.with_other_dice())
            ),
            r"keeps column . off a mothership symbol": lambda: (
                change(first, "mothership") == 0
                and any(change(other, "mothership") for other in self.with_other_dice())
            ),
            r"lines up (\d) ships? to be shot down": self.lined_up,
            r"rerolls the (.*)": self.rerolls,
            r"turns a (\d) into a (\d)": lambda old, new: any(
                Die(colour, int(old)) in before.unplaced
                and Die(colour, int(new)) in first.after.unplaced
                for colour in "gw"
            ),
            r"makes way for the new robot": lambda: any(
                set(outcome.after.robots) - set(outcome.before.robots) for outcome in seen.planned
            ),
            r"nothing is left to resolve": lambda: move == End() and not self.usable(),
            r"leaves .* unused": lambda: move == End() and self.usable(),
            r"leaves .* unused to keep (\d) energy": lambda n: any(
                change(play(before, line[0]), "energy") == -int(n) for line in self.usable()
            ),
            r"the rules leave no other way to launch": lambda: len(choices(before)) == 1,
            r"gives the new ships (\d+) explosions? .* (\d+) mothership symbols? to avoid": (
                self.in_reach
            ),
            r"changes nothing on the board": lambda: (
                (before.ships, before.energy, before.research, before.damage)
                == (first.after.ships, first.after.energy, first.after.research, first.after.damage)
            ),
        }


def robots_homes(state):
    return {name_space(state.board, robot.space) for robot in state.robots}


def check_contrast(better, worse):
    """Each number in a comparison is the difference between the two plans' positions."""

    def lead(measure):
        def total(seen):
            ends = [outcome.move == End() for outcome in seen.outcomes] + [True]
            return sum(map(measure, seen.outcomes[: ends.index(True)]))

        return total(better) - total(worse)

    measures = {
        r"gains (\d+) more research": lambda outcome: change(outcome, "research"),
        r"leaves (\d+) more energy": lambda outcome: change(outcome, "energy"),
        r"has (\d+) less damage": lambda outcome: -change(outcome, "damage"),
        r"avoids (\d+) step": lambda outcome: -change(outcome, "mothership"),
        r"digs (\d+) more": dug,
        r"shoots down (\d+) more": lambda outcome: len(shot(outcome)),
    }
    words = contrast(better, worse).words
    for pattern, measure in measures.items():
        if match := re.search(pattern, words):
            assert lead(measure) == int(match[1]), words
            assert ("so far" in words) == bool(better.dice_to_place or worse.dice_to_place)
    if match := re.fullmatch("has a robot in (.*)", words):
        ours, theirs = (robots_homes(seen.outcomes[-1].after) for seen in (better, worse))
        assert set(re.split(r"(?:,| and) (?=the)", match[1])) == ours - theirs
    if "wins this round" in words:
        assert better.planned[-1].after.status == "won"


def check_hint(state, width=1):
    given = hint(state, width)
    assert (given.move is None) == (awaits_chance(state) or state.phase == "over")
    offered = [given, *given.alternatives] if given.move else []
    assert len({option.words for option in offered}) == len(offered) <= 3
    for measure in ("win_chance", "margin"):
        values = [getattr(option, measure) for option in offered]
        assert values == sorted(values, reverse=True)
    outlooks = [outlook(state, option.line) for option in offered]
    for option, seen in zip(offered, outlooks, strict=True):
        assert seen.planned[0].validated
        for phrase in reasons(seen):
            assert phrase in option.reason
            assert Facts(seen).hold(phrase), f"{option.move}: {phrase}"
        if option is not given:
            check_contrast(outlooks[0], seen)


def check_words_differ(state):
    """Of all the moves that the coach could offer here."""
    moves = {line[0] for line, _ in choices(state) + power_choices(state)}
    words = Counter(headline(play(state, move)) for move in moves)
    assert max(words.values(), default=1) == 1, words.most_common(1)


@pytest.mark.slow
@pytest.mark.parametrize("name", SETUPS)
def test_every_hint_is_legal_ranked_true_and_unlike_the_others(name):
    for outcome in play_game(lay_out(SETUPS[name]), 1, 4):
        check_words_differ(outcome.before)
        check_hint(outcome.before)


def position_before(record, number):
    return outcomes_of((RECORDS / f"{record}.ufs").read_text())[number - 1].before


@pytest.mark.parametrize(
    ("record", "number"),
    [("roswell-lost", 65), ("roswell-lost", 73), ("new-york-damaged-lost", 36)],
)
def test_positions_with_twin_rooms_a_free_room_and_several_homes_for_a_robot(record, number):
    check_words_differ(state := position_before(record, number))
    check_hint(state, width=6)


@pytest.mark.slow
def test_a_mistake_and_its_better_move_are_never_told_alike():
    outcomes = outcomes_of((RECORDS / "new-york-damaged-lost.ufs").read_text())[:40]
    poor = [choice for choice in analyse(outcomes)["choices"] if choice["better"]]
    assert poor
    assert all(choice["words"] != choice["better"]["words"] for choice in poor)


def test_an_alternative_says_what_it_costs():
    given = hint(position_before("roswell-lost", 2))
    assert re.fullmatch(r"(over )?\d+% to win", given.standing)
    for other in given.alternatives:
        assert other.behind == pytest.approx(given.margin - other.margin)
        assert re.search(r"wastes (about )?\d\.\d|as good as the best", other.standing)
