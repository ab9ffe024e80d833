// The grid over the live picture: found by the app, or clicked and dragged into place.
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ask, tell, useAnswer } from "ufs/app/api.js";
import { squareName } from "ufs/board/naming.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, select, slider, textBox } from "ufs/parts/forms.js";
import { button, problems, row, soft, stack } from "ufs/parts/parts.js";
import { LivePicture } from "ufs/parts/pictures.js";
import { usePage } from "ufs/parts/state.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LOOK_MS = 700;
const isSquare = (area) => area === "sky" || area === "base";

function describe([area, place]) {
  if (!isSquare(area)) {
    return place === "0" ? `position 0 of the ${area} track` : `the last space of the ${area} track (${place})`;
  }
  const corner = `${place.slice(1) === "1" ? "top" : "bottom"} ${place[0] === "a" ? "left" : "right"}`;
  return `the ${corner} space of the ${area} (${squareName(place)})`;
}

function pixel({ clientX, clientY, currentTarget }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    currentTarget.closest("svg").getScreenCTM().inverse(),
  );
  return [x, y];
}

function handle(area, place, at, small, unit, move) {
  function onKeyDown(event) {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    move(at.map((value, axis) => value + NUDGES[event.key][axis]));
  }
  return h(
    "g",
    {
      key: `${area}:${place}`,
      class: "handle",
      tabindex: 0,
      role: "button",
      "aria-label": `${area} ${place}`,
      "data-handle": `${area}:${place}`,
      transform: `translate(${at})`,
      onClick: (event) => event.stopPropagation(),
      onPointerDown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
      onPointerMove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && move(pixel(event)),
      onKeyDown,
    },
    h("circle", { r: unit * (small ? 0.45 : 0.9) }),
    !small &&
      h("text", { y: -unit * 1.2, "font-size": unit * 1.1 }, isSquare(area) ? place.toUpperCase() : `${area} ${place}`),
  );
}

/** The warnings stand apart from the picture, so that one cannot move it while a ring is dragged. */
export function Calibrator({ known, profiles, saved, children = null }) {
  const [state, set] = usePage({
    clicks: known.clicks,
    bulge: known.bulge,
    doubts: [],
    name: "",
    replaces: "",
    searching: !known.clicks.sky, // a saved grid stands until the player asks for another
    pressed: false,
    size: null, // of the last picture that arrived: the image has none while the next is on its way
  });
  const { clicks, bulge, doubts, searching, size } = state;
  const missing = known.wanted.find(([area, place]) => !clicks[area]?.[place]);
  const unit = size && Math.max(...size) / 100;

  // It goes on looking until it is sure, or the player takes over.
  const found = useAnswer(searching && size && (() => ask("calibration/find", {})), [], { every: LOOK_MS }).data;
  useEffect(() => {
    if (found && searching) {
      set({
        searching: found.doubts.length > 0,
        doubts: found.doubts,
        ...((found.clicks.sky || missing) && { clicks: found.clicks, bulge: found.bulge }),
      });
    }
  }, [found]);

  const ready = !missing && size;
  const grid = useAnswer(ready && (() => ask("calibration/grid", { clicks, bulge })), [clicks, bulge], { keep: true });
  const asking = useRef(null); // advice is slow, so it is asked for at its own pace, and not with each drag
  asking.current = { clicks, bulge };
  const advised = useAnswer(ready && (() => ask("calibration/grid?advice", asking.current)), [], { every: LOOK_MS });
  const spots = Object.entries((ready && grid.data?.spots) || {});
  const advice = grid.error ? [{ text: grid.error.message }] : advised.data?.advice ?? [];

  // What a button brings up is scrolled into view, once.
  const notes = useRef(null);
  useEffect(() => {
    if (!state.pressed || !notes.current.textContent) return;
    notes.current.scrollIntoView({ block: "nearest" });
    set({ pressed: false });
  });

  const put = (area, place) => (at) =>
    set({ searching: false, pressed: false, clicks: { ...clicks, [area]: { ...clicks[area], [place]: at } } });
  const restart = (searching) => set({ searching, pressed: searching, doubts: [], clicks: {}, bulge: 0 });

  async function store() {
    if (
      doubts.length && searching &&
      !(await agree("Save it anyway", "The app is not sure of this grid.", problems(doubts)))
    ) return;
    if (await tell("calibration", { clicks, bulge, name: state.name, replaces: Number(state.replaces) || null })) {
      saved();
    }
  }

  // A track that winds is bent by dragging the spaces between its ends.
  const clicked = Object.entries(clicks).flatMap(([area, places]) =>
    Object.entries(places).map(([place, at]) => [`${area}:${place}`, at])
  );
  const rings = Object.entries(
    Object.fromEntries([...spots.filter(([spot]) => !isSquare(spot.split(":")[0])), ...clicked]),
  ).map(([spot, at]) => {
    const [area, place] = spot.split(":");
    const small = !known.wanted.some((wanted) => wanted.join(":") === spot);
    return handle(area, place, at, small, unit, put(area, place));
  });
  const mark = ({ at }, i) =>
    at &&
    h(
      "g",
      { class: "advice", transform: `translate(${at})` },
      h("circle", { r: unit * 4 }),
      h("text", { y: unit, "font-size": unit * 3 }, i + 1),
    );
  const targets = [["", "a new profile"], ...profiles.map(({ id, name }) => [id, `a replacement for “${name}”`])];
  return h(
    "div",
    { class: "finding" },
    h(
      "div",
      {},
      h(
        "h1",
        { "aria-live": "polite" },
        !missing
          ? "Is every dot in the middle of its space?"
          : searching
          ? "Bring the whole game into view, and the app will find it."
          : `Click the middle of ${describe(missing)}.`,
      ),
      soft(
        "Drag any ring that is off, and keep your hands out of view when you confirm. Top and left are as seen with the mothership at the top.",
      ),
      h(
        "div",
        { class: "calibrator" },
        h(LivePicture, {
          alt: "The camera's picture",
          path: "camera.jpg?plain",
          pause: 400,
          onSize: (now) => String(now) !== String(size) && set({ size: now }),
        }),
        size && h(
          "svg",
          {
            viewBox: `0 0 ${size.join(" ")}`,
            onClick: (event) => missing && put(missing[0], missing[1])(pixel(event)),
          },
          h("g", {}, spots.map(([, [cx, cy]]) => h("circle", { class: "spot", cx, cy, r: unit * 0.25 }))),
          h("g", {}, advice.map(mark)),
          h("g", {}, rings),
        ),
      ),
    ),
    stack(
      h(
        "div",
        {},
        row(
          button("The grid is right", store, { class: "primary", disabled: !!missing }),
          button("Find it again", () => restart(true)),
          button("Click it by hand", () => restart(false)),
        ),
        h(
          "div",
          { class: "notes-on-grid", ref: notes, "aria-live": "polite" },
          problems([...doubts, ...advice.map(({ text, at }, i) => (at ? `${i + 1}. ${text}` : text))]),
        ),
      ),
      row(
        field("Wide lens", slider(bulge, (bulge) => set({ bulge, searching: false }), 0, 0.4, 0.01)),
        field("Profile name", textBox(state.name, (name) => set({ name }), 100, { placeholder: "optional" })),
        profiles.length > 0 && field("Keep it as", select(targets, state.replaces, (replaces) => set({ replaces }))),
      ),
      children,
    ),
  );
}
