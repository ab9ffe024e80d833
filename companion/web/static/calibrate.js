// The grid over the live picture: found by the app, or clicked and dragged into place.
import { ask, showCamera, tell, whileShown } from "./api.js";
import { button, fill, h, problems, svg } from "./dom.js";
import { agree, field, select, textBox } from "./forms.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function describe([area, place]) {
  if (area !== "sky" && area !== "base") {
    return place === "0" ? `position 0 of the ${area} track` : `the last space of the ${area} track (${place})`;
  }
  const corner = `${place.slice(1) === "1" ? "top" : "bottom"} ${place[0] === "a" ? "left" : "right"}`;
  return `the ${corner} space of the ${area} (${place})`;
}

// Gives the picture, and the controls with every warning. These stand apart from the picture, so
// that a warning cannot move it while a ring is dragged.
export function calibrator({ wanted, clicks, bulge }, profiles, warnings, onsaved) {
  const image = showCamera(h("img", { alt: "The camera's picture" }), "camera.jpg?plain", 400);
  const [dots, handles, marks] = [svg("g"), svg("g"), svg("g")];
  const canvas = svg("svg", { onclick: addClick }, dots, marks, handles);
  const [prompt, doubts, advice] = [h("h1", { "aria-live": "polite" }), h("div"), h("div")];
  const save = button("The grid is right", store, { class: "primary" });
  const lens = h("input", { type: "range", min: 0, max: 0.4, step: 0.01, oninput: bend });
  const name = textBox("", 100, { placeholder: "optional" });
  const target = select([["", "a new profile"], ...profiles.map(({ id, name }) => [id, `a replacement for “${name}”`])], "");
  const notes = h("div", { class: "notes-on-grid", "aria-live": "polite" }, warnings, doubts, advice);
  let asking = false, stale = false, pressed = false;
  let searching = !clicks.sky; // a saved grid stands until the player asks for another
  let size; // of the last picture that arrived: the image has none while the next is on its way

  const missing = () => wanted.find(([area, place]) => !clicks[area]?.[place]);
  const unit = () => Math.max(...size) / 100;
  const pixel = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
    return [x, y];
  };

  function set(area, place, at) {
    searching = pressed = false;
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
    if (next || !size || (stale = asking)) return;
    asking = true;
    try {
      const { spots, advice: given } = await ask(`calibration/grid${advising ? "?advice" : ""}`, { clicks, bulge });
      fill(dots, Object.values(spots).map(([cx, cy]) => svg("circle", { class: "spot", cx, cy, r: unit() * 0.25 })));
      if (!missing()) showBends(spots);
      if (advising) showAdvice(given);
    } catch (error) {
      fill(dots);
      showAdvice([{ text: error.message }]);
    }
    asking = false;
    if (stale) showGrid();
  }

  // What a button brings up is scrolled into view, once.
  function reveal() {
    if (!pressed || !notes.textContent) return;
    pressed = false;
    notes.scrollIntoView({ block: "nearest" });
  }

  function showAdvice(given) {
    const mark = ({ at }, i) => at && svg("g", { class: "advice", transform: `translate(${at})` }, svg("circle", { r: unit() * 4 }), svg("text", { y: unit(), "font-size": unit() * 3 }, i + 1));
    fill(advice, problems(given.map(({ text, at }, i) => (at ? `${i + 1}. ${text}` : text))));
    fill(marks, given.map(mark));
  }

  // It goes on looking until it is sure, or the player takes over.
  async function watch() {
    if (searching && size) {
      const found = await ask("calibration/find", {});
      if (!searching) return;
      searching = found.doubts.length > 0;
      fill(doubts, problems(found.doubts));
      if (found.clicks.sky || missing()) begin(found.clicks, found.bulge);
    }
    await showGrid(true);
    reveal();
  }

  function restart(search) {
    searching = pressed = search;
    fill(doubts);
    showAdvice([]);
    begin({}, 0);
  }

  function addClick(event) {
    const next = missing();
    if (!next || !size) return;
    handles.append(handle(...next, pixel(event)));
    set(...next, pixel(event));
  }

  function begin(known, knownBulge) {
    [clicks, bulge, lens.value] = [known, knownBulge, knownBulge];
    fill(dots);
    fill(handles, size && Object.entries(clicks).map(([area, places]) => Object.entries(places).map(([place, at]) => handle(area, place, at))));
    showGrid();
  }

  async function store() {
    if (doubts.firstChild && searching && !(await agree("Save it anyway", "The app is not sure of this grid.", [...doubts.cloneNode(true).children]))) return;
    if (await tell("calibration", { clicks, bulge, name: name.value, replaces: Number(target.value) || null })) onsaved();
  }

  image.addEventListener("load", () => {
    const now = [image.naturalWidth, image.naturalHeight];
    if (!now[0] || String(size) === String(now)) return;
    canvas.setAttribute("viewBox", `0 0 ${(size = now).join(" ")}`);
    begin(clicks, bulge);
  });
  whileShown(canvas, 700, watch);
  showGrid();
  return {
    picture: h(
      "div",
      {},
      prompt,
      h("p", { class: "soft" }, "Drag any ring that is off, and keep your hands out of view when you confirm. Top and left are as seen with the mothership at the top."),
      h("div", { class: "calibrator" }, image, canvas),
    ),
    controls: [
      h("div", {}, h("div", { class: "row" }, save, button("Find it again", () => restart(true)), button("Click it by hand", () => restart(false))), notes),
      h("div", { class: "row" }, field("Wide lens", lens), field("Profile name", name), profiles.length > 0 && field("Keep it as", target)),
    ],
  };
}
