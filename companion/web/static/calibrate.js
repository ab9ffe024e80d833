// The grid over the live picture: found by the app, or clicked and dragged into place.
import { ask, showCamera, tell, whileShown } from "./api.js";
import { button, fill, h, problems, svg } from "./dom.js";
import { agree, field, textBox } from "./forms.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function describe([area, place]) {
  if (area !== "sky" && area !== "base") {
    return place === "0" ? `position 0 of the ${area} track` : `the last space of the ${area} track (${place})`;
  }
  const corner = `${place.slice(1) === "1" ? "top" : "bottom"} ${place[0] === "a" ? "left" : "right"}`;
  return `the ${corner} space of the ${area} (${place})`;
}

export function calibrator({ wanted, clicks, bulge }, onsaved) {
  const image = showCamera(h("img", { alt: "The camera's picture" }), "camera.jpg?plain", 400);
  const [dots, handles, marks] = [svg("g"), svg("g"), svg("g")];
  const canvas = svg("svg", { onclick: addClick }, dots, marks, handles);
  const [prompt, doubts, advice] = [h("h1", { "aria-live": "polite" }), h("div"), h("div")];
  const save = button("The grid is right", store, { class: "primary" });
  const lens = h("input", { type: "range", min: 0, max: 0.4, step: 0.01, oninput: bend });
  const name = textBox("", 100, { placeholder: "as before" });
  let asking = false, stale = false, searching = true;

  const missing = () => wanted.find(([area, place]) => !clicks[area]?.[place]);
  const unit = () => Math.max(image.naturalWidth, image.naturalHeight) / 100;
  const pixel = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
    return [x, y];
  };

  function set(area, place, at) {
    searching = false;
    (clicks[area] ??= {})[place] = at;
    showGrid();
  }

  function bend() {
    [searching, bulge] = [false, Number(lens.value)];
    showGrid();
  }

  function handle(area, place, at, small = false) {
    const node = svg(
      "g",
      { class: "handle", tabindex: 0, role: "button", "aria-label": `${area} ${place}`, "data-handle": `${area}:${place}`, onclick: (event) => event.stopPropagation() },
      svg("circle", { r: unit() * (small ? 0.45 : 0.9) }),
      !small && svg("text", { y: -unit() * 1.2, "font-size": unit() * 1.1 }, area === "sky" || area === "base" ? place : `${area} ${place}`),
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

  async function showGrid(advising = false) {
    const next = missing();
    const text = !next ? "Is every dot in the middle of its space?" : searching ? "Lay out the game, and the app will find it." : `Click the middle of ${describe(next)}.`;
    if (prompt.textContent !== text) prompt.textContent = text;
    save.disabled = !!next;
    if (next || (stale = asking)) return;
    asking = true;
    try {
      const { spots, advice: notes } = await ask(`calibration/grid${advising ? "?advice" : ""}`, { clicks, bulge });
      fill(dots, Object.values(spots).map(([cx, cy]) => svg("circle", { class: "spot", cx, cy, r: unit() * 0.25 })));
      if (!missing()) showBends(spots);
      if (advising) showAdvice(notes);
    } catch (error) {
      fill(dots);
      showAdvice([{ text: error.message }]);
    }
    asking = false;
    if (stale) showGrid();
  }

  function showAdvice(notes) {
    const mark = ({ at }, i) => at && svg("g", { class: "advice", transform: `translate(${at})` }, svg("circle", { r: unit() * 4 }), svg("text", { y: unit(), "font-size": unit() * 3 }, i + 1));
    fill(advice, problems(notes.map(({ text, at }, i) => (at ? `${i + 1}. ${text}` : text))));
    fill(marks, notes.map(mark));
  }

  // It goes on looking until it is sure, or the player takes over.
  async function watch() {
    if (searching && image.naturalWidth) {
      const found = await ask("calibration/find", {});
      if (!searching) return;
      searching = found.doubts.length > 0;
      fill(doubts, problems(found.doubts));
      if (found.clicks.sky || missing()) begin(found.clicks, found.bulge);
    }
    await showGrid(true);
  }

  function restart(search) {
    searching = search;
    fill(doubts);
    showAdvice([]);
    begin({}, 0);
  }

  function addClick(event) {
    const next = missing();
    if (!next) return;
    handles.append(handle(...next, pixel(event)));
    set(...next, pixel(event));
  }

  function begin(known, knownBulge) {
    [clicks, bulge, lens.value] = [known, knownBulge, knownBulge];
    fill(dots);
    fill(handles, Object.entries(clicks).map(([area, places]) => Object.entries(places).map(([place, at]) => handle(area, place, at))));
    showGrid();
  }

  async function store() {
    if (doubts.firstChild && searching && !(await agree("Save it anyway", "The app is not sure of this grid.", [...doubts.cloneNode(true).children]))) return;
    if (await tell("calibration", { clicks, bulge, name: name.value })) onsaved();
  }

  image.addEventListener("load", () => canvas.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`));
  image.addEventListener("load", () => begin(clicks, bulge), { once: true });
  whileShown(canvas, 700, watch);
  return [
    prompt,
    h("p", { class: "soft" }, "Drag any ring that is off, and keep your hands out of view when you confirm. Top and left are as seen with the mothership at the top."),
    h("p", { class: "row" }, save, button("Find it again", () => restart(true)), button("Click it by hand", () => restart(false)), field("Wide lens", lens), field("Profile name", name)),
    h("div", { class: "calibrator" }, image, canvas),
    h("div", { class: "notes-on-grid", "aria-live": "polite" }, doubts, advice),
  ];
}
