// What is printed below ground: the route, the rooms, and the three tracks.
import { h } from "preact";
import { BASE_ROWS } from "ufs/board/geometry.js";
import { at, text } from "ufs/board/pieces.js";
import { glyph, hasIcon } from "ufs/parts/icons.js";
import { classes, range } from "ufs/parts/parts.js";
import { signed } from "ufs/parts/words.js";

const ROOMY = 44; // a row this high has room for the room's name

const symbols = (effects, x, y, size) =>
  effects.map((effect, i) =>
    h(
      "g",
      { class: `effect ${effect}` },
      glyph(hasIcon(effect) ? effect : "raise", x + (i - (effects.length - 1) / 2) * size * 0.85, y, size),
    )
  );

function room({ spaces, effects, modifier, cost }, { dug, covered, digger }, { box, column, floor }) {
  const boxes = spaces.toSorted().map((space) => ({ space, ...box(`base:${space}`) }));
  const [first, last, gap] = [boxes[0], boxes.at(-1), Math.max(2, floor * 0.065)];
  const [width, height] = [column - 2 * gap, floor - 2 * gap];
  const small = Math.min(floor * 0.35, column * 0.2, 16);
  const inside = ({ space, x, y }) => {
    if (space === digger) return null;
    if (covered.includes(space)) {
      return symbols(effects.slice(0, 1), x + width / 2 - small * 0.6, y + height / 2 - small * 0.7, small);
    }
    const [named, size] = [floor >= ROOMY && effects.length === 1, Math.min(floor * 0.56, column * 0.4)];
    return [
      symbols(effects, x, y - (named ? floor * 0.11 : 0), size * (named || effects.length > 1 ? 0.8 : 1)),
      named &&
      text(x, y + floor * 0.27, Math.min(floor * 0.24, 13), effects[0] === "aa" ? "AA gun" : effects[0], "name"),
    ];
  };
  const link = ({ x, y }, i) =>
    at(
      (x + boxes[i].x) / 2,
      (y + boxes[i].y) / 2,
      h("circle", { class: "link", r: small * 0.5 }),
      text(0, -0.5, small, "+", "plus"),
    );
  const buried = ({ space, x, y }) =>
    !dug(space) && spaces.some(dug) &&
    h("rect", { class: "rubble", x: x - column / 2 + gap, y: y - height / 2, width, height, rx: 5 });
  const frame = {
    x: first.x - width / 2,
    y: first.y - height / 2,
    width: last.x - first.x + width,
    height: last.y - first.y + height,
    rx: 5,
  };
  const head = frame.y + small * 0.7;
  // A die leaves only a narrow strip at each side, so there the cost stands above its symbol.
  const price = covered.includes(first.space)
    ? [
      text(frame.x + small * 0.55, head, small, cost),
      glyph("energy", frame.x + small * 0.55, head + small, small * 0.8),
    ]
    : [glyph("energy", frame.x + small * 0.48, head, small * 0.72), text(frame.x + small * 1.08, head, small, cost)];
  return h(
    "g",
    { class: classes("room", effects[0], !spaces.some(dug) && "buried") },
    h("rect", { class: "walls", ...frame }),
    boxes.map(buried),
    boxes.map(inside),
    boxes.slice(1).map(link),
    modifier !== 0 && text(last.x + width / 2 - small * 0.62, head, small * 1.05, signed(modifier), "modifier"),
    cost > 0 && h("g", { class: "cost" }, price),
  );
}

export function base(board, position, shape) {
  const { width, height, ground, floor, gutter, box, baseY } = shape;
  const reached = board.route.indexOf(position.excavator);
  const dug = (space) => board.route.indexOf(space) < reached;
  const covered = [...position.workers, ...position.robots].map(({ space }) => space);
  const way = (spaces) => spaces.map((space) => box(`base:${space}`)).map(({ x, y }) => `${x},${y}`).join(" ");
  const tunnel = (space) => {
    const { x, y } = box(`base:${space}`);
    return h("rect", {
      class: classes("tunnel", !dug(space) && "buried"),
      x: x - floor * 0.3,
      y: y - floor * 0.3,
      width: floor * 0.6,
      height: floor * 0.6,
      rx: 4,
    });
  };
  return [
    h("rect", { y: ground, width, height: height - ground, fill: "url(#earth)" }),
    h("polyline", { class: "route ahead", points: way(board.route.slice(reached)), "stroke-width": floor * 0.34 }),
    h("polyline", { class: "route", points: way(board.route.slice(0, reached + 1)), "stroke-width": floor * 0.44 }),
    board.route.filter((space) => !board.rooms.some(({ spaces }) => spaces.includes(space))).map(tunnel),
    board.rooms.map((one) => room(one, { dug, covered, digger: position.excavator }, shape)),
    range(BASE_ROWS, 1).map((row) => text(gutter * 0.88, baseY(row), Math.max(9, floor * 0.21), row, "row-number")),
  ];
}

/** What is printed on each space of a track. */
export function trackLabels(board) {
  return {
    research: ["", ...board.research],
    energy: range(board.energy_max + 1),
    damage: range(board.damage_limit + 1),
  };
}

export function tracks(board, position, { box, unit, gutter }) {
  const size = Math.min(unit * 0.94, gutter * 0.52);
  return Object.entries(trackLabels(board)).map(([name, labels]) => {
    const [first, last] = [box(`${name}:0`), box(`${name}:${labels.length - 1}`)];
    const space = (label, step) => {
      const { x, y } = box(`${name}:${step}`);
      const end = name === "damage" && step === labels.length - 1;
      return h(
        "g",
        { class: step < position[name] && name === "research" ? "passed" : null },
        h("circle", { cx: x, cy: y, r: size / 2 }),
        end ? glyph("skull", x, y, size * 0.75) : text(x, y, size * 0.72, label),
      );
    };
    return h(
      "g",
      { class: `track ${name}` },
      h("path", { class: "rail", d: `M${first.x} ${first.y}V${last.y}` }),
      labels.map(space),
      name === "research" && glyph(name, last.x, last.y - unit * 1.15, size),
    );
  });
}
