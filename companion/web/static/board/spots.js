// The board for fingers, the keyboard and screen readers: one element over each spot that matters.
import { h } from "preact";
import { describeMothership, describeSpot } from "ufs/board/naming.js";
import { classes } from "ufs/parts/parts.js";

/**
 * @typedef {object} Tapping Every space of the base can be tapped, and so can each spot that is listed here.
 * @property {(spot: string) => void} pick
 * @property {string[]} [open] shown as inviting
 * @property {string[]} [chosen]
 * @property {string[]} [closed] not inviting, but a tap gets the reason
 * @property {(spot: string | null) => void} [point] hears where the mouse or the keyboard is
 */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FINGER = 34; // the sky's rows can be lower than this

/** Moves the focus to the nearest button in the arrow's direction. */
function onKeyDown(event) {
  if (!ARROWS[event.key]) return;
  const [dx, dy] = ARROWS[event.key];
  const distance = (other) => {
    const [x, y] = [other.offsetLeft - event.target.offsetLeft, other.offsetTop - event.target.offsetTop];
    return x * dx + y * dy > 0 ? x * dx + y * dy + 4 * Math.abs(x * dy + y * dx) : Infinity;
  };
  const others = [...event.currentTarget.querySelectorAll("button")].filter((other) => distance(other) < Infinity);
  others.sort((a, b) => distance(a) - distance(b))[0]?.focus();
  event.preventDefault();
  event.stopPropagation();
}

/** @param {{board: any, position: any, shape: import("ufs/board/geometry.js").Geometry, picking?: Tapping}} props */
export function Spots({ board, position, shape, picking }) {
  const { open = [], chosen = [], closed = [], pick, point } = picking ?? {};
  const ships = position.ships.map(({ column, row }) => `sky:${column}${row}`);
  const spaces = board.route.toSorted((a, b) => a[1] - b[1] || a.localeCompare(b)).map((space) => `base:${space}`);
  const inviting = [...open, ...chosen];
  const offered = [...inviting, ...closed];
  const spots = new Set([
    ...ships,
    ...position.tokens.map(({ spot }) => spot),
    ...offered.filter((spot) => !spaces.includes(spot)),
    ...spaces,
  ]);

  function tall(spot) {
    const { x, y, height } = shape.box(spot);
    const others = offered.map((other) => shape.box(other)).filter((other) => other.x === x && other.y !== y);
    return Math.max(height, Math.min(FINGER, ...others.map((other) => Math.abs(other.y - y))));
  }

  function element(spot) {
    const { x, y, width } = shape.box(spot, position.mothership);
    const style = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${tall(spot)}px` };
    const shared = { key: spot, style, "data-spot": spot, "aria-label": describeSpot(board, position, spot) };
    if (!pick || !(spaces.includes(spot) || offered.includes(spot))) return h("div", { role: "img", ...shared });
    return h("button", {
      ...shared,
      type: "button",
      class: classes(open.includes(spot) && "open"),
      tabIndex: inviting.includes(spot) || (!inviting.length && spot === spaces[0]) ? 0 : -1,
      "aria-pressed": chosen.includes(spot),
      onClick: () => pick(spot),
      onPointerEnter: (event) => event.pointerType === "mouse" && point?.(spot),
      onPointerLeave: (event) => event.pointerType === "mouse" && point?.(null),
      onFocus: (event) => event.currentTarget.matches(":focus-visible") && point?.(spot),
      onBlur: () => point?.(null),
    });
  }

  return h(
    "div",
    { class: "spots", onKeyDown },
    h("p", { class: "unseen" }, describeMothership(board, position)),
    [...spots].map(element),
  );
}
