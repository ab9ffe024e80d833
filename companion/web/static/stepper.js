// Stepping through a game, in the dashboard and in an exported page.
import { animateDescents, drawBase, drawSky, drawTracks } from "./board.js";
import { button, classes, fill, h, panel, sentence } from "./dom.js";
import { drawLog } from "./log.js";
import { plot, roundTicks } from "./plots.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export const resultOf = (game) =>
  game.status !== "playing" ? `${game.status} in round ${game.round}` : `${game.abandoned ? "abandoned" : "unfinished"}, round ${game.round}`;

// `photo(entry)` gives a picture's address. `extras` are more panels, and `onshow` hears each step.
export function stepper(review, { photo, actions = {}, extras = [], onshow = () => {} }) {
  const { board, positions, log } = review;
  const last = positions.length - 1;
  const [tracks, sky, base, picture, where] = [h("section", { class: "panel" }), h("div"), h("div"), h("div"), h("div", { class: "where", "aria-live": "polite" })];
  const values = Object.fromEntries(["energy", "research", "damage", "mothership"].map((name) => [name, positions.map((state) => state[name])]));
  const high = Math.ceil(Math.max(board.research.length, board.energy_max, ...values.mothership) / 2) * 2;
  const chart = plot({ title: "The tracks at the start of each round", lines: values, ticks: roundTicks(positions), high, pick: show });
  const lines = drawLog(log, { ...actions, show });
  let at;

  function show(number) {
    const [before, state] = [at, positions[(at = Math.min(Math.max(number, 0), last))]];
    const line = log.find((entry) => entry.number === at);
    fill(where, h("b", {}, at ? `Move ${at} of ${last}: ${line.move}` : "The set-up"), h("p", { class: "soft" }, sentence(line?.effects ?? [])));
    fill(tracks, drawTracks(board, state));
    fill(sky, drawSky(board, state));
    fill(base, drawBase(board, state));
    if (at === before + 1) animateDescents(sky, line.descents);
    fill(picture, line?.photo && h("img", { class: "picture", src: photo(line.photo_entry), alt: "The table at this move" }));
    chart.mark(at);
    for (const item of lines.querySelectorAll("li")) {
      item.setAttribute("aria-current", item.dataset.number === String(at));
      if (item.dataset.number === String(at)) lines.scrollTop = item.offsetTop - lines.clientHeight / 2;
    }
    onshow(at);
  }

  function onkeydown(event) {
    if (!element.isConnected) return removeEventListener("keydown", onkeydown);
    if (!(event.key in STEP_KEYS) || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    show(at + STEP_KEYS[event.key]);
  }

  const step = (label, by) => button(label, () => show(at + by));
  const element = h(
    "div",
    { class: "game" },
    h(
      "div",
      { class: "top stack" },
      h("div", {}, h("h1", {}, `${review.name || review.title}: ${resultOf({ ...review, ...positions[last] })}`), h("p", { class: classes("trust", positions[last].validated ? "soft" : "problem") }, review.name && `${review.title}. `, review.trust)),
      tracks,
    ),
    h("div", { class: "sky-side" }, panel("Sky", sky)),
    h("div", { class: "base-side stack" }, panel("Step through", h("div", { class: "row" }, step("Start", -Infinity), step("Back", -1), step("Next", 1), step("End", Infinity)), where), panel("Base", base), picture),
    h("div", { class: "side stack" }, panel("Tracks by round", chart), extras, panel("Log", lines)),
  );
  addEventListener("keydown", onkeydown);
  return { element, show };
}
