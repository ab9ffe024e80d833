// The camera's picture of a fault: turned upright, close up, and with the ruling's arrows over it.
import { h } from "preact";
import { useRef } from "preact/hooks";
import { address, useAsked } from "ufs/app/api.js";
import { drawShapes } from "ufs/board/shapes.js";
import { useSize } from "ufs/parts/hooks.js";
import { LivePicture } from "ufs/parts/pictures.js";

const MARGIN = 2.6; // columns of the table that are shown around the fault

/** The CSS transform that brings `points` into a box, with the picture's `down` pointing down. */
function closeUp(points, down, margin, [width, height]) {
  const quarters = Math.round(Math.atan2(down[0], down[1]) / (Math.PI / 2));
  const along = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = along.map((values) => (Math.min(...values) + Math.max(...values)) / 2);
  const spans = along.map((values) => Math.max(...values) - Math.min(...values) + 2 * margin);
  const [wide, tall] = quarters % 2 ? spans.toReversed() : spans;
  const scale = Math.min(width / wide, height / tall);
  return `translate(${width / 2}px, ${height / 2}px) scale(${scale}) rotate(${
    quarters * 90
  }deg) translate(${-x}px, ${-y}px)`;
}

function marked({ size: [width, height], spots }, shapes, room, picture) {
  const between = (from, to) => spots[to].map((value, axis) => value - spots[from][axis]);
  const column = Math.hypot(...between("base:a1", "base:b1"));
  const box = (spot) => spots[spot] && { x: spots[spot][0], y: spots[spot][1], width: column, height: column };
  const named = shapes.flatMap(({ path }) => path).map((spot) => spots[spot]);
  const whole = !named.length || named.includes(undefined); // such as the dice beside the board
  const points = whole ? [[0, 0], [width, height]] : named;
  const transform = closeUp(points, between("sky:a1", "base:a1"), whole ? 0 : MARGIN * column, room);
  return h(
    "div",
    { class: "close-up", style: { width: `${width}px`, height: `${height}px`, transform } },
    picture,
    h("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, drawShapes(shapes, box, column * 0.5)),
  );
}

/**
 * It shows the camera's picture as it is now, or else the `photo` at that route.
 * @param {{shapes: import("ufs/app/types.d.ts").Shape[], photo: string | null}} props
 */
export function Evidence({ shapes, photo }) {
  const frame = useRef(null);
  const [room, sight] = [useSize(frame), useAsked("camera/spots", { every: 2000 }).data];
  const picture = photo
    ? h("img", { src: address(photo), alt: "The table as it was" })
    : h(LivePicture, { alt: "The camera's picture of the table", path: "camera.jpg?unmarked" });
  return h(
    "figure",
    { class: "evidence", ref: frame },
    sight ? marked(sight, shapes, room, picture) : picture,
    photo && h("figcaption", {}, "The table as it was"),
  );
}
