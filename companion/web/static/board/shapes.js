// Arrows and rings, over the drawn board or the camera's picture.
import { h } from "preact";
import { at, die } from "ufs/board/pieces.js";

/** @returns {import("ufs/app/types.d.ts").Shape[]} an arrow for each piece that a move shifts */
export function arrowsOf(motions, tone = undefined, weight = 1) {
  return motions.filter(({ piece }) => piece !== "worker").map(({ path }) => ({ path, tone, weight }));
}

/** Through `points`, stopping `clear` short of each end so that the pieces there stay in view. */
function arrow(points, thickness, clear) {
  const towards = (from, to, by) => {
    const far = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    return { x: from.x + ((to.x - from.x) * by) / far, y: from.y + ((to.y - from.y) * by) / far, far };
  };
  const [end, before] = [points.at(-1), points.at(-2)];
  const gap = Math.min(clear, towards(end, before, 0).far * 0.2);
  const [start, tip, neck] = [
    towards(points[0], points[1], gap),
    towards(end, before, gap),
    towards(end, before, gap + thickness * 2.4),
  ];
  const [dx, dy] = [(tip.y - neck.y) * 0.72, (neck.x - tip.x) * 0.72];
  const shaft = [start, ...points.slice(1, -1), neck].map(({ x, y }) => `${x},${y}`).join(" ");
  const head = `M${tip.x} ${tip.y}L${neck.x + dx} ${neck.y + dy} ${neck.x - dx} ${neck.y - dy}z`;
  return [
    h("polyline", { class: "casing", points: shaft, "stroke-width": thickness * 1.7 }),
    h("path", { class: "head", d: head, "stroke-width": thickness * 0.7 }),
    h("polyline", { points: shaft, "stroke-width": thickness }),
  ];
}

/**
 * @param {import("ufs/app/types.d.ts").Shape[]} shapes
 * @param {(spot: string) => {x: number, y: number, width: number, height: number} | undefined} box
 * @param {number} unit about the size of a ship
 */
export function drawShapes(shapes, box, unit) {
  return shapes.map(({ path, tone = "move", weight = 1, die: face }) => {
    const points = path.map((spot) => box(spot)).filter(Boolean);
    if (!points.length) return null;
    const { x, y, width, height } = points.at(-1);
    const thickness = unit * (0.1 + 0.14 * weight);
    return h(
      "g",
      { class: `shape ${tone}`, opacity: 0.55 + 0.45 * weight, "data-path": path.join(" ") },
      face && at(x, y, h("g", { opacity: 0.85 }, die(face, height * 0.7))),
      h("rect", {
        x: x - width / 2,
        y: y - height / 2,
        width,
        height,
        rx: Math.min(height / 2, unit * 0.4),
        "stroke-width": thickness * 0.6,
      }),
      points.length > 1 && arrow(points, thickness, unit * 0.45),
    );
  });
}
