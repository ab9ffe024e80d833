"""The waivers that need no hook of their own."""

from companion.rules.power import Waiver


class SharedColumns(Waiver):
    id, rank = "one-worker-per-column", 2
    wording = "A column may take several workers."


class Tunnels(Waiver):
    id, rank = "rooms-only", 3
    wording = "A worker may go in a tunnel."


class SeveralDiggers(Waiver):
    id, rank = "one-digger", 4
    wording = "Several dice may dig in one round."


class AnyDistance(Waiver):
    id, rank = "dig-distance", 5
    wording = "A die may dig any distance."


class FreeRerolls(Waiver):
    id, rank = "no-free-reroll", 7
    wording = "The unplaced dice may be rolled at any time."


class NoArrows(Waiver):
    id, rank = "arrow", 9
    wording = "Arrows move no ship."


class NoMothershipSymbols(Waiver):
    id, rank = "mothership-symbol", 10
    wording = "Mothership symbols do nothing."


class HarmlessHits(Waiver):
    id, rank = "city-hit", 11
    wording = "A ship that hits the city does no damage."


class UnpaidRooms(Waiver):
    id, rank = "pay-energy", 12
    wording = "A room works even if its cost cannot be paid in full."


class UnfilledRooms(Waiver):
    id, rank = "fill-every-space", 13
    wording = "A room works with only some of its spaces filled."


class TirelessRobots(Waiver):
    id, rank = "robot-exhausted", 14
    wording = "An exhausted robot works."


class NoWear(Waiver):
    id, rank = "robot-wear", 15
    wording = "A used robot keeps its value."


class NoActions(Waiver):
    id, rank = "mothership-action", 17
    wording = "The mothership carries out no action. The skull still loses."


class EmptyColumnsWait(Waiver):
    id, rank = "spawn-empty-column", 18
    wording = "Empty columns need not be filled first."


class AnyDropPoint(Waiver):
    id, rank = "spawn-farthest", 19
    wording = "A ship need not take the farthest drop point."
