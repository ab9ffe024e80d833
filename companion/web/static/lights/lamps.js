// One LED on the screen, the legend of the lights, and previews on the strip.
import { h } from "preact";
import { ask, useAsked } from "ufs/app/api.js";

export function lamp(levels, place = {}) {
  // An LED's levels are linear, and a screen's are not.
  const colour = `rgb(${levels.map((level) => Math.round(Math.sqrt(level * 255)))})`;
  return h("b", {
    class: "lamp",
    style: { background: colour, boxShadow: levels.some(Boolean) ? `0 0 .5rem ${colour}` : "", ...place },
  });
}

let previewing = Promise.resolve();

/** Shows on the strip what a move would do; null ends the preview. They are sent in order. */
export function previewOnStrip(move) {
  previewing = previewing.then(() => ask("lights/preview", { move })).catch(() => {});
}

export function LegendList() {
  const line = ({ colour, look, means }) =>
    h("li", {}, lamp(colour), h("span", {}, `${look}. `, h("span", { class: "soft" }, means)));
  return h("ul", { class: "legend" }, useAsked("lights/legend").data?.legend.map(line));
}
