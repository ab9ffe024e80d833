// The panels of Settings that show what the app keeps: photos, backups and the rest.
import { h } from "preact";
import { address, tell } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, filePicker, form, number } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { button, folded, linkButton, panel, problems, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { counted } from "ufs/parts/words.js";

const MEGABYTE = 1e6;
const LARGEST_BUDGET = 5000;

/** By the API's name. A part that can be cleared says what that costs. */
const PARTS = {
  "games": { name: "Games, campaigns and settings" },
  "photos": { name: "Photos" },
  "backups": { name: "Backups" },
  "films": { name: "Copies of films", loss: "Their games and photos stay." },
  "deleted-games": { name: "Photos and films of deleted games", loss: "The games' moves can still be brought back." },
  "stray-films": { name: "Films whose game is gone", loss: "A game that comes back from a backup will have no film." },
  "observations": {
    name: "What the camera read in recent games",
    loss: "A report that the referee was wrong in one of those games can then not be replayed.",
  },
  "analyses": { name: "The coach's analyses", loss: "Each is made again when you ask for it." },
  "old-profiles": { name: "Profile files of an earlier release", loss: "The app has its own copy of each profile." },
};
const BACKUP_KINDS = {
  "automatic": "Automatic",
  "before-restore": "Before a restore",
  "damaged": "A damaged database",
  "format": "Before an upgrade",
};

function size(bytes) {
  if (bytes >= 1000 * MEGABYTE) return `${(bytes / 1000 / MEGABYTE).toFixed(1)}\u00a0GB`;
  if (bytes >= MEGABYTE) return `${(bytes / MEGABYTE).toFixed(1)}\u00a0MB`;
  return `${Math.ceil(bytes / 1000)}\u00a0kB`;
}

const line = (title, details, ...buttons) =>
  h("li", {}, h("span", {}, h("b", {}, title), h("small", {}, details)), row(...buttons));

function Photos({ storage, again }) {
  const [{ budget }, set] = usePage({ budget: storage.megabytes });
  async function setBudget() {
    const removesSome = budget * MEGABYTE < storage.bytes;
    if (removesSome && !(await agree("Remove photos", "The oldest photos are removed for good. No move is touched."))) {
      return;
    }
    if (await tell("storage", { megabytes: Number(budget) }, "PUT")) await again();
  }
  return [
    h("p", {}, `The app keeps ${counted(storage.photos, "photo")}, in ${size(storage.bytes)}.`),
    storage.photos_removed > 0 && h("p", {}, `It has removed ${storage.photos_removed} to stay within the budget.`),
    soft("Past the budget the oldest go, and their moves stay. Photos of rulings, questions and slips go last."),
    form(
      setBudget,
      row(
        field("Budget in MB", number(budget, (budget) => set({ budget }), 0, LARGEST_BUDGET)),
        h("button", {}, "Set the budget"),
      ),
    ),
  ];
}

/** `body` is the backup's file, unless it is one that the app keeps. */
async function restore(verb, path, body = {}) {
  const warning =
    "Every game, campaign and setting is replaced. What is here now is set aside first, so this can be undone.";
  if ((await agree(verb, warning)) && (await tell(path, body))) notify("Restored.");
}

function keptBackup(backup, again) {
  const path = `backups/${backup.name}`;
  async function remove() {
    const loss = backup.offered ? "It holds data that is missing here, and that may be in no other backup." : "";
    const agreed = await agree("Delete the backup", `It is deleted for good. ${loss}`);
    if (agreed && (await tell(path, { confirmed: true }, "DELETE"))) await again();
  }
  const details = [
    BACKUP_KINDS[backup.kind],
    backup.games !== null && counted(backup.games, "game"),
    backup.missing > 0 && `${backup.missing} missing here`,
    size(backup.bytes),
  ];
  return line(
    backup.made,
    details.filter(Boolean).join(" · "),
    backup.games !== null && button("Restore", () => restore("Restore", `${path}/restore`).then(again)),
    button("Delete", remove),
  );
}

const backups = (storage, again) =>
  stack(
    h(
      "p",
      {},
      "A backup has your games, photos, campaigns, tiles, profiles and settings. ",
      h("b", {}, "It leaves out films"),
      ", the choice of camera, and every password and secret.",
    ),
    row(
      linkButton("Back up everything", address("backup")),
      filePicker("Restore a backup", ".zip", (file) => restore("Restore", "restore", file).then(again)),
      storage.restored &&
        button("Undo the last restore", () => restore("Undo the restore", "restore/undo").then(again)),
    ),
    storage.automatic && soft(`The last automatic backup, which leaves out the photos, is from ${storage.automatic}.`),
    storage.backups.length > 0 && folded(
      `The app keeps ${counted(storage.backups.length, "backup")}`,
      h("ul", { class: "kept" }, storage.backups.map((backup) => keptBackup(backup, again))),
    ),
  );

function keptPart(id, bytes, again) {
  const { name, loss } = PARTS[id];
  async function clear() {
    const agreed = await agree("Clear", `${name} are deleted for good. ${loss}`);
    if (agreed && (await tell(`storage/parts/${id}`, {}, "DELETE"))) await again();
  }
  return line(name, size(bytes), loss && button("Clear", clear, { "aria-label": `Clear: ${name}` }));
}

function everythingKept({ sizes, folder, free }, again) {
  const total = Object.values(sizes).reduce((sum, bytes) => sum + bytes, 0);
  const present = Object.keys(PARTS).filter((id) => sizes[id] > 0);
  return [
    h("p", { class: "folder" }, `${size(total)} in ${folder}. Its disk has ${size(free)} free.`),
    h("ul", { class: "kept" }, present.map((id) => keptPart(id, sizes[id], again))),
  ];
}

/** `shownAbove` are the warnings that the page's banner has already. */
export const storagePanels = (storage, again, shownAbove) => [
  problems(storage.notices.filter((notice) => !shownAbove.includes(notice))),
  panel("Photos", h(Photos, { key: storage.megabytes, storage, again })),
  panel("Backups", backups(storage, again)),
  panel("What the app keeps", everythingKept(storage, again)),
];
