// How to lay out a mission: our own drawing of the tiles and pieces, and the same in words.
import { h } from "preact";
import { COLUMNS } from "ufs/board/geometry.js";
import { at, excavator, ship, text } from "ufs/board/pieces.js";
import { symbol } from "ufs/board/sky.js";
import { graded } from "ufs/campaign/chapters.js";
import { glyph, hasIcon } from "ufs/parts/icons.js";
import { classes, folded, range } from "ufs/parts/parts.js";
import { listed } from "ufs/parts/words.js";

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
const stands = (part) => part.side === "hard" || part.side === "damaged";

function skyTile(rows) {
  const art = rows.map((row, i) =>
    COLUMNS.map((column) =>
      at(middle(column), (i + 0.5) * SKY_ROW, h("g", { transform: "scale(.72)" }, symbol(row.symbols[column])))
    )
  );
  return { height: rows.length * SKY_ROW, art };
}

function mothership({ board, start }) {
  const waiting = Object.entries(start.waiting).flatMap(([colour, count]) => range(count).map(() => colour));
  return {
    height: 46,
    art: [
      h("path", { class: "hull", d: `M8 24Q${WIDTH / 2} -14 ${WIDTH - 8} 24z` }),
      waiting.map((colour, i) => at(WIDTH / 2 + (i - (waiting.length - 1) / 2) * 22, 15, ship(board, colour, 13))),
      start.ships.map(({ column, colour }) => at(middle(column), 35, ship(board, colour, 16))),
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
    const height = stands(part) && i % 2 ? tall / 3 : tall;
    return h("rect", { class: "house", x: 12 + i * 16, y: 34 - height, width: 12, height });
  };
  return { height: 34, art: heights.map(house) };
}

function tracks({ board }) {
  const step = (WIDTH - 8) / board.research.length;
  return { height: 34, art: board.research.map((cost, i) => text(4 + (i + 0.5) * step, 17, 11, cost, "cost")) };
}

function picture(layout) {
  let [y, skyRow] = [2, 0];
  const draw = (part) => {
    if (part.rows) return skyTile(layout.board.sky.slice(skyRow, skyRow += part.rows));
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
        class: classes("tile", part.id.endsWith("base") && "ground", stands(part) && "turned"),
        width: WIDTH,
        height,
        rx: 4,
      }),
      art,
      text(WIDTH + 10, height / 2 - (note ? 7 : 0), 14, part.label, "caption"),
      note && text(WIDTH + 10, height / 2 + 8, 13, note, classes("caption side", stands(part) && "turned")),
    );
    y += height + GAP;
    return tile;
  });
  return h("svg", {
    class: "lay-out",
    viewBox: `0 0 ${WIDTH + 130} ${y}`,
    role: "img",
    "aria-label": "The table, laid out as the steps beside it say",
  }, tiles);
}

function steps({ parts, board, start, reserve }) {
  const part = (id) => parts.find((p) => p.id === id);
  const hard = parts.filter((p) => p.side === "hard").map((p) => p.label.toLowerCase());
  const advanced = parts.filter((p) => p.advanced).map((p) => p.label.toLowerCase());
  const things = part("city") ? "sky tiles" : "cards";
  const [[regular], [extra, waiting]] = [
    [start.ships[0].colour],
    Object.entries(start.waiting).find(([colour]) => colour !== start.ships[0].colour),
  ];
  const named = (id) => (part(id).name ? `tile ${part(id).name}` : "its own tile");
  return [
    hard.length
      ? ["Lay the ", things, " in a column. Hard side up: ", h("b", {}, listed(hard)), "."]
      : `Lay the ${things} in a column, all with their easy side up.`,
    advanced.length > 0 && ["Use the advanced tile for the ", h("b", {}, listed(advanced)), "."],
    part("city") &&
    [
      "Below them put ",
      h("b", {}, `${part("city").name}, ${part("city").side} side up`),
      `, then the base: ${named("upper-base")} above, ${named("lower-base")} below.`,
    ],
    `Put the mothership above the sky, with a ${regular} ship on each drop point.`,
    waiting > 0 && `Put ${waiting} ${extra} ships on the mothership, to wait.`,
    reserve > 0 && `Keep ${reserve} ${extra} ships beside the board.`,
    [
      "Put the excavator in ",
      h("b", {}, `column ${start.excavator[0].toUpperCase()}, row ${start.excavator[1]}`),
      " of the base.",
    ],
    [
      "Set ",
      h("b", {}, `energy to ${start.energy}`),
      `, research to ${start.research} and damage to ${start.damage}.`,
      ` Research ${board.research.length} wins; damage ${start.loses_at} loses.`,
    ],
    ...board.powers.map(({ name, setting }) => setting && [h("b", {}, `${name}: `), setting]),
  ].filter(Boolean).map((step) => h("li", {}, step));
}

export function drawLayout(layout) {
  const { powers } = layout.board;
  return [
    h("div", { class: "lay-out-guide" }, picture(layout), h("ol", {}, steps(layout))),
    powers.length > 0 &&
    folded("The rules of this battle", h("ul", { class: "rules" }, powers.map((one) => graded(one)))),
  ];
}
