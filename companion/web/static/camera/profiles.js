// The named camera profiles.
import { h } from "preact";
import { address, tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { filePicker, renamer } from "ufs/parts/forms.js";
import { button, linkButton, panel, row, stack } from "ufs/parts/parts.js";

export function Profiles() {
  const { data, again } = useAsked("profiles");
  const change = (path, body, method = "POST") => tell(path, body, method).then(again);
  const line = ({ id, name }) =>
    row(
      renamer(name, (name) => change(`profiles/${id}`, { name }, "PATCH"), 100, {
        "aria-label": `Name of profile ${id}`,
      }),
      button(id === data.in_use_id ? "In use" : "Use", () => change(`profiles/${id}/use`, {}), {
        "aria-pressed": id === data.in_use_id,
      }),
      linkButton("Export", address(`profiles/${id}`)),
      button("Delete", async () =>
        (await agree("Delete", `“${name}” is deleted for good.`)) && change(`profiles/${id}`, {}, "DELETE")),
    );
  return panel(
    "Profiles",
    stack(
      h("div", { class: "stack tight" }, data?.profiles.map(line)),
      filePicker("Import a profile", ".json", (file) => change("profiles", file)),
    ),
  );
}
