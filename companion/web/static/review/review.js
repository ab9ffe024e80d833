// A past game in the dashboard, where it can be mended, analysed, named and exported.
import { h } from "preact";
import { useState } from "preact/hooks";
import { address, ask, tell, useAnswer } from "ufs/app/api.js";
import { rematch, remove, toTable } from "ufs/app/game-actions.js";
import { MissionNote } from "ufs/campaign/campaigns.js";
import { annotation, coachPanel, puzzleAfter, useAnalysis } from "ufs/coach/analysis.js";
import { Puzzle, Variation } from "ufs/coach/trial.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, textArea, textBox } from "ufs/parts/forms.js";
import { icon } from "ufs/parts/icons.js";
import { notify } from "ufs/parts/notices.js";
import { awaited, button, linkButton, panel, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { BgStats } from "ufs/record/bg-stats.js";
import { DayEditor } from "ufs/record/days.js";
import { Corrector } from "ufs/review/corrector.js";
import { Film, filmTime } from "ufs/review/film.js";
import { Aside, Corrections, Doubts } from "ufs/review/mending.js";
import { Stepper } from "ufs/review/stepper.js";
import { Replay } from "ufs/sharing/replay.js";
import { ResultCard } from "ufs/sharing/result-card.js";
import { WRONG_HERE, WrongHere } from "ufs/sharing/wrong-here.js";

const EXPORTS = { "record?download": "Record", "export.json": "JSON", "export.csv": "CSV", "export.html": "Page" };
const CLOSED = { correcting: 0, playing: null, reporting: null, sharing: null, solving: 0, varying: null };

/** Only a field that was edited is sent, so that what another screen has saved in the other one stays. */
function Labels({ game, reopen }) {
  const [edits, setEdits] = useState({});
  const { name, notes } = { ...game, ...edits };
  const set = (changes) => setEdits((earlier) => ({ ...earlier, ...changes }));
  async function save() {
    if (!(await tell(`games/${game.id}`, edits, "PATCH"))) return;
    await reopen();
    // Whatever was typed while it was being saved is kept.
    setEdits((now) => Object.fromEntries(Object.entries(now).filter(([key, text]) => text !== edits[key])));
    notify("Saved.");
  }
  return form(
    save,
    field("Name", textBox(name, (name) => set({ name }), 100)),
    field("Notes", textArea(notes, (notes) => set({ notes }), { maxLength: 10000 })),
    row(h("button", {}, "Save the name and notes")),
  );
}

function thisGame(game, review, reopen) {
  const { film } = review;
  const path = `games/${game.id}`;
  const then = (work) => async () => (await work()) && reopen();
  const dropFilm = async () =>
    (await agree("Delete the film", "The app's copy is deleted for good. The game and its photos stay.")) &&
    tell(`${path}/film`, {}, "DELETE");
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
      film?.copy && row(`The app keeps a copy of ${film.name}.`, button("Delete the film", then(dropFilm))),
      film?.there === false && soft(`Its film, ${film.name}, has been moved or deleted.`),
      h(Labels, { game, reopen }),
      h(DayEditor, { game, review, reopen }),
    ),
  );
}

/** `puzzle` is the number of a move to set as one straight away, or 0. */
function Review({ game, review, puzzle, reopen }) {
  const path = `games/${game.id}`;
  const [{ correcting, playing, reporting, sharing, solving, varying }, set] = usePage({ ...CLOSED, solving: puzzle });
  const analysis = useAnalysis(game, puzzle > 0);
  const photo = (entry) => address(`${path}/photos/${entry}`);
  const [close, correct] = [() => set(CLOSED), (number) => set({ correcting: number })];
  const open = (trial) => (scrollTo(0, 0), set(trial));
  const [solve, vary] = [(solving) => open({ solving }), (varying) => open({ varying })];

  const notices = (at, show) => [
    row(
      button(WRONG_HERE, () => set({ reporting: at })),
      review.moves.length > 0 && button("Replay", () => set({ sharing: Replay })),
      review.bg_stats && [button("Result card", () => set({ sharing: ResultCard })), h(BgStats, { game, review })],
    ),
    !game.deleted && [
      h(Doubts, { game, review, photo, show, reopen }),
      h(Aside, { game, review, correct, reopen }),
      h(Corrections, { game, review, reopen }),
    ],
  ];
  const actions = (at, _show, mark) => [
    review.film?.there &&
    button([icon("play"), "Film"], () => set({ playing: filmTime(review, (mark ?? review.moves[at - 1])?.time) }), {
      "aria-label": "Play the film from here",
    }),
    !game.deleted && button("Correct", () => correct(Math.max(at, 1)), { class: "primary" }),
  ];
  function extras(at, show) {
    async function done(number) {
      close();
      await reopen();
      show(number);
    }
    return [
      h(MissionNote, { game }),
      coachPanel(game, review, analysis, { at, show, solve, vary }),
      thisGame(game, review, reopen),
      correcting > 0 && h(Corrector, { game, review, number: correcting, photo, close, done }),
      playing !== null && h(Film, { game, name: review.film.name, from: playing, close }),
      reporting !== null && h(WrongHere, { game, number: reporting, close }),
      sharing && h(sharing, { game, review, photo, close }),
    ];
  }
  const [tried, next] = [{ game, board: review.board, leave: close }, puzzleAfter(analysis, solving)];
  const trial = varying !== null ? h(Variation, { ...tried, number: varying }) : solving > 0 && analysis.found &&
    h(Puzzle, { ...tried, key: solving, number: solving, next: next && (() => solve(next)) });
  const annotate = (number) => annotation(analysis, number);
  const shown = { ...review, abandoned: game.abandoned };
  return h(Stepper, { review: shown, photo, notices, actions, extras, annotate, trial, rules: true });
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function ReviewPage({ argument = "" }) {
  const [id, puzzle = 0] = argument.split("-").map(Number);
  const asked = useAnswer(() => Promise.all([ask(`games/${id}`), ask(`games/${id}/review`)]), [id]);
  if (!asked.data) return awaited(asked);
  return h(Review, { game: asked.data[0], review: asked.data[1], puzzle, reopen: asked.again });
}
