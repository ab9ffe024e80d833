from companion.rules.power import City
from companion.rules.state import State


class Moscow(City):
    id, name, chapter, bonus = "moscow-command", "Moscow", 2, 1
    wording = "Command effects have +1."

    def work_value(self, state: State, kind: str, value: int) -> int:
        return value + self.bonus if kind == "command" else value


class DamagedMoscow(Moscow):
    id, bonus, wording = "moscow-command-damaged", 2, "Command effects have +2."
