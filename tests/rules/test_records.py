import json
from pathlib import Path

import pytest

from companion.rules import Illegal, RecordError, Unreadable, parse_record, replay
from companion.rules.records.record import MAX_BYTES, MAX_MOVES, read_record

RECORDS = sorted((Path(__file__).parents[1] / "records").glob("*.ufs"))
OPENING = "edition: boxed\nroll g3 g4 g1 w2 w6\nplace g3 b2\n"


def state_after(text):
    return replay(parse_record(text))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_sample_record_gives_its_expected_result(path):
    expected = json.loads(path.with_suffix(".json").read_text())
    if "error" in expected:
        with pytest.raises(RecordError) as refusal:
            replay(read_record(path))
        assert refusal.value.rule == expected["error"]["rule"]
        assert refusal.value.line == expected["error"]["line"]
    else:
        assert replay(read_record(path)).to_json() == expected | {"validated": True}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + OPENING,
        OPENING.replace("\n", "\r\n"),
        OPENING.upper(),
        OPENING.replace(" ", " \t "),
        OPENING.replace(": ", ":").replace("\n", "  # a note: here\n\n"),
        OPENING.strip(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(text):
    assert state_after(text).to_json() == state_after(OPENING).to_json()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", 0),
        ("city: roswell", 0),
        ("edition: deluxe", 1),
        ("edition: boxed\nedition: boxed", 2),
        ("city: roswell\nedition: print-and-play", 1),
        ("edition: boxed\nsky: easy hard", 2),
        ("edition: boxed\nweather: fine", 2),
        (OPENING + "city: roswell", 4),
        (OPENING + "place g3 b2\nuse f1", 5),  # unreadable outranks the illegal line 4
        (OPENING + "roll", 4),
        (OPENING + "place g? a1", 4),
        ("edition: boxed\n" + "end\n" * (MAX_MOVES + 1), MAX_MOVES + 2),
        ("edition: boxed\n" + " " * MAX_BYTES, 0),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_unreadable_records_name_the_line(text, line):
    with pytest.raises(Unreadable) as refusal:
        state_after(text)
    assert refusal.value.line == line


def test_an_unseen_die_is_fixed_by_placing_it():
    opening = "edition: boxed\nroll g3 g? g1 w2 w6\nplace g5 b2\n"
    assert [str(die) for die in state_after(opening).unplaced] == ["g1", "g3", "w2", "w6"]
    with pytest.raises(Illegal, match="die-not-rolled"):
        state_after(opening + "place g5 a1")


def test_resigning_is_a_defeat():
    assert state_after(OPENING + "resign").status == "lost"


def test_an_adopted_position_is_marked_as_not_validated():
    state = state_after(OPENING + "adopt energy=6 ships=a4,c7 extra-ships=e2").to_json()
    assert (state["energy"], state["validated"]) == (6, False)
    assert state["waiting"] == {"purple": 3, "white": 0}
    assert [ship["colour"] for ship in state["ships"]] == ["purple", "purple", "white"]


@pytest.mark.parametrize(
    "change",
    ["energy=8", "ships=a1,a1", "ships=a17", "mothership=12", "excavator=a1", "extra-waiting=5"],
)
def test_an_impossible_position_is_not_adopted(change):
    with pytest.raises(Illegal, match="adopt-position"):
        state_after(f"{OPENING}adopt {change}")
