// The LED strip, on the screen.
import { h } from "./dom.js";

// Paints the lamps `.led i[data-row]` that stand beside the sky's rows inside `root`.
export function showLights(root, { leds, rows }) {
  const lamps = [...root.querySelectorAll(".led i")];
  for (const lamp of lamps) {
    const nearest = Math.min(Math.max(lamp.dataset.row, Math.min(...rows)), Math.max(...rows));
    const led = rows.indexOf(nearest);
    // An LED's levels are linear, and a screen's are not.
    const colour = `rgb(${(leds[led] ?? [0, 0, 0]).map((level) => Math.round(Math.sqrt(level * 255)))})`;
    lamp.style.background = colour;
    lamp.style.boxShadow = `0 0 .6rem ${colour}`;
  }
}

// Shows on the strip what a move would do; null ends the preview.
export function previewOnStrip(move) {}

// What the lights mean, folded away until it is asked for.
export const lightsLegend = () => h("div");

export const lightsPage = (status) => ({ element: h("div") });
