import { tell } from "./api.js";
import { h, notify, panel } from "./dom.js";

const LEGEND = [
  "A bright blue LED is where a ship lands; the faint trail above it is its way down.",
  "A red trail that ends in a throbbing light below the sky is a hit on the city.",
  "Amber stripes that swap once a second are a ruling; the bright amber LED is its place.",
  "A dim purple LED is the mothership's row.",
  "The whole strip turns green for a win, and dim red for a defeat.",
];

export function settingsPage({ settings, lights }) {
  const number = (value, min, max, required = true) => h("input", { type: "number", value, min, max, required });
  const [count, first, last] = [number(settings.count, 2, 300), number(settings.first, 0, 299), number(settings.last, 0, 299, false)];
  const brightness = h("input", { type: "range", min: 0.05, max: 1, step: 0.05, value: settings.brightness });
  const leaveTracks = h("input", { type: "checkbox", checked: !settings.markers });

  async function save(event) {
    event.preventDefault();
    const values = {
      count: count.valueAsNumber,
      first: first.valueAsNumber,
      last: last.value === "" ? null : last.valueAsNumber,
      brightness: brightness.valueAsNumber,
      markers: !leaveTracks.checked,
    };
    if (await tell("settings", values, "PUT")) notify("Saved.");
  }

  const field = (name, input) => h("p", {}, h("label", {}, input, name));
  const element = h(
    "form",
    { class: "narrow stack", onsubmit: save },
    h("h1", {}, "Settings"),
    panel("Tracks", field("Leave energy, research and damage to the app. The camera then ignores the markers.", leaveTracks)),
    panel(
      "LED strip",
      h("p", { class: lights.problem ? "problem" : "soft" }, lights.problem ?? (lights.port ? `Connected: ${lights.port}.` : "No strip: start with --lights PORT to use one.")),
      field("LEDs on the strip", count),
      field("LED beside the top sky row, counting from 0", first),
      field("LED beside the bottom sky row; leave it empty for one LED a row", last),
      field("Brightness", brightness),
      h("ul", { class: "soft" }, LEGEND.map((line) => h("li", {}, line))),
    ),
    h("div", {}, h("button", { class: "primary" }, "Save")),
  );
  return { element };
}
