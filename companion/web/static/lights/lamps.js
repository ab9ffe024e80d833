// The LED strip, on the screen.
import { h } from "preact";
import { ask, useAsked } from "ufs/app/api.js";
import { useNews } from "ufs/app/news.js";
import { range } from "ufs/parts/parts.js";

export function lamp(levels, place = {}) {
  // An LED's levels are linear, and a screen's are not.
  const colour = `rgb(${levels.map((level) => Math.round(Math.sqrt(level * 255)))})`;
  return h("b", {
    class: "lamp",
    style: { background: colour, boxShadow: levels.some(Boolean) ? `0 0 .5rem ${colour}` : "", ...place },
  });
}

/** Along the edge of a board's sky: one for each row from the mothership's start to the city. */
export function SkyLamps({ shape, rows }) {
  const lights = useNews("lights");
  const beside = (row) => {
    const levels = lights?.leds[lights.rows.indexOf(row)];
    return levels?.some(Boolean) && lamp(levels, { top: `${shape.skyY(row)}px` });
  };
  return h("div", { class: "sky-lamps" }, range(rows + 2).map(beside));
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
