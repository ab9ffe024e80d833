"""Events as JSON. These names are stored, so they never change."""

from dataclasses import asdict
from typing import Any

from companion.events import (
    Answer,
    Answered,
    Cleared,
    Corrected,
    Event,
    Hinted,
    Played,
    Question,
    Ruling,
    Undone,
)
from companion.rules import parse_move


def encode(event: Event) -> dict[str, Any]:
    match event:
        case Played(move, confidence, inferred):
            return {
                "kind": "move",
                "move": str(move),
                "confidence": confidence,
                "inferred": inferred,
            }
        case Undone(count):
            return {"kind": "undo", "count": count}
        case Corrected(index, move, held):
            return {"kind": "correction", "index": index, "move": str(move), "held": held}
        case Ruling():
            return {"kind": "ruling", **asdict(event)}
        case Cleared(ruling):
            return {"kind": "cleared", **asdict(ruling)}
        case Question(text, spots, answers):
            choices = [
                {"label": a.label, "undo": a.undo, "moves": list(map(str, a.moves))}
                for a in answers
            ]
            return {"kind": "question", "text": text, "spots": spots, "answers": choices}
        case Answered(label):
            return {"kind": "answer", "label": label}
        case Hinted(move):
            return {"kind": "hint", "move": str(move)}


def decode(data: dict[str, Any]) -> Event:
    match data["kind"]:
        case "move":
            return Played(parse_move(data["move"]), data["confidence"], data["inferred"])
        case "undo":
            return Undone(data["count"])
        case "correction":
            return Corrected(data["index"], parse_move(data["move"]), data["held"])
        case "question":
            answers = (
                Answer(a["label"], a["undo"], tuple(map(parse_move, a["moves"])))
                for a in data["answers"]
            )
            return Question(data["text"], tuple(data["spots"]), tuple(answers))
        case "answer":
            return Answered(data["label"])
        case "hint":
            return Hinted(parse_move(data["move"]))
    ruling = Ruling(data["rule"], data["message"], tuple(data["spots"]))
    return ruling if data["kind"] == "ruling" else Cleared(ruling)
