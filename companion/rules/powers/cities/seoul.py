from companion.rules.power import City
from companion.rules.state import Robot, State


class Seoul(City):
    id, name, chapter, sturdy = "seoul-no-wear", "Seoul", 3, 2
    wording = "A robot of 2 or less loses nothing when it is used."
    readings = (("1e", "It is still exhausted."),)

    def wear(self, state: State, robot: Robot, wear: int) -> int:
        return 0 if robot.value <= self.sturdy else wear


class DamagedSeoul(Seoul):
    id, sturdy = "seoul-no-wear-damaged", 3
    wording = Seoul.wording.replace("2 or less", "3 or less")
