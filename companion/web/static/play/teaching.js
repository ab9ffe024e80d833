// Walking a newcomer through the first two rounds. Each lesson rings the pieces that it is about.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { squareName } from "ufs/board/naming.js";
import { dieName } from "ufs/board/pieces.js";
import { button } from "ufs/parts/parts.js";
import { isDug, pendingSteps, plannedRoll, roomAt } from "ufs/play/lesson-plan.js";
import { mustRoll } from "ufs/play/turn.js";

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string[]} spots that it is about
 * @property {string} [target] the spot on which it asks for a die
 * @property {string} [roll] the move that “Roll for me” makes, with dice that suit the lessons
 */

const ROUNDS = 2;
// Research comes first, so that the newcomer spends energy and then sees why it must be made.
const ROOM_ORDER = ["research", "energy", "fighter", "robot"];

const lesson = (title, spots, text) => ({ title, spots, text });
const inBase = (spaces) => spaces.map((space) => `base:${space}`);

function rolling(game, board) {
  if (game.workers.length) {
    const white = game.workers.filter(({ die }) => die[0] === "w").map(({ space }) => space);
    const text = "You placed a white die, so the dice that are left get new values. Tap “Roll for me”.";
    return lesson("White dice reroll the rest", inBase(white), text);
  }
  if (game.round === 1) {
    const text =
      "Reach the top of the green research track before the city falls. For two rounds the dice are chosen " +
      "to teach. Tap “Roll for me”.";
    return lesson("How you win", [`research:${board.research.length}`], text);
  }
  const skull = board.sky.findIndex(({ action }) => action === "skull") + 1;
  const text = "The mothership comes down a row each round. If it reaches the skull, you lose. Tap “Roll for me”.";
  return lesson("Time is short", [`mothership:${skull}`], text);
}

function placing(game, board) {
  const step = pendingSteps(game, board).find(({ die }) => game.unplaced.includes(die));
  if (!step) {
    const text = "A ship that drops past the last row damages the city. Tap a marked space to see where that " +
      "column's ships would land, then “Confirm”.";
    return lesson("Your own choice", [], text);
  }
  const target = `base:${step.space}`;
  const task = `Tap the ${dieName(step.die, board)} and the marked space, then “Confirm”.`;
  return { ...lesson(step.title, [target], `${step.text} ${task}`), target };
}

function roomLesson(game, board, room) {
  const price = room.cost ? `It costs ${room.cost} energy, shown in its corner; you have ${game.energy}.` : "";
  switch (room.effects[0]) {
    case "research": {
      const text = `Its value pays for research spaces, and the next needs ${board.research[game.research]}.`;
      return lesson("Research", [`research:${game.research + 1}`], `${price} ${text}`);
    }
    case "energy": {
      const text = `You have ${game.energy} energy, and a room that you cannot pay for does nothing. This one gives ` +
        "its value in energy.";
      return lesson("Make energy", [`energy:${game.energy}`], `${price} ${text}`);
    }
    case "fighter":
      return lesson("Fighters", [], `${price} It shoots each ship on an explosion of its value or less.`);
    default:
      return lesson("Build a robot", [], `${price} A robot stays in the base, and works once a round.`);
  }
}

function usingARoom(game, board, spaces) {
  const rank = (space) =>
    isDug(game, board, space) ? ROOM_ORDER.indexOf(roomAt(board, space).effects[0]) : ROOM_ORDER.length;
  const [space] = spaces.toSorted((a, b) => rank(a) - rank(b));
  const { title, spots, text } = isDug(game, board, space)
    ? roomLesson(game, board, roomAt(board, space))
    : lesson("Dig", [], "For 1 energy, the excavator moves to this die and opens the rooms behind it.");
  const task = `Tap the die in ${squareName(space)}, then “Confirm”.`;
  return lesson(title, [`base:${space}`, ...spots], `${text.trim()} ${task}`);
}

/** No room can be used. If a die is left in one, this says why it does nothing. */
function endingTheRound(game, board) {
  const task = "Tap “End the round”, then “Confirm”.";
  const isFilled = (space) => [...game.workers, ...game.robots].some((die) => die.space === space);
  for (const { space } of game.workers) {
    const room = isDug(game, board, space) ? roomAt(board, space) : { spaces: [space], cost: 1 };
    if (room && !room.spaces.every(isFilled)) {
      const text = `This room lacks a die on one of its spaces, so it does nothing this round. ${task}`;
      return lesson("A room half filled", inBase(room.spaces), text);
    }
    if (room && room.cost > game.energy) {
      const text = `This costs ${room.cost} energy and you have ${game.energy}, so the die does nothing. ${task}`;
      return lesson("Not enough energy", inBase(room.spaces), text);
    }
  }
  const text = `No room is left to use. The mothership comes down, and does what is printed beside that row. ${task}`;
  return lesson("The mothership's turn", [`mothership:${game.mothership + 1}`], text);
}

/** @returns {Lesson | null} */
export function lessonFor(game, board, { picked, ready }) {
  if (game.phase === "over") return null;
  if (game.round > ROUNDS) {
    const text = "Every round goes like these. When in doubt, “Hint” shows the coach's move. Tap “Finish the lesson”.";
    return lesson("You know the game", [], text);
  }
  if (game.phase === "dice") {
    return mustRoll(game) ? { ...rolling(game, board), roll: plannedRoll(game, board) } : placing(game, board);
  }
  if (!ready) return lesson("", [], "");
  if (game.phase === "rooms") {
    const usable = picked.usable_rooms.map((spot) => spot.split(":")[1]);
    return usable.length ? usingARoom(game, board, usable) : endingTheRound(game, board);
  }
  const task = picked.move ? "Tap “Confirm”." : "Tap a marked space for each, then “Confirm”.";
  return lesson("Ships launch", [], `Waiting ships take the empty columns first. ${task}`);
}

/** It stands in the dock, so that it hides no part of the board. @param {{game: any, lesson: Lesson}} props */
export function LessonCard({ game, lesson: { title, text } }) {
  const stop = () => tell(`games/${game.id}`, { teaching: false }, "PATCH");
  return h(
    "aside",
    { class: "lesson", "aria-label": "Lesson" },
    h(
      "header",
      {},
      title && h("h2", {}, title),
      button(game.round > ROUNDS ? "Finish the lesson" : "Stop teaching", stop, { class: "plain" }),
    ),
    h("p", { "aria-live": "polite" }, text),
  );
}
