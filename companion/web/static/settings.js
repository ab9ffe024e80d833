import { tell } from "./api.js";
import { h, panel } from "./dom.js";

export function settingsPage({ markers }) {
  const onchange = ({ target }) => tell("markers", { markers: !target.checked }, "PUT");
  const box = h("input", { type: "checkbox", checked: !markers, onchange });
  return { element: h("div", { class: "narrow stack" }, h("h1", {}, "Settings"), panel("Tracks", h("label", {}, box, "Leave energy, research and damage to the app."))) };
}
