from companion.rules.power import HouseRule
from companion.rules.state import State


class LaunchAnywhere(HouseRule):
    id, rank, wording = "launch-anywhere", 4, "A ship launches on any free drop point."

    def launch_columns(self, state: State, free: list[str], allowed: list[str]) -> list[str]:
        return free
