// The dice of the lesson's two rounds, and where each is to go. They are chosen so that every room has work to do.
import { signed } from "ufs/parts/words.js";

export const roomAt = (board, space) => board.rooms.find(({ spaces }) => spaces.includes(space));
export const isDug = (game, board, space) => board.route.indexOf(space) < board.route.indexOf(game.excavator);

const SPARE_VALUE = 3; // for a die that no step asks for

/** The steps of this round, in order. Each has its die, and the spaces on which that die would act it out. */
function steps(game, board) {
  const open = board.rooms.filter(({ spaces }) => spaces.every((space) => isDug(game, board, space)));
  const narrow = open.filter(({ spaces }) => spaces.length === 1);
  const withEffect = (effect) => narrow.filter(({ effects }) => effects[0] === effect).map(({ spaces }) => spaces[0]);
  const wide = open.find(({ spaces }) => spaces.length === 2) ?? { spaces: [], modifier: 0 };
  const ahead = board.route.slice(board.route.indexOf(game.excavator) + 1);
  const needed = board.research[game.research];
  const firstRound = [
    {
      die: "g4",
      spaces: withEffect("research"),
      title: "Every die has two effects",
      text: `This 4 powers a research room, which needs ${needed}. But it also drops the ships in its column 4 rows.`,
    },
    {
      die: "g4",
      spaces: withEffect("fighter"),
      title: "Aim at an explosion",
      text: "Each column takes one die. Fighters shoot only at ships on explosions, so make a ship land on one.",
    },
    {
      die: "g5",
      spaces: wide.spaces,
      title: "Rooms of two spaces",
      text: "Most rooms cost the energy in their left corner. This one makes energy, with a die on each space.",
    },
    {
      die: "w4",
      spaces: wide.spaces,
      title: "Fill the other space",
      text: `The room's value is both dice together, with the ${signed(wide.modifier)} in its right corner.`,
    },
    {
      die: "w3",
      spaces: ahead.slice(0, 3).toReversed(),
      title: "Digging",
      text: "One die a round may go ahead of the excavator, as many steps as it shows. Strong rooms lie deep.",
    },
  ];
  const secondRound = [
    {
      die: "g1",
      spaces: withEffect("aa").filter((space) => space[0] === "c"),
      title: "AA guns slow the ships",
      text: "A poor die suits an AA gun. It does nothing later, but the ships drop one row less.",
    },
    {
      die: "g5",
      spaces: withEffect("research").toReversed(),
      title: "Research wins the game",
      text: `The next research space needs ${needed}, and anything less is wasted. So this room wants a high die.`,
    },
    {
      die: "w5",
      spaces: withEffect("fighter"),
      title: "White dice come when you like",
      text: "Placing one rerolls the rest: early if the others are poor, last if they are good.",
    },
    {
      die: "g3",
      spaces: wide.spaces,
      title: "A die just for the sky",
      text: "This room will stay half filled, and do nothing. The die still decides where the ships land.",
    },
  ];
  return game.round === 1 ? firstRound : secondRound;
}

/** The steps whose columns are still free, each with its one `space`. */
export function pendingSteps(game, board) {
  const planned = [];
  for (const step of steps(game, board)) {
    const space = step.spaces.find((one) => planned.every((other) => other.space[0] !== one[0]));
    if (space) planned.push({ ...step, space });
  }
  return planned.filter(({ space }) => game.workers.every((worker) => worker.space[0] !== space[0]));
}

/** The roll that is due, with the dice that the next steps ask for. */
export function plannedRoll(game, board) {
  const pending = pendingSteps(game, board).map(({ die }) => die);
  const firstWhite = pending.findIndex((die) => die[0] === "w");
  // The dice that come after a white one will be rerolled. They start poor, to show what that is good for.
  const wanted = pending.map((die, place) => (firstWhite >= 0 && place > firstWhite ? `${die[0]}1` : die));
  const dice = game.unplaced.map(([colour]) => {
    const place = wanted.findIndex((die) => die[0] === colour);
    return place < 0 ? colour + SPARE_VALUE : wanted.splice(place, 1)[0];
  });
  return `roll ${dice.join(" ")}`;
}
