import { h } from "preact";
import { address, tell, useAsked } from "ufs/app/api.js";
import { chime, isOn, say, turn } from "ufs/app/voice.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, filePicker, form, number, tick } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { awaited, button, linkButton, panel, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { counted } from "ufs/parts/words.js";

function Hearing() {
  const [heard, set] = usePage({ sounds: isOn("sounds"), speech: isOn("speech"), moves: isOn("moves") });
  const choice = (what, name, sample) =>
    tick(name, heard[what], (on) => {
      turn(what, on);
      set({ [what]: on });
      if (on) sample();
    });
  return h(
    "div",
    { class: "stack tight" },
    choice("sounds", "Sounds", () => chime([520, 660])),
    choice("speech", "Speak rulings and the end of each round", () => say("I will speak up if a rule is broken.")),
    heard.speech && choice("moves", "Read out every move too", () => say("I will read out each move.")),
  );
}

function Photos({ storage, again }) {
  const [{ budget }, set] = usePage({ budget: storage.megabytes });
  async function limit() {
    if (
      budget * 1e6 < storage.bytes &&
      !(await agree("Remove photos", "The oldest photos are removed for good. No move is touched."))
    ) return;
    if (await tell("storage", { megabytes: Number(budget) }, "PUT")) await again();
  }
  return [
    h(
      "p",
      {},
      `${counted(storage.photos, "photo")} take ${
        (storage.bytes / 1e6).toFixed(1)
      } MB. Past the budget the oldest go, and their moves stay.`,
    ),
    form(
      limit,
      row(
        field("Budget in MB", number(budget, (budget) => set({ budget }), 0, 5000)),
        h("button", {}, "Set the budget"),
      ),
    ),
  ];
}

function backups(storage, again) {
  async function restore(verb, path, body) {
    const warning =
      "Every game, campaign and setting is replaced. What is here now is set aside first, so this can be undone.";
    if (!(await agree(verb, warning)) || !(await tell(path, body))) return;
    await again();
    notify("Restored.");
  }
  return [
    problems(storage.notices),
    storage.automatic && soft(`The last automatic backup, which leaves out the photos, is from ${storage.automatic}.`),
    row(
      linkButton("Back up everything", address("backup")),
      filePicker("Restore a backup", ".zip", (file) => restore("Restore", "restore", file)),
      storage.restored && button("Undo the last restore", () => restore("Undo the restore", "restore/undo", {})),
    ),
  ];
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function SettingsPage({ status: { markers } }) {
  const asked = useAsked("storage");
  const { data: storage, again } = asked;
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Settings"),
    panel("On this screen", h(Hearing, {})),
    panel(
      "Tracks",
      tick("Leave energy, research and damage to the app.", !markers, (on) => tell("markers", { markers: !on }, "PUT")),
    ),
    panel("Photos", storage ? h(Photos, { key: storage.megabytes, storage, again }) : awaited(asked)),
    storage && panel("Backups", backups(storage, again)),
  );
}
