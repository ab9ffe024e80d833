// What is printed above ground: the sky, its symbols and actions, and the city.
import { h } from "preact";
import { COLUMNS } from "ufs/board/geometry.js";
import { at, text } from "ufs/board/pieces.js";
import { glyph, hasIcon } from "ufs/parts/icons.js";
import { classes, range } from "ufs/parts/parts.js";

const BLAST = range(20).map((i) => {
  const [angle, reach] = [(i * Math.PI) / 10, i % 2 ? 7.6 : 11];
  return `${Math.sin(angle) * reach * 1.3},${Math.cos(angle) * reach}`;
}).join(" ");

/** The same scatter on every screen, from 0 to 1. */
const scatter = (seed) => Math.abs(Math.sin(seed * 127.1) * 43758.5) % 1;

const gradient = (tag, id, stops, more = {}) =>
  h(tag, { id, ...more }, stops.map(([offset, colour]) => h("stop", { offset, "stop-color": colour })));

export const paints = () =>
  h(
    "defs",
    {},
    gradient("linearGradient", "dusk", [[0, "#07091c"], [0.45, "#121741"], [0.74, "#2a1f5e"], [0.89, "#582a66"], [
      0.96,
      "#e0705a",
    ]], { x2: 0, y2: 1 }),
    gradient("linearGradient", "earth", [[0, "#33231f"], [1, "#17100f"]], { x2: 0, y2: 1 }),
    gradient("linearGradient", "hull", [[0, "#6f56b8"], [1, "#2a1d58"]], { x2: 0, y2: 1 }),
    gradient("radialGradient", "glow", [[0, "#b66bff66"], [1, "#b66bff00"]]),
  );

/** One printed symbol, in a square of 20. */
export function symbol(printed) {
  if (printed === ".") return null;
  if (printed === "M") return h("g", { class: "lure" }, glyph("mothership", 0, 0, 27));
  if (printed === "~") return h("path", { class: "breeze", d: "M-12 0q4-5 8 0t8 0 8 0" });
  if (printed === "<" || printed === ">") {
    return h("path", {
      class: "shift",
      d: "M-11-2H2v-4.5L12 0 2 6.5V2h-13z",
      transform: printed === "<" ? "scale(-1 1)" : null,
    });
  }
  const [, marked, number] = printed.match(/^(\D?)(\d*)/);
  if (!number) {
    return h("g", { class: `gate gate-${printed}` }, h("ellipse", { rx: 13, ry: 8.5 }), text(0, 0, 13, printed));
  }
  const shape = marked ? h("path", { d: "M-16 0-8-9.5H8L16 0 8 9.5H-8z" }) : h("polygon", { points: BLAST });
  return h("g", { class: classes("blast", marked && "other") }, shape, text(0, 0, 15, number));
}

function action({ action, amount }, x, size) {
  if (action === "none") return null;
  if (action === "skull") return h("g", { class: "action skull" }, glyph("skull", x, 0, size * 1.3));
  const sign = { ships: "+", damage: "+", research: "−", excavator: "−" }[action] ?? "";
  return h(
    "g",
    { class: `action ${action}` },
    glyph(hasIcon(action) ? action : "lower", x - size * 0.55, 0, size),
    text(x + size * 0.55, 0, size * 0.92, `${sign}${amount}`),
  );
}

export function backdrop({ width, ground }) {
  const star = (i) =>
    h("circle", {
      cx: scatter(i) * width,
      cy: scatter(i + 0.5) ** 1.6 * ground * 0.75,
      r: 0.4 + scatter(i + 0.2) * 0.7,
    });
  return [h("rect", { width, height: ground, fill: "url(#dusk)" }), h("g", { class: "stars" }, range(70, 1).map(star))];
}

/** The rows that the mothership has yet to reach. */
export function sky(board, mothership, { unit, column, gutter, width, x, skyY }) {
  const size = Math.min(unit * 0.8, gutter * 0.34);
  const space = (printed, row) => (letter) =>
    h(
      "g",
      { transform: `translate(${x(letter)} 0)`, "data-sky": letter + row },
      printed.symbols[letter] !== "~" &&
        h("rect", {
          class: "air",
          x: 1.5 - column / 2,
          y: 0.75 - unit / 2,
          width: column - 3,
          height: unit - 1.5,
          rx: unit * 0.2,
        }),
      h("g", { transform: `scale(${unit / 21})` }, symbol(printed.symbols[letter])),
    );
  return board.sky.map((printed, i) =>
    i >= mothership && at(
      0,
      skyY(i + 1),
      printed.action === "skull" && h("path", { class: "last-line", d: `M${gutter} ${unit / 2}H${width}` }),
      text(gutter * 0.86, 0, Math.max(9, unit * 0.5), i + 1, "row-number"),
      COLUMNS.map(space(printed, i + 1)),
      action(printed, width - gutter * 0.6, size),
    )
  );
}

/** Its lights go out and its fires spread as `ruin` goes from 0 to 1. */
export function city(ruin, { width, horizon, ground, unit }) {
  const [tall, count] = [ground - horizon, Math.round(width / (unit * 0.95))];
  const wide = width / count;
  const outline = (seed, least) =>
    range(count).map((i) => `V${ground - tall * (least + scatter(i + seed) * (0.98 - least))}h${wide}`).join("");
  const windows = range(count * 3).filter((i) => scatter(i + 0.7) > 0.4 + ruin * 0.55).map((i) => {
    const house = Math.floor(i / 3);
    const roof = tall * (0.3 + scatter(house + 3) * 0.68);
    return `M${(house + 0.22 + (i % 2) * 0.4) * wide} ${ground - roof * (0.3 + (i % 3) * 0.26)}h${wide * 0.17}`;
  });
  const fire = (i) =>
    glyph("damage", width * (0.12 + ((i * 0.382 + 0.14) % 1) * 0.76), ground - tall * 0.45, unit * 1.15);
  return h(
    "g",
    { class: "city" },
    h("path", { class: "far", d: `M${-wide / 2} ${ground}${outline(11, 0.5)}h${wide}V${ground}z` }),
    h("path", { class: "near", d: `M0 ${ground}${outline(3, 0.3)}V${ground}z` }),
    h("path", { class: "windows", d: windows.join(""), "stroke-width": unit * 0.1 }),
    h("g", { class: "fires" }, range(Math.ceil(ruin * 7)).map(fire)),
  );
}

/** They stand between the sky and the base, and name the columns of both. */
export function letters({ ground, unit, x }) {
  const letter = (one) =>
    at(x(one), ground - unit * 0.55, h("circle", { r: unit * 0.56 }), text(0, 0, unit * 0.85, one.toUpperCase()));
  return h("g", { class: "letters" }, COLUMNS.map(letter));
}
