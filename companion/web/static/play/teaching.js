// Walking a newcomer through a first game. Each lesson stands beside the piece that it is about.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { squareName } from "ufs/board/naming.js";
import { button, classes } from "ufs/parts/parts.js";
import { mustRoll, placesFor, verbOf } from "ufs/play/choosing.js";

/** @typedef {{title: string, text: string, spots: string[], targets?: string[]}} Lesson it is about `spots`, and asks for a die on `targets` */

const ROUNDS = 2;

const lesson = (title, spots, text) => ({ title, spots, text });
const inBase = (spaces) => spaces.map((space) => `base:${space}`);
const lowestShip = ({ ships }) =>
  ships.toSorted((a, b) => b.row - a.row).slice(0, 1).map(({ column, row }) => `sky:${column}${row}`);
const roomAt = (board, space) => board.rooms.find(({ spaces }) => spaces.includes(space));

function rolling(game, board) {
  if (game.workers.length) {
    const white = game.workers.filter(({ die }) => die[0] === "w").map(({ space }) => space);
    return lesson(
      "White dice reroll the rest",
      inBase(white),
      "You placed a white die, so the dice that are left get new values. Tap “Roll for me”.",
    );
  }
  const skull = board.sky.findIndex(({ action }) => action === "skull") + 1;
  return game.round === 1
    ? lesson(
      "How you win",
      [`research:${board.research.length}`],
      "Climb the research track to here before the city falls. Each round begins with five dice. Tap “Roll for me”.",
    )
    : lesson(
      "Time is short",
      [`mothership:${skull}`],
      "The mothership comes down a row each round. If it reaches this one, with the skull, you lose. Tap “Roll for me”.",
    );
}

/** The lessons of a round's dice, in order. Each has the spaces on which a die would act it out. */
function syllabus(game, board) {
  const dug = (space) => board.route.indexOf(space) < board.route.indexOf(game.excavator);
  const rooms = (fits) =>
    board.rooms.filter((room) => room.spaces.every(dug) && fits(room)).flatMap(({ spaces }) => spaces);
  const of = (effect) => rooms(({ effects }) => effects[0] === effect);
  const wide = rooms(({ spaces }) => spaces.length > 1).slice(0, 2).toSorted();
  const ahead = board.route.slice(board.route.indexOf(game.excavator) + 1).toReversed();
  return game.round === 1
    ? [
      [
        of("research"),
        "Every die has two effects",
        "A high die makes a room stronger, but the ships in its column drop that many rows.",
      ],
      [
        wide.slice(0, 1),
        "Rooms of two spaces",
        "This room works only with a die on each of its spaces. Begin with one of them.",
      ],
      [wide.slice(1), "Fill the other space", "The room's value is both dice together, and the number in its corner."],
      [
        ahead,
        "Digging",
        "One die a round may go ahead of the excavator, as many steps as it shows. The strong rooms lie deep.",
      ],
      [
        of("aa"),
        "One die in each column",
        "Each column takes one die. On an AA gun it does nothing later, but the ships drop one row less.",
      ],
    ]
    : [
      [
        of("research"),
        "Research wins the game",
        "The room's value pays for the spaces of the track at the left, so it wants a high die. Tap a die to choose it.",
      ],
      [
        of("fighter"),
        "Fighters",
        "They shoot down ships that stand on explosions, so try to make ships land on those.",
      ],
      [
        of("aa"),
        "White dice come when you like",
        "Placing one rerolls the rest: early if the others are poor, last if they are good.",
      ],
    ];
}

function placing(game, board, { options, chosen }) {
  const legal = placesFor(options, chosen.taps[0]);
  const taken = game.workers.map(({ space }) => space);
  for (const [spaces, title, text] of syllabus(game, board)) {
    const targets = inBase(spaces).filter((spot) => legal.includes(spot)).slice(0, 1);
    if (targets.length && !taken.some((space) => spaces.includes(space))) {
      return { ...lesson(title, targets, `${text} Tap the marked space, then “Confirm”.`), targets };
    }
  }
  return lesson(
    "Watch where ships land",
    lowestShip(game),
    "Arrows shift a ship, and past the last row it damages the city. Tap a marked space to see, then “Confirm”.",
  );
}

const ROOMS = {
  energy: [
    "Make energy",
    "It gives its value in energy, which pays for the other rooms. Use it first if you are short.",
  ],
  research: ["Research", "Its value pays for the next spaces of the research track, each at the cost printed on it."],
  fighter: ["Fighters", "They shoot down every ship that stands on an explosion of the room's value or less."],
  robot: ["Build a robot", "A robot is a die that stays in the base, and works once a round. It needs an empty space."],
};

function resolving(game, board, options) {
  const uses = options.filter((option) => verbOf(option) === "use");
  const powers = ({ taps: [spot] }) => roomAt(board, spot.split(":")[1])?.effects[0] === "energy";
  const use = uses.find(powers) ?? uses[0];
  if (use) {
    const space = use.taps[0].split(":")[1];
    const digs = board.route.indexOf(space) > board.route.indexOf(game.excavator);
    const [title, text] = digs
      ? ["Dig", "For 1 energy, the excavator moves to this die and opens the rooms behind it."]
      : ROOMS[roomAt(board, space).effects[0]] ?? ["Use a room", ""];
    return lesson(title, [use.taps[0]], `${text} Tap the die in ${squareName(space)}, then “Confirm”.`);
  }
  const filled = (space) => [...game.workers, ...game.robots].some((one) => one.space === space);
  const half = game.workers.map(({ space }) => roomAt(board, space)).find((room) => room && !room.spaces.every(filled));
  const task = "Tap “End the round”, then “Confirm”.";
  return half
    ? lesson(
      "A room half filled",
      inBase(half.spaces),
      `This room lacks a die on one space, so it does nothing this round. ${task}`,
    )
    : lesson(
      "The mothership's turn",
      [`mothership:${game.mothership + 1}`],
      `No room is left to use. The mothership comes down, and does what is printed beside this row. ${task}`,
    );
}

/** @returns {Lesson | null} */
export function lessonFor(game, board, turn) {
  const { options } = turn;
  if (game.phase === "over" || !(mustRoll(game) || options.length)) return null;
  if (game.round > ROUNDS) {
    const text = "Every round goes like these. When in doubt, “Hint” shows the coach's move. Tap “Finish the lesson”.";
    return lesson("You know the game", [`research:${game.research}`], text);
  }
  if (game.phase === "rooms") return resolving(game, board, options);
  if (game.phase === "dice") return mustRoll(game) ? rolling(game, board) : placing(game, board, turn);
  const task = turn.chosen.shown ? "Tap “Confirm”." : "Tap a marked space for each, then “Confirm”.";
  return lesson(
    "Ships launch",
    [`mothership:${game.mothership}`],
    `Waiting ships take the empty columns first. ${task}`,
  );
}

/**
 * It lies over the sky and never over the base, whose spaces are to be tapped. A line joins it to its piece.
 * @param {{game: any, lesson: Lesson, shape: import("ufs/board/geometry.js").Geometry, faded: boolean}} props
 */
export function Callout({ game, lesson: { title, text, spots }, shape, faded }) {
  const boxes = (spots.length ? spots : ["city"]).map((spot) => shape.box(spot));
  const top = Math.min(...boxes.map(({ y, height }) => y - height / 2));
  const { x, y, height } = boxes[Math.floor(boxes.length / 2)];
  const below = y < shape.horizon / 2;
  const edge = below ? y + height / 2 + 14 : Math.min(top - 14, shape.horizon);
  const reach = below ? 14 : y - height / 2 - edge;
  const stop = button(
    game.round > ROUNDS ? "Finish the lesson" : "Stop teaching",
    () => tell(`games/${game.id}`, { teaching: false }, "PATCH"),
    {
      class: "plain",
    },
  );
  return [
    h("i", {
      class: classes("tether", faded && "faded"),
      style: { left: `${x}px`, top: `${below ? edge - reach : edge}px`, height: `${reach}px` },
    }),
    h(
      "aside",
      {
        class: classes("lesson", faded && "faded"),
        "aria-label": "Lesson",
        style: below ? { top: `${edge}px` } : { bottom: `${shape.height - edge}px` },
      },
      h("header", {}, h("h2", {}, title), stop),
      h("p", { "aria-live": "polite" }, text),
    ),
  ];
}
