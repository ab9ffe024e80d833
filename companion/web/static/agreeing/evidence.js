// The camera's picture of a fault: turned upright, close up, and with the ruling's arrows over it.
import { h } from "preact";
import { useRef } from "preact/hooks";
import { address, useAsked } from "ufs/app/api.js";
import { drawShapes } from "ufs/board/shapes.js";
import { useSize } from "ufs/parts/hooks.js";
import { LivePicture } from "ufs/parts/pictures.js";

const MARGIN = 2.6; // columns of the table that are shown around the fault
const WORTH_LYING_SIDEWAYS = 1.5; // times the size

/**
 * The CSS transform that brings `points` into a box. The picture's `down` points down, unless the points would be
 * far larger as the camera has them.
 */
function closeUp(points, down, margin, [width, height]) {
  const along = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = along.map((values) => (Math.min(...values) + Math.max(...values)) / 2);
  const spans = along.map((values) => Math.max(...values) - Math.min(...values) + 2 * margin);
  function scaleAt(quarters) {
    const [wide, tall] = quarters % 2 ? spans.toReversed() : spans;
    return Math.min(width / wide, height / tall);
  }
  const upright = Math.round(Math.atan2(down[0], down[1]) / (Math.PI / 2));
  const quarters = scaleAt(0) > WORTH_LYING_SIDEWAYS * scaleAt(upright) ? 0 : upright;
  const centre = `translate(${width / 2}px, ${height / 2}px)`;
  return `${centre} scale(${scaleAt(quarters)}) rotate(${quarters * 90}deg) translate(${-x}px, ${-y}px)`;
}

function marked({ size: [width, height], spots }, shapes, room, picture) {
  const between = (from, to) => spots[to].map((value, axis) => value - spots[from][axis]);
  const column = Math.hypot(...between("base:a1", "base:b1"));
  const placeOf = (spot) => spots[spot.replace("mothership:", "sky:c")];
  const box = (spot) => placeOf(spot) && { x: placeOf(spot)[0], y: placeOf(spot)[1], width: column, height: column };
  const named = shapes.flatMap(({ path }) => path).map(placeOf);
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
