"""The position that the pieces show, as far as the camera has read them."""

from collections.abc import Iterable
from dataclasses import replace

from companion.referee.layout import (
    BASE,
    EMPTY,
    MARKERS,
    ROBOT,
    SKY,
    area_of,
    is_worker,
    layout_of,
)
from companion.referee.sensing.readings import Reading
from companion.referee.sensing.sensor import Sensor
from companion.rules import State
from companion.rules.board import Kind
from companion.rules.moves import parse_die
from companion.rules.places import COLUMNS, SkySpace, Space, Spot
from companion.rules.state import Robot, Ship, Worker
from vision.observation import EXCAVATOR, MOTHERSHIP


def as_it_lies(
    state: State, readings: list[Reading], spare: list[Reading], sensor: Sensor
) -> State | None:
    """The position with those readings taken for true, or None if no set of pieces could lie so.

    A piece that has come from nowhere is taken from one of the `spare` sites, if it can be.
    """
    by_area: dict[str, list[Reading]] = {}
    for reading in readings:
        by_area.setdefault(area_of(reading.site), []).append(reading)
    places = {marker: int(by_area[marker][0].label) for marker in MARKERS if marker in by_area}
    lying = replace(
        state,
        energy=places.get("energy", state.energy),
        research=places.get("research", state.research),
        damage=places.get("damage", state.damage),
    )
    sky = by_area.get(SKY, [])
    if MOTHERSHIP in places:
        lying = _with_mothership(lying, places[MOTHERSHIP])
        rows = state.mothership, lying.mothership
        sky = sky + [found for found in _odd_in_rows(lying, rows, sensor) if found not in sky]
    if BASE in by_area:
        lying = _with_base(lying, by_area[BASE])
    return _with_ships(lying, sky, spare, sensor) if sky else lying


def _with_mothership(state: State, row: int) -> State:
    """Ships on its drop points ride along, and it takes in those that it passes."""
    ships = {
        ship._replace(row=row) if ship.row == state.mothership else ship for ship in state.ships
    }
    below = sorted(ship for ship in ships if ship.row >= row)
    return replace(state, mothership=row, ships=tuple(below))


def _odd_in_rows(state: State, rows: Iterable[int], sensor: Sensor) -> list[Reading]:
    """The readings of those rows of the sky that the position does not agree with."""
    layout, found = layout_of(state), []
    for row in rows:
        for column in COLUMNS:
            reading = sensor.readings.get(SkySpace.at(column, row).spot)
            if reading and reading.label != layout.get(reading.site, EMPTY):
                found.append(reading)
    return found


def _with_ships(
    state: State, readings: list[Reading], spare: list[Reading], sensor: Sensor
) -> State | None:
    ships = {ship.space.spot: ship for ship in state.ships}
    gone = [ships.pop(Spot(r.site)) for r in readings if r.label == EMPTY and r.site in ships]
    unplaced = [ships[Spot(r.site)] for r in spare if r.site in ships]
    extra_waiting = state.extra_waiting
    for reading in readings:
        spot = Spot(reading.site)
        if reading.label == EMPTY or spot in ships or spot.sky is None:
            continue
        extra = sensor.extra_odds.get(spot, 0.0) > 0
        ship = Ship(spot.sky.column, spot.sky.row, Kind.EXTRA if extra else Kind.REGULAR)
        if sources := gone or unplaced:
            source = min(
                sources, key=lambda other: (other.kind != ship.kind, ship.distance_to(other))
            )
            sources.remove(source)
            ships.pop(source.space.spot, None)
            ship = ship._replace(kind=source.kind)
        elif not replace(state, ships=tuple(ships.values())).regular_waiting:
            ship = ship._replace(kind=Kind.EXTRA)
        if ship.extra and not sources and extra_waiting:
            extra_waiting -= len(ships) >= len(state.ships)
        ships[spot] = ship
    lying = replace(state, ships=tuple(sorted(ships.values())), extra_waiting=extra_waiting)
    return lying if lying.reserve >= 0 else None


def _with_base(state: State, readings: list[Reading]) -> State:
    layout = layout_of(state)
    workers = {worker.space: worker for worker in state.workers}
    robots = {robot.space: robot for robot in state.robots}
    excavators = []
    for reading in readings:
        space, label = Space(Spot(reading.site).place), reading.label
        workers.pop(space, None)
        robots.pop(space, None)
        if is_worker(label):
            workers[space] = Worker(space, parse_die(label))
        elif label == EXCAVATOR:
            excavators.append(reading)
        elif label.startswith(ROBOT):
            robots[space] = Robot(space, int(label[1]), layout.get(reading.site, "")[:1] == ROBOT)
    excavator = state.excavator
    if excavators:
        excavator = Space(Spot(max(excavators, key=lambda reading: reading.odds).site).place)
    return replace(
        state,
        workers=tuple(sorted(workers.values())),
        robots=tuple(sorted(robots.values())),
        excavator=excavator,
    )
