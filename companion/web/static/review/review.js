// A past game, with its analysis, its labels and its exports.
import { h } from "preact";
import { address, ask, tell, useAnswer } from "ufs/app/api.js";
import { campaignEffects, rematch, remove, toTable } from "ufs/app/game-actions.js";
import { MissionNote } from "ufs/campaign/campaigns.js";
import { Analysis } from "ufs/coach/coach.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, textArea, textBox } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { awaited, button, linkButton, panel, row, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { Stepper } from "ufs/review/stepper.js";

const EXPORTS = { "record?download": "Record", "export.json": "JSON", "export.csv": "CSV", "export.html": "Page" };

function Labels({ game, reopen }) {
  const [{ name, notes }, set] = usePage({ name: game.name, notes: game.notes });
  async function save() {
    if (!(await tell(`games/${game.id}`, { name, notes }, "PATCH"))) return;
    await reopen();
    notify("Saved.");
  }
  return form(
    save,
    field("Name", textBox(name, (name) => set({ name }), 100)),
    field("Notes", textArea(notes, (notes) => set({ notes }), { maxLength: 10000 })),
    row(h("button", {}, "Save the name and notes")),
  );
}

function Correction({ game, line, reopen }) {
  const [{ move }, set] = usePage({ move: line.move });
  async function correct() {
    const [path, asked] = [`games/${game.id}/corrections`, { number: line.number, move, revision: game.revision }];
    const foreseen = await ask(`${path}/preview`, asked);
    const agreed = await agree("Correct it", foreseen.consequences, await campaignEffects(game.id, foreseen.status));
    if (agreed && (await tell(path, { ...asked, drop: true }))) await reopen();
  }
  return panel(
    "Correct this move",
    form(
      correct,
      row(
        textBox(
          move,
          (move) => set({ move }),
          1000,
          { "aria-label": `Move ${line.number}` },
        ),
        h("button", {}, "Correct"),
      ),
    ),
  );
}

function thisGame(game, reopen) {
  const path = `games/${game.id}`;
  const then = (work) => async () => (await work()) && reopen();
  return panel(
    "This game",
    stack(
      game.deleted &&
        h(
          "p",
          { class: "row problem" },
          "It is deleted.",
          button("Bring it back", then(() => tell(`${path}/undelete`, {}))),
        ),
      row("Export:", Object.entries(EXPORTS).map(([route, name]) => linkButton(name, address(`${path}/${route}`)))),
      !game.deleted && row(
        !game.live && game.status === "playing" && button("Resume on the table", () => toTable(`${path}/resume`)),
        rematch(game),
        button("Delete", then(() => remove(game))),
      ),
      h(Labels, { game, reopen }),
    ),
  );
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function ReviewPage({ argument: id }) {
  const path = `games/${Number(id)}`;
  const asked = useAnswer(() => Promise.all([ask(path), ask(`${path}/review`)]), [path]);
  if (!asked.data) return awaited(asked);
  const [[game, review], reopen] = [asked.data, asked.again];
  function extras(at, show) {
    const line = review.log.find(({ number }) => number === at);
    return [
      line && h(Correction, { key: `move ${line.entry}`, game, line, reopen }),
      h(MissionNote, { game }),
      h(Analysis, { key: game.revision, game, review, at, show }),
      thisGame(game, reopen),
    ];
  }
  return h(Stepper, {
    review: { ...review, abandoned: game.abandoned },
    photo: (entry) => address(`${path}/photos/${entry}`),
    extras,
    rules: true,
  });
}
