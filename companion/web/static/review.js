// A past game, with its analysis, its labels and its exports.
import { ask, complain, tell } from "./api.js";
import { missionNote } from "./campaigns.js";
import { analysisPanel } from "./coach.js";
import { button, fill, h, notify, panel } from "./dom.js";
import { field, form, textBox } from "./forms.js";
import { correct, rematch, remove, toTable } from "./game-actions.js";
import { stepper } from "./stepper.js";

const EXPORTS = { "record?download": "Record", "export.json": "JSON", "export.csv": "CSV", "export.html": "Page" };

function labels(game, reopen) {
  const [name, notes] = [textBox(game.name, 100), h("textarea", { maxlength: 10000, rows: 3 }, game.notes)];
  async function save() {
    if (await tell(`games/${game.id}`, { name: name.value, notes: notes.value }, "PATCH")) reopen().then(() => notify("Saved."));
  }
  return form(save, field("Name", name), field("Notes", notes), h("div", {}, h("button", {}, "Save the name and notes")));
}

function thisGame(game, reopen) {
  const path = `games/${game.id}`;
  const then = (work) => async () => (await work()) && reopen();
  return panel(
    "This game",
    game.deleted && h("p", { class: "row problem" }, "It is deleted.", button("Bring it back", then(() => tell(`${path}/undelete`, {})))),
    h("p", { class: "row" }, "Export:", Object.entries(EXPORTS).map(([route, name]) => h("a", { class: "button", href: `/api/${path}/${route}` }, name))),
    !game.deleted && h(
      "p",
      { class: "row" },
      !game.live && game.status === "playing" && button("Resume on the table", () => toTable(`${path}/resume`)),
      rematch(game),
      button("Delete", then(() => remove(game))),
    ),
    labels(game, reopen),
  );
}

export function reviewPage(_, id) {
  const [element, path] = [h("div"), `games/${Number(id)}`];

  async function open() {
    const [game, review] = await Promise.all([ask(path), ask(`${path}/review`)]);
    const analysis = analysisPanel(game, review, (number) => steps.show(number));
    const steps = stepper({ ...review, abandoned: game.abandoned }, {
      photo: (entry) => `/api/${path}/photos/${entry}`,
      actions: { rules: true, correct: async (number, move) => (await correct(game, number, move)) && open() },
      extras: [missionNote(game), analysis.element],
      onshow: analysis.mark,
    });
    steps.element.querySelector(".side").append(thisGame(game, open));
    fill(element, steps.element);
    steps.show(Infinity);
  }

  open().catch(complain);
  return { element };
}
