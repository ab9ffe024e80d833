"""What may have happened next. Every move comes from the rules, and no power is known by name."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product

from companion.referee import prices
from companion.referee.acts import Act, legal, stand_ins, tried
from companion.referee.scoring import BESIDE, Kind, Rival, Scorer
from companion.referee.story import Refusal, Sighting, Step, Story, Unmoved
from companion.referee.throws import Throws
from companion.referee.view import EMPTY, NEVER, PIECE, ROBOT, View, face, is_worker, misread
from companion.rules import Illegal, Move, Outcome, State
from companion.rules.board import COLUMNS
from companion.rules.chance import draws
from companion.rules.dice_phase import faces, on_gun
from companion.rules.effects import Chose, DieSeen, Spent
from companion.rules.engine import owed, resolve
from companion.rules.legal import launch, variations
from companion.rules.mothership_phase import launch_columns, launch_count
from companion.rules.moves import (
    GREY,
    UNSEEN,
    VALUES,
    WHITE,
    Adopt,
    Die,
    Dismiss,
    End,
    Place,
    Roll,
    Skip,
    Spawn,
    Use,
)
from companion.rules.places import SkySpace, Space, Spot
from companion.rules.sky import descend_column
from vision.observation import MOTHERSHIP, TRACKS

FACES = [Die(colour, value) for colour in (GREY, WHITE) for value in VALUES]
FARTHEST_BACK = 4  # placements
FEW = 24  # moves of one power


@lru_cache(maxsize=64)
def _launches(state: State) -> list[Act]:
    """One for each position that a launch can reach."""
    ways: dict[State, tuple[str, ...]] = {state: ()}
    for _ in range(launch_count(state)):
        steps = ((now, way, column) for now, way in ways.items() for column in launch_columns(now))
        ways = {launch(now, column): (*way, column) for now, way, column in reversed([*steps])}
    return [act for way in sorted(ways.values()) if (act := legal(state, Spawn(way)))]


@lru_cache(maxsize=64)
def _offers(state: State) -> list[tuple[Move, set[str]]]:
    """The powers' moves, each with the spaces that it names if there are too many to try."""
    ways = draws(state)
    offers = [ways] if ways else [p.moves(state) for p in state.board.powers if p.verb]
    return [
        (
            move,
            {*re.findall(r"\b[a-e]\d+", str(move))} or {BESIDE.place}
            if len(moves) > FEW
            else set(),
        )
        for moves in offers
        for move in moves
    ]


@lru_cache(maxsize=256)
def _variations(plain: Act) -> list[Act]:
    return list(map(Act, variations(plain.outcome))) if any(plain.outcome.of(Chose)) else []


class Proposer:
    def __init__(self, view: View, throws: Throws, scorer: Scorer) -> None:
        self._view, self._throws, self._scorer = view, throws, scorer
        self.floor = 0  # so many moves rest on the player's word

    def next_steps(self, rival: Rival, wide: bool) -> Iterator[Story]:
        """The stories that are one step longer, and might explain a fault of this one."""
        story, state = rival.story, rival.story.state
        odd = {fault.spot for fault in rival.unexplained}
        due = owed(state) if state.board.powers else None
        if state.phase == "over" or not (rival.faults or due):
            return
        strays = [spot for spot in sorted(odd) if spot in self._view.dice]
        yield from self._powers(rival, odd, strays, due is not None) if state.board.powers else ()
        for robot in state.robots:
            if robot.space.spot in odd:
                yield from self._tried(story, Dismiss(robot.space), prices.DISMISS)
        if due:
            return
        if state.phase == "rooms":
            yield from self._rooms(rival, odd, strays)
        elif state.phase == "mothership" and odd:
            begun = strays or BESIDE in odd
            launches = (act for act in _launches(state) if begun or act.spots & odd)
            yield from (self._then(story, act, 0.0) for act in launches)
            yield from self._wrong_launch(story)
        elif odd:
            yield from self._dice(story, odd, strays, wide)

    def _powers(
        self, rival: Rival, odd: set[Spot], strays: list[Spot], due: bool
    ) -> Iterator[Story]:
        story, state, view = rival.story, rival.story.state, self._view
        # The faces that a power would have to give to dice, if it is to explain anything.
        shown = Counter(story.sighting.became if story.last(Roll) > story.last(Place) else ())
        shown |= Counter(map(face, self._throws.now.dice.values() if BESIDE in odd else ()))
        shown |= Counter(face(view.dice[spot]) for spot in strays)
        lacking = (shown - Counter(state.unplaced)).total() * (not state.roll_due)
        places = {fault.spot.place for fault in rival.faults} - {BESIDE.place}
        places |= {BESIDE.place} if lacking else set()
        for move, named in _offers(state) if odd or due else ():
            if not (named <= places or due) or (act := legal(state, move)) is None:
                continue
            if act.spots:
                helps = due or not act.spots.isdisjoint(odd)
            elif act.after.unplaced != state.unplaced and not due:
                helps = (shown - Counter(act.after.unplaced)).total() < lacking
            else:  # a draw that moves no piece cannot be seen, and is asked for
                helps = not draws(state)
            if helps:
                price = prices.POWER + prices.ONCE_A_GAME * any(act.outcome.of(Spent))
                yield self._then(story, act, price * (not due))

    def _sighted(self, act: Act, spots: set[Spot]) -> list[tuple[float, float]]:
        """For each spot that looks as the move leaves it: since when, and when it last did not."""
        view, looks = self._view, act.layout.looks
        if isinstance(act.move, Place):
            done = spots & view.dice.keys()
        else:
            done = {spot for spot in spots if view.looks.get(spot) == looks.get(spot, EMPTY)}
        return [(view.since[spot], view.before[spot]) for spot in done]

    def _order(self, story: Story, act: Act, time: float) -> float:
        """The price of playing this die after the last one."""
        index = story.last(Place, type(act.move))
        if index < self.floor or not isinstance(act.move, Place | Use):
            return 0.0
        last = story.steps[index]
        if time > last.earliest:
            return prices.USE * (time < last.time)
        # Dice may be lifted in any order, and their rooms netted afterwards.
        results = self._sighted(act, (act.spots & act.layout.looks.keys()) - last.act.lifted)
        early = any(story.placed.time < at <= last.earliest for at, _ in results)
        seen_out = isinstance(act.move, Place) or early
        return prices.DISORDER if seen_out else prices.RESHUFFLED

    def _then(self, story: Story, act: Act, price: float) -> Story:
        changed = self._sighted(act, act.opening or act.spots)
        undone = min(map(self._view.seen_at, act.lifted), default=NEVER)
        time, earliest = min(changed, default=(self._view.time, undone))
        price += self._order(story, act, time) if act.opening and changed else 0.0
        price += prices.WAIVED * (not act.outcome.validated)
        if isinstance(act.move, Place) and story.last(Roll) > story.last(Place):
            unexplained = Counter(story.sighting.became) - Counter(act.before.unplaced)
            price += prices.IGNORED_THROW * bool(unexplained)
        inferred = not changed or (act.opening == act.lifted and self._scorer.unwitnessed(act))
        story = story.then(Step(act, time, earliest, price, inferred))
        for seen in act.outcome.of(DieSeen):
            story = self._reread(story, Die(seen.die.colour, UNSEEN), seen.die, 0.0) or story
        return story

    def _tried(self, story: Story, move: Move, price: float) -> Iterator[Story]:
        if act := legal(story.state, move):
            yield self._then(story, act, price)

    # The dice phase.

    def _dice(
        self, story: Story, odd: set[Spot], strays: list[Spot], wide: bool
    ) -> Iterator[Story]:
        state, view = story.state, self._view
        placed = [spot for spot in strays if not is_worker(story.layout.looks.get(spot, EMPTY))]
        if state.roll_due:
            yield from self._rolls(story, placed)
        elif BESIDE in odd:
            yield from self._free_reroll(story)
        if BESIDE in odd or (placed and not state.roll_due):
            yield from self._rereadings(story, [] if state.roll_due else placed)
        gone = [w for w in state.workers if w.space.spot in odd and w.space.spot not in view.dice]
        for spot in placed:
            yield from self._placements(story, spot, knocked=[worker.die for worker in gone])
        for worker in gone if any(spot.area in (*TRACKS, "sky") for spot in odd) else ():
            yield from self._refused(story, Use(worker.space), [worker.space.spot], odd)
        if wide and not (state.roll_due or placed):
            yield from self._unseen_placements(story, odd)

    def _rolls(self, story: Story, placed: list[Spot]) -> Iterator[Story]:
        view, state = self._view, story.state
        until, first = min(((view.since[spot], spot) for spot in placed), default=(math.inf, None))
        for roll, price, seen, time in self._throws.for_roll(story, until):
            if first and not seen.dice and len(roll.dice) == 1:  # no other die is left to tell
                lay = until - self._throws.last_seen(seen.old, face(view.dice[first]))
                price += prices.REPEAT * (lay < prices.HIDDEN)
                price += prices.HURRIED * (lay < prices.QUICKEST_ROLL)
            if isinstance(act := tried(state, roll), Act):
                yield story.then(Step(act, time, time, price, not seen.whole, seen))
            elif seen.whole and placed and not seen.became:
                yield story._replace(refusal=Refusal(roll, act, (BESIDE, *placed)))

    def _free_reroll(self, story: Story) -> Iterator[Story]:
        lying, rolled = self._throws.now, story.sighting
        if rolled.dice and lying.dice.keys().isdisjoint(die.identity for die in rolled.dice):
            roll = Roll(tuple(map(face, lying.dice.values())))
            if isinstance(act := tried(story.state, roll), Act):
                seen = Sighting(tuple(lying.dice.values()), whole=True)
                yield story.then(Step(act, lying.first, lying.first, prices.WAIVED, False, seen))
            elif len(roll.dice) == len(story.state.unplaced):
                yield story._replace(refusal=Refusal(roll, act, (BESIDE,)))

    def _reread(self, story: Story, old: Die, new: Die, price: float) -> Story | None:
        index = story.last(Roll, Adopt)
        roll = story.steps[index].act.move
        if index < self.floor or not isinstance(roll, Roll) or old not in roll.dice:
            return None
        dice = list(roll.dice)
        dice[dice.index(old)] = new
        return story.rerolled(Roll(tuple(dice)), price)

    def _rereadings(self, story: Story, placed: list[Spot]) -> Iterator[Story]:
        """A die of the roll was out of sight then, or was misread."""
        odd, left = self._throws.unmatched(story)
        new = {face(self._view.dice[spot]) for spot in placed} - set(story.state.unplaced)
        for die in sorted(new | {*map(face, odd)}):
            if (blank := Die(die.colour, UNSEEN)) in left and die in map(face, odd):
                yield from filter(None, [self._reread(story, blank, die, 0.0)])
                return
            for seen in story.sighting.dice:
                if (doubt := misread(seen, die)) < 1 and face(seen) != die:
                    price = doubt * prices.STRAY_DIE
                    yield from filter(None, [self._reread(story, face(seen), die, price)])

    def _placements(self, story: Story, spot: Spot, knocked: list[Die]) -> Iterator[Story]:
        state, seen, space = story.state, self._view.dice[spot], Space(spot.place)
        for die in FACES:
            if misread(seen, die) < 1:
                yield from self._tried(story, Place(die, space), 0.0)
        if not is_worker(self._view.looks[spot]) or face(seen) in knocked:
            return
        if state.roll_due:  # only a die that was lying there can have missed its roll
            *throws, unseen = self._throws.for_roll(story, since := self._view.since[spot])
            lay = since - self._throws.last_seen(unseen.seen.old, face(seen))
            if lay > prices.HIDDEN or any(throw.seen.whole for throw in throws):
                return
        move = Place(face(seen), space)
        if isinstance(error := tried(story.state, move), Illegal):
            rows = seen.value - on_gun(state, space)
            fall = resolve(state, lambda now: descend_column(now, space.column, rows, "descend"))
            also = Act(Outcome(state, move, *fall)).spots
            yield story._replace(refusal=Refusal(move, error, (spot,), also))

    def _unseen_placements(self, story: Story, odd: set[Spot]) -> Iterator[Story]:
        """Of a die that is in hand while its ships are moved, or that passes for another piece."""
        state, looks = story.state, self._view.looks
        left = self._throws.unmatched(story)[1]
        away = [d for d in faces(state) if d in left or d._replace(value=UNSEEN) in left]
        away += [die for die in faces(state) if state.unrolled and die not in state.unplaced]
        unread = [spot.space for spot in odd if spot.space and looks[spot] == PIECE]
        columns = {spot.sky.column for spot in odd if spot.sky and not looks[spot]}
        columns = {*COLUMNS} if any(spot.area != "sky" for spot in odd) else columns
        for space, die in product(sorted({*unread, *stand_ins(state, columns)}), away):
            if (act := legal(state, Place(die, space))) and act.spots & odd:
                yield self._then(story, act, prices.POWER)

    # The rooms phase.

    def _rooms(self, rival: Rival, odd: set[Spot], strays: list[Spot]) -> Iterator[Story]:
        story, state, view = rival.story, rival.story.state, self._view
        lifted = {fault.spot for fault in rival.faults if fault.kind is Kind.LIFTED}
        faulty, board = odd | lifted, state.board
        robots = [Space(spot.place) for spot in strays if view.looks[spot][0] == ROBOT]
        ending = any(s.area in (MOTHERSHIP, "damage", BESIDE.area) for s in odd) or any(
            is_worker(view.looks[spot]) for spot in strays
        )
        rooms: dict[object, Space] = {}
        manned = [robot.space for robot in state.robots] + [space for space, _ in state.workers]
        for space in manned if faulty else ():
            room = board.room_at.get(space) if state.excavated(space) else None
            rooms.setdefault(room or space, space)
        for space in rooms.values():
            targets = robots if "robot" in board.effects_at(space) else []
            for move in (Use(space), *(Use(space, target) for target in targets)):
                if isinstance(plain := tried(state, move), Illegal):
                    if odd and space.spot in faulty and not move.robot_space:
                        yield from self._refused(story, move, [space.spot], odd)
                    continue
                for act in (plain, *(_variations(plain) if odd else ())):
                    if ending or not act.spots.isdisjoint(faulty):
                        price = prices.HOLLOW_USE if act.hollow else prices.USE
                        yield self._then(story, act, price + prices.CHOICE * (act is not plain))
        for space, _ in state.workers:
            if space.spot in odd:  # another die has taken its place
                yield from self._tried(story, Skip(space), prices.USE)
        if ending:
            yield from self._ending(story, lifted)

    def _ending(self, story: Story, lifted: set[Spot]) -> Iterator[Story]:
        view, state, price = self._view, story.state, prices.END
        gone = (s for s, _ in state.workers if s.spot in lifted or not view.in_sight(s.spot))
        uses = [use for space in gone if (use := legal(state, Use(space)))]
        for use in {use.after: use for use in uses if not use.hollow}.values():
            # A player who leaves the tracks to the app taps a skip.
            price += prices.FORGONE * (1 + bool(view.ignored and self._scorer.unwitnessed(use)))
        for spot in sorted(lifted, key=view.since.__getitem__):
            if skip := legal(story.state, Skip(Space(spot.place))):
                late = prices.OWED - min(view.age(spot), 30) / 300
                story = story.then(
                    Step(skip, view.since[spot], view.before[spot], late - 0.2, True)
                )
        yield from self._tried(story, End(), price)

    # Slips.

    def _refused(
        self, story: Story, use: Use, spots: list[Spot], odd: set[Spot]
    ) -> Iterator[Story]:
        """A room that could not work is used all the same, if one of its effects is to be seen."""
        effects = story.state.board.effects_at(use.space)
        gains = {"fighter": "sky", "energy": "energy", "research": "research"}
        areas = [gains[effect] for effect in effects if effect in gains]
        areas = areas if story.state.excavated(use.space) else ["base"]
        view = self._view
        shown = sorted(
            spot
            for spot in odd - {*spots}
            if spot.area in areas and not (spot.sky and view.looks[spot])
            if view.since[spot] > story.steps[-1].earliest
        )
        if shown and isinstance(error := tried(story.state, use), Illegal):
            paid = sorted(spot for spot in odd if spot.area == "energy" and spot not in shown)
            refusal = Refusal(use, error, (*spots, *shown, *paid), (BESIDE,))
            yield story._replace(refusal=refusal)

    def _wrong_launch(self, story: Story) -> Iterator[Story]:
        """The refusal is that of the order that is kindest to the player."""
        state, view = story.state, self._view
        points = (SkySpace.at(column, state.mothership) for column in COLUMNS)
        launched = [p for p in points if p.spot in view.taken and p.spot not in story.layout.looks]
        refusals = []
        for order in permutations(launched) if len(launched) <= launch_count(state) else ():
            now = state
            for done, point in enumerate(order):
                try:
                    now = launch(now, point.column)
                except Illegal as error:
                    refusals.append((done, point.spot, error))
                    break
            else:
                return
        if refusals:
            _, spot, kindest = max(refusals, key=lambda refusal: refusal[0])
            spots = (spot, *(point.spot for point in launched if point.spot != spot))
            yield story._replace(refusal=Refusal(Spawn((spot.place[0],)), kindest, spots))

    def second_thoughts(self, story: Story, spots: set[Spot], wide: bool) -> Iterator[Story]:
        """The story without its last moves, which were taken back or were others."""
        areas, placements = {spot.area for spot in spots}, 0
        for index in range(len(story.steps) - 1, self.floor - 1, -1) if spots else ():
            act = story.steps[index].act
            concerned = wide and any(owing[0] in areas for owing in act.unmoved)
            if isinstance(act.move, Place):
                placements, die = placements + 1, str(act.move.die)
                if concerned or self._view.looks.get(act.move.space.spot, die) != die:
                    yield self._back(story, index, placements, spots)
                if not wide or placements == FARTHEST_BACK or act.after.round < story.state.round:
                    return
            elif act.before.phase != "dice" and placements > 1:
                return
            elif concerned or (
                wide and act.before.phase != story.steps[index - 1].act.before.phase
            ):
                yield self._back(story, index, placements + 1, spots)

    def _back(self, story: Story, length: int, placements: int, spots: set[Spot]) -> Story:
        """A die and its ships are put back in any order, as they were moved in any order."""
        undone = [step.act for step in story.steps[length:] if isinstance(step.act.move, Place)]
        while length > self.floor and story.steps[length - 1].act.outcome.beside_the_board:
            length -= 1
        back = story.until(length)
        # The die may still lie there only if its ships, having arrived, have begun to go back.
        begun = len(undone) == 1 and not story.unmoved and spots <= undone[0].spots
        areas = (each for act in undone for each in act.unmoved if begun or each[0] != "base")
        owing = [Unmoved(length, *each[:2]) for each in areas]
        cost = back.cost + prices.TAKE_BACK * placements
        return back._replace(cost=cost, unmoved=(*back.unmoved, *owing))
