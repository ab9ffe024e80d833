"""What is out of place on a table that is being laid out."""

from companion.referee.evidence.score import plain_faults, weigh
from companion.referee.hypothesis import Hypothesis
from companion.referee.layout import is_worker
from companion.referee.output.wording import remedy
from companion.referee.sensing.sensor import Sensor
from companion.rules import State
from vision.observation import TRACKS, Observation


def misplaced(seen: Observation, state: State, markers: bool) -> list[str]:
    """What to move where, for the table to show a position. Workers may lie anywhere."""
    sensor = Sensor(() if markers else TRACKS)
    sensor.update(seen)
    faults = plain_faults(weigh(Hypothesis.at(state), sensor))
    readings = [fault.reading for fault in faults if not is_worker(fault.reading.label)]
    return remedy(state, sensor.labels, {reading.site for reading in readings})[0]
