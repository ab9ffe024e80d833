// The board in words, for a screen reader.
import { dieName } from "ufs/board/pieces.js";
import { capital, counted, listed, signed } from "ufs/parts/words.js";

const SYMBOLS = { "<": "an arrow to the left", ">": "an arrow to the right", M: "a mothership symbol" };

const symbolName = (board, printed) =>
  SYMBOLS[printed] ?? board.symbols[printed] ?? (/\d/.test(printed) && `an explosion of ${printed}`);

export const squareName = (place) => `column ${place[0].toUpperCase()}, row ${place.slice(1)}`;

function skyWords(board, position, place) {
  const [column, row] = [place[0], Number(place.slice(1))];
  const ship = position.ships.find((one) => one.column === column && one.row === row);
  const printed = row > position.mothership ? symbolName(board, board.sky[row - 1].symbols[column]) : "a drop point";
  return [`${ship ? `${ship.colour} ship` : "sky"} in ${squareName(place)}`, printed && `on ${printed}`];
}

function baseWords(board, position, space) {
  const room = board.rooms.find(({ spaces }) => spaces.includes(space));
  const worker = position.workers.find((one) => one.space === space);
  const robot = position.robots.find((one) => one.space === space);
  const ahead = board.route.indexOf(space) - board.route.indexOf(position.excavator);
  return [
    `${board.spaces[space]} in ${squareName(space)}`,
    room?.spaces.length > 1 && `one of ${room.spaces.length} spaces`,
    room?.modifier && signed(room.modifier),
    room?.cost && `costs ${room.cost} energy`,
    ahead > 0 && `${counted(ahead, "step")} ahead of the excavator`,
    ahead === 0 && "with the excavator",
    worker && `with ${dieName(worker.die, board)}`,
    robot && `with ${robot.exhausted ? "exhausted " : ""}robot ${robot.value}`,
  ];
}

export function describeSpot(board, position, spot) {
  const [area, place] = spot.split(":");
  const tokens = position.tokens.filter((one) => one.spot === spot).map(({ number }) =>
    `with token ${number || "face down"}`
  );
  const words = { sky: skyWords, base: baseWords }[area]?.(board, position, place) ?? [spot.replace(":", " ")];
  return capital([...words, ...tokens].filter(Boolean).join(", "));
}

export function describeMothership(board, { mothership, waiting }) {
  const aboard = Object.entries(waiting).filter(([, count]) => count).map(([colour, count]) =>
    counted(count, `${colour} ship`)
  );
  const { action, amount } = board.sky[mothership] ?? { action: "none", amount: 0 };
  const next = action === "none" ? "" : ` Its next action: ${action} ${amount || ""}`;
  return `Mothership in row ${mothership}, with ${listed(aboard) || "no ship"} waiting.${next}`;
}
