// The pieces, each drawn around the origin. Kinds differ in shape as well as in colour.
import { h } from "preact";
import { classes } from "ufs/parts/parts.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
// By the ship's kind: the regular ones, the extra ones, and the one that a power may bring.
const HULLS = [
  "M0 10-4 4-11 2-13-8-7-3-3-7 0-5 3-7 7-3 13-8 11 2 4 4z",
  "M0 9-5 5C-11 4-13 1-13-1S-9-5-6-5C-5-10 5-10 6-5 9-5 13-3 13-1S11 4 5 5z",
  "M0 11-5 3-13 6-9-4-4-4 0-11 4-4 9-4 13 6 5 3z",
];

export const at = (x, y, ...children) => h("g", { transform: `translate(${x} ${y})` }, ...children);
export const text = (x, y, size, words, kind = "") => h("text", { x, y, "font-size": size, class: kind }, words);
const scaled = (scale, kind, ...children) => h("g", { class: kind, transform: `scale(${scale})` }, ...children);

export function dieName(die, board = null) {
  const colour = { g: board?.edition === "print-and-play" ? "black" : "grey", w: "white", r: "robot" }[die[0]];
  return `${colour} ${die[1] === "?" ? "die" : die[1]}`;
}

export function die(face, size, exhausted = false) {
  const pip = (place) =>
    h("circle", { cx: ((place % 3) - 1) * 2.5, cy: (Math.floor(place / 3) - 1) * 2.5 - 0.2, r: 1 });
  return h(
    "g",
    { class: `die ${face[0]}`, transform: exhausted ? `rotate(45) scale(${size / 12})` : `scale(${size / 10})` },
    h("rect", { class: "edge", x: -5, y: -5, width: 10, height: 10, rx: 2.2 }),
    h("rect", { x: -5, y: -5, width: 10, height: 9.4, rx: 2.2 }),
    PIPS[face[1]]?.map(pip) ?? text(0, -0.3, 7, "?"),
  );
}

/** A die outside the board, as large as its text. */
export const dieIcon = (face, board = null) =>
  h(
    "svg",
    { class: "die-icon", viewBox: "-5.2 -5.2 10.4 10.4", role: "img", "aria-label": dieName(face, board) },
    die(face, 10),
  );

export const ship = (board, colour, size) =>
  scaled(
    size / 20,
    `ship ${colour}`,
    h("circle", { class: "halo", r: 22 }),
    h("path", { d: HULLS[board.ship_colours.indexOf(colour)] }),
    h("ellipse", { cy: -0.5, rx: 2.6, ry: 2 }),
  );

export const token = (number, size) =>
  scaled(size / 20, "token", h("path", { d: "M0-10 9-5V5L0 10-9 5V-5z" }), text(0, 0, 14, number || ""));

/** Its drill points to the space that it would dig next. */
export function excavator(board, space, size) {
  const step = board.route.indexOf(space);
  const [from, to] = board.route.slice(Math.min(step, board.route.length - 2));
  const way = to[0] === from[0] ? "down" : to[0] < from[0] ? "left" : "right";
  return h(
    "g",
    {
      class: "excavator",
      "data-way": way,
      transform: `scale(${size / 26}) ${{ left: "scale(-1 1)", down: "rotate(90) scale(.72)", right: "" }[way]}`,
    },
    h("path", { class: "drill", d: "M5-8 20 0 5 8z" }),
    h("path", { class: "thread", d: "M9-6 7 7M13-4l-2 9M16-2l-1 5" }),
    h("path", { class: "cab", d: "M-18 5v-10h4l2-5h10l2 4h5V5z" }),
    h("path", { class: "dark", d: "M-10.5-8h7l1.5 4h-10z" }),
    h("rect", { class: "dark tread", x: -19, y: 4, width: 24, height: 7, rx: 3.5 }),
    [-15.5, -10, -4.5, 1.5].map((cx) => h("circle", { class: "cab", cx, cy: 7.5, r: 1.5 })),
  );
}

/** With its drop points on the origin's line. */
export function mothership({ column, unit }) {
  const [w, u] = [column * 2.5, unit];
  const port = (i) =>
    h("ellipse", {
      class: "port",
      cx: (i - 2) * column,
      cy: u * 0.12,
      rx: Math.min(column * 0.3, u * 1.25),
      ry: u * 0.3,
    });
  const rib = (share) =>
    h("path", {
      class: "rib",
      d: `M${w * share * 0.62} ${-u * 1.5}Q${w * share * 0.92} ${-u * 1.1} ${w * share} ${-u * 0.5}`,
    });
  return h(
    "g",
    { class: "mothership" },
    h("ellipse", { class: "glow", cy: u * 0.3, rx: w * 1.15, ry: u * 2.2 }),
    h("path", {
      class: "hull",
      d: `M${-w - 4} ${-u * 0.35}C${-w * 0.8} ${-u * 1.4} ${-w * 0.5} ${-u * 1.9} 0 ${-u * 1.9}S${w * 0.8} ${
        -u * 1.4
      } ${w + 4} ${-u * 0.35}z`,
    }),
    [-0.82, -0.62, 0.62, 0.82].map(rib),
    h("path", { class: "belly", d: `M${-w - 4} ${-u * 0.42}H${w + 4}L${w - 6} ${u * 0.48}H${-w + 6}z` }),
    h("path", { class: "rim", d: `M${-w} ${-u * 0.42}H${w}` }),
    [0, 1, 2, 3, 4].map(port),
  );
}

export const marker = (track, size, label) =>
  h("g", { class: classes("marker", track) }, h("circle", { r: size / 2 }), text(0, 0, size * 0.66, label));
