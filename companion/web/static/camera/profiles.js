// The named camera profiles.
import { h } from "preact";
import { address, tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { filePicker, renamer } from "ufs/parts/forms.js";
import { button, linkButton, panel, row, soft, stack } from "ufs/parts/parts.js";

const day = (seconds) => new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });

function profileCard({ id, name, made, tiles }, inUse, change) {
  const path = `profiles/${id}`;
  async function remove() {
    if (await agree("Delete", `“${name}” is deleted for good.`)) await change(path, {}, "DELETE");
  }
  return h(
    "div",
    { class: "profile", key: id },
    h("img", { alt: "The table when it was calibrated", src: address(`${path}.jpg?made=${made}`), loading: "lazy" }),
    h(
      "div",
      {},
      renamer(name, (name) => change(path, { name }, "PATCH"), 100, { "aria-label": `Name of profile ${id}` }),
      soft([made && day(made), tiles].filter(Boolean).join(" · ")),
      row(
        button(inUse ? "In use" : "Use", () => change(`${path}/use`, {}), { "aria-pressed": inUse }),
        linkButton("Export", address(path)),
        button("Delete", remove),
      ),
    ),
  );
}

export function Profiles() {
  const { data, again } = useAsked("profiles");
  const change = (path, body, method = "POST") => tell(path, body, method).then(again);
  return panel(
    "Profiles",
    stack(
      soft("A profile is what the app has learnt of your table and your pieces."),
      data?.profiles.map((profile) => profileCard(profile, profile.id === data.in_use_id, change)),
      filePicker("Import a profile", ".json", (file) => change("profiles", file)),
    ),
  );
}
