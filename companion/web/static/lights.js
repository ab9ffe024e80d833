// The LED strip, on the screen.
import { ask } from "./api.js";
import { fill, folded, h } from "./dom.js";

export function paint(lamp, levels) {
  // An LED's levels are linear, and a screen's are not.
  const colour = `rgb(${levels.map((level) => Math.round(Math.sqrt(level * 255)))})`;
  lamp.style.background = colour;
  lamp.style.boxShadow = `0 0 .6rem ${colour}`;
  return lamp;
}

// Paints the lamps `.led i[data-row]` that stand beside the sky's rows inside `root`.
export function showLights(root, { leds, rows }) {
  for (const lamp of root.querySelectorAll(".led i")) paint(lamp, leds[rows.indexOf(Number(lamp.dataset.row))] ?? [0, 0, 0]);
}

let previewing = Promise.resolve();

// Shows on the strip what a move would do; null ends the preview. They are sent in order.
export function previewOnStrip(move) {
  previewing = previewing.then(() => ask("lights/preview", { move })).catch(() => {});
}

export function legendList() {
  const list = h("ul", { class: "legend" });
  const line = ({ colour, look, means }) => h("li", { class: "led" }, paint(h("b"), colour), h("span", {}, `${look}. `, h("span", { class: "soft" }, means)));
  ask("lights/legend").then(({ legend }) => fill(list, legend.map(line)), () => {});
  return list;
}

export const lightsLegend = () => folded("What the lights mean", legendList());
