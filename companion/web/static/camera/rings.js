// The live picture with the grid over it, which can be enlarged, and the rings that are dragged to move the grid.
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "ufs/parts/hooks.js";
import { button, classes, row } from "ufs/parts/parts.js";
import { LivePicture } from "ufs/parts/pictures.js";
import { usePage } from "ufs/parts/state.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_ZOOM = 8;
const CLOSE_UP_PIXELS = 1600; // At this width on the screen, a space is about as large as a fingertip.
const MINOR_RING_PIXELS = 700; // On a smaller picture, the rings along a track would cover each other.
const TALLEST = 0.58; // of the window

/** @typedef {{spot: string, label: string, at: number[], minor: boolean}} Ring `at` is in the picture's pixels. */

/** `scale` is the screen's pixels to one of the picture's. */
function DraggedRing({ ring: { spot, label, at, minor }, size, scale, move, touch }) {
  const grab = useRef(null);
  // A ring that left the picture could not be taken up again.
  const moveTo = (point) => move(spot, point.map((value, axis) => Math.min(Math.max(value, 0), size[axis] - 1)));
  function onPointerDown({ currentTarget, pointerId, clientX, clientY }) {
    currentTarget.setPointerCapture(pointerId);
    grab.current = { at, clientX, clientY };
    touch(spot);
  }
  function onPointerMove({ currentTarget, pointerId, clientX, clientY }) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    // It moves by as much as the finger does, so it can be held by its edge and stay in sight.
    const from = grab.current;
    moveTo([from.at[0] + (clientX - from.clientX) / scale, from.at[1] + (clientY - from.clientY) / scale]);
  }
  function onKeyDown(event) {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    moveTo(at.map((value, axis) => value + NUDGES[event.key][axis]));
  }
  return h("button", {
    type: "button",
    class: classes("handle", minor && "minor"),
    "aria-label": spot.replace(":", " "),
    "data-handle": spot,
    "data-at": String(at),
    style: { left: `${at[0] * scale}px`, top: `${at[1] * scale}px` },
    onPointerDown,
    onPointerMove,
    onKeyDown,
  }, !minor && h("span", {}, label));
}

/**
 * @param {object} props
 * @param {number[] | null} props.size of the picture, once one has arrived
 * @param {(size: number[]) => void} props.onSize
 * @param {Ring[]} props.rings
 * @param {(spot: string, at: number[]) => void} props.move
 * @param {(at: number[]) => void} props.click hears of a click beside the rings
 * @param {import("preact").ComponentChildren} [props.children] drawn over the picture, in its pixels
 */
export function RingPicture({ size, onSize, rings, move, click, children = null }) {
  const [outer, frame] = [useRef(null), useRef(null)];
  const [{ zoom, centre, visited }, set] = usePage({ zoom: 1, centre: null, visited: "" });
  const [room] = useSize(outer);
  const [width, height] = size ?? [16, 9];
  const fitting = Math.min(room / width, (innerHeight * TALLEST) / height);
  const scale = fitting * zoom;

  useLayoutEffect(() => {
    const { clientWidth, clientHeight } = frame.current;
    if (centre) frame.current.scrollTo(centre[0] * scale - clientWidth / 2, centre[1] * scale - clientHeight / 2);
  }, [centre]);

  function zoomBy(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame.current;
    const middle = [(scrollLeft + clientWidth / 2) / scale, (scrollTop + clientHeight / 2) / scale];
    const touched = zoom === 1 && rings.find(({ spot }) => spot === visited);
    set({ zoom: Math.min(Math.max(zoom * factor, 1), MOST_ZOOM), centre: touched ? [...touched.at] : middle });
  }
  const major = rings.filter(({ minor }) => !minor);
  function visitNext() {
    const next = major[(major.findIndex(({ spot }) => spot === visited) + 1) % major.length];
    const closeUp = Math.min(Math.max(CLOSE_UP_PIXELS / (Math.max(width, height) * fitting), 2), MOST_ZOOM);
    set({ zoom: Math.max(zoom, closeUp), centre: [...next.at], visited: next.spot });
  }
  function onClick({ clientX, clientY, currentTarget }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    click([(clientX - left) / scale, (clientY - top) / scale]);
  }

  const small = Math.max(width, height) * scale < MINOR_RING_PIXELS;
  const touch = (spot) => set({ visited: spot });
  return h(
    "div",
    { class: "ring-picture", ref: outer },
    // These come first, so that they stay under the finger when the picture grows.
    row(
      button("Zoom in", () => zoomBy(2), { disabled: zoom === MOST_ZOOM }),
      button("Zoom out", () => zoomBy(1 / 2), { disabled: zoom === 1 }),
      button("Next ring", visitNext, { disabled: !major.length }),
    ),
    h(
      "div",
      { class: classes("zoom-frame", zoom > 1 && "zoomed"), ref: frame, tabIndex: zoom > 1 ? 0 : null },
      h(
        "div",
        {
          class: classes("calibrator", small && "small"),
          style: { width: `${width * scale}px`, height: `${height * scale}px` },
        },
        h(LivePicture, { alt: "The camera's picture", path: "camera.jpg?plain", pause: 400, onSize }),
        size && h("svg", { viewBox: `0 0 ${width} ${height}`, onClick }, children),
        size &&
          (small ? major : rings).map((ring) => h(DraggedRing, { key: ring.spot, ring, size, scale, move, touch })),
      ),
    ),
  );
}
