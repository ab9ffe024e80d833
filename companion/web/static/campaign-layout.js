// How to lay out a mission: our own drawing of the tiles and pieces, and the same in words.
import { classes, h, range, svg } from "./dom.js";

const COLUMNS = [..."abcde"];
const [CELL, SKY_ROW, BASE_ROW, GAP] = [36, 17, 24, 5];
const WIDTH = CELL * COLUMNS.length;
const ROOMS = { aa: "AA", energy: "energy", fighter: "fighter", research: "res.", robot: "robot" };

export const PART_NAMES = {
  mothership: "Mothership", "sky-1": "Top sky", "sky-2": "Second sky", "sky-3": "Third sky", "sky-4": "Bottom sky",
  "upper-base": "Upper base", "lower-base": "Lower base", tracks: "Tracks", city: "City",
};

const middle = (column) => (COLUMNS.indexOf(column) + 0.5) * CELL;
const text = (x, y, words, kind) => svg("text", { x, y, class: kind }, words);
const at = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);
const ship = (x, y, colour) => at(x, y, svg("path", { class: `craft ${colour}`, d: "M-8-7 0-3 8-7 0 8z" }));
const stands = (part) => part.side === "hard" || part.side === "damaged";

function skySymbol(printed) {
  if (printed === "M") return svg("ellipse", { class: "lure", rx: 8, ry: 3.5 });
  if (/\d/.test(printed)) return [svg("circle", { class: "blast", r: 7 }), text(0, 0, printed, "on-blast")];
  return printed in { "<": 1, ">": 1 } ? text(0, 0, printed === "<" ? "←" : "→", "arrow") : svg("circle", { class: "blank", r: 1 });
}

function skyTile(rows) {
  const art = rows.map((row, i) => COLUMNS.map((column) => at(middle(column), (i + 0.5) * SKY_ROW, skySymbol(row.symbols[column]))));
  return { height: rows.length * SKY_ROW, art };
}

function mothership({ start }) {
  const waiting = Object.entries(start.waiting).flatMap(([colour, count]) => range(count).map(() => colour));
  return {
    height: 46,
    art: [
      svg("path", { class: "hull", d: `M8 24Q${WIDTH / 2} -14 ${WIDTH - 8} 24z` }),
      waiting.map((colour, i) => ship(WIDTH / 2 + (i - (waiting.length - 1) / 2) * 22, 15, colour)),
      start.ships.map(({ column, colour }) => ship(middle(column), 35, colour)),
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
      middle(column), (row + 0.5) * BASE_ROW,
      svg("rect", { ...box, class: classes("cave", room?.effects[0], step >= dug && "undug") }),
      step === dug
        ? svg("path", { class: "digger", d: board.route[step - 1] > name ? "M12-7H-4L-13 0-4 7H12z" : "M-12-7H4L13 0 4 7H-12z" })
        : room && text(0, 0, ROOMS[room.effects[0]], "in-room"),
    );
  };
  return { height: 3 * BASE_ROW, art: range(3).map((row) => COLUMNS.map((column) => space(column, row))) };
}

function city(part) {
  const heights = [12, 20, 9, 24, 15, 19, 8, 22, 13, 17];
  const house = (tall, i) => {
    const height = stands(part) && i % 2 ? tall / 3 : tall;
    return svg("rect", { class: "house", x: 12 + i * 16, y: 34 - height, width: 12, height });
  };
  return { height: 34, art: heights.map(house) };
}

function tracks({ board }) {
  const step = (WIDTH - 8) / board.research.length;
  return { height: 34, art: board.research.map((cost, i) => text(4 + (i + 0.5) * step, 17, cost, "cost")) };
}

function picture(layout) {
  let [y, skyRow] = [2, 0];
  const draw = (part) => {
    if (part.rows) return skyTile(layout.board.sky.slice(skyRow, (skyRow += part.rows)));
    if (part.id === "mothership") return mothership(layout);
    if (part.id === "city") return city(part);
    return part.id === "tracks" ? tracks(layout) : baseTile(layout, part.id === "upper-base" ? 1 : 4);
  };
  const tiles = layout.parts.map((part) => {
    const { height, art } = draw(part);
    if (part.id === "tracks") y += 2 * GAP; // this card lies apart from the others
    const note = part.side ? `${part.side} side` : part.name && `tile ${part.name}`;
    const tile = at(
      2, y,
      svg("rect", { class: classes("tile", stands(part) && "turned"), width: WIDTH, height, rx: 4 }),
      art,
      text(WIDTH + 10, height / 2 - (note ? 7 : 0), PART_NAMES[part.id], "caption"),
      note && text(WIDTH + 10, height / 2 + 8, note, classes("caption side", stands(part) && "turned")),
    );
    y += height + GAP;
    return tile;
  });
  return svg("svg", { class: "lay-out", viewBox: `0 0 ${WIDTH + 110} ${y}`, role: "img", "aria-label": "The table, laid out as the steps beside it say" }, tiles);
}

const list = (words) => new Intl.ListFormat("en-GB").format(words);

function steps({ parts, board, start, reserve }) {
  const part = (id) => parts.find((p) => p.id === id);
  const hard = parts.filter((p) => p.side === "hard").map((p) => PART_NAMES[p.id].toLowerCase());
  const things = part("city") ? "sky tiles" : "cards";
  const [[regular], [extra, waiting]] = [[start.ships[0].colour], Object.entries(start.waiting).find(([colour]) => colour !== start.ships[0].colour)];
  const named = (id) => (part(id).name ? `tile ${part(id).name}` : "its own tile");
  return [
    hard.length ? ["Lay the ", things, " in a column. Hard side up: ", h("b", {}, list(hard)), "."] : `Lay the ${things} in a column, all with their easy side up.`,
    part("city") && ["Below them put ", h("b", {}, `${part("city").name}, ${part("city").side} side up`), `, then the base: ${named("upper-base")} above, ${named("lower-base")} below.`],
    `Put the mothership above the sky, with a ${regular} ship on each drop point.`,
    waiting > 0 && `Put ${waiting} ${extra} ships on the mothership, to wait.`,
    reserve > 0 && `Keep ${reserve} ${extra} ships beside the board.`,
    ["Put the excavator on ", h("b", {}, start.excavator), `: column ${COLUMNS.indexOf(start.excavator[0]) + 1} of the base's row ${start.excavator[1]}.`],
    ["Set ", h("b", {}, `energy to ${start.energy}`), `, and research and damage to 0. Research ${board.research.length} wins; damage ${board.damage_limit} loses.`],
  ].filter(Boolean).map((step) => h("li", {}, step));
}

export const drawLayout = (layout) => h("div", { class: "lay-out-guide" }, picture(layout), h("ol", {}, steps(layout)));
