// The named camera profiles.
import { ask, complain, tell } from "./api.js";
import { button, fill, h, panel } from "./dom.js";
import { agree, filePicker, textBox } from "./forms.js";

export function profilesPanel() {
  const list = h("div", { class: "stack tight" });
  const refresh = () => ask("profiles").then(show, complain);
  const change = (...request) => tell(...request).then(refresh);

  function show({ profiles, in_use_id }) {
    const line = ({ id, name }) => h(
      "div",
      { class: "row" },
      textBox(name, 100, { "aria-label": `Name of profile ${id}`, onchange: ({ target }) => change(`profiles/${id}`, { name: target.value }, "PATCH") }),
      button(id === in_use_id ? "In use" : "Use", () => change(`profiles/${id}/use`, {}), { "aria-pressed": String(id === in_use_id) }),
      h("a", { class: "button", href: `/api/profiles/${id}` }, "Export"),
      button("Delete", async () => (await agree("Delete", `“${name}” is deleted for good.`)) && change(`profiles/${id}`, {}, "DELETE")),
    );
    fill(list, profiles.map(line));
  }

  refresh();
  return panel("Profiles", h("div", { class: "stack" }, list, filePicker("Import a profile", ".json", (file) => change("profiles", file))));
}
