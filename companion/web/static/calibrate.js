// Clicking the corner spaces, and dragging them into place under a live grid.
import { ask, showCamera, tell } from "./api.js";
import { fill, h, notify, svg } from "./dom.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function describe([area, place]) {
  if (area !== "sky" && area !== "base") {
    return place === "0" ? `position 0 of the ${area} track` : `the last space of the ${area} track (${place})`;
  }
  const corner = `${place.slice(1) === "1" ? "top" : "bottom"} ${place[0] === "a" ? "left" : "right"}`;
  return `the ${corner} space of the ${area} (${place})`;
}

function calibrator({ wanted, clicks }) {
  const image = showCamera(h("img", { alt: "The camera's picture" }), "plain", 400);
  const [dots, handles] = [svg("g"), svg("g")];
  const canvas = svg("svg", { onclick: addClick }, dots, handles);
  const [prompt, advice] = [h("h1", { "aria-live": "polite" }), h("div")];
  const save = h("button", { class: "primary", onclick: store }, "Save the profile");
  let asking = false, stale = false;

  const missing = () => wanted.find(([area, place]) => !clicks[area]?.[place]);
  const unit = () => Math.max(image.naturalWidth, image.naturalHeight) / 100;
  const pixel = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
    return [x, y];
  };

  function set(area, place, at) {
    (clicks[area] ??= {})[place] = at;
    showGrid();
  }

  function handle(area, place, at, bend = false) {
    const node = svg(
      "g",
      { class: "handle", tabindex: 0, role: "button", "aria-label": `${area} ${place}`, "data-handle": `${area}:${place}`, onclick: (event) => event.stopPropagation() },
      svg("circle", { r: unit() * (bend ? 0.55 : 1.1) }),
      !bend && svg("text", { y: -unit() * 1.4, "font-size": unit() * 1.1 }, area === "sky" || area === "base" ? place : `${area} ${place}`),
    );
    const put = (to) => node.setAttribute("transform", `translate(${(at = to)})`);
    const move = (to) => {
      put(to);
      set(area, place, to);
    };
    put(at);
    node.addEventListener("pointerdown", (event) => node.setPointerCapture(event.pointerId));
    node.addEventListener("pointermove", (event) => node.hasPointerCapture(event.pointerId) && move(pixel(event)));
    node.addEventListener("keydown", (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      move(at.map((value, axis) => value + NUDGES[event.key][axis]));
    });
    return Object.assign(node, { put });
  }

  // A track that winds is bent by dragging the spaces between its ends.
  function showBends(spots) {
    for (const [spot, at] of Object.entries(spots)) {
      const [area, place] = spot.split(":");
      if (area === "sky" || area === "base" || clicks[area][place]) continue;
      const known = handles.querySelector(`[data-handle="${spot}"]`);
      if (known) known.put(at);
      else handles.prepend(handle(area, place, at, true));
    }
  }

  async function showGrid() {
    const next = missing();
    prompt.textContent = next ? `Click the middle of ${describe(next)}.` : "Drag the rings until every dot is in the middle of its space.";
    save.disabled = !!next;
    if (next || (stale = asking)) return;
    asking = true;
    try {
      const { spots } = await ask("calibration/grid", { clicks });
      fill(dots, Object.values(spots).map(([cx, cy]) => svg("circle", { class: "spot", cx, cy, r: unit() * 0.25 })));
      if (!missing()) showBends(spots);
      fill(advice);
    } catch (error) {
      fill(dots);
      fill(advice, h("p", { class: "problem" }, error.message));
    }
    asking = false;
    if (stale) showGrid();
  }

  function addClick(event) {
    const next = missing();
    if (!next) return;
    handles.append(handle(...next, pixel(event)));
    set(...next, pixel(event));
  }

  function begin(known) {
    clicks = known;
    fill(dots);
    fill(handles, Object.entries(clicks).map(([area, places]) => Object.entries(places).map(([place, at]) => handle(area, place, at))));
    showGrid();
  }

  async function store() {
    const saved = await tell("calibration", { clicks });
    if (!saved) return;
    if (!saved.advice.length) location.hash = "table";
    fill(advice, saved.advice.map((note) => h("p", { class: "problem" }, note)), h("p", {}, "The profile is saved. ", h("a", { href: "#table" }, "Play anyway"), ", or mend this and save again."));
  }

  image.addEventListener("load", () => {
    canvas.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
    begin(clicks);
  }, { once: true });
  return [
    prompt,
    h("p", { class: "soft" }, "Lay out the set-up position, pieces and all, and keep your hands out of view when you save. Top and left are as seen with the mothership at the top. Where a track winds, drag its small rings onto its turns."),
    h("p", { class: "row" }, save, h("button", { onclick: () => begin({}) }, "Start again")),
    advice,
    h("div", { class: "calibrator" }, image, canvas),
  ];
}

export function calibratePage() {
  const element = h("div");
  let shown;

  function update({ game, camera }) {
    const obstacle = !camera.present ? "The app was started with no camera."
      : !camera.picture ? camera.problem ?? "Waiting for the camera…"
      : !game ? "Start a game first, so that the app knows which tiles to expect." : null;
    if (shown === (shown = obstacle ?? game.id)) return;
    if (obstacle) fill(element, h("h1", {}, "Calibrate"), h("p", { class: "problem" }, obstacle));
    else ask("calibration").then((known) => fill(element, calibrator(known)), (error) => notify(error.message));
  }

  return { element, update };
}
