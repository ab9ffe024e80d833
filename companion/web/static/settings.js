import { ask, complain, tell } from "./api.js";
import { button, counted, fill, h, notify, panel, problems } from "./dom.js";
import { agree, field, filePicker, form, number, tick } from "./forms.js";
import { chime, isOn, say, turn } from "./voice.js";

function hearing(what, name, sample) {
  return tick(name, isOn(what), (on) => {
    turn(what, on);
    sample();
  });
}

export function settingsPage({ markers }) {
  const [photos, backups] = [h("div"), h("div", { class: "stack" })];

  async function restore(verb, path, body) {
    const warning = "Every game, campaign and setting is replaced. What is here now is set aside first, so this can be undone.";
    const storage = (await agree(verb, warning)) && (await tell(path, body));
    if (!storage) return;
    show(storage);
    notify("Restored.");
  }

  function show(storage) {
    const budget = number(storage.megabytes, 0, 5000);
    async function limit() {
      if (budget.value * 1e6 < storage.bytes && !(await agree("Remove photos", "The oldest photos are removed for good. No move is touched."))) return;
      show((await tell("storage", { megabytes: Number(budget.value) }, "PUT")) ?? storage);
    }
    fill(
      photos,
      h("p", {}, `${counted(storage.photos, "photo")} take ${(storage.bytes / 1e6).toFixed(1)} MB. Past the budget the oldest go, and their moves stay.`),
      form(limit, h("div", { class: "row" }, field("Budget in MB", budget), h("button", {}, "Set the budget"))),
    );
    fill(
      backups,
      problems(storage.notices),
      storage.automatic && h("p", { class: "soft" }, `The last automatic backup, which leaves out the photos, is from ${storage.automatic}.`),
      h("div", {}, h("a", { class: "button", href: "/api/backup" }, "Back up everything")),
      filePicker("Restore a backup", ".zip", (file) => restore("Restore", "restore", file)),
      storage.restored && h("div", {}, button("Undo the last restore", () => restore("Undo the restore", "restore/undo", {}))),
    );
  }

  ask("storage").then(show, complain);
  return {
    element: h(
      "div",
      { class: "narrow stack" },
      h("h1", {}, "Settings"),
      panel("Tracks", tick("Leave energy, research and damage to the app.", !markers, (on) => tell("markers", { markers: !on }, "PUT"))),
      panel("On this screen", hearing("sounds", "Sounds", () => chime([520, 660])), hearing("speech", "Speech", () => say("I will read out each move."))),
      panel("Photos", photos),
      panel("Backups", backups),
    ),
  };
}
