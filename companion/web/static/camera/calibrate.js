// The wizard's grid: found by the app, or clicked and dragged into place.
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ask, useAnswer, useAsked } from "ufs/app/api.js";
import { squareName } from "ufs/board/naming.js";
import { RingPicture } from "ufs/camera/rings.js";
import { UseThat } from "ufs/camera/set-up-reading.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, select, slider, textBox } from "ufs/parts/forms.js";
import { button, problems, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const LOOK_MS = 700;
const IN_VIEW = [[1, "The whole board"], [5, "From the second sky tile down"], [9, "From the third sky tile down"], [
  13,
  "From the last sky tile down",
], [0, "Only the base"]]; // by the sky's top row in view
const isSquare = (area) => area === "sky" || area === "base";
const isEmpty = (clicks) => Object.keys(clicks).length === 0;

function describe([area, place], topRow) {
  if (!isSquare(area)) {
    return place === "0" ? `position 0 of the ${area} track` : `space ${place} of the ${area} track, the last in view`;
  }
  const top = Number(place.slice(1)) === (area === "sky" ? topRow : 1);
  return `the ${top ? "top" : "bottom"} ${place[0] === "a" ? "left" : "right"} space of the ${area} (${
    squareName(place)
  })`;
}

/**
 * Gives a ring for each click. The spaces between a track's ends get minor ones, with which a winding track is bent.
 * @returns {import("ufs/camera/rings.js").Ring[]}
 */
function ringsOf(clicks, spots, wanted) {
  const places = new Map(spots.filter(([spot]) => !isSquare(spot.split(":")[0])));
  for (const [area, clicked] of Object.entries(clicks)) {
    for (const [place, at] of Object.entries(clicked)) places.set(`${area}:${place}`, at);
  }
  const rings = [...places].map(([spot, at]) => {
    const [area, place] = spot.split(":");
    const minor = !isSquare(area) && !wanted.some((one) => one.join(":") === spot);
    return { spot, at, minor, label: isSquare(area) ? place.toUpperCase() : `${area} ${place}` };
  });
  // The corners come last, so that they lie on top.
  return rings.sort((a, b) => Number(b.minor) - Number(a.minor));
}

/** The grid's dots, and a numbered circle for each piece of advice that has a place. */
function marks(spots, advice, size) {
  const unit = Math.max(...size) / 100;
  const circled = ({ at }, i) =>
    at &&
    h(
      "g",
      { class: "advice", transform: `translate(${at})` },
      h("circle", { r: unit * 4 }),
      h("text", { y: unit, "font-size": unit * 3 }, i + 1),
    );
  return [
    h("g", {}, spots.map(([, [cx, cy]]) => h("circle", { class: "spot", cx, cy, r: unit * 0.25 }))),
    h("g", {}, advice.map(circled)),
  ];
}

/** The warnings stand apart from the picture, so that one cannot move it while a ring is dragged. */
export function Calibrator({ known, profiles, saved, children = null }) {
  const [state, set] = usePage({
    clicks: known.clicks,
    bulge: known.bulge,
    doubts: [],
    name: "",
    replaces: "",
    searching: isEmpty(known.clicks), // A saved grid stands until the player asks for another.
    looks: 0,
    byHand: false,
    topRow: 1,
    pressed: false,
    size: null, // This is the last picture's, since the image has none while the next is on its way.
  });
  const { clicks, bulge, doubts, searching, byHand, topRow, size } = state;
  const wanted = useAsked(topRow !== 1 && `calibration?top_row=${topRow}`).data?.wanted ?? known.wanted;
  // The app may have found only a part of the board, and then nothing is missing.
  const missing = (byHand || isEmpty(clicks)) && wanted.find(([area, place]) => !clicks[area]?.[place]);

  // It goes on looking until it is sure, or the player takes over.
  const found = useAnswer(searching && size && (() => ask("calibration/find", {})), [], { every: LOOK_MS }).data;
  useEffect(() => {
    if (!found || !searching) return;
    set({ searching: found.doubts.length > 0, doubts: found.doubts, looks: state.looks + 1 });
    if (!isEmpty(found.clicks)) set({ clicks: found.clicks, bulge: found.bulge });
  }, [found]);

  const ready = !missing && size;
  const grid = useAnswer(ready && (() => ask("calibration/grid", { clicks, bulge })), [clicks, bulge], { keep: true });
  const latest = useRef(null); // Advice is slow, so it is asked for at its own pace, and not with each drag.
  latest.current = { clicks, bulge };
  const advised = useAnswer(ready && (() => ask("calibration/grid?advice", latest.current)), [], { every: LOOK_MS });
  const spots = Object.entries((ready && grid.data?.spots) || {});
  const advice = grid.error ? [{ text: grid.error.message }] : advised.data?.advice ?? [];
  const allDoubts = [...new Set([...doubts, ...(advised.data?.doubts ?? [])])];

  // What a button brings up is scrolled into view, once.
  const notes = useRef(null);
  useEffect(() => {
    if (!state.pressed || !notes.current.textContent) return;
    notes.current.scrollIntoView({ block: "nearest" });
    set({ pressed: false });
  });

  function put(spot, at) {
    const [area, place] = spot.split(":");
    const moved = { ...clicks, [area]: { ...clicks[area], [place]: at } };
    set({ clicks: moved, byHand: byHand || isEmpty(clicks), searching: false, pressed: false, doubts: [] });
  }
  const restart = (searching) =>
    set({ searching, byHand: !searching, pressed: searching, looks: 0, doubts: [], clicks: {}, bulge: 0, topRow: 1 });

  async function store() {
    const body = { clicks, bulge, name: state.name, replaces: Number(state.replaces) || null };
    let reasons = searching ? doubts : [];
    if (!reasons.length) {
      try {
        await ask("calibration", body);
        return saved();
      } catch (error) {
        if (!error.doubts) throw error;
        reasons = error.doubts;
      }
    }
    if (await agree("Save it anyway", "The app is not sure of this grid.", problems(reasons))) {
      await ask("calibration", { ...body, anyway: true });
      saved();
    }
  }

  function heading() {
    if (!missing) return "Is every dot in the middle of its space?";
    if (!searching) return `Click the middle of ${describe(missing, topRow)}.`;
    return state.looks ? "Bring the whole game into view, and the app will find it." : "Looking for the board…";
  }
  const usual = isEmpty(known.clicks) ? "a new profile" : "the same profile, if unchanged";
  const targets = [["", usual], ...profiles.map(({ id, name }) => [id, `a replacement for “${name}”`])];
  return h(
    "div",
    { class: "finding" },
    h(
      "div",
      {},
      h("h1", { "aria-live": "polite" }, heading()),
      soft(
        "Drag any ring that is off, and keep your hands out of view when you confirm. Top and left are as seen with the mothership at the top.",
      ),
      h(
        "label",
        { class: "searching soft", style: { visibility: searching ? null : "hidden" } },
        state.looks ? `Looking again (try ${state.looks + 1})` : "Searching the picture",
        h("progress", {}),
      ),
      h(RingPicture, {
        size,
        onSize: (now) => String(now) !== String(size) && set({ size: now }),
        rings: ringsOf(clicks, spots, wanted),
        move: put,
        click: (at) => missing && put(missing.join(":"), at),
      }, size && marks(spots, advice, size)),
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
          problems([...allDoubts, ...advice.map(({ text, at }, i) => (at ? `${i + 1}. ${text}` : text))]),
          doubts.length > 0 && h(UseThat, {}),
        ),
      ),
      row(
        byHand && field("In view", select(IN_VIEW, topRow, (topRow) => set({ topRow, clicks: {} }))),
        field("Wide lens", slider(bulge, (bulge) => set({ bulge, searching: false }), 0, 0.4, 0.01)),
        field("Profile name", textBox(state.name, (name) => set({ name }), 100, { placeholder: "optional" })),
        profiles.length > 0 && field("Keep it as", select(targets, state.replaces, (replaces) => set({ replaces }))),
      ),
      children,
    ),
  );
}
