// What every page says when data is missing, or is about to be lost.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { notify } from "ufs/parts/notices.js";
import { button, linkButton, row } from "ufs/parts/parts.js";

async function bringBack() {
  if (!(await tell("storage/missing", {}))) return;
  notify("They are back, under Review.");
  dispatchEvent(new Event("ufs-games-added"));
}

async function letGo() {
  const consequence = "The app stops offering them, and their backups will be deleted as newer ones are made.";
  if (await agree("Let them go", consequence)) await tell("storage/missing", {}, "DELETE");
}

const banner = (sentences, ...buttons) =>
  h(
    "div",
    { class: "storage-warning problem", role: "status" },
    sentences.map((sentence) => h("p", {}, sentence)),
    row(...buttons),
  );

/** @param {{status: import("ufs/app/types.d.ts").Status | null}} props */
export function StorageWarnings({ status }) {
  if (!status || status.demo) return null;
  const { offer, warnings } = status.storage;
  return [
    offer && banner([offer], button("Bring them back", bringBack, { class: "primary" }), button("Let them go", letGo)),
    warnings.length > 0 &&
    banner(
      warnings,
      linkButton("Settings", "#settings"),
      button("Dismiss", () => tell("storage/warnings", {}, "DELETE")),
    ),
  ];
}
