// How to lay out a mission: our own drawing of the tiles and pieces, and the same in words.
import { h } from "preact";
import { COLUMNS } from "ufs/board/geometry.js";
import { at, excavator, ship, text } from "ufs/board/pieces.js";
import { symbol } from "ufs/board/sky.js";
import { graded } from "ufs/campaign/chapters.js";
import { field, select } from "ufs/parts/forms.js";
import { glyph, hasIcon } from "ufs/parts/icons.js";
import { classes, folded, range } from "ufs/parts/parts.js";
import { counted, listed } from "ufs/parts/words.js";

const [CELL, SKY_ROW, BASE_ROW, GAP] = [36, 17, 24, 5];
const WIDTH = CELL * COLUMNS.length;

export const PART_NAMES = {
  mothership: "Mothership",
  "sky-1": "Top sky",
  "sky-2": "Second sky",
  "sky-3": "Third sky",
  "sky-4": "Bottom sky",
  "upper-base": "Upper base",
  "lower-base": "Lower base",
  tracks: "Tracks",
  city: "City",
};

const middle = (column) => (COLUMNS.indexOf(column) + 0.5) * CELL;
const isTurned = (part) => part.side === "hard" || part.side === "damaged";

const shipsIn = ({ board, start }, row, y, size) =>
  start.ships.filter((one) => one.row === row).map((one) => at(middle(one.column), y, ship(board, one.colour, size)));

/** The tile has `count` rows, and lies below the first `above` rows of the sky. */
function skyTile(layout, above, count) {
  const art = layout.board.sky.slice(above, above + count).map(({ symbols }, i) => {
    const y = (i + 0.5) * SKY_ROW;
    return [
      COLUMNS.map((column) => at(middle(column), y, h("g", { transform: "scale(.72)" }, symbol(symbols[column])))),
      shipsIn(layout, above + i + 1, y, 13),
    ];
  });
  return { height: count * SKY_ROW, art };
}

function mothership({ board, start }) {
  const waiting = Object.entries(start.waiting).flatMap(([colour, count]) => range(count).map(() => colour));
  return {
    height: 46,
    art: [
      h("path", { class: "hull", d: `M8 24Q${WIDTH / 2} -14 ${WIDTH - 8} 24z` }),
      waiting.map((colour, i) => at(WIDTH / 2 + (i - (waiting.length - 1) / 2) * 22, 15, ship(board, colour, 13))),
      shipsIn({ board, start }, 0, 35, 16),
    ],
  };
}

function baseTile({ board, start }, firstRow) {
  const dug = board.route.indexOf(start.excavator);
  const space = (column, row) => {
    const name = column + (firstRow + row);
    const [step, room] = [board.route.indexOf(name), board.rooms.find((r) => r.spaces.includes(name))];
    const joined = room?.spaces.includes(COLUMNS[COLUMNS.indexOf(column) + 1] + (firstRow + row));
    const box = { x: 2 - CELL / 2, y: 2 - BASE_ROW / 2, width: CELL - (joined ? 0 : 4), height: BASE_ROW - 4, rx: 2 };
    return step >= 0 && at(
      middle(column),
      (row + 0.5) * BASE_ROW,
      h(
        "g",
        { class: classes("room", room?.effects[0], step >= dug && "buried") },
        h("rect", { ...box, class: room ? "walls" : "tunnel" }),
        step !== dug && room && glyph(hasIcon(room.effects[0]) ? room.effects[0] : "raise", 0, 0, 13),
      ),
      step === dug && excavator(board, name, 20),
    );
  };
  return { height: 3 * BASE_ROW, art: range(3).map((row) => COLUMNS.map((column) => space(column, row))) };
}

function city(part) {
  const heights = [12, 20, 9, 24, 15, 19, 8, 22, 13, 17];
  const house = (tall, i) => {
    const height = isTurned(part) && i % 2 ? tall / 3 : tall;
    return h("rect", { class: "house", x: 12 + i * 16, y: 34 - height, width: 12, height });
  };
  return { height: 34, art: heights.map(house) };
}

function tracks({ board }) {
  const step = (WIDTH - 8) / board.research.length;
  return { height: 34, art: board.research.map((cost, i) => text(4 + (i + 0.5) * step, 17, 11, cost, "cost")) };
}

function picture(layout) {
  let [y, skyRows] = [2, 0];
  const draw = (part) => {
    if (part.rows) return skyTile(layout, skyRows, part.rows);
    if (part.id === "mothership") return mothership(layout);
    if (part.id === "city") return city(part);
    return part.id === "tracks" ? tracks(layout) : baseTile(layout, part.id === "upper-base" ? 1 : 4);
  };
  const tiles = layout.parts.map((part) => {
    const { height, art } = draw(part);
    if (part.id === "tracks") y += 2 * GAP; // this card lies apart from the others
    const note = part.side ? `${part.advanced ? "advanced, " : ""}${part.side} side` : part.name && `tile ${part.name}`;
    const tile = at(
      2,
      y,
      h("rect", {
        class: classes("tile", part.id.endsWith("base") && "ground", isTurned(part) && "turned"),
        width: WIDTH,
        height,
        rx: 4,
      }),
      art,
      text(WIDTH + 10, height / 2 - (note ? 7 : 0), 14, part.label, "caption"),
      note && text(WIDTH + 10, height / 2 + 8, 13, note, classes("caption side", isTurned(part) && "turned")),
    );
    y += height + GAP;
    skyRows += part.rows ?? 0;
    return tile;
  });
  return h("svg", {
    class: "lay-out",
    viewBox: `0 0 ${WIDTH + 130} ${y}`,
    role: "img",
    "aria-label": "The table, laid out as the steps beside it say",
  }, tiles);
}

const bold = (words) => h("b", {}, words);

function tileSteps(parts) {
  const part = (id) => parts.find((p) => p.id === id);
  const labels = (some) => listed(some.map(({ label }) => label.toLowerCase()));
  const [hard, advanced] = [parts.filter((p) => p.side === "hard"), parts.filter((p) => p.advanced)];
  const city = part("city");
  const things = city ? "sky tiles" : "cards";
  const base = (id) => (part(id).name ? `tile ${part(id).name}` : "its own tile");
  return [
    hard.length
      ? [`Lay the ${things} in a column. Hard side up: `, bold(labels(hard)), "."]
      : `Lay the ${things} in a column, all with their easy side up.`,
    advanced.length > 0 && ["Use the advanced tile for the ", bold(labels(advanced)), "."],
    city && [
      "Below them put ",
      bold(`${city.name}, ${city.side} side up`),
      `, then the base: ${base("upper-base")} above, ${base("lower-base")} below.`,
    ],
  ];
}

function pieceSteps({ board, start, waiting, reserve }) {
  const [regular, extra] = board.ship_colours;
  const [column, row] = start.excavator;
  return [
    `Put the mothership above the sky, with a ${regular} ship on each drop point.`,
    waiting > 0 && `Put ${counted(waiting, `${extra} ship`)} on the mothership, to wait.`,
    reserve > 0 && `Keep ${counted(reserve, `${extra} ship`)} beside the board.`,
    ["Put the excavator in ", bold(`column ${column.toUpperCase()}, row ${row}`), " of the base."],
    [
      "Set ",
      bold(`energy to ${start.energy}`),
      `, research to ${start.research} and damage to ${start.damage}.`,
      ` Research ${board.research.length} wins; damage ${start.loses_at} loses.`,
    ],
  ];
}

function powerSteps({ board, team, options }) {
  const chosen = ({ label, values, value }) => [` ${label}: `, bold(Object.fromEntries(values)[value]), "."];
  const optionsOf = (id) => options.filter(({ power }) => power === id).map(chosen);
  return [
    ...team.map(({ name, side }) => ["Lay ", bold(`${name}, ${side} side up`), ", beside the board."]),
    ...board.powers.map(({ id, name, setting }) => setting && [bold(`${name}: `), setting, optionsOf(id)]),
  ];
}

const steps = (layout) =>
  [...tileSteps(layout.parts), ...pieceSteps(layout), ...powerSteps(layout)].filter(Boolean).map((step) =>
    h("li", {}, step)
  );

/** A field for each way in which copies of the game may differ. `chosen` has the player's values, by name. */
export const optionFields = (options, chosen, set) =>
  options.map(({ name, label, values, value }) =>
    field(label, select(values, chosen[name] ?? value, (value) => set({ ...chosen, [name]: value })))
  );

export function drawLayout(layout) {
  const { powers } = layout.board;
  return [
    h("div", { class: "lay-out-guide" }, picture(layout), h("ol", {}, steps(layout))),
    powers.length > 0 &&
    folded("The rules of this battle", h("ul", { class: "rules" }, powers.map((one) => graded(one)))),
  ];
}
