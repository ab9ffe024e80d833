// Playing a move's motions on a board that already shows the position after it.
import { h } from "preact";
import { at, ship } from "ufs/board/pieces.js";

const STEP_MS = 550;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The ships that have left the sky, which are unseen but for their last flight. */
export function departed(board, motions, { box, unit }) {
  return motions.filter(({ piece, fate }) => piece === "ship" && fate).map(({ path, colour, fate }) => {
    const { x, y } = box(path.at(-1));
    const burst = fate !== "gone" && h("circle", { class: "burst", r: unit * 1.3 });
    return at(
      x,
      y,
      h("g", { class: "departed", "data-piece": `departed ${path[0]}` }, ship(board, colour, unit * 1.2), burst),
    );
  });
}

/** @param {import("ufs/app/types.d.ts").Motion[]} motions */
export function animate(drawing, motions, { box, unit }) {
  for (const { piece, path, arrives, fate } of motions) {
    const element = drawing.querySelector(`[data-piece="${fate ? `departed ${path[0]}` : `${piece} ${path.at(-1)}`}"]`);
    if (!element) continue;
    const end = box(path.at(-1));
    const translate = path.map((spot) => box(spot)).map(({ x, y }) => `${x - end.x}px ${y - end.y}px`);
    const duration = STEP_MS * Math.max(path.length - 1, 0.5);
    if (path.length > 1) element.animate({ translate }, { duration, easing: "ease-in-out" });
    else if (arrives) {
      element.animate({ translate: [`0 ${-unit}px`, "0 0"], opacity: [0, 1] }, { duration, easing: "ease-out" });
    }
    if (!fate) continue;
    element.animate({ opacity: [1, 1, 0], offset: [0, duration / (duration + STEP_MS), 1] }, duration + STEP_MS);
    element.querySelector(".burst")?.animate({ scale: [0.2, 1.4], opacity: [1, 0.5] }, {
      delay: duration,
      duration: STEP_MS,
    });
  }
}
